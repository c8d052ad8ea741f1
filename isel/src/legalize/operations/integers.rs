//! Integer operations, in terms of sums, shifts, comparisons and selection.

use super::Operation;
use super::vectors::lanewise;
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::Legality;
use spirv_mir::IntPredicate::*;
use spirv_mir::{Body, Builder, Op, Terminator, TerminatorKind, Type, Value};

fn is_negative(b: &mut Builder<'_>, value: Value) -> Value {
    b.compare_int(Slt, value, 0)
}

pub(super) fn negate_if(b: &mut Builder<'_>, condition: Value, value: Value) -> Value {
    let negated = b.neg(value);
    b.select(condition, negated, value)
}

/// The least and the greatest signed number.
pub(super) fn signed_limits(b: &Builder<'_>, ty: Type) -> (Value, Value) {
    let bits = b.cx.bits(ty);
    (b.mask(ty, bits - 1..bits), b.mask(ty, 0..bits - 1))
}

/// The signed limit on the side of zero where `value` is.
fn limit_toward(b: &mut Builder<'_>, value: Value) -> Value {
    let (least, greatest) = signed_limits(b, b.ty(value));
    let negative = is_negative(b, value);
    b.select(negative, least, greatest)
}

pub(super) fn absolute(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let negative = is_negative(b, it.args[0]);
    negate_if(b, negative, it.args[0])
}

pub(super) fn min_max(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let predicate = match it.op {
        Op::SMin => Slt,
        Op::SMax => Sgt,
        Op::UMin => Ult,
        _ => Ugt,
    };
    let left_wins = b.icmp(predicate, left, right);
    b.select(left_wins, left, right)
}

pub(super) fn three_way_compare(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let less = if it.op == Op::SCmp { Slt } else { Ult };
    let (is_less, is_greater) = (b.icmp(less, left, right), b.icmp(less, right, left));
    let otherwise = b.select(is_greater, b.int(it.ty, 1), b.zero(it.ty));
    b.select(is_less, b.int(it.ty, -1), otherwise)
}

/// Rotations are shifts too: with OpenCL's `rotate` in it, PoCL runs a loop ten times slower.
pub(super) fn funnel_shift(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [high, low, amount] = it.operands();
    let bits = b.width(high);
    let amount = match bits.is_power_of_two() {
        true => b.apply_int(Op::And, amount, bits - 1),
        false => b.apply_int(Op::URem, amount, bits),
    };
    if it.op == Op::Fshl { b.funnel_left(high, low, amount) } else { b.funnel_right(high, low, amount) }
}

pub(super) fn multiply_high(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let bits = b.width(left);
    let is_signed = it.op == Op::SMulHigh;
    if bits < 32 || !it.legality.is_native(bits) {
        let double = b.int_shape(it.ty, (2 * bits).max(32));
        let [left, right] =
            [left, right].map(|value| b.cast(if is_signed { Op::SExt } else { Op::ZExt }, value, double));
        let product = b.mul(left, right);
        return b.bits_at(product, bits, it.ty);
    }
    let mut upper = b.multiply_high(it.legality.target, left, right);
    if is_signed {
        // Read as unsigned, a negative factor is too large by 2^bits, which adds the other factor to the upper half.
        for (factor, other) in [(left, right), (right, left)] {
            let sign = b.apply_int(Op::AShr, factor, bits - 1);
            let excess = b.and(sign, other);
            upper = b.sub(upper, excess);
        }
    }
    upper
}

/// A wrapping sum or difference, and whether it wrapped.
fn sum_and_overflow(b: &mut Builder<'_>, it: &Operation<'_>) -> [Value; 2] {
    use Op::*;
    let [left, right] = it.operands();
    let adds = matches!(it.op, SAddOverflow | UAddOverflow | SAddSat | UAddSat);
    let sum = if adds { b.add(left, right) } else { b.sub(left, right) };
    let overflow = match it.op {
        UAddOverflow | UAddSat => b.icmp(Ult, sum, left),
        USubOverflow | USubSat => b.icmp(Ult, left, right),
        _ => {
            let moved_back = b.icmp(if adds { Slt } else { Sgt }, sum, left);
            let should_move_back = is_negative(b, right);
            b.xor(moved_back, should_move_back)
        }
    };
    [sum, overflow]
}

pub(super) fn checked_sum(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let members = sum_and_overflow(b, it);
    b.construct(it.ty, &members)
}

pub(super) fn saturating_sum(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [sum, overflow] = sum_and_overflow(b, it);
    let limit = match it.op {
        Op::UAddSat => b.int(it.ty, -1),
        Op::USubSat => b.zero(it.ty),
        _ => limit_toward(b, it.args[0]),
    };
    b.select(overflow, limit, sum)
}

