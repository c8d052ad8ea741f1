//! What a pointer becomes: the tag of an arena, and a signed byte offset into it.
//!
//! As an integer, and in memory, the tag stands above the offset, and half of the offset's range is added to it. So
//! null and small numbers have tag zero, every arena starts well aligned, and addresses are ordered even a little
//! before their object. Any integer turns into a pointer and back unchanged.

use super::roots::{is_address, without_addresses};
use smallvec::{SmallVec, smallvec};
use spirv_mir::*;

/// Longer sums are added up, so that a chain of pointers that each move the last takes linear time.
const MAX_TERMS: usize = 3;

/// The greatest common divisor, where zero is a multiple of everything.
pub fn gcd(first: u32, second: u32) -> u32 {
    if second == 0 { first } else { gcd(second, first % second) }
}

/// What is known of a byte offset: it is `offset` plus some multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub offset: i32,
    pub step: u32,
}

impl Position {
    pub const START: Self = Self { offset: 0, step: 0 };
    pub const UNKNOWN: Self = Self { offset: 0, step: 1 };

    pub fn moved(self, cx: &Context, by: PtrAdd<'_>) -> Self {
        by.terms().fold(self.plus(by.offset as i32), |position, (index, ty)| match cx.as_i64(index) {
            Some(index) => position.plus((index as i32).wrapping_mul(cx.size(ty) as i32)),
            None => Self { step: gcd(position.step, cx.size(ty) as u32), ..position },
        })
    }

    pub fn plus(self, bytes: i32) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    /// The position of a pointer that lies this far from one at `origin`.
    pub fn after(self, origin: Self) -> Self {
        Self { step: gcd(self.step, origin.step), ..self.plus(origin.offset) }
    }

    /// What two positions have in common.
    pub fn meet(self, other: Self) -> Self {
        let step = gcd(gcd(self.step, other.step), self.offset.abs_diff(other.offset));
        Self {
            offset: i64::from(self.offset).checked_rem_euclid(step.into()).map_or(self.offset, |rest| rest as i32),
            step,
        }
    }

    /// The position of an access, whose alignment may say more than the arithmetic does.
    pub fn aligned(self, align: Align) -> Self {
        if self.is_improved_by(align) { Self { offset: 0, step: align.bytes() } } else { self }
    }

    fn is_improved_by(self, align: Align) -> bool {
        !self.step.is_multiple_of(align.bytes())
    }
}

/// The type of an offset and a tag, or of the two words of a 64-bit address.
pub fn pair_type(cx: &Context) -> Type {
    cx.vector_type(Type::I32, 2)
}

/// The type that stands for `ty` in memory. A lone 64-bit address is two words, which need no 64-bit arithmetic.
pub fn in_memory(cx: &Context, ty: Type) -> Type {
    match is_address(cx, ty).then(|| without_addresses(cx, ty)) {
        Some(Type::I64) => pair_type(cx),
        Some(integer) => integer,
        None => ty,
    }
}

/// A pointer in the making. Its byte offset is `offset + Σ index × stride`, in 32-bit arithmetic.
#[derive(Clone, Debug)]
pub struct Address {
    pub tag: Value,
    /// The index into a descriptor array, until it is packed into the tag.
    pub element: Option<Value>,
    pub offset: i32,
    terms: SmallVec<[(Value, u32); 2]>,
}

impl Address {
    pub fn constant(tag: Value, offset: i32) -> Self {
        Self { tag, element: None, offset, terms: SmallVec::new() }
    }

    pub fn computed(cx: &Context, tag: Value, bytes: Value) -> Self {
        Self::stepped(cx, tag, Position::UNKNOWN, bytes)
    }

    /// The address that is `steps` steps from the start of a position.
    pub fn stepped(cx: &Context, tag: Value, position: Position, steps: Value) -> Self {
        let mut address = Self::constant(tag, position.offset);
        address.add_term(cx, steps, position.step);
        address
    }

    /// The reverse of [`Self::stepped`], for an address that is at this position.
    pub fn steps(&self, builder: &mut Builder<'_>, position: Position) -> Value {
        match position.step {
            0 => builder.u32(0),
            step => self.plus(position.offset.wrapping_neg()).index(builder, step),
        }
    }

    pub fn position(&self) -> Position {
        Position { offset: self.offset, step: self.terms.iter().fold(0, |step, &(_, stride)| gcd(step, stride)) }
    }

    /// The indices, each with its stride.
    pub fn terms(&self) -> &[(Value, u32)] {
        &self.terms
    }

