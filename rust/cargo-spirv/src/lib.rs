//! Compiles the `#[kernel]` functions of a Rust package to SPIR-V, with stable rustc and no LLVM.
//!
//! `cargo spirv build` is [`Build::run`]. From a `build.rs`:
//!
//! ```no_run
//! cargo_spirv::build_script("kernels");
//! ```
//!
//! The program then has its kernels by `include!(concat!(env!("OUT_DIR"), "/kernels/kernels.rs"))`.

mod backend;
mod cargo;
mod constants;
mod kernels;

use anyhow::{Context, Result, ensure};
use cargo::Package;
use std::path::{Path, PathBuf};
use std::{env, fs};
use target_spirv::mir::Workers;

/// What will run the kernels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Environment {
    /// wgpu, on any of its backends, or Vulkan 1.1
    #[default]
    Wgpu,
    /// Vulkan 1.3, with push constants and the integer widths that the code uses
    Vulkan,
    /// OpenCL with SPIR-V 1.4
    Opencl,
}

/// A package to compile, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    /// The package's folder.
    pub package: PathBuf,
    /// What will run the kernels.
    pub environment: Environment,
    /// Whether the modules get debug information.
    pub debug: bool,
    /// The depth to which recursion is allowed; a deeper call panics. Vulkan and wgpu otherwise refuse it.
    pub max_recursion_depth: Option<u32>,
    /// Where the results go. The default is `spirv/PACKAGE` in the package's target folder.
    pub out_dir: Option<PathBuf>,
}

/// What a [`Build`] wrote and read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// A `.spv` and a `.json` file for each kernel, and `kernels.rs`.
    pub files: Vec<PathBuf>,
    /// The sources and manifests on which they depend.
    pub inputs: Vec<PathBuf>,
}

/// Compiles the package in this folder for wgpu; see [`Build::run_in_build_script`].
pub fn build_script(package: impl Into<PathBuf>) {
    Build::new(package).run_in_build_script();
}

impl Build {
    /// A build for wgpu, with no debug information and no recursion.
    pub fn new(package: impl Into<PathBuf>) -> Self {
        Self {
            package: package.into(),
            environment: Environment::Wgpu,
            debug: false,
            max_recursion_depth: None,
            out_dir: None,
        }
    }

    /// Compiles the package. Cargo's own files go to `spirv` in the package's target folder.
    pub fn run(&self) -> Result<Built> {
        let package = Package::find(&self.package)?;
        self.run_under(&package, &package.target_directory.join("spirv"))
    }

    /// Compiles the package to a folder of its folder's name in `OUT_DIR`, and tells cargo when to do so again.
    /// If that fails, so does the build.
    pub fn run_in_build_script(&self) {
        let root = env::var_os("OUT_DIR").context("this is not a build script, as `OUT_DIR` is not set");
        match root.and_then(|root| self.run_under(&Package::find(&self.package)?, Path::new(&root))) {
            Ok(built) => built.inputs.iter().for_each(|input| println!("cargo::rerun-if-changed={}", input.display())),
            Err(error) => {
                eprintln!("error: {error:#}");
                std::process::exit(1);
            }
        }
    }

    fn run_under(&self, package: &Package, root: &Path) -> Result<Built> {
        let bitcode = package.compile(&root.join(".build"), self.debug)?;
        let workers = Workers::new(0);
        let kernels = kernels::find(&bitcode.bytes, &workers)?;
        ensure!(!kernels.is_empty(), "{} has no `#[kernel]` function", package.manifest.display());

        // Nothing is written until every kernel has compiled.
        let (mut contents, mut constants) = (Vec::new(), "// Written by cargo-spirv.\n".to_owned());
        let outputs = workers.map(kernels.iter().collect(), |kernel| backend::compile(self, &bitcode.bytes, kernel));
        for (kernel, output) in kernels.iter().zip(outputs) {
            let output = output?;
            constants::write_module(&mut constants, kernel, output.reflection().entry_point(&kernel.name))?;
            contents.push((format!("{}.spv", kernel.name), output.bytes().to_vec()));
            contents.push((format!("{}.json", kernel.name), serde_json::to_vec_pretty(output.reflection())?));
        }
        contents.push(("kernels.rs".into(), constants.into()));

        let folder = self.out_dir.clone().unwrap_or_else(|| root.join(package.folder_name()));
        let files = contents.iter().map(|(name, bytes)| update(&folder, name, bytes)).collect::<Result<_>>()?;
        Ok(Built { files, inputs: bitcode.inputs })
    }
}

/// Writes a file unless it has these bytes already, so that what includes it is not built again.
fn update(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = folder.join(name);
    if fs::read(&path).ok().as_deref() != Some(bytes) {
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(path)
}
