//! `memcpy`, `memmove` and `memset` as loads, stores and loops.
//!
//! The bytes are covered by the widest units that the alignment allows, and then by narrower ones.

use super::accesses::Place;
use super::{Operation, no_result};
use crate::legalize::arithmetic::Arithmetic;
use spirv_mir::{AddrSpace, Builder, Flags, IntPredicate, Op, Type, Value};

/// The most units that are moved without a loop.
const MAX_UNROLLED: u64 = 16;

/// Where a unit lies in each of the blocks of memory.
#[derive(Clone, Copy)]
struct Unit {
    ty: Type,
    offset: u64,
    /// How many more units of this type it lies behind the offset.
    index: Option<Value>,
}

impl Unit {
    fn place(self, b: &mut Builder<'_>, it: &Operation<'_>, base: Value) -> Place {
        let Some(index) = self.index else { return Place::new(base, it.align, self.ty).advanced(self.offset) };
        let pointer = b.with_flags(Flags::IN_BOUNDS, |b| b.ptr_add(base, 0, &[(index, self.ty)]));
        Place::new(pointer, it.align.at_offset(b.cx.size(self.ty)), self.ty)
    }

    fn load(self, b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
        let place = self.place(b, it, it.args[1]);
        b.with_flags(it.access_flags(), |b| place.load(b, self.ty))
    }

    fn store(self, b: &mut Builder<'_>, it: &Operation<'_>, value: Value) {
        let place = self.place(b, it, it.args[0]);
        b.with_flags(it.access_flags(), |b| place.store(b, value));
    }

    fn copy(self, b: &mut Builder<'_>, it: &Operation<'_>) {
        let value = self.load(b, it);
        self.store(b, it, value);
    }
}

/// The bytes in the widest unit. Vulkan's memory is made of words, and pointer lowering deals with unaligned ones.
fn unit_bytes(it: &Operation<'_>) -> u32 {
    if it.legality.target.is_vulkan() { 4 } else { it.align.bytes().min(it.legality.widest() / 8) }
}

/// The units that cover the bytes from `start` to `end`, where `start` is aligned.
fn fixed_units(b: &Builder<'_>, it: &Operation<'_>, start: u64, end: u64) -> Vec<Unit> {
    let integers = b.cx.covering_integers(end - start, unit_bytes(it));
    integers.map(|(offset, ty)| Unit { ty, offset: start + offset, index: None }).collect()
}

/// All the units, if they are few.
fn few_units(b: &Builder<'_>, it: &Operation<'_>) -> Option<Vec<Unit>> {
    let length = b.cx.as_u64(it.args[2]).filter(|length| length / u64::from(unit_bytes(it)) <= MAX_UNROLLED)?;
    Some(fixed_units(b, it, 0, length))
}

/// Runs `visit` on each unit, from the first to the last or backward.
fn for_each_unit(b: &mut Builder<'_>, it: &Operation<'_>, backward: bool, visit: impl Fn(&mut Builder<'_>, Unit)) {
    let index_bits = if it.legality.target.is_vulkan() { 32 } else { it.legality.target.pointer_bits };
    let (length, bytes) = (b.with_width(it.args[2], index_bits), unit_bytes(it));
    let count = b.apply_int(Op::LShr, length, bytes.ilog2());
    let repeat = |b: &mut Builder<'_>, ty, start, count| {
        b.for_each_index(count, |b, mut step| {
            if backward {
                let remaining = b.sub(count, step);
                step = b.apply_int(Op::Sub, remaining, 1);
            }
            let index = Some(b.add(start, step));
            visit(b, Unit { ty, offset: 0, index });
        });
    };
    let tail = |b: &mut Builder<'_>| match b.cx.as_u64(length) {
        Some(length) => {
            let mut units = fixed_units(b, it, length - length % u64::from(bytes), length);
            if backward {
                units.reverse();
            }
            units.into_iter().for_each(|unit| visit(b, unit));
        }
        None if bytes == 1 => {}
        None => {
            let (start, rest) = (b.apply_int(Op::Mul, count, bytes), b.apply_int(Op::And, length, bytes - 1));
            repeat(b, Type::I8, start, rest);
        }
    };
    if backward {
        tail(b);
    }
    repeat(b, b.cx.int_type(bytes * 8), b.int_like(count, 0), count);
    if !backward {
        tail(b);
    }
}

pub(super) fn copy(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    match few_units(b, it) {
        Some(units) => units.into_iter().for_each(|unit| unit.copy(b, it)),
        None => for_each_unit(b, it, false, |b, unit| unit.copy(b, it)),
    }
    no_result()
}

/// Reads everything before it writes, or else copies away from the side where the blocks overlap.
pub(super) fn move_bytes(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    if let Some(units) = few_units(b, it) {
        let values: Vec<_> = units.iter().map(|unit| unit.load(b, it)).collect();
        units.into_iter().zip(values).for_each(|(unit, value)| unit.store(b, it, value));
    } else if let Some([destination, source]) = comparable(b, it.operands()) {
        // The order matters only within one object, which on Vulkan may be bound twice.
        let backward = b.with_flags(Flags::IN_BOUNDS, |b| b.icmp(IntPredicate::Ugt, destination, source));
        let copy = |backward| {
            move |b: &mut Builder<'_>| {
                for_each_unit(b, it, backward, |b, unit| unit.copy(b, it));
                []
            }
        };
        b.if_else(backward, copy(true), copy(false));
    } else {
        b.with_flags(it.access_flags(), |b| b.emit_aligned(Op::MemCopy, Type::VOID, &it.args, it.align));
    }
    no_result()
}

/// Two pointers in one type, unless their address spaces keep them apart.
fn comparable(b: &mut Builder<'_>, pointers: [Value; 2]) -> Option<[Value; 2]> {
    let memory = |pointer| match b.cx.space(b.ty(pointer)) {
        Some(AddrSpace::DEVICE_ONLY | AddrSpace::HOST_ONLY) => Some(AddrSpace::GLOBAL),
        space => space,
    };
    let space = match pointers.map(memory) {
        [Some(AddrSpace::CONSTANT), _] | [_, Some(AddrSpace::CONSTANT)] => return None,
        [first, second] if first == second => first?,
        [Some(AddrSpace::GENERIC), _] | [_, Some(AddrSpace::GENERIC)] => AddrSpace::GENERIC,
        _ => return None,
    };
    Some(pointers.map(|pointer| {
        let cast = if b.cx.space(b.ty(pointer)) == Some(space) { Op::Bitcast } else { Op::AddrSpaceCast };
        b.cast(cast, pointer, b.cx.pointer_type(space))
    }))
}

pub(super) fn fill(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    const ONE_IN_EACH_BYTE: i64 = 0x0101_0101_0101_0101;
    let byte = b.with_width(it.args[1], unit_bytes(it) * 8);
    let pattern = b.mul(byte, b.int_like(byte, ONE_IN_EACH_BYTE));
    let store = |b: &mut Builder<'_>, unit: Unit| {
        let value = b.resize_unsigned(pattern, unit.ty);
        unit.store(b, it, value);
    };
    match few_units(b, it) {
        Some(units) => units.into_iter().for_each(|unit| store(b, unit)),
        None => for_each_unit(b, it, false, store),
    }
    no_result()
}
