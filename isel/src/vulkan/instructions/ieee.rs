//! Holds drivers to the IR's float arithmetic.
//!
//! A Vulkan driver may fuse and reorder operations and assume that no NaN, infinity or negative zero occurs, unless the
//! module says otherwise. `NoContraction` forbids the first on one instruction, and an execution mode the second for
//! one width. Each is left out where fast-math flags allow what it would forbid.

use crate::Pipeline;
use spirv::{Decoration, ExecutionMode, Op as Spirv};
use spirv_mir::*;
use std::collections::BTreeSet;

/// It allows any algebraic rewriting, fusing among it. `contract` alone does not allow all that a driver would do.
const MAY_REARRANGE: Flags = Flags::REASSOC;
const ORDINARY_VALUES: Flags = Flags::NNAN.union(Flags::NINF).union(Flags::NSZ);

/// Execution modes, each with the width that it is for.
type Modes = BTreeSet<(ExecutionMode, u32)>;

pub(crate) fn follow_ieee(pipeline: &mut Pipeline<'_>) -> Result<()> {
    if pipeline.target.wgpu {
        // naga reads neither the decoration nor the modes, and has needs of its own.
        return super::naga::adapt(pipeline);
    }
    pipeline.module_pass("vulkan-floats", |module, _, workers| {
        let found = module.for_each_body(workers, |module, _, body| constrain(&module.cx, body))?;
        let modes: Modes = found.into_iter().flat_map(|(_, modes)| modes).collect();
        for entry_point in module.functions.values_mut().filter_map(|function| function.entry_point.as_mut()) {
            for mode in modes.iter().map(|&(mode, width)| (mode, vec![Value::literal(width as i32)])) {
                if !entry_point.modes.contains(&mode) {
                    entry_point.modes.push(mode);
                }
            }
        }
        Ok(())
    })
}

fn is_arithmetic(op: Op) -> bool {
    matches!(
        op,
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::Spirv(Spirv::Dot | Spirv::VectorTimesScalar)
    )
}

/// Decorates the arithmetic, and gives the modes that the function needs.
fn constrain(cx: &Context, body: &mut Body) -> Result<Modes> {
    // Drivers also drop a conversion that the next one seems to undo.
    let rounds = |op| is_arithmetic(op) || matches!(op, Op::FpTrunc | Op::SiToFp | Op::UiToFp);
    let must_stay = |inst: &Inst| rounds(inst.op) && !inst.flags.contains(MAY_REARRANGE);
    let (mut modes, mut decorates) = (Modes::new(), false);
    for inst in body.insts() {
        let computes = matches!(inst.op, Op::FCmp(_) | Op::FNeg | Op::Glsl(_) | Op::Spirv(Spirv::IsNan | Spirv::IsInf));
        if (computes || is_arithmetic(inst.op)) && !inst.flags.contains(ORDINARY_VALUES) {
            let operand = body.args(inst).first().map(|&arg| body.type_of(cx, arg)).filter(|&ty| cx.is_float(ty));
            modes.extend(operand.map(|ty| (ExecutionMode::SignedZeroInfNanPreserve, cx.bits(ty))));
        }
        if inst.op == Op::FpTrunc && !inst.flags.contains(Flags::AFN) {
            modes.insert((ExecutionMode::RoundingModeRTE, cx.bits(body.result_type(inst))));
        }
        decorates |= must_stay(inst);
    }
    if decorates {
        rewrite(cx, body, |builder, inst| {
            let Some(result) = inst.result.expand().filter(|_| must_stay(inst)) else { return Ok(Outcome::Keep) };
            builder.push(*inst);
            builder.decorate(result.into(), Decoration::NoContraction, &[]);
            Ok(Outcome::Remove)
        })?;
    }
    Ok(modes)
}
