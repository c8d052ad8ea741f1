//! Conversions that the target lacks: saturating ones, those of wide integers, and those of `bfloat`.
//!
//! Where a value is rounded in two steps, the first rounds to odd: it sets the last bit that it keeps if any bit was
//! lost. With two bits to spare, the second step then gives what a single rounding would.

use super::Operation;
use super::floats::{at_least_float, fraction_bits};
use super::integers::{negate_if, signed_limits};
use crate::legalize::arithmetic::Arithmetic;
use spirv_mir::{Builder, FloatPredicate, IntPredicate, Op, Type, Value};

/// The bits that a `bfloat` lacks of a `float`.
const BFLOAT_SHIFT: u32 = 16;

/// The exponent field of 1.0, which is also the greatest exponent.
fn bias(b: &Builder<'_>, ty: Type) -> u32 {
    (1 << (b.cx.bits(ty) - fraction_bits(b, ty) - 2)) - 1
}

pub(super) fn saturate(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let value = at_least_float(b, it.args[0]);
    let (float, is_signed) = (b.ty(value), it.op == Op::FpToSiSat);
    let magnitude_bits = b.cx.bits(it.ty) - u32::from(is_signed);
    // Only infinities overflow an integer that is wider than the float's range.
    let (above, below, bound) = match magnitude_bits <= bias(b, float) {
        true => (FloatPredicate::Oge, FloatPredicate::Ole, 2f64.powi(magnitude_bits as i32)),
        false => {
            (FloatPredicate::Ogt, FloatPredicate::Olt, if b.width(value) == 32 { f32::MAX.into() } else { f64::MAX })
        }
    };
    let too_great = b.fcmp(above, value, b.float(float, bound));
    if !is_signed {
        let (converted, positive) =
            (b.cast(Op::FpToUi, value, it.ty), b.fcmp(FloatPredicate::Ogt, value, b.zero(float)));
        let result = b.select(positive, converted, b.zero(it.ty));
        return b.select(too_great, b.int(it.ty, -1), result);
    }
    let (least, greatest) = signed_limits(b, it.ty);
    let too_little = b.fcmp(below, value, b.float(float, -bound));
    let is_nan = b.fcmp(FloatPredicate::Uno, value, value);
    let converted = b.cast(Op::FpToSi, value, it.ty);
    let cases = [(too_little, least), (too_great, greatest), (is_nan, b.zero(it.ty))];
    cases.into_iter().fold(converted, |otherwise, (condition, limit)| b.select(condition, limit, otherwise))
}

/// Shifts the significand to where the exponent puts it.
pub(super) fn float_to_wide(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let value = at_least_float(b, it.args[0]);
    let (fraction, bias) = (fraction_bits(b, b.ty(value)), bias(b, b.ty(value)));
    let bits = b.bits_of(value);
    let stored = b.and(bits, b.mask(b.ty(bits), 0..fraction));
    let significand = b.or(stored, b.mask(b.ty(bits), fraction..fraction + 1));
    let upper = b.apply_int(Op::LShr, bits, fraction);
    let upper = b.with_width(upper, 32);
    let biased = b.apply_int(Op::And, upper, 2 * bias + 1);
    let leftward = b.apply_int(Op::Sub, biased, bias + fraction);
    let rightward = b.neg(leftward);
    let shift = |b: &mut Builder<'_>, op, value, amount| {
        let amount = b.apply_int(Op::SMax, amount, 0);
        let amount = b.apply_int(Op::SMin, amount, b.width(value) - 1);
        let amount = b.resize_unsigned(amount, b.ty(value));
        b.apply(op, &[value, amount])
    };
    let whole = shift(b, Op::LShr, significand, rightward);
    let whole = b.resize_unsigned(whole, it.ty);
    let magnitude = shift(b, Op::Shl, whole, leftward);
    if it.op == Op::FpToUi {
        return magnitude;
    }
    let negative = b.compare_int(IntPredicate::Slt, bits, 0);
    negate_if(b, negative, magnitude)
}

/// From a wide integer, or to `bfloat`.
pub(super) fn int_to_float(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let value = it.args[0];
    if it.op == Op::SiToFp {
        let (negative, magnitude) = (b.compare_int(IntPredicate::Slt, value, 0), b.apply(Op::Abs, &[value]));
        let positive = b.cast(Op::UiToFp, magnitude, it.ty);
        let negated = b.apply(Op::FNeg, &[positive]);
        return b.select(negative, negated, positive);
    }
    match b.cx.bits(it.ty) {
        64 if b.width(value) <= 64 => words_to_double(b, value, it.ty),
        bits @ (32 | 64) => scale_top_bits(b, value, bits, it.ty),
        _ => {
            let exact = scale_top_bits(b, value, f32::MANTISSA_DIGITS, b.cx.with_scalar(it.ty, Type::F32));
            b.cast(Op::FpTrunc, exact, it.ty)
        }
    }
}

