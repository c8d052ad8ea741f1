//! `spirv-dxcontainer`: dumps, checks and builds DXContainer files.

use std::error::Error;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use spirv_dxcontainer::{Container, MAX_FILE_BYTES, check};

/// JSON takes two digits for a byte, and may hold the bytes twice.
const MAX_JSON_BYTES: usize = 5 * MAX_FILE_BYTES;

/// Dumps, checks and builds DXContainer files.
#[derive(Parser)]
#[command(name = "spirv-dxcontainer", version, arg_required_else_help = true, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print completions for a shell, and do nothing else
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a container as JSON
    Dump {
        /// The container
        file: PathBuf,
    },
    /// Name the part, field and offset of each fault, and exit with 1 if there is any
    Check {
        /// The container
        file: PathBuf,
    },
    /// Make a container from JSON such as `dump` prints
    Build {
        /// The description
        json: PathBuf,
        /// The container to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(format!("the file has more than {limit} bytes").into()) } else { Ok(bytes) }
}

fn dump(file: &Path) -> Result<()> {
    let container = Container::from_bytes(&read(file, MAX_FILE_BYTES)?)?;
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&container)?)?)
}

fn build(json: &Path, output: &Path) -> Result<()> {
    let text = String::from_utf8(read(json, MAX_JSON_BYTES)?)?;
    let container: Container = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    Ok(fs::write(output, container.to_bytes()?)
        .map_err(|error| format!("cannot write {}: {error}", output.display()))?)
}

fn faults(file: &Path) -> Vec<Box<dyn Error>> {
    read(file, MAX_FILE_BYTES)
        .map_or_else(|error| vec![error], |bytes| check(&bytes).into_iter().map(Box::from).collect())
}

fn print_completions(shell: Shell) -> std::io::Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "spirv-dxcontainer", &mut script);
    std::io::stdout().write_all(&script)
}

fn main() -> ExitCode {
    let Arguments { command, completions } = Arguments::parse();
    let Some(command) = command else {
        return completions.map_or(Ok(()), print_completions).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    };
    let (input, errors) = match &command {
        Command::Dump { file } => (file, Vec::from_iter(dump(file).err())),
        Command::Check { file } => (file, faults(file)),
        Command::Build { json, output } => (json, Vec::from_iter(build(json, output).err())),
    };
    errors.iter().for_each(|error| eprintln!("{}: error: {error}", input.display()));
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
