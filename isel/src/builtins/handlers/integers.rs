//! Integer arithmetic that no generic operation covers.

use super::Call;
use spirv_mir::{Error, IntPredicate, Op, Result, Type, Value};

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

/// Fixed-point numbers, which are computed with twice their bits and one more, so that nothing overflows.
struct Fixed {
    wide: Type,
    scale: Value,
    is_signed: bool,
    saturate: bool,
}

impl Fixed {
    fn new(call: &Call, scale: Value, is_signed: Value, saturate: Value) -> Result<Self> {
        let (cx, bits, scale) = (call.cx, call.cx.bits(call.wanted), call.constant(scale, "the scale")?);
        if scale > bits.into() {
            return Err(Error::invalid(format!("a scale of {scale} is more than the number's {bits} bits")));
        }
        let wide = cx.with_scalar(call.wanted, cx.int_type((2 * bits + 1).next_multiple_of(32)));
        let (is_signed, saturate) = (!cx.is_zero(is_signed), !cx.is_zero(saturate));
        Ok(Self { wide, scale: call.int(wide, scale as i64), is_signed, saturate })
    }

    fn widen(&self, call: &mut Call, value: Value) -> Value {
        call.cast(if self.is_signed { Op::SExt } else { Op::ZExt }, value, self.wide)
    }

    fn narrow(&self, call: &mut Call, mut value: Value) -> Value {
        let ty = call.wanted;
        if self.saturate {
            let (ones, sign_bits) = (call.int(ty, -1), call.int(ty, self.is_signed.into()));
            let most = call.lshr(ones, sign_bits);
            let most = call.cast(Op::ZExt, most, self.wide);
            value = call.apply(Op::SMin, &[value, most]);
            if self.is_signed {
                let least = call.not(most);
                value = call.apply(Op::SMax, &[value, least]);
            }
        }
        call.cast(Op::Trunc, value, ty)
    }
}

/// The product of fixed-point numbers, rounded down.
pub fn fixed_product(
    call: &mut Call,
    left: Value,
    right: Value,
    scale: Value,
    signed: Value,
    saturate: Value,
) -> Result<Value> {
    let fixed = Fixed::new(call, scale, signed, saturate)?;
    let (left, right) = (fixed.widen(call, left), fixed.widen(call, right));
    let product = call.mul(left, right);
    let scaled = call.ashr(product, fixed.scale);
    Ok(fixed.narrow(call, scaled))
}

/// The quotient of fixed-point numbers, rounded down as on LLVM's other targets.
pub fn fixed_quotient(
    call: &mut Call,
    left: Value,
    right: Value,
    scale: Value,
    signed: Value,
    saturate: Value,
) -> Result<Value> {
    let fixed = Fixed::new(call, scale, signed, saturate)?;
    let (left, right, zero) = (fixed.widen(call, left), fixed.widen(call, right), call.zero(fixed.wide));
    let scaled = call.shl(left, fixed.scale);
    let (quotient, remainder) = (call.sdiv(scaled, right), call.srem(scaled, right));
    let signs = call.xor(left, right);
    let (is_inexact, is_negative) =
        (call.icmp(IntPredicate::Ne, remainder, zero), call.icmp(IntPredicate::Slt, signs, zero));
    let was_rounded_up = call.and(is_inexact, is_negative);
    let correction = call.cast(Op::ZExt, was_rounded_up, fixed.wide);
    let rounded_down = call.sub(quotient, correction);
    Ok(fixed.narrow(call, rounded_down))
}
