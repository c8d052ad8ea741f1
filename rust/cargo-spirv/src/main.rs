//! `cargo spirv`.

mod new;

use anyhow::Result;
use cargo_spirv::{Build, Environment};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use std::io::Write;
use std::path::PathBuf;

/// GPU kernels in stable Rust.
#[derive(Parser)]
#[command(bin_name = "cargo spirv", version, arg_required_else_help = true, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print completions for a shell, and do nothing else
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a package's kernels to SPIR-V
    Build {
        /// The package's folder
        #[arg(default_value = ".")]
        package: PathBuf,
        /// Include debug information
        #[arg(long)]
        debug: bool,
        /// What will run the kernels
        #[arg(long, value_enum, default_value = "wgpu")]
        environment: Environment,
        /// Allow recursion to this depth; a deeper call panics
        #[arg(long, value_name = "N")]
        max_recursion_depth: Option<u32>,
        /// Where to write the results [default: target/spirv/PACKAGE]
        #[arg(long, value_name = "FOLDER")]
        out_dir: Option<PathBuf>,
    },
    /// Create a package with a kernel, its test, and a program that runs it through wgpu
    New {
        /// The folder to create, whose name the package gets
        path: PathBuf,
    },
}

fn print_completions(shell: Shell) -> std::io::Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cargo-spirv", &mut script);
    std::io::stdout().write_all(&script)
}

fn main() -> Result<()> {
    // Cargo passes the subcommand's own name first.
    let arguments = std::env::args_os().enumerate().filter(|(index, word)| !(*index == 1 && word == "spirv"));
    let Arguments { command, completions } = Arguments::parse_from(arguments.map(|(_, word)| word));
    let Some(command) = command else { return Ok(completions.map_or(Ok(()), print_completions)?) };
    match command {
        Command::New { path } => new::create(&path),
        Command::Build { package, debug, environment, max_recursion_depth, out_dir } => {
            let mut build = Build::new(package);
            (build.debug, build.environment) = (debug, environment);
            (build.max_recursion_depth, build.out_dir) = (max_recursion_depth, out_dir);
            build.run()?.files.iter().for_each(|file| println!("{}", file.display()));
            Ok(())
        }
    }
}
