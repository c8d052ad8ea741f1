//! Counting and reversing bits. An integer of any width is cut into words on which the target can do it.

use super::Operation;
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::Legality;
use spirv::GlslStd450Op::{FindILsb, FindUMsb};
use spirv_mir::{Builder, IntPredicate, Op, Value};

/// Whether selection has a pattern for a count or a bit reversal of this width.
pub(super) fn is_selectable(legality: &Legality<'_>, op: Op, bits: u32) -> bool {
    match legality.target.is_vulkan() {
        true => bits == 32 && matches!(op, Op::Ctpop | Op::BitReverse),
        false if op == Op::BitReverse => bits == 32 && legality.target.has_extension("SPV_KHR_bit_instructions"),
        false => legality.is_native(bits),
    }
}

/// Leading zeros, trailing zeros or set bits.
pub(super) fn count(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (value, is_vulkan) = (it.args[0], it.legality.target.is_vulkan());
    let bits = b.width(value);
    let word_bits = if is_vulkan || bits <= 32 { 32 } else { it.legality.widest() };
    let mut words: Vec<_> = (0..).step_by(word_bits as usize).zip(b.split(value, word_bits)).collect();
    if it.op == Op::Cttz {
        words.reverse();
    }
    // For zeros, the last word that is not zero decides.
    let mut total = b.int(b.int_shape(it.ty, word_bits), if it.op == Op::Ctpop { 0 } else { bits.into() });
    for (start, word) in words {
        let candidate = match it.op {
            Op::Ctpop => {
                let ones = b.apply(Op::Ctpop, &[word]);
                total = b.add(total, ones);
                continue;
            }
            Op::Cttz => {
                let lowest = b.apply(if is_vulkan { FindILsb.into() } else { Op::Cttz }, &[word]);
                b.apply_int(Op::Add, lowest, start)
            }
            _ if is_vulkan => {
                let highest = b.apply(FindUMsb, &[word]);
                b.sub(b.int_like(word, (bits - 1 - start).into()), highest)
            }
            _ => {
                let zeros = b.apply(Op::Ctlz, &[word]);
                b.add(zeros, b.int_like(word, i64::from(bits) - i64::from(start + word_bits)))
            }
        };
        let is_zero = b.compare_int(IntPredicate::Eq, word, 0);
        total = b.select(is_zero, total, candidate);
    }
    b.resize_unsigned(total, it.ty)
}

/// Reverses bytes or bits: within each word, and then the words.
pub(super) fn reverse(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    const WORD_BITS: u32 = 32;
    let value = it.args[0];
    let bits = b.width(value);
    let unit = if it.op == Op::Bswap { 8 } else { 1 };
    let has_instruction = it.op == Op::BitReverse && is_selectable(it.legality, it.op, WORD_BITS);
    if bits == WORD_BITS || (it.legality.is_native(bits) && !has_instruction) {
        return swap_groups(b, value, unit);
    }
    let padded_bits = bits.next_multiple_of(WORD_BITS);
    let mut padded = b.zero(b.int_shape(it.ty, padded_bits));
    for (start, word) in (0..).step_by(WORD_BITS as usize).zip(b.split(value, WORD_BITS).into_iter().rev()) {
        let reversed = b.apply(it.op, &[word]);
        padded = b.with_bits(padded, reversed, start);
    }
    b.bits_at(padded, padded_bits - bits, it.ty)
}

/// Swaps neighbouring groups of `unit` bits, then of twice as many, up to the two halves.
fn swap_groups(b: &mut Builder<'_>, mut value: Value, mut unit: u32) -> Value {
    while unit < b.width(value) {
        let even_groups = b.int_like(value, (u64::MAX / ((1 << unit) + 1)) as i64);
        let (even, odd) = (b.and(value, even_groups), b.apply_int(Op::LShr, value, unit));
        let (raised, lowered) = (b.apply_int(Op::Shl, even, unit), b.and(odd, even_groups));
        value = b.or(raised, lowered);
        unit *= 2;
    }
    value
}
