//! The other ways through the compiler, each beside what it should be close to.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::corpus;
use crate::measure::{Cost, OPENCL, PEER, Stopwatch, VULKAN, compile};

/// Shaders that llc compiles too, under `tests/execute`.
const SHADERS: &[&str] = &["shaders/resources.hlsl", "workloads/hash.hlsl"];

/// Prints a row of ratios for each workload, and two lines for HLSL.
pub fn run(compiler: &Path, stopwatch: &Stopwatch) -> Result<()> {
    let workloads =
        corpus::workloads(stopwatch.folder, false)?.into_iter().zip(corpus::workloads(stopwatch.folder, true)?);
    println!("| Workload | OpenCL | Vulkan | `-g`, per byte | Assembly, per byte | `.ll` input, against llvm-as-22 |");
    println!("|---|---|---|---|---|---|");
    for (workload, with_debug_info) in workloads {
        let files = workload.files.iter().zip(&with_debug_info.files);
        let commands = files.map(|(file, debug_file)| paths(compiler, file, debug_file)).collect::<Result<Vec<_>>>()?;
        let [plain, vulkan, debug, assembly, text, assembler] = stopwatch.totals(commands)?;
        let per_byte = |cost: Cost| cost.milliseconds() / cost.output_bytes as f64;
        println!(
            "| {} | {:.0} ms | {:.2}x | {:.2}x | {:.2}x | {:.2}x |",
            workload.name,
            plain.milliseconds(),
            vulkan.time.div_duration_f64(plain.time),
            per_byte(debug) / per_byte(plain),
            per_byte(assembly) / per_byte(plain),
            text.time.div_duration_f64(assembler.time),
        );
    }
    let shaders = SHADERS.iter().map(|name| corpus::shader(name, stopwatch.folder)).collect::<Result<Vec<_>>>()?;
    let texts: Vec<_> = shaders.iter().map(|shader| shader.with_extension("ll")).collect();
    println!();
    for (form, files) in [("bitcode", &shaders), ("text", &texts)] {
        let commands =
            files.iter().map(|file| [compiler, Path::new(PEER)].map(|program| compile(program, VULKAN, &[], file)));
        let [ours, theirs] = stopwatch.totals(commands)?.map(Cost::milliseconds);
        println!("HLSL shaders as {form}: {ours:.1} ms against {PEER}'s {theirs:.1} ms, {:.1}x", theirs / ours);
    }
    Ok(())
}

/// The plain compile of one file, then each other way, then LLVM's assembler alone on its text.
fn paths(compiler: &Path, file: &Path, with_debug_info: &Path) -> Result<[Command; 6]> {
    let text = corpus::disassemble(file)?;
    let mut assembler = Command::new("llvm-as-22");
    assembler.arg(&text);
    Ok([
        compile(compiler, OPENCL, &[], file),
        compile(compiler, VULKAN, &[], file),
        compile(compiler, OPENCL, &["-g"], with_debug_info),
        compile(compiler, OPENCL, &["-filetype=asm"], file),
        compile(compiler, OPENCL, &[], &text),
        assembler,
    ])
}
