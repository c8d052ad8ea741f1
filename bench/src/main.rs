//! Times `spirv-llc` as a whole process: beside llc on real kernels, and on inputs that grow.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use spirv_bench::measure::Stopwatch;
use spirv_bench::{compare, drivers, inputs_folder, order, paths, scale};

#[derive(Parser)]
#[command(about)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// The compiler to time [default: the spirv-llc beside this program]
    #[arg(long, global = true)]
    llc: Option<PathBuf>,
    /// How often to run each command; the shortest time counts
    #[arg(long, global = true, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Compiles the kernels of Debian's darktable and hashcat, beside llc-22
    Compare,
    /// Compares the other kinds of input and output with the plain compile, and HLSL with llc-22
    Paths,
    /// Times the CPU drivers on our output and on llc-22's
    Drivers,
    /// Rewrites llc/hot-functions.txt, the order in which the driver is linked; needs valgrind
    Order,
    /// Compiles inputs of awkward shapes at one size and at ten times that size
    Scale {
        /// Only the shapes whose names hold this
        #[arg(default_value = "")]
        filter: String,
    },
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let own_path = env::current_exe()?;
    let compiler = arguments.llc.unwrap_or_else(|| own_path.with_file_name("spirv-llc"));
    let folder = inputs_folder()?;
    let stopwatch = Stopwatch { runs: arguments.runs, folder: &folder };
    match arguments.benchmark {
        Benchmark::Compare => compare::run(&compiler, &stopwatch),
        Benchmark::Paths => paths::run(&compiler, &stopwatch),
        Benchmark::Drivers => drivers::run(&compiler, &own_path.with_file_name("spirv-tests"), &stopwatch),
        Benchmark::Order => order::run(&compiler, &folder),
        Benchmark::Scale { filter } => scale::run(&compiler, &stopwatch, &filter),
    }
}
