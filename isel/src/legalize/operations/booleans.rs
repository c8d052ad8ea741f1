//! `i1` as a number. SPIR-V's bool only has logic, equality and selection.

use super::Operation;
use crate::legalize::arithmetic::Arithmetic;
use spirv_mir::{Args, Builder, IntPredicate, Op, Type, Value};

/// The only divisor is one and the only shift is by zero: anything else is undefined.
pub(super) fn arithmetic(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [left, right] = it.operands();
    match it.op {
        Op::Add | Op::Sub => b.xor(left, right),
        Op::Mul => b.and(left, right),
        Op::URem | Op::SRem => b.zero(it.ty),
        _ => left,
    }
}

/// An ordering comparison. As a signed number, true is -1.
pub(super) fn compare(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    use IntPredicate::*;
    let [left, right] = it.operands();
    let (lesser, greater) =
        if matches!(it.op, Op::ICmp(Ult | Ule | Sgt | Sge)) { (left, right) } else { (right, left) };
    let is_clear = b.not(lesser);
    if matches!(it.op, Op::ICmp(Ult | Ugt | Slt | Sgt)) { b.and(is_clear, greater) } else { b.or(is_clear, greater) }
}

/// A cast to a wider integer or to a float.
pub(super) fn extend(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let set = match it.op {
        Op::ZExt => b.int(it.ty, 1),
        Op::SExt => b.int(it.ty, -1),
        Op::UiToFp => b.float(it.ty, 1.0),
        _ => b.float(it.ty, -1.0),
    };
    b.select(it.args[0], set, b.zero(it.ty))
}

pub(super) fn truncate(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let lowest = b.apply_int(Op::And, it.args[0], 1);
    b.compare_int(IntPredicate::Ne, lowest, 0)
}

/// A cast from a float, or from or to a pointer.
pub(super) fn cast_through_word(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let word = b.int_shape(it.ty, 32);
    let (first, second) = if it.op == Op::IntToPtr { (Op::ZExt, it.op) } else { (it.op, Op::Trunc) };
    let middle = b.cast(first, it.args[0], word);
    b.cast(second, middle, it.ty)
}

/// Bools that stand as offsets, which are signed, or as a lane number or count.
pub(super) fn widen_indices(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (extension, first) = if matches!(it.op, Op::PtrAdd(_)) { (Op::SExt, 1) } else { (Op::ZExt, it.args.len() - 1) };
    let mut args = Args::from_slice(&it.args);
    for index in &mut args[first..] {
        if b.cx.scalar(b.ty(*index)) == Type::BOOL {
            *index = b.cast(extension, *index, b.int_shape(b.ty(*index), 32));
        }
    }
    b.with_flags(it.flags, |b| b.emit_aligned(it.op, it.ty, &args, it.align))
}
