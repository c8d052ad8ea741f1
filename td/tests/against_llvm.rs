//! `spirv-tblgen --dump-json` gives the records that `llvm-tblgen-22` gives.

#![cfg(feature = "cli")]

use std::process::Command;

use serde_json::{Map, Value};

const LLVM_INCLUDE_DIR: &str = "/usr/include/llvm-22";

fn dump(tool: &str, file: &str) -> Map<String, Value> {
    let arguments = ["--dump-json", "-I", "spirv", "-I", LLVM_INCLUDE_DIR, file];
    let output = Command::new(tool).args(arguments).output().unwrap_or_else(|error| panic!("{tool}: {error}"));
    assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    let mut records: Map<String, Value> = serde_json::from_slice(&output.stdout).unwrap();
    // LLVM forgets the `defm` of a record that a loop made, so only the first place is comparable.
    let places = records.values_mut().filter_map(|record| record.get_mut("!locs")?.as_array_mut());
    places.for_each(|places| places.truncate(1));
    records
}

fn dumps(file: &str) -> (Map<String, Value>, Map<String, Value>) {
    (dump(env!("CARGO_BIN_EXE_spirv-tblgen"), file), dump("llvm-tblgen-22", file))
}

fn assert_same_records(file: &str) {
    let (ours, theirs) = dumps(file);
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
fn the_target_description() {
    assert_same_records("spirv/SPIRV.td");
    assert_same_records("spirv/DXContainer.td");
}
