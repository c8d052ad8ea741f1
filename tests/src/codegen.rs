//! Codegen regression files: each RUN line is a shell command that must succeed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use libtest_mimic::Trial;

use crate::directives::{Directive, directives};
use crate::execute::Environment;
use crate::shell::Shell;
use crate::{test_files, tools, trial};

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
    let shell = Shell::new(folder, validator_flags.join(" "))?;
    named("RUN").try_for_each(|Directive { line, text, .. }| {
        shell.run(&substitute(text, path, folder)).with_context(|| format!("{}:{line}: {text}\n", path.display()))
    })
}

fn substitute(command: &str, path: &Path, folder: &Path) -> String {
    let quote = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
    let quote_path = |path: &Path| quote(&path.to_string_lossy());
    let quote_all = |words: Vec<String>| words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
    let substitutions = [
        ("%opencl", quote_all(tools::opencl_front_end()) + " -o -"),
        ("%hlsl", quote_all(tools::hlsl_front_end())),
        ("%vulkan", format!("-mtriple={}", Environment::Vulkan.triple("compute"))),
        ("%s", quote_path(path)),
        ("%S", quote_path(path.parent().unwrap_or(path))),
        ("%t", quote_path(&folder.join("scratch"))),
    ];
    let expand =
        |part: &str| substitutions.iter().fold(part.to_owned(), |text, (name, value)| text.replace(name, value));
    command.split("%%").map(expand).collect::<Vec<_>>().join("%")
}
