//! What the CPU drivers make of our output and of llc's.
//!
//! The test harness does the running, so the results are checked too. Each workload has a small launch, whose time is
//! mostly the driver's start-up and build, and then a large one. On Vulkan that builds its pipeline again.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{PEER, Stopwatch, succeed};

/// The tests under `tests/execute/workloads` that llc compiles too.
const WORKLOADS: &[&str] = &["hash.cl:opencl", "matrix_multiply.cl:opencl", "hash.hlsl:vulkan"];

/// Prints a row for each workload. `harness` is the `spirv-tests` program.
pub fn run(compiler: &Path, harness: &Path, stopwatch: &Stopwatch) -> Result<()> {
    println!("| Workload | Build, ours | {PEER}'s | Run, ours | {PEER}'s |");
    println!("|---|---|---|---|---|");
    let compilers = [compiler.display().to_string(), format!("{PEER} -O0")];
    for workload in WORKLOADS {
        let mut shortest = [[f64::INFINITY; 2]; 2];
        for _ in 0..stopwatch.runs {
            for (compiler, shortest) in compilers.iter().zip(&mut shortest) {
                for (shortest, time) in
                    shortest.iter_mut().zip(milliseconds(compiler, workload, harness, stopwatch.folder)?)
                {
                    *shortest = shortest.min(time);
                }
            }
        }
        let [[build, run], [peer_build, peer_run]] = shortest;
        println!("| {workload} | {build:.0} ms | {peer_build:.0} ms | {run:.0} ms | {peer_run:.0} ms |");
    }
    Ok(())
}

/// The times of the two launches.
fn milliseconds(compiler: &str, workload: &str, harness: &Path, folder: &Path) -> Result<Vec<f64>> {
    let report = folder.join("times");
    let mut test = Command::new(harness);
    test.args(["--exact", &format!("execute/workloads/{workload}")]);
    succeed(test.env("SPIRV_LLC", compiler).env("SPIRV_TIMES", &report))?;
    let times = fs::read_to_string(&report)?;
    fs::remove_file(&report)?;
    times.split_whitespace().map(|seconds| Ok(1000.0 * seconds.parse::<f64>()?)).collect()
}
