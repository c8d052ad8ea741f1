//! The tests of `spirv-llc` as a whole. They know the compiler only as a command, and share no code with it.
//! docs/testing.md describes the file formats.
//!
//! One executable plays three parts. It is the test runner; it is the `spirv-llc` that RUN lines find, which
//! validates what the real one writes (`checked_compiler`); and it is the process in which a driver runs,
//! so that a crash or a hang there fails one test (`execute::worker`).

mod accuracy;
mod checked_compiler;
mod codegen;
mod directives;
mod docs;
mod execute;
mod generate;
mod mutation;
mod process;
mod seeds;
mod shell;
mod stress;
mod tools;
mod validate;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::{Arguments, Trial};

/// Runs the tests that the command line selects. `built_compiler` is tested unless `$SPIRV_LLC` names another.
pub fn main(built_compiler: Option<&Path>) -> ExitCode {
    let mut arguments = std::env::args();
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    let arguments: Vec<String> = arguments.collect();
    let outcome = if program.ends_with(checked_compiler::NAME) {
        checked_compiler::main(&arguments)
    } else if program.ends_with(execute::worker::NAME) {
        execute::worker::main(&arguments)
    } else {
        run_tests(built_compiler)
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}

fn run_tests(built_compiler: Option<&Path>) -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    tools::choose_compiler(built_compiler);
    let mut trials = codegen::trials()?;
    trials.extend(execute::trials()?);
    trials.extend(accuracy::trials());
    trials.extend(docs::trials()?);
    trials.extend(generate::trials()?);
    trials.extend(stress::trials()?);
    trials.extend(mutation::trials()?);
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

/// A test that is given an empty folder of its own.
fn trial(name: String, test: impl FnOnce(&Path) -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, move || test(tempfile::tempdir()?.path()).map_err(|error| format!("{error:#}").into()))
}

/// The files under `tests/<folder>`, each with its test's name. Folders named `Inputs` hold what tests refer to.
fn test_files(folder: &str) -> Result<Vec<(String, PathBuf)>> {
    let root = tools::tests_folder();
    let walk = walkdir::WalkDir::new(root.join(folder)).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.file_name() != "Inputs") {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((path.strip_prefix(&root)?.display().to_string(), path));
        }
    }
    Ok(files)
}
