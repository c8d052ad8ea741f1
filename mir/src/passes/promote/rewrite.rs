//! Turns the accesses to promoted objects into reads and writes of their slots.

use super::slots::{Slot, Slots, addressable_lane, value_bits};
use super::uses::{Place, Uses};
use crate::*;
use cranelift_entity::EntityRef;
use std::ops::Range;

pub(super) fn rewrite(cx: &Context, body: &mut Body, uses: &Uses, slots: &Slots) {
    let mut promoter = Promoter { cx, uses, slots, variables: Variables::default() };
    for slot in &slots.all {
        promoter.variables.declare(slot.ty);
    }
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(inst) = rewriter.next_inst_in_any_block() {
        let outcome = promoter.visit(&mut rewriter, &inst);
        rewriter.settle(inst, outcome);
    }
    promoter.variables.finish(cx, body);
    body.names.retain(|&(vreg, _)| uses.place(vreg.into()).is_none());
}

struct Promoter<'a> {
    cx: &'a Context,
    uses: &'a Uses,
    slots: &'a Slots,
    /// One for each slot, with the same index.
    variables: Variables,
}

impl Promoter<'_> {
    fn visit(&mut self, b: &mut Builder<'_>, inst: &Inst) -> Outcome {
        let args = b.args(inst);
        let place = |index: usize| self.uses.place(*args.get(index)?);
        let result = inst.result.expand().and_then(|result| self.uses.place(result.into()));
        match (inst.op, place(0), result) {
            // In a loop, nothing is carried over from the last iteration.
            (Op::Alloca(_), _, Some(start)) => {
                for index in self.slots.within(start, self.uses.objects[start.object].size) {
                    self.variables.write(Variable::new(index), b.block(), b.undef(self.slots.all[index].ty));
                }
            }
            (Op::Load, Some(from), _) => return self.read(b, from, b.body.result_type(inst)).into(),
            (Op::Store, Some(to), _) => {
                self.write(b, to, args[1]);
                self.describe(b, to, Some(args[1]));
            }
            (Op::MemSet, Some(to), _) => self.fill(b, to, args[1], self.length(args[2])),
            (Op::MemCopy | Op::MemMove, to, _) => match to.or(place(1)) {
                Some(promoted) => self.copy(b, promoted, &args, inst.align),
                None => return Outcome::Keep,
            },
            (Op::DebugValue, Some(_), _) => _ = b.emit(inst.op, Type::VOID, &[b.undef(Type::I32), args[1], args[2]]),
            (_, Some(_), _) => {}
            (_, None, _) => return Outcome::Keep,
        }
        if let (Op::MemSet | Op::MemCopy | Op::MemMove, Some(to)) = (inst.op, place(0)) {
            self.describe(b, to, None);
        }
        Outcome::Remove
    }

    fn length(&self, bytes: Value) -> u32 {
        self.cx.as_u64(bytes).unwrap_or(0) as u32
    }

    /// Tells the debugger that an object has changed, and to what if `value` fills it.
    fn describe(&self, b: &mut Builder<'_>, place: Place, value: Option<Value>) {
        let object = &self.uses.objects[place.object];
        for &(variable, expression, site) in &object.declared {
            let whole = value.filter(|&value| self.cx.size(b.ty(value)) == object.size.into());
            b.site = site;
            b.emit(Op::DebugValue, Type::VOID, &[whole.unwrap_or(b.undef(Type::I32)), variable, expression]);
        }
    }

    fn covered(&self, place: Place, ty: Type) -> Range<usize> {
        self.slots.within(place, self.cx.layout(ty).store_size as u32)
    }

    /// Whether a value is best moved member by member: an aggregate, or a vector whose lanes each start a slot.
    fn is_split(&self, place: Place, ty: Type) -> bool {
        let starts_slot = |index| !self.slots.within(place.plus(self.cx.member_offset(ty, index)), 1).is_empty();
        self.cx.is_aggregate(ty)
            || addressable_lane(self.cx, ty).is_some()
                && (0..self.cx.member_count(ty)).all(starts_slot)
                && self.covered(place, ty).len() > 1
    }

    fn read(&mut self, b: &mut Builder<'_>, place: Place, ty: Type) -> Value {
        let cx = self.cx;
        if self.is_split(place, ty) {
            let read = |index| Some(self.read(b, place.plus(cx.member_offset(ty, index)), cx.member(ty, index)?));
            let members: Args = (0..cx.member_count(ty)).filter_map(read).collect();
            return b.construct(ty, &members);
        }
        let covered = self.covered(place, ty);
        let whole = cx.int_type(cx.layout(ty).store_size.max(1) as u32 * 8);
        let mut joined = None;
        for index in covered.clone() {
            let block = b.block();
            let part = self.variables.read(b.body, Variable::new(index), block);
            if covered.len() == 1 {
                return reinterpret(b, part, ty);
            }
            // An undefined part must not spoil the others.
            let part = if cx.is_undef(part) { b.zero(whole) } else { reinterpret(b, part, whole) };
            let part = b.shl(part, shift(b, whole, place, self.slots.all[index]));
            joined = Some(joined.map_or(part, |lower| b.or(lower, part)));
        }
        joined.map_or(b.undef(ty), |bits| reinterpret(b, bits, ty))
    }

    fn write(&mut self, b: &mut Builder<'_>, place: Place, value: Value) {
        let (cx, ty) = (self.cx, b.ty(value));
        if self.is_split(place, ty) {
            for (member, index) in b.members(value).into_iter().zip(0..) {
                self.write(b, place.plus(cx.member_offset(ty, index)), member);
            }
            return;
        }
        let covered = self.covered(place, ty);
        let is_cut = covered.len() > 1;
        let value =
            if is_cut { reinterpret(b, value, cx.int_type(cx.layout(ty).store_size as u32 * 8)) } else { value };
        for index in covered {
            let slot = self.slots.all[index];
            let part = if is_cut { b.lshr(value, shift(b, b.ty(value), place, slot)) } else { value };
            let part = reinterpret(b, part, slot.ty);
            self.variables.write(Variable::new(index), b.block(), part);
        }
    }

    fn fill(&mut self, b: &mut Builder<'_>, place: Place, byte: Value, bytes: u32) {
        const ONE_IN_EACH_BYTE: u64 = u64::MAX / 0xff;
        for index in self.slots.within(place, bytes) {
            let Slot { ty, bytes, .. } = self.slots.all[index];
            let value = if self.cx.is_zero(byte) {
                b.zero(ty)
            } else {
                let bits = self.cx.int_type(bytes * 8);
                let ones = self.cx.from_words(bits, &vec![ONE_IN_EACH_BYTE; bytes.div_ceil(8) as usize]);
                let byte = b.resize_unsigned(byte, bits);
                let repeated = b.mul(byte, ones.into());
                reinterpret(b, repeated, ty)
            };
            self.variables.write(Variable::new(index), b.block(), value);
        }
    }

    /// Copies the slots at `promoted`, which is one of the two ends. All are read before any is written.
    fn copy(&mut self, b: &mut Builder<'_>, promoted: Place, args: &[Value], align: Align) {
        let (to, from) = (args[0], args[1]);
        let mut parts = Vec::new();
        for slot in &self.slots.all[self.slots.within(promoted, self.length(args[2]))] {
            let offset = u64::from(slot.offset - promoted.offset);
            let part = match self.uses.place(from) {
                Some(place) => self.read(b, place.plus(offset), slot.ty),
                None => {
                    let pointer = b.ptr_add(from, offset as i64, &[]);
                    b.load(slot.ty, pointer, align.at_offset(offset))
                }
            };
            parts.push((offset, part));
        }
        for (offset, part) in parts {
            match self.uses.place(to) {
                Some(place) => self.write(b, place.plus(offset), part),
                None if self.cx.is_undef(part) => {}
                None => {
                    let pointer = b.ptr_add(to, offset as i64, &[]);
                    b.store(pointer, part, align.at_offset(offset));
                }
            }
        }
    }
}

