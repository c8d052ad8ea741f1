//! Which seeds the random tests use, and where their failing inputs are kept.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::tools;

const SEEDS_VARIABLE: &str = "SPIRV_SEEDS";

/// The seeds of `$SPIRV_SEEDS`, or else the first `default_count`, in runs of at most `batch_size`.
pub fn batches(default_count: u64, batch_size: usize) -> Result<Vec<Range<u64>>> {
    let seeds = match env::var(SEEDS_VARIABLE) {
        Ok(text) => parse(&text).with_context(|| format!("{SEEDS_VARIABLE} must be a range such as 100..200"))?,
        Err(_) => 0..default_count,
    };
    Ok(seeds.clone().step_by(batch_size).map(|first| first..seeds.end.min(first + batch_size as u64)).collect())
}

fn parse(text: &str) -> Option<Range<u64>> {
    let (start, end) = text.split_once("..")?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

/// Copies a failing input to `target/failures/<name>`.
pub fn keep(input: &Path, name: &str) -> Result<PathBuf> {
    let folder = tools::target_folder().join("failures");
    fs::create_dir_all(&folder)?;
    fs::copy(input, folder.join(name))?;
    Ok(folder.join(name))
}

/// Passes `outcome` on. If it is a failure, keeps `input` and says where.
pub fn keep_on_failure(outcome: Result<()>, input: &Path, name: &str) -> Result<()> {
    outcome.or_else(|error| Err(error.context(format!("kept as {}", keep(input, name)?.display()))))
}
