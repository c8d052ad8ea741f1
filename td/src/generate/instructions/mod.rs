//! Generates the descriptors of instructions and operand kinds.
//!
//! `grammar` loads what the Khronos grammar says, `describe` adds what the records say and checks that the two agree,
//! and `emit` writes the result as static tables for `spirv-mc`.

mod describe;
mod emit;
mod grammar;
mod model;

use crate::{Records, Result};

/// The enum `OperandKind`, and the tables of instructions and enumerants.
pub fn generate(records: &Records) -> Result<String> {
    let mut machine = grammar::load();
    describe::apply(records, &mut machine)?;
    emit::write(&machine)
}
