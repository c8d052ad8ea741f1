//! The time, memory and output size of one compile.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The triple for OpenCL.
pub const OPENCL: &str = "spirv64-unknown-unknown";
/// The triple for Vulkan.
pub const VULKAN: &str = "spirv1.6-unknown-vulkan1.3-compute";
/// Each environment's name and triple.
pub const ENVIRONMENTS: [(&str, &str); 2] = [("OpenCL", OPENCL), ("Vulkan", VULKAN)];
/// LLVM's own backend.
pub const PEER: &str = "llc-22";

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
    /// The shortest time that `command` takes.
    pub(crate) fn time(&self, command: &mut Command) -> Result<Duration> {
        (0..self.runs).try_fold(Duration::MAX, |shortest, _| {
            let start = Instant::now();
            succeed(command)?;
            Ok(shortest.min(start.elapsed()))
        })
    }

    /// Compiles `input` with a compiler that takes llc's flags. Without a `-filetype` among `flags`, to a binary.
    pub(crate) fn compile(&self, compiler: &Path, triple: &str, flags: &[&str], input: &Path) -> Result<Cost> {
        let (output, report) = (self.folder.join("output.spv"), self.folder.join("memory"));
        let mut command = Command::new(compiler);
        let has_file_type = flags.iter().any(|flag| flag.starts_with("-filetype"));
        command
            .args(["-O0", &format!("-mtriple={triple}")])
            .args((!has_file_type).then_some("-filetype=obj"))
            .args(flags)
            .arg(input)
            .arg("-o")
            .arg(&output);
        let time = self.time(&mut command)?;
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
