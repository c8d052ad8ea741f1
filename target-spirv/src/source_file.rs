//! Reads the source files that an input names.

use std::path::Path;

/// The input names the path, so it may be anything: only an ordinary file that states a size up to `max_bytes` is read.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && (1..=max_bytes).contains(&file.len()))?;
    std::fs::read(path).ok()
}
