//! The forms in which the compiler is given a program. They stand for the front ends that its users have.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::types::Space;
use crate::process::succeed;

/// A rewriting of a module that leaves its results as they are.
#[derive(Clone, Copy)]
pub enum Form {
    Plain,
    /// As LLVM's optimiser leaves it.
    Optimized,
    /// With every value that outlives its block in a variable, as at `-O0`.
    Unoptimized,
    /// With a CPU's triple and one flat address space, as from rustc. Workgroups then share no memory of their own.
    Host,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Optimized, Self::Unoptimized, Self::Host];
    pub const WITH_LOCAL_MEMORY: [Self; 3] = [Self::Plain, Self::Optimized, Self::Unoptimized];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Optimized => "optimized",
            Self::Unoptimized => "unoptimized",
            Self::Host => "host",
        }
    }

    /// Rewrites `module`, which has no triple and has these kernels. `folder` is for scratch files.
    pub fn apply(self, module: &str, kernels: &[&str], folder: &Path) -> Result<String> {
        let plain = format!("target triple = \"spirv64-unknown-unknown\"\n\n{module}");
        let passes = match self {
            Self::Plain => return Ok(plain),
            Self::Optimized => "-passes=default<O2>",
            Self::Unoptimized => "-passes=reg2mem",
            Self::Host => {
                let entries: String = kernels.iter().map(|kernel| format!(" --entry={kernel}")).collect();
                return Ok(format!(
                    "; FLAGS:{entries}\ntarget triple = \"x86_64-unknown-linux-gnu\"\n\n{}",
                    flatten(module)
                ));
            }
        };
        let input = folder.join("plain.ll");
        fs::write(&input, plain)?;
        Ok(String::from_utf8(succeed(Command::new("opt-22").args([passes, "-S"]).arg(input))?)?)
    }
}

/// Leaves out the calling conventions that a CPU lacks.
pub fn without_conventions(module: &str) -> String {
    module.replace("spir_kernel ", "").replace("spir_func ", "")
}

fn flatten(module: &str) -> String {
    let spaces = [Space::Global, Space::Constant, Space::Local, Space::Generic];
    let module = without_conventions(module).replace("addrspacecast", "bitcast");
    spaces.iter().fold(module, |module, &space| module.replace(&format!(" addrspace({})", space as u32), ""))
}
