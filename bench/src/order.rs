//! Finds the functions that small compiles run, so that the linker can put them side by side.
//!
//! The kernel maps a program piece by piece, as its code is first run. Those functions are a quarter of the driver,
//! and would otherwise be spread over all of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::measure::{OPENCL, VULKAN, succeed};
use crate::{corpus, in_checkout};

const HEADING: &str = "# Written by `scripts/bench order`. A name that is missing or gone costs only start-up time.\n";
/// Under `tests/execute`.
const SHADERS: &[&str] = &[
    "hlsl/alignment.hlsl",
    "hlsl/arrays_and_counters.hlsl",
    "hlsl/bindings.hlsl",
    "hlsl/functions.hlsl",
    "hlsl/typed_buffers.hlsl",
    "hlsl/vectors_of_three.hlsl",
    "shaders/resources.hlsl",
    "structurize/wave_on_exit_path.hlsl",
    "workloads/hash.hlsl",
];
/// Rust ends a symbol with `17h`, these digits and `E`. They change with each build.
const HASH_DIGITS: usize = 16;

/// How many compiles of each kind run a function.
#[derive(Clone, Copy, Default)]
struct Runs {
    opencl: u32,
    vulkan: u32,
    text: u32,
}

impl Runs {
    /// Each kind of compile finds what it needs in one stretch, but for text on OpenCL. The rarest come last in a group.
    fn place(self) -> (u8, Reverse<u32>) {
        match self {
            Self { opencl: 1.., vulkan: 0, .. } => (0, Reverse(self.opencl)),
            Self { opencl: 1.., .. } => (1, Reverse(self.opencl + self.vulkan)),
            Self { vulkan: 1.., .. } => (2, Reverse(self.vulkan)),
            _ => (3, Reverse(self.text)),
        }
    }
}

/// Rewrites the list that `llc/build.rs` hands to the linker.
pub fn run(compiler: &Path, folder: &Path) -> Result<()> {
    let workloads = corpus::workloads(folder, false)?;
    let (small, kernels) = (&workloads[0].files, &workloads[1].files);
    let shaders = SHADERS.iter().map(|name| corpus::shader(name, folder)).collect::<Result<Vec<_>>>()?;
    let texts: Vec<_> = shaders.iter().map(|shader| shader.with_extension("ll")).collect();

    let mut runs = BTreeMap::<String, Runs>::new();
    let mut count = |triple, files: &[PathBuf], counter: fn(&mut Runs) -> &mut u32| -> Result<()> {
        for file in files {
            for name in functions_run(compiler, triple, file, folder)? {
                *counter(runs.entry(name).or_default()) += 1;
            }
        }
        Ok(())
    };
    count(OPENCL, kernels, |runs| &mut runs.opencl)?;
    count(VULKAN, &[&small[..], &shaders].concat(), |runs| &mut runs.vulkan)?;
    count(VULKAN, &texts, |runs| &mut runs.text)?;
    let small_texts = small.iter().map(|file| corpus::disassemble(file)).collect::<Result<Vec<_>>>()?;
    count(OPENCL, &small_texts, |runs| &mut runs.text)?;

    let mut functions = Vec::from_iter(runs);
    functions.sort_by_key(|(_, runs)| runs.place());
    let lines: String = functions.into_iter().map(|(name, _)| name + "\n").collect();
    Ok(fs::write(in_checkout("llc").join("hot-functions.txt"), [HEADING, &lines].concat())?)
}

/// A pattern for each of the compiler's own functions that one compile runs.
fn functions_run(compiler: &Path, triple: &str, input: &Path, folder: &Path) -> Result<BTreeSet<String>> {
    let profile = folder.join("callgrind.out");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no", "--separate-recs=1"]);
    valgrind.arg(format!("--callgrind-out-file={}", profile.display())).arg(compiler).arg(input);
    succeed(valgrind.args(["-filetype=obj", "-mtriple", triple, "-o"]).arg(folder.join("output.spv")))?;

    let (mut names, mut is_own) = (BTreeSet::new(), false);
    for line in fs::read_to_string(profile)?.lines() {
        match line.split_once('=') {
            Some(("ob", object)) => is_own = !object.contains(".so"),
            Some(("fn", name)) if is_own && !name.starts_with(['0', '(']) => _ = names.insert(pattern(name)),
            _ => {}
        }
    }
    Ok(names)
}

/// A C++ constructor or destructor has two symbols, and its section is named after either.
fn pattern(symbol: &str) -> String {
    match symbol.rsplit_once("17h") {
        Some((path, hash)) if hash.find('E') == Some(HASH_DIGITS) => format!("{path}17h*"),
        _ => ["C1E", "C2E", "D1E", "D2E"]
            .iter()
            .fold(symbol.into(), |name, kind| name.replace(kind, &kind.replace(['1', '2'], "?"))),
    }
}
