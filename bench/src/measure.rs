//! The time, memory and output size of compiles.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{array, fs};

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
    fn then(self, next: Self) -> Self {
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
    /// What each command costs, once it is given `-o` and a file.
    /// They take turns, so that a change in the machine's speed falls on all alike and none finds its caches warm.
    pub(crate) fn in_turns<const N: usize>(&self, mut commands: [Command; N]) -> Result<[Cost; N]> {
        let (output, report) = (self.folder.join("output"), self.folder.join("memory"));
        let mut costs = [Cost { time: Duration::MAX, ..Cost::default() }; N];
        commands.iter_mut().for_each(|command| _ = command.arg("-o").arg(&output));
        for _ in 0..self.runs {
            for (command, cost) in commands.iter_mut().zip(&mut costs) {
                let start = Instant::now();
                succeed(command)?;
                cost.time = cost.time.min(start.elapsed());
                cost.output_bytes = fs::metadata(&output)?.len();
                // So that no run pays for freeing another's file.
                fs::remove_file(&output)?;
            }
        }
        // Runs of their own, so that GNU time's start-up is not timed.
        for (command, cost) in commands.iter().zip(&mut costs) {
            let words = [command.get_program()].into_iter().chain(command.get_args());
            succeed(Command::new("time").args(["-f", "%M", "-o"]).arg(&report).args(words))?;
            cost.peak_kibibytes = fs::read_to_string(&report)?.trim().parse()?;
            fs::remove_file(&output)?;
        }
        Ok(costs)
    }

    /// The same, summed over several sets of commands.
    pub(crate) fn totals<const N: usize>(&self, sets: impl IntoIterator<Item = [Command; N]>) -> Result<[Cost; N]> {
        sets.into_iter().try_fold([Cost::default(); N], |totals, commands| {
            let costs = self.in_turns(commands)?;
            Ok(array::from_fn(|index| totals[index].then(costs[index])))
        })
    }
}

/// The command for a compiler that takes llc's flags. Without a `-filetype` among `flags`, it writes a binary.
pub(crate) fn compile(compiler: &Path, triple: &str, flags: &[&str], input: &Path) -> Command {
    let mut command = Command::new(compiler);
    let has_file_type = flags.iter().any(|flag| flag.starts_with("-filetype"));
    command.args(["-O0", &format!("-mtriple={triple}")]).args((!has_file_type).then_some("-filetype=obj"));
    command.args(flags).arg(input);
    command
}

/// Runs `command`. If it fails, the error is the first line of its message.
pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program}: {} ({})", message.trim().lines().next().unwrap_or(""), output.status);
    Ok(())
}
