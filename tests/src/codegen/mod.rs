//! Codegen regression files: each RUN line is a shell command that must succeed.

pub mod checked_compiler;

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::Trial;

use crate::directives::{Directive, directives};
use crate::{process, test_files, tools, trial};

/// What RUN lines call the compiler.
pub const COMPILER_NAME: &str = "spirv-llc";

/// One test for each file under `tests/codegen`.
pub fn trials() -> Result<Vec<Trial>> {
    Ok(test_files("codegen")?.into_iter().map(|(name, path)| trial(name, move |folder| run(&path, folder))).collect())
}

fn run(path: &Path, folder: &Path) -> Result<()> {
    let source = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let directives = directives(&source);
    let named = |name| directives.iter().filter(move |directive| directive.name == name);
    ensure!(named("RUN").next().is_some(), "the file has no RUN line");

    let validator_flags: Vec<&str> = named("VALIDATOR").map(|directive| directive.text.as_str()).collect();
    let search_path = search_path(folder)?;
    let faults = folder.join("faults");
    for Directive { line, text, .. } in named("RUN") {
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &substitute(text, path, folder)]).env("PATH", &search_path);
        checked_compiler::configure(&mut shell, &validator_flags.join(" "), &faults)?;
        let output = process::run(&mut shell)?;
        let place = format!("{}:{line}: {text}", path.display());
        if let Ok(fault) = fs::read_to_string(&faults) {
            bail!("{place}\n{fault}");
        }
        let printed = String::from_utf8_lossy(&output.stdout);
        ensure!(output.status.success(), "{place}\n{}\n{printed}", process::describe(&output));
    }
    Ok(())
}

/// A `PATH` on which `spirv-llc` is this executable, and LLVM's tools and SPIRV-Tools are found.
fn search_path(folder: &Path) -> Result<std::ffi::OsString> {
    let own = folder.join("bin");
    fs::create_dir(&own)?;
    symlink(env::current_exe()?, own.join(COMPILER_NAME))?;
    let inherited = env::var_os("PATH").context("PATH is not set")?;
    let first = [own, PathBuf::from(tools::LLVM_FOLDER), tools::installed("bin")];
    Ok(env::join_paths(first.into_iter().chain(env::split_paths(&inherited)))?)
}

fn substitute(command: &str, path: &Path, folder: &Path) -> String {
    let quote = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    let quote_path = |path: &Path| quote(&path.to_string_lossy());
    let quote_all = |words: Vec<String>| words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
    let substitutions = [
        ("%opencl", quote_all(tools::opencl_front_end()) + " -o -"),
        ("%hlsl", quote_all(tools::hlsl_front_end())),
        ("%vulkan", format!("-mtriple={}", crate::execute::Environment::Vulkan.triple("compute"))),
        ("%s", quote_path(path)),
        ("%S", quote_path(path.parent().unwrap_or(path))),
        ("%t", quote_path(&folder.join("scratch"))),
    ];
    let expand =
        |part: &str| substitutions.iter().fold(part.to_owned(), |text, (name, value)| text.replace(name, value));
    command.split("%%").map(expand).collect::<Vec<_>>().join("%")
}
