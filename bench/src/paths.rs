//! The other ways through the compiler, each beside what it should be close to.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::corpus;
use crate::measure::{Cost, OPENCL, PEER, Stopwatch, VULKAN};

/// Shaders that llc compiles too, under `tests/execute`.
const SHADERS: &[&str] = &["shaders/resources.hlsl", "workloads/hash.hlsl"];

/// Prints a row of ratios for each workload, and two lines for HLSL.
pub fn run(compiler: &Path, stopwatch: &Stopwatch) -> Result<()> {
    let total = |compiler, triple, flags: &[&str], files: &[PathBuf]| {
        files.iter().try_fold(Cost::default(), |total, file| {
            stopwatch
                .compile(compiler, triple, flags, file)
                .map(|cost| total.then(cost))
                .with_context(|| file.display().to_string())
        })
    };
    let workloads =
        corpus::workloads(stopwatch.folder, false)?.into_iter().zip(corpus::workloads(stopwatch.folder, true)?);
    println!("| Workload | OpenCL | Vulkan | `-g`, per byte | Assembly, per byte | `.ll` input, against llvm-as-22 |");
    println!("|---|---|---|---|---|---|");
    for (workload, with_debug_info) in workloads {
        let plain = total(compiler, OPENCL, &[], &workload.files)?;
        let per_byte = |cost: Cost| cost.milliseconds() / cost.output_bytes as f64;
        let texts = workload.files.iter().map(|file| corpus::disassemble(file)).collect::<Result<Vec<_>>>()?;
        println!(
            "| {} | {:.0} ms | {:.2}x | {:.2}x | {:.2}x | {:.2}x |",
            workload.name,
            plain.milliseconds(),
            total(compiler, VULKAN, &[], &workload.files)?.time.div_duration_f64(plain.time),
            per_byte(total(compiler, OPENCL, &["-g"], &with_debug_info.files)?) / per_byte(plain),
            per_byte(total(compiler, OPENCL, &["-filetype=asm"], &workload.files)?) / per_byte(plain),
            total(compiler, OPENCL, &[], &texts)?.time.div_duration_f64(assembler_time(&texts, stopwatch)?),
        );
    }
    let shaders = SHADERS.iter().map(|name| corpus::shader(name, stopwatch.folder)).collect::<Result<Vec<_>>>()?;
    let texts: Vec<_> = shaders.iter().map(|shader| shader.with_extension("ll")).collect();
    println!();
    for (form, files) in [("bitcode", &shaders), ("text", &texts)] {
        let [ours, theirs] =
            [total(compiler, VULKAN, &[], files)?, total(Path::new(PEER), VULKAN, &[], files)?].map(Cost::milliseconds);
        println!("HLSL shaders as {form}: {ours:.1} ms against {PEER}'s {theirs:.1} ms, {:.1}x", theirs / ours);
    }
    Ok(())
}

fn assembler_time(texts: &[PathBuf], stopwatch: &Stopwatch) -> Result<Duration> {
    let output = stopwatch.folder.join("output.bc");
    texts.iter().map(|text| stopwatch.time(Command::new("llvm-as-22").arg(text).arg("-o").arg(&output))).sum()
}
