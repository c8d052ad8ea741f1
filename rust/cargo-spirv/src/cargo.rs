//! Asks cargo for a package and all that it depends on, as one bitcode file.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// Flags for every crate that goes into the kernels.
const RUSTFLAGS: &[&str] = &[
    "--cfg=spirv",
    // A barrier that the optimizer copies into the arms of a branch is two barriers, and the workgroup never meets.
    "-Cllvm-args=-force-attribute=convergent",
    // A GPU's lanes are its invocations, so the CPU's vectors would only have to be taken apart again.
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
];

/// A profile of our own, given on the command line, so that the user's stay as they are.
const PROFILE: &[&str] = &[
    "inherits='release'",
    "opt-level=3",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "strip=false",
    "incremental=false",
];

/// A package with kernels.
pub struct Package {
    pub name: String,
    pub manifest: PathBuf,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

/// What rustc made of a package.
pub struct Bitcode {
    pub bytes: Vec<u8>,
    /// The files on which it depends, but for those of a registry.
    pub inputs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    manifest_path: PathBuf,
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Location {
    root: PathBuf,
}

/// One of cargo's messages that tell of a finished crate.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder).args(arguments).stderr(Stdio::inherit());
    command
}

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo failed");
    Ok(output.stdout)
}

impl Package {
    /// The package that `folder` is in, or the one that this names by `kernels` under `[package.metadata.spirv]`.
    pub fn find(folder: &Path) -> Result<Self> {
        match Self::holding(folder)? {
            (host, Some(kernels)) => Ok(Self::holding(&host.folder().join(kernels))?.0),
            (package, None) => Ok(package),
        }
    }

    fn holding(folder: &Path) -> Result<(Self, Option<PathBuf>)> {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let Location { root } = serde_json::from_slice(&output_of(&mut cargo(folder, &["locate-project"]))?)?;
        let metadata = output_of(&mut cargo(folder, &["metadata", "--no-deps", "--format-version=1"]))?;
        let Metadata { workspace_root, target_directory, packages } = serde_json::from_slice(&metadata)?;
        let member = packages.iter().find(|member| member.manifest_path == root);
        let member =
            member.with_context(|| format!("{} is a workspace; name the folder of a package", root.display()))?;
        let kernels = member.metadata["spirv"]["kernels"].as_str().map(PathBuf::from);
        Ok((Self { name: member.name.clone(), manifest: root, workspace_root, target_directory }, kernels))
    }

    fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.workspace_root)
    }

    pub fn folder_name(&self) -> &OsStr {
        self.folder().file_name().unwrap_or_default()
    }

    /// Builds the package's library under `scratch`. As a static library, it needs no linker.
    pub fn compile(&self, scratch: &Path, debug: bool) -> Result<Bitcode> {
        let profile = if debug { "spirv-debug" } else { "spirv" };
        let mut command = cargo(self.folder(), &["rustc", "--lib", "--crate-type=staticlib", "--profile", profile]);
        // With a stated target, the flags do not reach build scripts and macros.
        command.args(["--target=host-tuple", "--message-format=json-render-diagnostics"]);
        command.arg("--target-dir").arg(scratch).env("CARGO_BUILD_BUILD_DIR", scratch);
        for setting in PROFILE.iter().chain(&[&*format!("debug={debug}")]) {
            command.arg(format!("--config=profile.{profile}.{setting}"));
        }
        // Under `cargo clippy`, a build script inherits the linter as its compiler.
        command.env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f")).env_remove("RUSTC_WORKSPACE_WRAPPER");
        let bitcode = scratch.join(format!("{profile}-{}.bc", self.name));
        let messages = output_of(command.arg("--").arg(format!("--emit=llvm-bc={}", bitcode.display())))?;

        let artifacts = messages.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let artifacts: Vec<Artifact> = artifacts.collect();
        let library = artifacts.last().and_then(|last| last.filenames.first()).context("cargo built no library")?;
        let mut inputs = dependencies(&fs::read_to_string(library.with_extension("d"))?);
        let local = artifacts.iter().filter(|artifact| artifact.package_id.starts_with("path+"));
        inputs.extend(local.map(|artifact| artifact.manifest_path.clone()));
        inputs.extend(["Cargo.toml", "Cargo.lock"].map(|name| self.workspace_root.join(name)));
        Ok(Bitcode { bytes: fs::read(&bitcode).with_context(|| format!("cannot read {}", bitcode.display()))?, inputs })
    }
}

/// The files after the colon of a rule in Make's syntax, in which a backslash protects a space.
fn dependencies(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    rule.split_ascii_whitespace().skip(1).map(|path| path.replace('\0', " ").into()).collect()
}
