//! Reads the input, and writes the outputs so that a failure leaves every file as it was.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use target_spirv::{Error, Result};
use tempfile::TempPath;

/// The path that stands for standard input or output.
pub const STANDARD: &str = "-";

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read_standard_input = || {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = if path == STANDARD { read_standard_input() } else { std::fs::read(path) };
    bytes.map_err(|error| Error::invalid(format!("cannot read `{}`: {error}", path.display())))
}

/// Writes each file under a temporary name, and renames them only once all are complete.
pub fn write_all(outputs: &[(PathBuf, &[u8])]) -> Result<()> {
    let failure = |path: &Path, error: io::Error| Error::invalid(format!("cannot write `{}`: {error}", path.display()));
    let mut staged = Vec::new();
    for (path, bytes) in outputs {
        staged.extend(stage(path, bytes).map_err(|error| failure(path, error))?);
    }
    staged.into_iter().try_for_each(|(file, path)| file.persist(&path).map_err(|error| failure(&path, error.error)))
}

/// Gives the temporary file and the path that it is to replace. A device or a pipe is written at once.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<Option<(TempPath, PathBuf)>> {
    if path == STANDARD {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).map(|()| None);
    }
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes).map(|()| None);
    }
    // A symbolic link stays one, and the file that it names is replaced.
    let path = if path.is_symlink() && existing.is_some() { path.canonicalize()? } else { path.to_owned() };
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    // ext4 flushes a file that replaces another, unless its blocks are reserved. Not every file system can do that.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fallocate(&file, rustix::fs::FallocateFlags::empty(), 0, bytes.len() as u64);
    file.write_all(bytes)?;
    Ok(Some((file.into_temp_path(), path)))
}
