//! Real kernels, through us and through LLVM's backend at its fastest setting.

use std::path::Path;

use anyhow::Result;

use crate::corpus;
use crate::measure::{OPENCL, PEER, Stopwatch, compile, succeed};

/// Prints a row for each workload. Files that the peer cannot compile count for neither.
pub fn run(compiler: &Path, stopwatch: &Stopwatch) -> Result<()> {
    let workloads = corpus::workloads(stopwatch.folder, false)?;
    println!("| Workload | Files | Our time | {PEER} | Speed-up | Our memory | {PEER} | Our output | {PEER} |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for workload in workloads {
        let commands = |file: &Path| [compiler, Path::new(PEER)].map(|program| compile(program, OPENCL, &[], file));
        let peer_compiles = |file| succeed(&mut compile(Path::new(PEER), OPENCL, &["-o", "-"], file)).is_ok();
        let files: Vec<_> = workload.files.iter().filter(|file| peer_compiles(file)).collect();
        let [ours, theirs] = stopwatch.totals(files.iter().map(|file| commands(file)))?;
        println!(
            "| {} | {} of {} | {:.0} ms | {:.0} ms | {:.1}x | {:.0} MiB | {:.0} MiB | {} KiB | {} KiB |",
            workload.name,
            files.len(),
            workload.files.len(),
            ours.milliseconds(),
            theirs.milliseconds(),
            theirs.milliseconds() / ours.milliseconds(),
            ours.peak_mebibytes(),
            theirs.peak_mebibytes(),
            ours.output_bytes / 1024,
            theirs.output_bytes / 1024,
        );
    }
    Ok(())
}
