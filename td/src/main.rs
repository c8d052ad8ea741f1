//! `spirv-tblgen`: runs one generator on a TableGen file.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser};
use clap_complete::Shell;
use spirv_td::generate::{self, Generator};
use spirv_td::{Error, Records, Result};

/// Reads a TableGen file and prints its records, or the Rust that a generator makes of them.
#[derive(Parser)]
#[command(name = "spirv-tblgen", version)]
struct Arguments {
    /// The TableGen file
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// Look for included files here
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a preprocessor macro
    #[arg(short = 'D', value_name = "MACRO")]
    macros: Vec<String>,
    /// Write to this file instead of standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print completions for a shell, and do nothing else
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
    #[command(flatten)]
    action: Action,
}

/// Declares one flag for each generator.
macro_rules! actions {
    ($($(#[$help:meta])* $flag:ident => $generator:path,)*) => {
        #[derive(Args)]
        #[group(multiple = false)]
        #[command(next_help_heading = "Actions (with none, the file is only checked)")]
        struct Action {
            $($(#[$help])* #[arg(long)] $flag: bool,)*
        }

        impl Action {
            fn generator(&self) -> Option<Generator> {
                $(if self.$flag { return Some($generator); })*
                None
            }
        }
    };
}

actions! {
    /// Print the records as JSON, as llvm-tblgen does
    dump_json => generate::json::generate,
    /// Generate the registers and their classes
    gen_register_info => generate::registers::generate,
    /// Generate the descriptors of instructions and operand kinds
    gen_instr_info => generate::instructions::generate,
    /// Generate the Vulkan equivalents of OpenCL instructions
    gen_equivalents => generate::equivalents::generate,
    /// Generate the enumerations and flag sets of DXContainer
    gen_enumerations => generate::enumerations::generate,
    /// Generate the selection patterns
    gen_patterns => generate::patterns::generate,
    /// Generate the builtin overload table
    gen_builtins => generate::builtins::generate,
}

fn run(arguments: &Arguments) -> Result<()> {
    let Some(file) = &arguments.file else { return arguments.completions.map_or(Ok(()), print_completions) };
    let records = Records::read_with_macros(file, &arguments.include_dirs, &arguments.macros)?;
    for (location, message) in records.dumps() {
        eprintln!("{location}: note: {message}");
    }
    let Some(generator) = arguments.action.generator() else { return Ok(()) };
    let text = generator(&records)?;
    match &arguments.output {
        Some(path) if path.as_os_str() != "-" => {
            std::fs::write(path, text).map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))
        }
        _ => print(text.as_bytes()),
    }
}

fn print(bytes: &[u8]) -> Result<()> {
    std::io::stdout().write_all(bytes).map_err(|error| Error::new(format!("cannot print: {error}")))
}

fn print_completions(shell: Shell) -> Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "spirv-tblgen", &mut script);
    print(&script)
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
