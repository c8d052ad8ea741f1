//! Stands in for `spirv-llc` in RUN lines.
//!
//! It runs the real compiler and passes its streams and status on. After a success it compiles the same input to
//! both file types, and has outside tools judge them. What it finds goes to a file that the runner reads, so neither
//! `not` nor a redirection can hide a crash or an invalid module.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Output};

use anyhow::{Result, ensure};

use crate::execute::WGPU_PROFILE;
use crate::process::describe;
use crate::tools;
use crate::validate::{check_round_trip, through_naga, validate};

/// The program name under which this executable stands in.
pub const NAME: &str = "spirv-llc";
const COMPILER_VARIABLE: &str = "SPIRV_TESTS_COMPILER";
const VALIDATOR_VARIABLE: &str = "SPIRV_TESTS_VALIDATOR_FLAGS";
const FAULTS_VARIABLE: &str = "SPIRV_TESTS_FAULTS";
/// The validator flag that turns the checks off, for SPIR-V that SPIRV-Tools does not know.
const NO_VALIDATION: &str = "none";

/// Tells the stand-ins that `shell` starts what to run, and where to report.
pub fn configure(shell: &mut Command, validator_flags: &str, faults: &Path) -> Result<()> {
    shell.env(COMPILER_VARIABLE, serde_json::to_string(&tools::compiler_words())?);
    shell.env(VALIDATOR_VARIABLE, validator_flags).env(FAULTS_VARIABLE, faults);
    Ok(())
}

/// Behaves as the compiler does with `arguments`.
pub fn main(arguments: &[String]) -> Result<ExitCode> {
    run(arguments).or_else(|fault| {
        fs::write(env::var(FAULTS_VARIABLE)?, format!("{fault:#}"))?;
        Ok(ExitCode::FAILURE)
    })
}

fn run(arguments: &[String]) -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input");
    io::copy(&mut io::stdin(), &mut File::create(&input)?)?;
    let compiler: Vec<String> = serde_json::from_str(&env::var(COMPILER_VARIABLE)?)?;
    let compile = |arguments: &[String]| -> Result<Output> {
        Ok(tools::command(&compiler).args(arguments).stdin(File::open(&input)?).output()?)
    };

    let output = compile(arguments)?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "the compiler crashed: {}", describe(&output));
    let validator_flags: Vec<String> = env::var(VALIDATOR_VARIABLE)?.split_whitespace().map(String::from).collect();
    if output.status.success() && makes_a_module(arguments) && validator_flags != [NO_VALIDATION] {
        let [module, assembly] = ["obj", "asm"].map(|file_type| folder.path().join(file_type));
        for (file_type, path) in [("-filetype=obj", &module), ("-filetype=asm", &assembly)] {
            let mut arguments = without_output_flags(arguments);
            arguments.extend([file_type.to_owned(), "-o".to_owned(), path.display().to_string()]);
            let output = compile(&arguments)?;
            ensure!(output.status.success(), "with {file_type}, the compiler fails: {}", describe(&output));
        }
        validate(&module, &validator_flags)?;
        if arguments.iter().any(|argument| argument == WGPU_PROFILE) {
            through_naga(&module, false)?;
        }
        check_round_trip(&assembly, &module)?;
    }
    io::stderr().write_all(&output.stderr)?;
    match io::stdout().write_all(&output.stdout) {
        // A reader such as `grep -q` may have seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if output.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}

/// The name of a flag with one dash or two, and whether its value is joined to it.
fn flag(argument: &str) -> Option<(&str, bool)> {
    let flag = argument.strip_prefix('-')?.trim_start_matches('-');
    Some(flag.split_once('=').map_or((flag, false), |(name, _)| (name, true)))
}

fn makes_a_module(arguments: &[String]) -> bool {
    let mut names = arguments.iter().filter_map(|argument| flag(argument));
    !names.any(|(name, _)| matches!(name, "h" | "help" | "V" | "version" | "completions" | "run-pass" | "stop-after"))
}

fn without_output_flags(arguments: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        match flag(argument) {
            Some(("o" | "filetype", true)) => {}
            Some(("o" | "filetype", false)) => _ = arguments.next(),
            _ => kept.push(argument.clone()),
        }
    }
    kept
}
