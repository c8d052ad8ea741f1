//! `--completions`.

use std::process::Command;

#[test]
fn completions_name_the_flags() {
    let output = Command::new(env!("CARGO_BIN_EXE_spirv-tblgen")).arg("--completions=bash").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("--gen-instr-info"));
}
