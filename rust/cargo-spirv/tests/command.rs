//! `cargo spirv`, from `new` to valid modules. The examples' tests run such modules.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Whether the command succeeded, and its messages.
fn cargo_spirv(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-spirv"));
    let output =
        command.current_dir(folder).env_remove("CARGO_TARGET_DIR").arg("spirv").args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
}

fn succeed(folder: &Path, arguments: &[&str]) {
    let (succeeded, messages) = cargo_spirv(folder, arguments);
    assert!(succeeded, "{messages}");
}

fn fail(folder: &Path, arguments: &[&str], expected: &str) {
    let (succeeded, messages) = cargo_spirv(folder, arguments);
    assert!(!succeeded && messages.contains(expected), "{messages}");
}

fn validate(module: &Path, environment: &str) {
    let status = Command::new("spirv-val").args(["--target-env", environment]).arg(module).status();
    assert!(status.expect("spirv-val must be on the path; see scripts/environment").success());
}

const RECURSIVE: &str = "
#[kernel(workgroup_size(2, 3))]
pub fn sort(mut rows: Output<[u32; 64]>) {
    rows.own().unwrap().sort_unstable();
}
";

#[test]
fn a_new_package_builds_for_each_environment() {
    let parent = tempfile::Builder::new().prefix("kernels für ").tempdir().unwrap();
    succeed(parent.path(), &["new", "demo"]);
    let package = parent.path().join("demo");
    let results = package.join("target/spirv/kernels");
    let module = results.join("saxpy.spv");

    for (environment, validator) in [("opencl", "spv1.4"), ("vulkan", "vulkan1.3"), ("wgpu", "vulkan1.1")] {
        succeed(&package, &["build", "--environment", environment]);
        validate(&module, validator);
    }
    assert!(fs::read_to_string(results.join("kernels.rs")).unwrap().contains("pub const Y_BINDING: u32 = 1;"));
    assert!(!package.join("target/debug").exists() && !package.join("target/release").exists());

    let written = || fs::metadata(&module).unwrap().modified().unwrap();
    let before = written();
    succeed(&package, &["build"]);
    assert_eq!(written(), before);

    succeed(&package, &["build", "--debug", "--out-dir=debug"]);
    validate(&package.join("debug/saxpy.spv"), "vulkan1.1");
    assert!(fs::read(package.join("debug/saxpy.spv")).unwrap().len() > fs::read(&module).unwrap().len());

    let source = package.join("kernels/src/lib.rs");
    fs::write(&source, fs::read_to_string(&source).unwrap() + RECURSIVE).unwrap();
    fail(&package, &["build"], "recursion");
    assert!(!results.join("sort.spv").exists());
    succeed(&package, &["build", "--max-recursion-depth=4"]);
    validate(&results.join("sort.spv"), "vulkan1.1");
}

#[test]
fn new_refuses_a_bad_name_and_an_existing_folder() {
    let parent = tempfile::tempdir().unwrap();
    fail(parent.path(), &["new", "a\"b"], "cannot name a package");
    fs::create_dir(parent.path().join("taken")).unwrap();
    fail(parent.path(), &["new", "taken"], "already exists");
}