pub(super) fn saturating_shift(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [value, amount] = it.operands();
    let shifted = b.shl(value, amount);
    let (restored, limit) = match it.op {
        Op::SShlSat => (b.ashr(shifted, amount), limit_toward(b, value)),
        _ => (b.lshr(shifted, amount), b.int(it.ty, -1)),
    };
    let fits = b.icmp(Eq, restored, value);
    b.select(fits, shifted, limit)
}

pub(super) fn checked_product(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    let product = b.mul(left, right);
    let (upper, extension) = match it.op {
        Op::SMulOverflow => (b.apply(Op::SMulHigh, &it.args), b.apply_int(Op::AShr, product, b.width(left) - 1)),
        _ => (b.apply(Op::UMulHigh, &it.args), b.int_like(left, 0)),
    };
    let overflow = b.icmp(Ne, upper, extension);
    b.construct(it.ty, &[product, overflow])
}

/// Vulkan leaves `OpSRem` of a negative operand undefined, and NVIDIA's driver reads it as unsigned.
pub(super) fn signed_remainder(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [dividend, divisor] = it.operands();
    let quotient = b.sdiv(dividend, divisor);
    let multiple = b.mul(quotient, divisor);
    b.sub(dividend, multiple)
}

/// Division of integers too wide for the target's own.
pub(super) fn long_division(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    if b.cx.lanes(it.ty).is_some() {
        return lanewise(b, it);
    }
    let [dividend, divisor] = it.operands();
    if matches!(it.op, Op::UDiv | Op::URem) {
        let [quotient, remainder] = shift_and_subtract(b, dividend, divisor);
        return if it.op == Op::UDiv { quotient } else { remainder };
    }
    let magnitudes = [dividend, divisor].map(|value| b.apply(Op::Abs, &[value]));
    let (unsigned, sign) = if it.op == Op::SDiv { (Op::UDiv, b.xor(dividend, divisor)) } else { (Op::URem, dividend) };
    let magnitude = b.apply(unsigned, &magnitudes);
    let negative = is_negative(b, sign);
    negate_if(b, negative, magnitude)
}

/// The quotient and remainder. The divisor starts under the dividend's top bit, so each step finds a bit that counts.
fn shift_and_subtract(b: &mut Builder<'_>, dividend: Value, divisor: Value) -> [Value; 2] {
    let ty = b.ty(dividend);
    let [dividend_zeros, divisor_zeros] = [dividend, divisor].map(|value| {
        let zeros = b.apply(Op::Ctlz, &[value]);
        b.with_width(zeros, 32)
    });
    let distance = b.sub(divisor_zeros, dividend_zeros);
    let shift = b.apply_int(Op::SMax, distance, 0);
    let shift = b.resize_unsigned(shift, ty);
    let aligned = b.shl(divisor, shift);
    let [quotient, remainder, ..] = b.while_loop(
        [b.zero(ty), dividend, aligned, distance],
        |b, [.., distance]| b.compare_int(Sge, distance, 0),
        |b, [quotient, remainder, divisor, distance]| {
            let fits = b.icmp(Uge, remainder, divisor);
            let (doubled, bit) = (b.apply_int(Op::Shl, quotient, 1), b.resize_unsigned(fits, ty));
            let reduced = b.sub(remainder, divisor);
            let remainder = b.select(fits, reduced, remainder);
            [b.or(doubled, bit), remainder, b.apply_int(Op::LShr, divisor, 1), b.apply_int(Op::Sub, distance, 1)]
        },
    );
    [quotient, remainder]
}

/// Whether this is a switch on something that `OpSwitch` does not take.
pub(super) fn is_odd_switch(legality: &Legality<'_>, body: &Body, terminator: &Terminator) -> bool {
    let (TerminatorKind::Switch(_), Some(selector)) = (&terminator.kind, terminator.value) else { return false };
    let bits = legality.cx.bits(body.type_of(legality.cx, selector));
    bits == 1 || bits > legality.widest() || (bits > 32 && legality.target.is_vulkan())
}

/// Finds the matching case by comparisons, and switches on its number.
pub(super) fn switch_on_case_number(b: &mut Builder<'_>, terminator: &mut Terminator) {
    let (TerminatorKind::Switch(cases), Some(selector)) = (&mut terminator.kind, terminator.value) else { return };
    let mut chosen = b.u32(0);
    for (number, case) in (1..).zip(cases) {
        let matches = b.icmp(Eq, selector, (*case).into());
        *case = b.cx.u32(number);
        chosen = b.select(matches, (*case).into(), chosen);
    }
    terminator.value = Some(chosen);
}
