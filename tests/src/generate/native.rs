//! Makes an execution file of generated programs, with the values that they compute on this machine's CPU.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::arenas::ARENA_BYTES;
use super::cooperation::DECLARATIONS;
use super::form::{Form, without_conventions};
use super::program::{INVOCATIONS, Program, SCRATCH_BUFFERS, WORKGROUP_SIZE};
use crate::process::succeed;

/// The text of the file. `folder` is for the native build.
pub fn execution_file(programs: &[Program], form: Form, folder: &Path) -> Result<String> {
    let module = programs.iter().fold(DECLARATIONS.to_owned(), |module, program| module + "\n" + &program.text);
    let executable = folder.join("native");
    build(&module, &executable)?;
    // No two invocations share a byte of a global, so each may as well have its own copy.
    let mut file = "; FLAGS-VULKAN: --private-globals\n".to_owned();
    // The drivers' optimisers would take most of the time, and Intel's crashes on some of these programs.
    file += "; OPENCL-BUILD: -cl-opt-disable\n; DRIVER-VARIABLE: GALLIVM_PERF=nopt\n";
    for program in programs {
        write_launch(&mut file, program, &executable)?;
    }
    let kernels: Vec<&str> = programs.iter().map(|program| program.kernel.as_str()).collect();
    Ok(file + &form.apply(&module, &kernels, folder)?)
}

fn build(module: &str, executable: &Path) -> Result<()> {
    let (kernels, host) = (executable.with_extension("ll"), executable.with_extension("c"));
    fs::write(&kernels, without_conventions(module))?;
    fs::write(&host, include_str!("host.c"))?;
    let sizes = [("INVOCATIONS", INVOCATIONS), ("WORKGROUP_SIZE", WORKGROUP_SIZE), ("ARENA_BYTES", ARENA_BYTES)];
    let mut clang = Command::new("clang-22");
    clang.args(sizes.map(|(name, size)| format!("-D{name}={size}"))).args(["-O0", "-w", "-rdynamic", "-pthread"]);
    succeed(clang.arg(kernels).arg(host).args(["-lm", "-o"]).arg(executable))?;
    Ok(())
}

fn write_launch(file: &mut String, program: &Program, executable: &Path) -> Result<()> {
    let input: Vec<String> = program.input.iter().map(u32::to_string).collect();
    let output_words = program.rows.len() * INVOCATIONS as usize;
    let printed = succeed(Command::new(executable).arg(&program.kernel).arg(output_words.to_string()).args(&input))?;
    let printed = String::from_utf8(printed)?;
    let output: Vec<&str> = printed.split_whitespace().collect();

    writeln!(file, "; LAUNCH: {} global={INVOCATIONS} local={WORKGROUP_SIZE}", program.kernel)?;
    writeln!(file, "; BUFFER: u32 {}\n; BUFFER: 0*{output_words}", input.join(" "))?;
    for (label, row) in program.rows.iter().zip(output.chunks(INVOCATIONS as usize)) {
        writeln!(file, "; EXPECT: {} # {label}", row.join(" "))?;
    }
    for _ in SCRATCH_BUFFERS {
        writeln!(file, "; BUFFER: u8 0*{}", INVOCATIONS * ARENA_BYTES)?;
    }
    Ok(())
}
