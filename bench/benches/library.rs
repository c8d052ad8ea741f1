//! The library called again and again on a kernel of about a hundred instructions, as a JIT would.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use criterion::Criterion;
use spirv_bench::in_checkout;
use spirv_bench::measure::ENVIRONMENTS;
use target_spirv::{Options, Target, compile};

/// Memory is shown after this many compiles in all.
const CHECKPOINTS: [usize; 2] = [1_000, 20_000];

fn main() -> Result<()> {
    let bitcode = kernel()?;
    let mut criterion = Criterion::default().configure_from_args();
    for (environment, triple) in ENVIRONMENTS {
        let options = Options::new().target(Target::from_triple(triple)?);
        for count in 1..=CHECKPOINTS[1] {
            compile(&bitcode, &options)?;
            if CHECKPOINTS.contains(&count) {
                println!("{environment}: {} resident after {count} compiles", resident_memory()?);
            }
        }
        criterion.bench_function(environment, |bencher| bencher.iter(|| compile(&bitcode, &options)));
    }
    criterion.final_summary();
    Ok(())
}

fn kernel() -> Result<Vec<u8>> {
    let source = in_checkout("tests").join("execute/workloads/matrix_multiply.cl");
    let clang = Command::new("clang-22")
        .args(["--target=spirv64", "-Oz", "-c", "-emit-llvm", "-o", "-"])
        .arg(source)
        .output()?;
    ensure!(clang.status.success(), "{}", String::from_utf8_lossy(&clang.stderr));
    Ok(clang.stdout)
}

fn resident_memory() -> Result<String> {
    let status = fs::read_to_string("/proc/self/status")?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("the kernel does not tell")?;
    Ok(size.trim().to_owned())
}
