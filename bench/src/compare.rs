//! Real kernels, through us and through LLVM's backend at its fastest setting.

use std::path::Path;

use anyhow::{Context, Result};

use crate::corpus;
use crate::measure::{Cost, OPENCL, PEER, Stopwatch};

/// Prints a row for each workload. Files that the peer cannot compile count for neither.
pub fn run(compiler: &Path, stopwatch: &Stopwatch) -> Result<()> {
    let workloads = corpus::workloads(stopwatch.folder, false)?;
    println!("| Workload | Files | Our time | {PEER} | Speed-up | Our memory | {PEER} | Our output | {PEER} |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for workload in workloads {
        let (mut ours, mut theirs, mut count) = (Cost::default(), Cost::default(), 0);
        for file in &workload.files {
            let own = stopwatch.compile(compiler, OPENCL, &[], file).with_context(|| file.display().to_string())?;
            if let Ok(peer) = stopwatch.compile(Path::new(PEER), OPENCL, &[], file) {
                (ours, theirs, count) = (ours.then(own), theirs.then(peer), count + 1);
            }
        }
        println!(
            "| {} | {count} of {} | {:.0} ms | {:.0} ms | {:.1}x | {:.0} MiB | {:.0} MiB | {} KiB | {} KiB |",
            workload.name,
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
