//! Modules from llvm-stress. They are full of undefined behaviour, so they are only compiled and validated.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use libtest_mimic::Trial;

use crate::execute::Environment;
use crate::process::succeed;
use crate::seeds::{self, keep_on_failure};
use crate::trial;
use crate::validate::validate;

const DEFAULT_SEEDS: u64 = 50;
const SEEDS_PER_TEST: usize = 10;

/// One test for each batch of seeds.
pub fn trials() -> Result<Vec<Trial>> {
    let batches = seeds::batches(DEFAULT_SEEDS, SEEDS_PER_TEST)?.into_iter();
    Ok(batches
        .map(|mut batch| {
            trial(format!("stress/{batch:?}"), move |folder| batch.try_for_each(|seed| test(seed, folder)))
        })
        .collect())
}

fn test(seed: u64, folder: &Path) -> Result<()> {
    let (input, module) = (folder.join("stress.ll"), folder.join("stress.spv"));
    fs::write(&input, succeed(Command::new("llvm-stress-22").arg(format!("-seed={seed}")))?)?;
    let outcome =
        succeed(&mut Environment::OpenCl.compile("compute", &input, &module)).and_then(|_| validate(&module, &[]));
    keep_on_failure(outcome, &input, &format!("stress-{seed}.ll"))
}