/// How far up in an integer at `place` the bits of `slot` lie.
fn shift(b: &Builder<'_>, ty: Type, place: Place, slot: Slot) -> Value {
    b.int(ty, i64::from(slot.offset - place.offset) * 8)
}

/// The bits of `value` as a `ty`, cut or filled with zeros at the top. An opaque handle has no bits.
fn reinterpret(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let (cx, from) = (b.cx, b.ty(value));
    let as_ints =
        |ty| if cx.space(cx.scalar(ty)).is_some() { cx.with_scalar(ty, cx.int_type(cx.bits(ty))) } else { ty };
    if from == ty {
        return value;
    } else if cx.is_undef(value) || cx.as_opaque(from).or(cx.as_opaque(ty)).is_some() {
        return b.undef(ty);
    } else if cx.is_zero(value) {
        return b.zero(ty);
    } else if cx.space(from).is_some() && cx.space(from) == cx.space(ty) {
        return b.bitcast(value, ty);
    }
    let mut bits = b.cast(Op::PtrToInt, value, as_ints(from));
    if value_bits(cx, from) != value_bits(cx, ty) {
        bits = b.bitcast(bits, cx.int_type(value_bits(cx, from)));
        bits = b.resize_unsigned(bits, cx.int_type(value_bits(cx, ty)));
    }
    let bits = b.bitcast(bits, as_ints(ty));
    b.cast(Op::IntToPtr, bits, ty)
}
