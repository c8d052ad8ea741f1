//! Arithmetic on numbers made of several words, lowest first. With one word, each is the plain instruction.

use crate::Target;
use crate::legalize::arithmetic::Arithmetic;
use spirv_mir::IntPredicate::{self, *};
use spirv_mir::{Args, Builder, Op, Type, Value};

/// The words of a number, all of one type.
pub(super) type Limbs = Args;

/// Adds or subtracts one word, and counts a carry or borrow in `carries` unless that is `None`.
fn step(b: &mut Builder<'_>, op: Op, left: Value, right: Value, carries: &mut Option<Value>) -> Value {
    let result = b.apply(op, &[left, right]);
    let cannot_wrap = b.cx.is_zero(right) || (op == Op::Add && b.cx.is_zero(left));
    if let Some(carries) = carries.as_mut().filter(|_| !cannot_wrap) {
        let wrapped = if op == Op::Add { b.icmp(Ult, result, left) } else { b.icmp(Ult, left, right) };
        let carry = b.select(wrapped, b.int_like(left, 1), b.int_like(left, 0));
        *carries = b.add(*carries, carry);
    }
    result
}

/// A sum or a difference.
pub(super) fn sum(b: &mut Builder<'_>, op: Op, left: &[Value], right: &[Value]) -> Limbs {
    let zero = b.int_like(left[0], 0);
    let mut carry = zero;
    let limb = |index: usize| {
        let mut next = (index + 1 < left.len()).then_some(zero);
        let partial = step(b, op, left[index], right[index], &mut next);
        let result = step(b, op, partial, carry, &mut next);
        carry = next.unwrap_or(zero);
        result
    };
    (0..left.len()).map(limb).collect()
}

/// Long multiplication, without the limbs that would fall off the top.
pub(super) fn multiply(b: &mut Builder<'_>, target: &Target, left: &[Value], right: &[Value]) -> Limbs {
    let (cx, count, zero) = (b.cx, left.len(), b.int_like(left[0], 0));
    let mut product = Limbs::from_elem(zero, count);
    for (row, &factor) in left.iter().enumerate().filter(|&(_, &factor)| !cx.is_zero(factor)) {
        let mut carry = zero;
        for (place, &other) in (row..count).zip(right) {
            let upper =
                |b: &mut Builder<'_>| if cx.is_zero(other) { zero } else { b.multiply_high(target, factor, other) };
            let mut next = (place + 1 < count).then(|| upper(b));
            let lower = b.mul(factor, other);
            let partial = step(b, Op::Add, product[place], lower, &mut next);
            product[place] = step(b, Op::Add, partial, carry, &mut next);
            carry = next.unwrap_or(zero);
        }
    }
    product
}

/// What a signed number has above its top limb.
fn sign_fill(b: &mut Builder<'_>, limbs: &[Value]) -> Value {
    let top = limbs[limbs.len() - 1];
    b.apply_int(Op::AShr, top, b.width(top) - 1)
}

/// Moves whole limbs by each power of two in the amount, and then bits by the rest. A constant amount folds.
pub(super) fn shift(b: &mut Builder<'_>, op: Op, mut limbs: Limbs, amount: Value) -> Limbs {
    if let [only] = *limbs {
        return Limbs::from_elem(b.apply(op, &[only, amount]), 1);
    }
    let bits = b.width(amount);
    let fill = if op == Op::AShr { sign_fill(b, &limbs) } else { b.int_like(amount, 0) };
    // From here on, limbs move toward the start of the list.
    if op == Op::Shl {
        limbs.reverse();
    }
    let limb_at = |limbs: &Limbs, index: usize| limbs.get(index).copied().unwrap_or(fill);
    for distance in (0..limbs.len().next_power_of_two().ilog2()).map(|power| 1 << power) {
        let bit = b.apply_int(Op::And, amount, distance as u32 * bits);
        let moves = b.compare_int(Ne, bit, 0);
        limbs =
            (0..limbs.len()).map(|index| b.select(moves, limb_at(&limbs, index + distance), limbs[index])).collect();
    }
    let rest = b.apply_int(Op::And, amount, bits - 1);
    let funnel = |index: usize| match (op, limbs.get(index + 1)) {
        (_, None) => b.apply(op, &[limbs[index], rest]),
        (Op::Shl, Some(&lower)) => b.funnel_left(limbs[index], lower, rest),
        (_, Some(&higher)) => b.funnel_right(higher, limbs[index], rest),
    };
    let mut shifted: Limbs = (0..limbs.len()).map(funnel).collect();
    if op == Op::Shl {
        shifted.reverse();
    }
    shifted
}

/// The highest limbs that differ decide. Only the top one has a sign.
pub(super) fn compare(b: &mut Builder<'_>, predicate: IntPredicate, left: &[Value], right: &[Value]) -> Value {
    let unsigned = match predicate {
        Sgt => Ugt,
        Sge => Uge,
        Slt => Ult,
        Sle => Ule,
        other => other,
    };
    let at = |index: usize| if index + 1 == left.len() { predicate } else { unsigned };
    let lowest = b.icmp(at(0), left[0], right[0]);
    (1..left.len()).fold(lowest, |below, index| {
        let here = b.icmp(at(index), left[index], right[index]);
        match predicate {
            Eq => b.and(here, below),
            Ne => b.or(here, below),
            _ => {
                let equal = b.icmp(Eq, left[index], right[index]);
                b.select(equal, below, here)
            }
        }
    })
}

/// The same number, extended or cut to `count` limbs of type `limb`.
pub(super) fn resize(b: &mut Builder<'_>, mut limbs: Limbs, is_signed: bool, limb: Type, count: usize) -> Limbs {
    limbs.truncate(count);
    limbs[0] = if is_signed { b.resize_signed(limbs[0], limb) } else { b.resize_unsigned(limbs[0], limb) };
    if limbs.len() < count {
        let fill = if is_signed { sign_fill(b, &limbs) } else { b.zero(limb) };
        limbs.resize(count, fill);
    }
    limbs
}
