//! Integer arithmetic that no generic operation covers.

use super::Call;
use spirv_mir::{Builder, Error, IntPredicate, Op, Result, Type, Value};

/// The low half of the product of two polynomials over GF(2).
pub fn carryless_product(call: &mut Call, left: Value, right: Value) -> Result<Value> {
    let ty = call.wanted;
    let (width, one) = (call.u32(call.cx.bits(ty)), call.int(ty, 1));
    let start = [call.u32(0), call.zero(ty), left, right];
    let [_, product, ..] = call.while_loop(
        start,
        |builder, [step, ..]| builder.icmp(IntPredicate::Ult, step, width),
        |builder, [step, product, left, right]| {
            let bit = builder.and(right, one);
            let term = builder.mul(left, bit);
            let next = builder.add(step, builder.u32(1));
            [next, builder.xor(product, term), builder.add(left, left), builder.lshr(right, one)]
        },
    );
    Ok(product)
}

/// The product or quotient of fixed-point numbers, rounded down as on LLVM's other targets. It is computed with more
/// than twice their bits, so that nothing overflows.
pub fn fixed_point(
    call: &mut Call,
    left: Value,
    right: Value,
    scale: Value,
    is_signed: Value,
    saturates: Value,
    divides: Value,
) -> Result<Value> {
    let (cx, ty, scale) = (call.cx, call.wanted, call.constant(scale, "the scale")?);
    let [is_signed, saturates, divides] = [is_signed, saturates, divides].map(|flag| !cx.is_zero(flag));
    if scale > cx.bits(ty).into() {
        return Err(Error::invalid(format!("a scale of {scale} is more than the number's {} bits", cx.bits(ty))));
    }
    let wide = cx.with_scalar(ty, cx.int_type((2 * cx.bits(ty) + 1).next_multiple_of(32)));
    let [left, right] = [left, right].map(|value| call.cast(if is_signed { Op::SExt } else { Op::ZExt }, value, wide));
    let scale = call.int(wide, scale as i64);
    let exact = if divides {
        let scaled = call.shl(left, scale);
        divide_down(call, scaled, right)
    } else {
        let product = call.mul(left, right);
        call.ashr(product, scale)
    };
    let limited = if saturates { clamp_to(call, exact, ty, is_signed) } else { exact };
    Ok(call.cast(Op::Trunc, limited, ty))
}

fn divide_down(builder: &mut Builder<'_>, left: Value, right: Value) -> Value {
    let (quotient, remainder, signs) = (builder.sdiv(left, right), builder.srem(left, right), builder.xor(left, right));
    let (ty, zero) = (builder.ty(left), builder.int_like(left, 0));
    let is_inexact = builder.icmp(IntPredicate::Ne, remainder, zero);
    let is_negative = builder.icmp(IntPredicate::Slt, signs, zero);
    let was_rounded_up = builder.and(is_inexact, is_negative);
    let correction = builder.cast(Op::ZExt, was_rounded_up, ty);
    builder.sub(quotient, correction)
}

/// The nearest value to a wide signed one that `narrow` can hold.
fn clamp_to(builder: &mut Builder<'_>, value: Value, narrow: Type, is_signed: bool) -> Value {
    let most = builder.lshr(builder.int(narrow, -1), builder.int(narrow, is_signed.into()));
    let most = builder.cast(Op::ZExt, most, builder.ty(value));
    let least = if is_signed { builder.not(most) } else { builder.int_like(value, 0) };
    let below = builder.apply(Op::SMin, &[value, most]);
    builder.apply(Op::SMax, &[below, least])
}
