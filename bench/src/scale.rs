//! Shows whether time and memory grow with the input and no faster.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::measure::{ENVIRONMENTS, Stopwatch, compile, succeed};
use crate::shapes::{SHAPES, Shape};

const GROWTH: usize = 10;

/// Prints a row for each shape whose name holds `filter`, in each environment.
pub fn run(compiler: &Path, stopwatch: &Stopwatch, filter: &str) -> Result<()> {
    println!("| Shape | Size | For | Time at 1x | At {GROWTH}x | Growth | Memory at 1x | At {GROWTH}x | Growth |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for shape in SHAPES.iter().filter(|shape| shape.name.contains(filter)) {
        let small = bitcode(shape, shape.full_size / GROWTH, stopwatch.folder)?;
        let large = bitcode(shape, shape.full_size, stopwatch.folder)?;
        for (environment, triple) in ENVIRONMENTS {
            let row = growth(compiler, stopwatch, triple, [&small, &large]).unwrap_or_else(|error| error.to_string());
            println!("| {} | {} | {environment} | {row} |", shape.name, shape.full_size);
        }
    }
    Ok(())
}

fn growth(compiler: &Path, stopwatch: &Stopwatch, triple: &str, inputs: [&Path; 2]) -> Result<String> {
    let [small, large] = stopwatch.in_turns(inputs.map(|input| compile(compiler, triple, &[], input)))?;
    let cells = |small: f64, large: f64, unit| format!("{small:.1} {unit} | {large:.1} {unit} | {:.1}x", large / small);
    let time = cells(small.milliseconds(), large.milliseconds(), "ms");
    Ok(format!("{time} | {}", cells(small.peak_mebibytes(), large.peak_mebibytes(), "MiB")))
}

fn bitcode(shape: &Shape, size: usize, folder: &Path) -> Result<PathBuf> {
    let text = folder.join(format!("{}-{size}.ll", shape.name));
    fs::write(&text, (shape.module)(size))?;
    succeed(Command::new("llvm-as-22").arg(&text))?;
    Ok(text.with_extension("bc"))
}
