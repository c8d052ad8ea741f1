//! Inputs: real OpenCL kernels from Debian's packages, which are unpacked and not installed, and the tests' shaders.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::in_checkout;
use crate::measure::succeed;

/// What hashcat defines when it builds a dictionary attack on MD5.
const HASHCAT_DEFINITIONS: &[&str] = &[
    "KERNEL_STATIC",
    "INCLUDE_PATH=.",
    "XM2S(x)=#x",
    "M2S(x)=XM2S(x)",
    "VENDOR_ID=2147483648",
    "DEVICE_TYPE=4",
    "LOCAL_MEM_TYPE=1",
    "VECT_SIZE=1",
    "DGST_R0=0",
    "DGST_R1=1",
    "DGST_R2=2",
    "DGST_R3=3",
    "DGST_ELEM=8",
    "KERN_TYPE=0",
    "ATTACK_EXEC=11",
    "ATTACK_KERN=0",
    "ATTACK_MODE=0",
];
/// Sources under this many bytes measure start-up more than anything else.
const SMALL_SOURCE: u64 = 4000;

/// Files that are timed together.
pub struct Workload {
    /// For the tables.
    pub name: &'static str,
    /// Bitcode.
    pub files: Vec<PathBuf>,
}

/// Builds in `folder` what is not there yet, with or without debug information.
pub fn workloads(folder: &Path, debug_info: bool) -> Result<Vec<Workload>> {
    let (mut small, mut darktable) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(unpack("darktable", folder)?.join("usr/share/darktable/kernels"))? {
        let source = entry?.path();
        if source.extension().is_some_and(|extension| extension == "cl") {
            let file = bitcode(&source, &[], debug_info)?;
            small.extend((fs::metadata(&source)?.len() < SMALL_SOURCE).then(|| file.clone()));
            darktable.push(file);
        }
    }
    let md5 = unpack("hashcat-data", folder)?.join("usr/share/hashcat/OpenCL/m00000_a0-pure.cl");
    let hashcat = vec![bitcode(&md5, HASHCAT_DEFINITIONS, debug_info)?];
    let named = [("small", small), ("darktable", darktable), ("hashcat", hashcat)];
    Ok(named.into_iter().map(|(name, files)| Workload { name, files }).collect())
}

fn unpack(package: &str, folder: &Path) -> Result<PathBuf> {
    let unpacked = folder.join(package);
    if !unpacked.exists() {
        eprintln!("downloading {package}");
        let download = unpacked.with_extension("download");
        fs::create_dir_all(&download)?;
        succeed(Command::new("apt-get").args(["download", "-qq", package]).current_dir(&download))?;
        let mut paths = fs::read_dir(&download)?.flatten().map(|entry| entry.path());
        let archive = paths.find(|path| path.is_file()).context("apt-get downloaded nothing")?;
        succeed(Command::new("dpkg-deb").arg("-x").arg(archive).arg(download.join("files")))?;
        fs::rename(download.join("files"), &unpacked)?;
        fs::remove_dir_all(download)?;
    }
    Ok(unpacked)
}

fn bitcode(source: &Path, definitions: &[&str], debug_info: bool) -> Result<PathBuf> {
    let output = source.with_extension(if debug_info { "debug.bc" } else { "bc" });
    if !output.exists() {
        eprintln!("compiling {}", source.display());
        let mut clang = Command::new("clang-22");
        clang.args(["--target=spirv64", "-cl-std=CL1.2", "-O2", "-w", "-c", "-emit-llvm", "-I"]).args(source.parent());
        clang.args(definitions.iter().map(|definition| format!("-D{definition}")));
        clang.args(debug_info.then_some("-g"));
        succeed(clang.arg(source).arg("-o").arg(&output))?;
    }
    Ok(output)
}

/// The same module as text.
pub(crate) fn disassemble(bitcode: &Path) -> Result<PathBuf> {
    succeed(Command::new("llvm-dis-22").arg(bitcode))?;
    Ok(bitcode.with_extension("ll"))
}

/// A shader under `tests/execute`, as bitcode. Its text lies beside that.
pub(crate) fn shader(name: &str, folder: &Path) -> Result<PathBuf> {
    let text = folder.join(name.replace('/', "-")).with_extension("ll");
    let mut clang = Command::new("clang-22");
    clang.args(["--driver-mode=dxc", "-spirv", "-fspv-target-env=vulkan1.3", "-T", "cs_6_5", "-Xclang", "-emit-llvm"]);
    clang.arg("-I").arg(in_checkout("tests").join("include")).arg("-Fc").arg(&text);
    succeed(clang.arg(in_checkout("tests").join("execute").join(name)))?;
    succeed(Command::new("llvm-as-22").arg(&text))?;
    Ok(text.with_extension("bc"))
}