    pub fn plus(&self, bytes: i32) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self.clone() }
    }

    pub fn moved(&self, builder: &mut Builder<'_>, by: PtrAdd<'_>) -> Self {
        let mut moved = self.plus(by.offset as i32);
        for (index, ty) in by.terms() {
            let index = builder.resize_signed(index, Type::I32);
            moved.add_term(builder.cx, index, builder.cx.size(ty) as u32);
        }
        if moved.terms.len() > MAX_TERMS {
            let step = moved.position().step;
            moved.terms = smallvec![(moved.sum_of_terms(builder, step), step)];
        }
        moved
    }

    fn add_term(&mut self, cx: &Context, index: Value, stride: u32) {
        match cx.as_i64(index) {
            Some(index) => self.offset = self.offset.wrapping_add((index as i32).wrapping_mul(stride as i32)),
            None if stride != 0 => self.terms.push((index, stride)),
            None => {}
        }
    }

    /// The same address, in a form that shows it to be a multiple of `align`.
    pub fn aligned(&self, builder: &mut Builder<'_>, align: Align) -> Self {
        if !self.position().is_improved_by(align) {
            return self.clone();
        }
        let bytes = self.bytes(builder);
        let index = builder.lshr(bytes, builder.u32(align.bytes().ilog2()));
        Self { offset: 0, terms: smallvec![(index, align.bytes())], ..*self }
    }

    /// The byte offset.
    pub fn bytes(&self, builder: &mut Builder<'_>) -> Value {
        self.index(builder, 1)
    }

    /// The offset in whole units, rounded down. The unit divides every stride.
    pub fn index(&self, builder: &mut Builder<'_>, unit: u32) -> Value {
        let sum = self.sum_of_terms(builder, unit);
        builder.add(sum, builder.int(Type::I32, i64::from(self.offset).div_euclid(unit.into())))
    }

    fn sum_of_terms(&self, builder: &mut Builder<'_>, unit: u32) -> Value {
        self.terms.iter().fold(builder.u32(0), |sum, &(index, stride)| {
            let scaled = builder.mul(index, builder.u32(stride / unit));
            builder.add(sum, scaled)
        })
    }
}

/// How the bits of an address are shared out.
#[derive(Clone, Copy, Default)]
pub struct Encoding {
    /// The bits below the tag: 32, or fewer where that is all that a pointer has.
    pub offset_bits: u32,
    /// The bits of a tag that number the arenas. An index into a descriptor array stands above them.
    pub arena_bits: u32,
}

impl Encoding {
    /// The most bytes that an arena can have, if its addresses become integers.
    pub fn reach(self) -> u32 {
        1 << (self.offset_bits - 1)
    }

    /// The integer for a known address.
    pub fn number(self, tag: u32, offset: u32) -> u64 {
        (u64::from(tag) << self.offset_bits) + u64::from(offset) + u64::from(self.reach())
    }

    /// The tag, with the descriptor index in it.
    pub fn tag(self, builder: &mut Builder<'_>, address: &Address) -> Value {
        let element = builder.shl(address.element.unwrap_or(builder.u32(0)), builder.u32(self.arena_bits));
        builder.or(address.tag, element)
    }

    /// The index into a descriptor array.
    pub fn element(self, builder: &mut Builder<'_>, address: &Address) -> Value {
        address.element.unwrap_or_else(|| builder.lshr(address.tag, builder.u32(self.arena_bits)))
    }

    /// The address as an integer or as a [pair](pair_type) of words.
    pub fn encode(self, builder: &mut Builder<'_>, address: &Address, ty: Type) -> Value {
        let mut low = address.plus(self.reach() as i32).bytes(builder);
        let mut high = self.tag(builder, address);
        if self.offset_bits < 32 {
            let tag = builder.shl(high, builder.u32(self.offset_bits));
            (low, high) = (builder.add(low, tag), builder.u32(0));
        }
        if builder.cx.lanes(ty).is_some() {
            return builder.construct(ty, &[low, high]);
        }
        let low = builder.resize_unsigned(low, ty);
        if builder.cx.bits(ty) <= 32 { low } else { builder.with_bits(low, high, 32) }
    }

    /// The reverse of [`Self::encode`].
    pub fn decode(self, builder: &mut Builder<'_>, value: Value) -> Address {
        let [mut low, mut tag] = [0, 1].map(|word| match builder.cx.lanes(builder.ty(value)) {
            Some(_) => builder.extract(value, word),
            None => builder.bits_at(value, word * 32, Type::I32),
        });
        if self.offset_bits < 32 {
            tag = builder.lshr(low, builder.u32(self.offset_bits));
            low = builder.and(low, builder.u32((1 << self.offset_bits) - 1));
        }
        Address::computed(builder.cx, tag, low).plus((self.reach() as i32).wrapping_neg())
    }
}
