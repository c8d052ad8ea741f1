//! Holds drivers to the IR's float arithmetic.
//!
//! A Vulkan driver may fuse and reorder operations and assume that no NaN, infinity or negative zero occurs, unless the
//! module says otherwise. `NoContraction` forbids the first on one instruction, and an execution mode the second for
//! one width. Each is left out where fast-math flags allow what it would forbid.

use super::formula::Format;
use crate::Pipeline;
use crate::vulkan::replace_on_entry;
use rustc_hash::FxHashMap;
use spirv::{Decoration, ExecutionMode, Op as Spirv};
use spirv_mir::*;
use std::collections::BTreeSet;

/// It allows any algebraic rewriting, fusing among it. `contract` alone does not allow all that a driver would do.
const MAY_REARRANGE: Flags = Flags::REASSOC;
const ORDINARY_VALUES: Flags = Flags::NNAN.union(Flags::NINF).union(Flags::NSZ);

/// Execution modes, each with the width that it is for.
type Modes = BTreeSet<(ExecutionMode, u32)>;

pub(crate) fn follow_ieee(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.module_pass("vulkan-floats", |module, target, workers| {
        let found = module.for_each_body(workers, |module, _, body| match target.wgpu {
            // naga reads neither the decoration nor the modes.
            true => {
                spell_out_special_values(&module.cx, body);
                Ok(Modes::new())
            }
            false => constrain(&module.cx, body),
        })?;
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

/// Whether a constant is or holds an infinity or a NaN.
fn is_special(cx: &Context, constant: Const) -> bool {
    let ty = cx.const_type(constant);
    match cx.const_data(constant) {
        ConstData::Aggregate(members) => members.iter().any(|&member| is_special(cx, member)),
        &ConstData::Bits(bits) if cx.is_float(ty) => {
            let infinity = Format::of(cx, ty).infinity() as u64;
            bits & infinity == infinity
        }
        _ => false,
    }
}

/// naga rejects infinities and NaNs as literals, so they are made from their bits when the function starts.
fn spell_out_special_values(cx: &Context, body: &mut Body) {
    let mut specials = Vec::new();
    body.for_each_operand(|value| specials.extend(value.as_const().filter(|&constant| is_special(cx, constant))));
    if !specials.is_empty() {
        replace_on_entry(cx, body, |builder| {
            let mut made = FxHashMap::default();
            for constant in specials {
                made.entry(constant.into()).or_insert_with(|| from_bits(builder, constant));
            }
            made
        });
    }
}

fn from_bits(builder: &mut Builder<'_>, constant: Const) -> Value {
    let (cx, ty) = (builder.cx, builder.cx.const_type(constant));
    match cx.const_data(constant) {
        _ if !is_special(cx, constant) => constant.into(),
        ConstData::Aggregate(members) => {
            let members: Args = members.iter().map(|&member| from_bits(builder, member)).collect();
            builder.emit(Op::Construct, ty, &members)
        }
        // Halves come by way of `float`, as the output may have no 16-bit integers.
        &ConstData::Bits(bits) if ty == Type::F16 => {
            let wide = from_bits(builder, cx.float(Type::F32, special_half(bits as i64)));
            builder.emit(Op::FpTrunc, ty, &[wide])
        }
        _ => {
            let bits = cx.from_words(cx.int_type(cx.bits(ty)), cx.as_u64(constant).as_slice());
            builder.emit(Op::Bitcast, ty, &[bits.into()])
        }
    }
}

fn special_half(bits: i64) -> f64 {
    let magnitude = bits & Format::HALF.magnitude_mask();
    let value = if magnitude == Format::HALF.infinity() { f64::INFINITY } else { f64::NAN };
    if bits == magnitude { value } else { -value }
}
