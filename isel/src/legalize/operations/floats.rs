//! Float operations whose rules for NaNs and zeros no SPIR-V instruction has.

use super::Operation;
use crate::legalize::arithmetic::Arithmetic;
use spirv::GlslStd450Op as Glsl;
use spirv_mir::FloatPredicate::*;
use spirv_mir::{Args, Builder, Flags, FloatKind, IntPredicate, Op, Type, Value};

/// How many bits of fraction a float of at most 64 bits stores.
pub(super) fn fraction_bits(b: &Builder<'_>, ty: Type) -> u32 {
    match b.cx.float_kind(ty) {
        Some(FloatKind::BFloat) => 7,
        Some(FloatKind::Half) => 10,
        Some(FloatKind::Single) => f32::MANTISSA_DIGITS - 1,
        _ => f64::MANTISSA_DIGITS - 1,
    }
}

/// A float of 16 bits as a `float`; a wider one as it is.
pub(super) fn at_least_float(b: &mut Builder<'_>, value: Value) -> Value {
    if b.width(value) < 32 { b.cast(Op::FpExt, value, b.cx.with_scalar(b.ty(value), Type::F32)) } else { value }
}

/// `bfloat` arithmetic. A `float` has more than twice the precision, so rounding twice harms nothing but `fma`.
pub(super) fn compute_in_float(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let cx = b.cx;
    let is_bfloat = |ty| cx.float_kind(ty) == Some(FloatKind::BFloat);
    let args: Args =
        it.args.iter().map(|&arg| if is_bfloat(b.ty(arg)) { at_least_float(b, arg) } else { arg }).collect();
    let result = b.emit(it.op, if is_bfloat(it.ty) { cx.with_scalar(it.ty, Type::F32) } else { it.ty }, &args);
    b.cast(Op::FpTrunc, result, it.ty)
}

/// `fneg`, `fabs` or `copysign`, which must leave every other bit as it is, even of a signalling NaN.
pub(super) fn change_sign(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let bits = b.bits_of(it.args[0]);
    let width = b.width(bits);
    let sign = b.mask(b.ty(bits), width - 1..width);
    let flipped = match *it.args {
        [_] if it.op == Op::FNeg => sign,
        [_, model] => {
            let model = b.bits_of(model);
            let differing = b.xor(bits, model);
            b.and(differing, sign)
        }
        _ => b.and(bits, sign),
    };
    let changed = b.xor(bits, flipped);
    b.bitcast(changed, it.ty)
}

pub(super) fn multiply_add(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right, addend] = it.operands();
    b.with_flags(it.flags | Flags::CONTRACT, |b| {
        let product = b.fmul(left, right);
        b.fadd(product, addend)
    })
}

pub(super) fn compare(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let opposite = match it.op {
        Op::FCmp(True) => return b.int(it.ty, 1),
        Op::FCmp(Uno) => return either_is_nan(b, it),
        Op::FCmp(One) => {
            let (less, greater) = (b.fcmp(Olt, left, right), b.fcmp(Ogt, left, right));
            return b.or(less, greater);
        }
        Op::FCmp(Ord) => Uno,
        Op::FCmp(Ueq) => One,
        Op::FCmp(Ugt) => Ole,
        Op::FCmp(Uge) => Olt,
        Op::FCmp(Ult) => Oge,
        Op::FCmp(Ule) => Ogt,
        _ => return b.zero(it.ty),
    };
    let fails = b.fcmp(opposite, left, right);
    b.not(fails)
}

fn either_is_nan(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    // LLVM asks whether one value is a NaN by comparing it with itself or with zero.
    let candidates = if left == right || b.cx.is_zero(right) { &[left][..] } else { &[left, right] };
    candidates.iter().fold(b.zero(it.ty), |found, &value| {
        let is_nan = match it.legality.target.wgpu {
            true => b.emit(Op::IsFpClass, it.ty, &[value, Value::literal(NAN_CLASSES)]),
            false => b.emit(spirv::Op::IsNan, it.ty, &[value]),
        };
        b.or(found, is_nan)
    })
}

/// `minimum` and `maximum` give NaN for any NaN; the others give the operand that is a number.
pub(super) fn min_max(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let is_min = matches!(it.op, Op::MinNum | Op::Minimum | Op::MinimumNum);
    let orders_zeros = !matches!(it.op, Op::MinNum | Op::MaxNum) && !it.flags.contains(Flags::NSZ);
    let meets_nans = !it.flags.contains(Flags::NNAN);
    if matches!(it.op, Op::MinNum | Op::MaxNum) && !(it.legality.target.wgpu && meets_nans) {
        return b.apply(if is_min { Glsl::NMin } else { Glsl::NMax }, &it.args);
    }
    let left_wins = b.fcmp(if is_min { Olt } else { Ogt }, left, right);
    let mut result = b.select(left_wins, left, right);
    if orders_zeros {
        // Equal operands differ at most in the sign of a zero.
        let bits = [left, right].map(|value| b.bits_of(value));
        let merged = b.apply(if is_min { Op::Or } else { Op::And }, &bits);
        let (merged, equal) = (b.bitcast(merged, it.ty), b.fcmp(Oeq, left, right));
        result = b.select(equal, merged, result);
    }
    if !meets_nans {
        result
    } else if matches!(it.op, Op::Minimum | Op::Maximum) {
        let (unordered, quiet_nan) = (b.fcmp(Uno, left, right), b.fadd(left, right));
        b.select(unordered, quiet_nan, result)
    } else {
        let right_is_nan = b.fcmp(Uno, right, right);
        b.select(right_is_nan, left, result)
    }
}

/// The bits of `llvm.is.fpclass`'s mask for signalling and quiet NaNs.
const NAN_CLASSES: i32 = 0b11;
/// The bits of that mask for each class of magnitudes, from zero up: when negative, and when positive.
const CLASS_BITS: [[u32; 2]; 6] = [[5, 6], [4, 7], [3, 8], [2, 9], [0, 0], [1, 1]];

/// Each class is a range of the bits below the sign. Neighbours that are wanted with the same signs share one test.
pub(super) fn is_class(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (fraction, wanted) = (fraction_bits(b, b.ty(it.args[0])), it.args[1].as_literal().unwrap_or(0));
    let bits = b.bits_of(it.args[0]);
    let sign = 1u64 << (b.width(bits) - 1);
    let infinity = sign - (1 << fraction);
    let starts = [0, 1, 1 << fraction, infinity, infinity + 1, infinity + (1 << (fraction - 1)), sign];
    let classes: Vec<_> = CLASS_BITS.iter().map(|bits| bits.map(|bit| wanted >> bit & 1 == 1)).enumerate().collect();
    let magnitude = b.and(bits, b.int_like(bits, (sign - 1) as i64));
    let mut found = b.zero(it.ty);
    for run in classes.chunk_by(|first, second| first.1 == second.1) {
        let (first, signs) = run[0];
        let (tested, offset) = match signs {
            [false, false] => continue,
            [true, true] => (magnitude, 0),
            [true, false] => (bits, sign),
            [false, true] => (bits, 0),
        };
        let distance = b.sub(tested, b.int_like(bits, (starts[first] + offset) as i64));
        let within = b.compare_int(IntPredicate::Ult, distance, (starts[first + run.len()] - starts[first]) as i64);
        found = b.or(found, within);
    }
    found
}
