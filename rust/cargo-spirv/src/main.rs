//! `cargo spirv`.

mod new;

use anyhow::Result;
use cargo_spirv::{Build, Environment};
use clap::Parser;
use std::path::PathBuf;

/// GPU kernels in stable Rust.
#[derive(Parser)]
#[command(bin_name = "cargo spirv", version)]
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

fn main() -> Result<()> {
    // Cargo passes the subcommand's own name first.
    let arguments = std::env::args_os().enumerate().filter(|(index, word)| !(*index == 1 && word == "spirv"));
    match Command::parse_from(arguments.map(|(_, word)| word)) {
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
