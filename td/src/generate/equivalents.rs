//! Generates the table from instructions of OpenCL.std to those of GLSL.std.450.

use crate::{Records, Result};
use std::collections::HashSet;
use std::fmt::Write;

/// The function `equivalent`, as Rust.
pub fn generate(records: &Records) -> Result<String> {
    let mut text = "fn equivalent(op: spirv::OpenclStd100Op) -> Option<Equivalent> {\n    match op {\n".to_owned();
    let mut seen = HashSet::new();
    for record in records.of_class("Equivalent") {
        let (from, to) = (record.record("From")?.string("Name")?, record.record("To")?.string("Name")?);
        if !seen.insert(from) {
            return Err(record.error(format!("`{from}` already has an equivalent")));
        }
        let (faithful, doubles) = (record.bit("Faithful")?, record.bit("Doubles")?);
        let fields = format!("op: spirv::GlslStd450Op::{to}, faithful: {faithful}, doubles: {doubles}");
        writeln!(text, "        spirv::OpenclStd100Op::{from} => Some(Equivalent {{ {fields} }}),")?;
    }
    Ok(text + "        _ => None,\n    }\n}\n")
}
