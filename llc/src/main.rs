//! `spirv-llc`: flags in, files out.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

#[cfg(late_constructors)]
mod constructors;
mod files;
mod flags;
mod report;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod start;

use flags::{FileType, Flags};
use report::Report;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use target_spirv::{Error, Result};

fn main() -> ExitCode {
    let flags = match Flags::from_llc_args(std::env::args_os()) {
        Ok(flags) => flags,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    if let Some(shell) = flags.completions {
        Flags::write_completions(shell, &mut std::io::stdout());
        return ExitCode::SUCCESS;
    }
    let Err(error) = run(&flags) else { return ExitCode::SUCCESS };
    let mut stderr = std::io::stderr();
    let rendered = target_spirv::render(&error, &flags.input_name(), stderr.is_terminal());
    _ = writeln!(stderr, "{rendered}");
    ExitCode::FAILURE
}

fn run(flags: &Flags) -> Result<()> {
    let inputs = Error::collect(flags.inputs.iter().map(|path| files::read(path)))?;
    let inputs: Vec<&[u8]> = inputs.iter().map(Vec::as_slice).collect();
    #[cfg(late_constructors)]
    constructors::run_for(&inputs);
    let report = Report::new(flags);
    let output = target_spirv::compile_linked(&inputs, &flags.options()?.listener(report.listener()))?;
    report.finish()?;

    let assembly;
    let mut outputs = Vec::new();
    match flags.filetype {
        FileType::Obj => outputs.push((flags.output_path(), output.bytes())),
        FileType::Asm => {
            assembly = output.assembly()?;
            outputs.push((flags.output_path(), assembly.as_bytes()));
        }
        FileType::Null => {}
    }
    let reflection;
    if let Some(path) = &flags.reflect {
        reflection = serde_json::to_string_pretty(output.reflection())
            .map_err(|error| Error::internal(error.to_string()))?
            + "\n";
        outputs.push((path.clone(), reflection.as_bytes()));
    }
    outputs.extend(flags.root_signature.clone().zip(output.root_signature()));
    files::write_all(&outputs)
}
