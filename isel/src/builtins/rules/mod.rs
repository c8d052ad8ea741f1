//! The rules of SPIR-V that hold for a kind of operand, whichever instruction takes it.
//!
//! They turn on constants and on the parameters of types, so no signature can state them. Only calls to `__spirv_*`
//! functions are checked: every other lowering chooses these operands itself.

mod images;
mod memory;
mod stages;

pub(super) use stages::check_stages;

use super::call::Call;
use super::matrix_types::Cooperative;
use spirv_mc::{Category, OperandKind};
use spirv_mir::{Error, Result, Value};

/// Checks an instruction whose operands follow the grammar, and whose result has the call's wanted type.
pub(super) fn check(call: &Call<'_, '_>, op: spirv::Op, operands: &[Value]) -> Result<()> {
    let descriptor = spirv_mc::describe(op);
    let is_matrix = |ty| Cooperative::new(call.cx, ty).is_some();
    let mut types = operands.iter().map(|&operand| operand.as_type().unwrap_or(call.ty(operand))).chain([call.wanted]);
    if call.target.is_vulkan() && types.any(is_matrix) {
        return Err(Error::unsupported("cooperative matrices need Vulkan's own memory model, which is not supported"));
    }
    for (index, (description, &operand)) in descriptor.operands.iter().zip(operands).enumerate() {
        match description.kind {
            OperandKind::IdScope if index == 0 && descriptor.is_convergent => memory::check_group(call, op, operand)?,
            OperandKind::IdScope => memory::check_scope(call, op, operand)?,
            OperandKind::IdMemorySemantics => memory::check_semantics(call, op, index, operand)?,
            OperandKind::MemoryAccess => memory::check_accesses(call, &operands[index..])?,
            _ => {}
        }
        // A mask brings operands of its own, so positions say nothing after one.
        if description.kind.category() == Category::Mask {
            break;
        }
    }
    images::check(call, op, operands)
}