/// Each word and the product are exact, so only the sum rounds.
fn words_to_double(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let words: Vec<_> = b.split(value, 32).into_iter().map(|word| b.cast(Op::UiToFp, word, ty)).collect();
    let upper = b.fmul(words[1], b.float(ty, 2f64.powi(32)));
    b.fadd(upper, words[0])
}

/// Converts the top `kept` bits of an unsigned integer, rounded to odd, and multiplies by the weight of the rest.
fn scale_top_bits(b: &mut Builder<'_>, value: Value, kept: u32, ty: Type) -> Value {
    let (bits, float_bits) = (b.width(value), b.cx.bits(ty));
    if bits <= kept {
        return b.cast(Op::UiToFp, value, ty);
    }
    let zeros = b.apply(Op::Ctlz, &[value]);
    let zeros = b.with_width(zeros, 32);
    let excess = b.sub(b.int_like(zeros, (bits - kept).into()), zeros);
    let excess = b.apply_int(Op::SMax, excess, 0);
    let shift = b.with_width(excess, bits);
    let top = b.lshr(value, shift);
    let restored = b.shl(top, shift);
    let lost = b.icmp(IntPredicate::Ne, restored, value);
    let (top, lost) = (b.with_width(top, float_bits), b.with_width(lost, float_bits));
    let odd = b.or(top, lost);
    let rounded = b.cast(Op::UiToFp, odd, ty);

    // The greatest exponent is enough to overflow.
    let exponent = b.apply_int(Op::SMin, excess, bias(b, ty));
    let biased = b.apply_int(Op::Add, exponent, bias(b, ty));
    let biased = b.with_width(biased, float_bits);
    let weight = b.apply_int(Op::Shl, biased, fraction_bits(b, ty));
    let weight = b.bitcast(weight, ty);
    b.fmul(rounded, weight)
}

pub(super) fn from_bfloat(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let bits = b.bits_of(it.args[0]);
    let bits = b.with_width(bits, 32);
    let bits = b.apply_int(Op::Shl, bits, BFLOAT_SHIFT);
    let float = b.bitcast(bits, b.cx.with_scalar(it.ty, Type::F32));
    b.cast(Op::FpExt, float, it.ty)
}

/// Rounds to nearest even by adding to the bits that are dropped.
pub(super) fn to_bfloat(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    const QUIET_BIT: u32 = 1 << 6;
    let value = if b.width(it.args[0]) == 64 { shorten_to_float(b, it.args[0]) } else { it.args[0] };
    let bits = b.bits_of(value);
    let upper = b.apply_int(Op::LShr, bits, BFLOAT_SHIFT);
    let tie_breaker = b.apply_int(Op::And, upper, 1);
    let increment = b.apply_int(Op::Add, tie_breaker, (1 << (BFLOAT_SHIFT - 1)) - 1);
    let rounded = b.add(bits, increment);
    let rounded = b.apply_int(Op::LShr, rounded, BFLOAT_SHIFT);
    let (is_nan, quiet) = (b.fcmp(FloatPredicate::Uno, value, value), b.apply_int(Op::Or, upper, QUIET_BIT));
    let result = b.select(is_nan, quiet, rounded);
    let result = b.with_width(result, 16);
    b.bitcast(result, it.ty)
}

/// A `double` rounded to odd, at so few bits that it is exact as a `float` wherever a `bfloat` is not zero.
fn shorten_to_float(b: &mut Builder<'_>, value: Value) -> Value {
    const KEPT_FRACTION_BITS: u32 = 9;
    let (double, bits) = (b.ty(value), b.bits_of(value));
    let dropped = fraction_bits(b, double) - KEPT_FRACTION_BITS;
    let low_bits = b.mask(b.ty(bits), 0..dropped);
    // The sum carries into the last kept bit unless all the dropped ones are zero.
    let lost = b.and(bits, low_bits);
    let carried = b.add(lost, low_bits);
    let odd = b.or(bits, carried);
    let short = b.and(odd, b.mask(b.ty(bits), dropped..64));
    let short = b.bitcast(short, double);
    b.cast(Op::FpTrunc, short, b.cx.with_scalar(double, Type::F32))
}
