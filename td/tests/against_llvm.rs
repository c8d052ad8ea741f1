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

/// `value`, with each anonymous record spelled out where it is referred to, and its number nowhere.
fn without_numbers(value: &Value, records: &Map<String, Value>) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without_numbers(item, records)).collect(),
        Value::Object(object) => match object.get("def").and_then(|name| records.get(name.as_str()?)) {
            Some(record) if record["!anonymous"] == true => without_numbers(record, records),
            _ => {
                let is_number = |key: &str| key == "printable" || (key == "!name" && value["!anonymous"] == true);
                let kept = object.iter().filter(|(key, _)| !is_number(key));
                kept.map(|(key, value)| (key.clone(), without_numbers(value, records))).collect()
            }
        },
        _ => value.clone(),
    }
}

/// LLVM makes a `Class<...>` in a loop or a class as early as it can, so such records are numbered differently.
#[test]
fn the_whole_target_but_for_numbering() {
    let (ours, theirs) = dumps("spirv/SPIRV.td");
    let [ours, theirs] = [ours, theirs].map(|all| {
        let records = all.iter().filter(|(name, _)| !name.starts_with('!'));
        let mut texts: Vec<_> = records.map(|(_, record)| without_numbers(record, &all).to_string()).collect();
        texts.sort();
        texts
    });
    ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    assert_eq!(ours.len(), theirs.len());
}

#[test]
fn the_machine_and_the_container() {
    assert_same_records("spirv/Machine.td");
    assert_same_records("spirv/DXContainer.td");
}
