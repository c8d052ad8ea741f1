//! Standard streams that nobody reads.

use std::process::Command;

const DRIVER: &str = env!("CARGO_BIN_EXE_spirv-llc");
const KERNEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/codegen/driver/files.ll");

#[test]
fn a_closed_pipe_is_an_error_and_not_a_signal() {
    let (_, writer) = std::io::pipe().unwrap();
    let output = Command::new(DRIVER).args([KERNEL, "-o", "-"]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
fn an_output_file_never_stands_in_for_closed_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#""$0" "$1" -o plain.s && "$0" "$1" -o closed.s --reflect - >&- && cmp plain.s closed.s"#;
    assert!(Command::new("sh").args(["-c", script, DRIVER, KERNEL]).current_dir(&folder).status().unwrap().success());
}
