//! Selection: each generic operation becomes a SPIR-V instruction, by the patterns of `Patterns.td`.
//!
//! Afterwards every instruction is a SPIR-V one, but for direct calls and debug markers. Variables stand at the start
//! of their function, and two edges between the same blocks pass the same values, as `OpPhi` demands.

mod convert;
mod decorations;
mod edges;
mod memory;
mod pattern;

use crate::{Pipeline, Target, legalize};
use spirv_mir::*;

pub(crate) fn select(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.body_pass("select", |module, target, _, body| {
        let mut variables = memory::Variables::default();
        rewrite(&module.cx, body, |b, inst| select_inst(module, target, &mut variables, b, inst))?;
        variables.place(body);
        edges::separate(body);
        // Structured control flow must keep its blocks.
        if !target.is_vulkan() {
            legalize::split_long_switches(body);
            legalize::funnel_predecessors(body);
        }
        Ok(())
    })
}

#[inline]
fn select_inst(
    module: &Module,
    target: &Target,
    variables: &mut memory::Variables,
    b: &mut Builder<'_>,
    inst: &mut Inst,
) -> Result<Outcome> {
    match inst.op {
        Op::Spirv(_) | Op::OpenCl(_) | Op::Glsl(_) | Op::DebugInfo(_) => {}
        Op::Call(_) | Op::DebugValue | Op::DebugDeclare => {}
        Op::CallIndirect(_) => inst.op = spirv::Op::FunctionPointerCallINTEL.into(),
        Op::Convert(conversion) => return Ok(convert::select(b, inst, conversion).into()),
        Op::Alloca(_) => return Ok(variables.declare(b, inst)),
        Op::LifetimeStart | Op::LifetimeEnd => return Ok(variables.mark_lifetime(target, b, inst)),
        // SPIR-V forbids this size, to which any earlier pass may have folded another.
        Op::MemCopy if b.cx.is_zero(b.body.args(inst)[2]) => return Ok(Outcome::Remove),
        // Without the extension, no memory is reserved that these could give back.
        Op::StackSave | Op::StackRestore if !target.has_extension("SPV_INTEL_variable_length_array") => {
            return Ok(inst.result.expand().map_or(Outcome::Remove, |saved| b.undef(b.body.vregs[saved]).into()));
        }
        generic => {
            pattern::apply(target, b, inst)?;
            if matches!(generic, Op::Load | Op::Store | Op::MemCopy) {
                if generic != Op::Load {
                    memory::check_writable(b, inst)?;
                }
                memory::append_access(module, target, b, inst);
            } else if !inst.flags.is_empty() && !target.is_vulkan() {
                b.push(*inst);
                decorations::from_flags(target, b, inst);
                return Ok(Outcome::Remove);
            }
        }
    }
    Ok(Outcome::Keep)
}

/// The opcode with which `OpSpecConstantOp` computes `op` on operands of these types, if it can.
pub(crate) fn spec_constant_opcode(cx: &Context, target: &Target, op: Op, types: &[Type]) -> Option<spirv::Op> {
    let pattern = pattern::find(cx, target, op, |index| types[index])?;
    let is_float_comparison = matches!(op, Op::FCmp(_));
    match pattern.op {
        Op::Spirv(opcode) if pattern.order.is_empty() && !is_float_comparison => Some(opcode),
        _ => None,
    }
}
