//! `spirv-tblgen --dump-json` gives the records that `llvm-tblgen-22` gives.

#![cfg(feature = "cli")]

use std::process::Command;

use serde_json::{Map, Value};

const LLVM_INCLUDE_DIR: &str = "/usr/include/llvm-22";

fn dump(tool: &str, file: &str) -> Map<String, Value> {
    let arguments = ["--dump-json", "-I", "spirv", "-I", LLVM_INCLUDE_DIR, file];
    let output = Command::new(tool).args(arguments).output().unwrap_or_else(|error| panic!("{tool}: {error}"));
    assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn assert_same_records(file: &str) {
    let (ours, theirs) = (dump(env!("CARGO_BIN_EXE_spirv-tblgen"), file), dump("llvm-tblgen-22", file));
    for (name, record) in &theirs {
        for (field, value) in record.as_object().into_iter().flatten() {
            assert_eq!(ours.get(name).and_then(|record| record.get(field)), Some(value), "{name}.{field}");
        }
    }
    assert!(ours == theirs, "{file} has records or fields that LLVM does not make");
}

#[test]
fn records() {
    assert_same_records("tests/inputs/records.td");
}

#[test]
fn multiclasses() {
    assert_same_records("tests/inputs/multiclasses.td");
}

#[test]
fn operators() {
    assert_same_records("tests/inputs/operators.td");
}

#[test]
fn anonymous_records() {
    assert_same_records("tests/inputs/anonymous.td");
}

#[test]
fn unresolved_values() {
    assert_same_records("tests/inputs/unresolved.td");
}

#[test]
fn the_target_and_the_container() {
    assert_same_records("spirv/SPIRV.td");
    assert_same_records("spirv/DXContainer.td");
}

/// This includes all of LLVM's intrinsics.
#[test]
fn the_target_independent_description_of_llvm() {
    assert_same_records(&format!("{LLVM_INCLUDE_DIR}/llvm/Target/Target.td"));
}
