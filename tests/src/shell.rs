//! Runs shell commands as a user of the compiler would, with every tool on the path.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::{checked_compiler, process, tools};

/// A folder to work in, where `spirv-llc` is [the one that checks its output](checked_compiler).
pub struct Shell<'a> {
    folder: &'a Path,
    search_path: OsString,
    validator_flags: String,
}

impl<'a> Shell<'a> {
    pub fn new(folder: &'a Path, validator_flags: String) -> Result<Self> {
        let own = folder.join("bin");
        fs::create_dir(&own)?;
        symlink(env::current_exe()?, own.join(checked_compiler::NAME))?;
        let beside_compiler = Path::new(&tools::compiler_words()[0]).with_file_name("");
        let first = [own, beside_compiler, PathBuf::from(tools::LLVM_FOLDER), tools::installed("bin")];
        let inherited = env::var_os("PATH").context("PATH is not set")?;
        let search_path = env::join_paths(first.into_iter().chain(env::split_paths(&inherited)))?;
        Ok(Self { folder, search_path, validator_flags })
    }

    /// Runs `script`, which must succeed.
    pub fn run(&self, script: &str) -> Result<()> {
        let faults = self.folder.join("faults");
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", script]).env("PATH", &self.search_path).current_dir(self.folder);
        checked_compiler::configure(&mut bash, &self.validator_flags, &faults)?;
        let output = process::run(&mut bash)?;
        if let Ok(fault) = fs::read_to_string(&faults) {
            bail!("{fault}");
        }
        ensure!(output.status.success(), "{}\n{}", process::describe(&output), String::from_utf8_lossy(&output.stdout));
        Ok(())
    }
}
