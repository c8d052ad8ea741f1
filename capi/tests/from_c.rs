//! Builds `host.c` against the header and the shared library, and runs it.

use std::path::Path;
use std::process::Command;

fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_c_program_compiles_kernels() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let test = std::env::current_exe().unwrap();
    let libraries = test.parent().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |program: &Path| {
        let mut command = Command::new(program);
        command.current_dir(&folder).env("LD_LIBRARY_PATH", libraries);
        command
    };
    let kernels = "kernel void first(global int *out) { *out = 1; } kernel void second(global int *out) { *out = 2; }";
    std::fs::write(folder.path().join("kernels.cl"), kernels).unwrap();
    run(in_folder("clang-22".as_ref()).args([
        "--target=spirv64",
        "-O2",
        "-c",
        "-emit-llvm",
        "kernels.cl",
        "-o",
        "kernels.bc",
    ]));
    run(in_folder("cc".as_ref())
        .args(["-Wall", "-Werror", "-o", "host"])
        .arg(package.join("tests/host.c"))
        .args(["-I".as_ref(), package.join("include").as_os_str(), "-L".as_ref(), libraries.as_os_str()])
        .arg("-ltarget_spirv_c"));
    run(in_folder(&folder.path().join("host")).arg("kernels.bc"));
}
