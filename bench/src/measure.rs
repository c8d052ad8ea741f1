//! The time, memory and output size of one compile.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The triple for OpenCL.
pub const OPENCL: &str = "spirv64-unknown-unknown";
/// Each environment's name and triple.
pub const ENVIRONMENTS: [(&str, &str); 2] = [("OpenCL", OPENCL), ("Vulkan", "spirv1.6-unknown-vulkan1.3-compute")];

/// What one or more compiles cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub time: Duration,
    pub peak_kibibytes: u64,
    pub output_bytes: u64,
}

impl Cost {
    /// The cost of one after the other.
    pub fn then(self, next: Self) -> Self {
        Self {
            time: self.time + next.time,
            peak_kibibytes: self.peak_kibibytes.max(next.peak_kibibytes),
            output_bytes: self.output_bytes + next.output_bytes,
        }
    }

    pub fn milliseconds(self) -> f64 {
        self.time.as_secs_f64() * 1000.0
    }

    pub fn peak_mebibytes(self) -> f64 {
        self.peak_kibibytes as f64 / 1024.0
    }
}

/// Times compiles.
pub struct Stopwatch<'a> {
    /// The shortest of this many runs counts.
    pub runs: u32,
    /// For inputs and outputs.
    pub folder: &'a Path,
}

impl Stopwatch<'_> {
    /// Compiles `input` with a compiler that takes llc's flags.
    pub(crate) fn compile(&self, compiler: &Path, triple: &str, input: &Path) -> Result<Cost> {
        let (output, report) = (self.folder.join("output.spv"), self.folder.join("memory"));
        let mut command = Command::new(compiler);
        command.args(["-O0", "-filetype=obj", &format!("-mtriple={triple}")]).arg(input).arg("-o").arg(&output);
        let mut time = Duration::MAX;
        for _ in 0..self.runs {
            let start = Instant::now();
            succeed(&mut command)?;
            time = time.min(start.elapsed());
        }
        // A run of its own, so that GNU time's start-up is not timed.
        succeed(Command::new("time").args(["-f", "%M", "-o"]).arg(&report).arg(compiler).args(command.get_args()))?;
        let peak_kibibytes = fs::read_to_string(report)?.trim().parse()?;
        Ok(Cost { time, peak_kibibytes, output_bytes: fs::metadata(output)?.len() })
    }
}

/// Runs `command`. If it fails, the error is the first line of its message.
pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program}: {} ({})", message.trim().lines().next().unwrap_or(""), output.status);
    Ok(())
}
