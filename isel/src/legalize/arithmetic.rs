//! Pieces of integer code that several rules are made from. They work on scalars and on vectors alike.

use crate::Target;
use spirv_mir::{Builder, IntPredicate, Op, Type, Value};
use std::ops::Range;

/// More methods for the builder.
pub(super) trait Arithmetic {
    /// The integer type of `bits` bits with the lanes of `shape`.
    fn int_shape(&self, shape: Type, bits: u32) -> Type;
    /// The width of a value or of its lanes.
    fn width(&self, value: Value) -> u32;
    /// The constant in which exactly these bits are set.
    fn mask(&self, ty: Type, bits: Range<u32>) -> Value;
    /// An operation whose second operand is a small constant.
    fn apply_int(&mut self, op: Op, value: Value, constant: u32) -> Value;
    /// Compares with a small constant.
    fn compare_int(&mut self, predicate: IntPredicate, value: Value, constant: i64) -> Value;
    /// Zero-extends or truncates to a width.
    fn with_width(&mut self, value: Value, bits: u32) -> Value;
    /// The bits of a float as an integer.
    fn bits_of(&mut self, value: Value) -> Value;
    /// Cuts an integer into words of `bits` bits, lowest first. The last is zero-extended.
    fn split(&mut self, value: Value, bits: u32) -> Vec<Value>;
    /// The upper half of `high:low` shifted left by `amount`, which is below the width.
    fn funnel_left(&mut self, high: Value, low: Value, amount: Value) -> Value;
    /// The lower half of `high:low` shifted right by `amount`, which is below the width.
    fn funnel_right(&mut self, high: Value, low: Value, amount: Value) -> Value;
    /// The upper half of an unsigned product of a native width, in instructions that the target has.
    fn multiply_high(&mut self, target: &Target, left: Value, right: Value) -> Value;
}

impl Arithmetic for Builder<'_> {
    fn int_shape(&self, shape: Type, bits: u32) -> Type {
        self.cx.with_scalar(shape, self.cx.int_type(bits))
    }

    fn width(&self, value: Value) -> u32 {
        self.cx.bits(self.ty(value))
    }

    fn mask(&self, ty: Type, bits: Range<u32>) -> Value {
        let below = |bit: u32, word: u32| spirv_mir::truncate(u64::MAX, bit.saturating_sub(word * 64));
        let words: Vec<_> =
            (0..bits.end.div_ceil(64)).map(|word| below(bits.end, word) & !below(bits.start, word)).collect();
        self.cx.from_words(ty, &words).into()
    }

    fn apply_int(&mut self, op: Op, value: Value, constant: u32) -> Value {
        self.apply(op, &[value, self.int_like(value, constant.into())])
    }

    fn compare_int(&mut self, predicate: IntPredicate, value: Value, constant: i64) -> Value {
        self.icmp(predicate, value, self.int_like(value, constant))
    }

    fn with_width(&mut self, value: Value, bits: u32) -> Value {
        self.resize_unsigned(value, self.int_shape(self.ty(value), bits))
    }

    fn bits_of(&mut self, value: Value) -> Value {
        self.bitcast(value, self.int_shape(self.ty(value), self.width(value)))
    }

    fn split(&mut self, value: Value, bits: u32) -> Vec<Value> {
        let word = self.int_shape(self.ty(value), bits);
        (0..self.width(value)).step_by(bits as usize).map(|start| self.bits_at(value, start, word)).collect()
    }

    fn funnel_left(&mut self, high: Value, low: Value, amount: Value) -> Value {
        funnel(self, (Op::Shl, high), (Op::LShr, low), amount)
    }

    fn funnel_right(&mut self, high: Value, low: Value, amount: Value) -> Value {
        funnel(self, (Op::LShr, low), (Op::Shl, high), amount)
    }

    fn multiply_high(&mut self, target: &Target, left: Value, right: Value) -> Value {
        let ty = self.ty(left);
        if !target.is_vulkan() {
            self.apply(Op::UMulHigh, &[left, right])
        } else if ty == Type::I32 && !target.wgpu {
            let product = self.emit(spirv::Op::UMulExtended, self.cx.struct_type([ty, ty]), &[left, right]);
            self.extract(product, 1)
        } else {
            multiply_high_by_halves(self, left, right)
        }
    }
}

/// Shifts `kept` by `amount`, and fills the gap from `filler`. No shift is by the whole width, which is undefined.
fn funnel(b: &mut Builder<'_>, (shift, kept): (Op, Value), (back, filler): (Op, Value), amount: Value) -> Value {
    let bits = b.width(kept);
    let filling = match b.cx.as_u64(amount) {
        _ if b.cx.is_zero(amount) => return kept,
        Some(known) => b.apply_int(back, filler, bits - known as u32),
        None => {
            let rest = b.sub(b.int_like(amount, (bits - 1).into()), amount);
            let by_one = b.apply_int(back, filler, 1);
            b.apply(back, &[by_one, rest])
        }
    };
    let shifted = b.apply(shift, &[kept, amount]);
    b.or(shifted, filling)
}

/// Long multiplication on half words, in which no sum overflows.
fn multiply_high_by_halves(b: &mut Builder<'_>, left: Value, right: Value) -> Value {
    let half = b.width(left) / 2;
    let low_bits = b.mask(b.ty(left), 0..half);
    let halves = |b: &mut Builder<'_>, value| (b.and(value, low_bits), b.apply_int(Op::LShr, value, half));
    let multiply_add = |b: &mut Builder<'_>, left, right, addend| {
        let product = b.mul(left, right);
        b.add(product, addend)
    };
    let ((left_low, left_high), (right_low, right_high)) = (halves(b, left), halves(b, right));
    let lowest = b.mul(left_low, right_low);
    let carry = b.apply_int(Op::LShr, lowest, half);
    let first = multiply_add(b, left_high, right_low, carry);
    let (first_low, first_high) = halves(b, first);
    let second = multiply_add(b, left_low, right_high, first_low);
    let second_high = b.apply_int(Op::LShr, second, half);
    let highest = multiply_add(b, left_high, right_high, first_high);
    b.add(highest, second_high)
}
