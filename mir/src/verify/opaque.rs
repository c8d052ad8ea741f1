//! The parameters of the target extension types that are written as they stand.

use crate::*;
use spirv::{CooperativeMatrixUse, Scope};
use spirv_mc::Quantifier;

/// The `Sampled` operand of an image that no sampler can read.
const STORAGE: u32 = 2;

/// Whether SPIR-V allows the type these parameters. A type that it does not know at all is refused when it is written.
pub(super) fn is_sound(cx: &Context, opaque: &OpaqueType) -> bool {
    match (&*opaque.name, &*opaque.types, &*opaque.ints) {
        ("spirv.SampledImage", _, &[_, _, _, _, sampled, ..]) => sampled != STORAGE,
        ("spirv.CooperativeMatrixKHR", &[element], &[scope, rows, columns, role]) => {
            matches!(cx.type_data(element), TypeData::Int(2..) | TypeData::Float(_))
                && Scope::from_u32(scope).is_some()
                && rows.min(columns) > 0
                && CooperativeMatrixUse::from_u32(role).is_some()
        }
        ("spirv.Type", operands, &[opcode, ..]) => spirv_mc::describe_opcode(opcode).is_none_or(|descriptor| {
            descriptor.operands.iter().filter(|operand| operand.quantifier == Quantifier::One).count() <= operands.len()
        }),
        _ => true,
    }
}
