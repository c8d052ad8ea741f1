//! Damaged bitcode must give status 1 and a message, or valid SPIR-V.

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};
use fastrand::Rng;
use libtest_mimic::Trial;

use crate::execute::Environment;
use crate::process::{self, describe, succeed};
use crate::seeds::{self, keep_on_failure};
use crate::validate::validate;
use crate::{tools, trial};

/// The kernels that are damaged, under `tests/execute/kernels`, with their flags for clang.
const ORIGINALS: &[(&str, &str)] =
    &[("saxpy.cl", "-O0"), ("saxpy.cl", "-g"), ("images.cl", "-O2"), ("atomics.cl", "-O2"), ("structs.cl", "-O2")];
const DEFAULT_SEEDS: u64 = 200;
const SEEDS_PER_TEST: usize = 200;

/// One test for each original and batch of seeds.
pub fn trials() -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for &(file, flag) in ORIGINALS {
        for batch in seeds::batches(DEFAULT_SEEDS, SEEDS_PER_TEST)? {
            trials
                .push(trial(format!("mutation/{file}{flag}/{batch:?}"), move |folder| test(file, flag, batch, folder)));
        }
    }
    Ok(trials)
}

fn test(file: &str, flag: &str, seeds: Range<u64>, folder: &Path) -> Result<()> {
    // Relative paths keep the bitcode, and so the damage, the same in every checkout.
    let mut clang = tools::command(&tools::opencl_front_end());
    clang.current_dir(tools::tests_folder().join("execute/kernels")).arg("-fdebug-compilation-dir=.");
    let original = succeed(clang.args([flag, file, "-o", "-"]))?;
    let input = folder.join("damaged.bc");
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        fs::write(&input, damage(original.clone(), &mut rng))?;
        let environment = if rng.bool() { Environment::OpenCl } else { Environment::Vulkan };
        let name = format!("mutation-{file}{flag}-{seed}-{}.bc", environment.name());
        keep_on_failure(check(&input, environment), &input, &name)?;
    }
    Ok(())
}

/// Mostly one flipped bit, since that is what gets furthest into the compiler.
fn damage(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let place = rng.usize(..bytes.len());
    match rng.u32(..16) {
        0 => bytes.truncate(place),
        1 => bytes[place..].iter_mut().take(rng.usize(1..16)).for_each(|byte| *byte = u8::MAX),
        2 | 3 => bytes[place] = rng.u8(..),
        _ => bytes[place] ^= 1 << rng.u32(..u8::BITS),
    }
    bytes
}

fn check(input: &Path, environment: Environment) -> Result<()> {
    let module = input.with_extension("spv");
    let output = process::run(&mut environment.compile("compute", input, &module))?;
    let message = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(0) => validate(&module, &[]),
        Some(1) if !message.is_empty() && !message.contains("panicked") => Ok(()),
        _ => bail!("the compiler crashed: {}", describe(&output)),
    }
}
