//! Loads and stores on punned memory, which is an array of integer cells.
//!
//! A unit is cut into *pieces* of at most a cell. A piece that is not aligned may straddle two cells. Where that is
//! only known at run time, the second cell is the one that holds the piece's last byte: if that is the first cell
//! again, it contributes no bits, and nothing beyond the piece is ever touched.

use super::access::Variable;
use super::address::Address;
use super::layout::Layout;
use super::units;
use spirv::{MemorySemantics, Scope};
use spirv_mir::*;

/// Where a piece lies.
pub struct Span {
    /// The cell that holds its first byte.
    pub first: Value,
    /// The cell that holds its last byte, if that may be another.
    second: Option<Value>,
    /// The bits of the first cell that lie below it.
    pub shift: Value,
}

/// The low `bytes` bytes of a cell.
pub fn mask(builder: &Builder<'_>, cell: Type, bytes: u32) -> Value {
    builder.int(cell, truncate(u64::MAX, bytes * 8) as i64)
}

impl Variable<'_> {
    /// Finds the cells of a piece.
    pub fn span(&self, builder: &mut Builder<'_>, layout: &Layout, address: &Address, bytes: u32) -> Span {
        let (cell, size) = (layout.fields[0].ty, layout.stride);
        let position = address.position();
        // The piece starts at a known byte of a granule, and granules lie within cells.
        let granule = Align::of(position.step.into()).bytes().min(size);
        let start = position.offset.rem_euclid(granule as i32) as u32;
        let straddles = start + bytes > granule;
        let (first, second, shift) = if granule == size {
            let first = address.index(builder, size);
            (first, straddles.then(|| builder.add(first, builder.u32(1))), builder.u32(start * 8))
        } else {
            let (offset, log2) = (address.bytes(builder), builder.u32(size.ilog2()));
            let last = straddles.then(|| builder.add(offset, builder.u32(bytes - 1)));
            let byte = builder.and(offset, builder.u32(size - 1));
            (builder.lshr(offset, log2), last.map(|last| builder.lshr(last, log2)), builder.shl(byte, builder.u32(3)))
        };
        let mut pointer_to = |index| {
            let mut path = self.record(builder, layout, index);
            path.extend(layout.has_members(self.space).then(|| builder.u32(0)));
            self.chain(builder, &path, cell)
        };
        Span { first: pointer_to(first), second: second.map(pointer_to), shift: builder.resize_unsigned(shift, cell) }
    }

    /// Loads a unit.
    pub fn load_from_cells(&self, builder: &mut Builder<'_>, layout: &Layout, address: &Address, ty: Type) -> Value {
        let (cx, size) = (builder.cx, layout.stride);
        let pieces: Args = pieces(cx, ty, size)
            .map(|(at, bytes)| self.load_piece(builder, layout, &address.plus(at as i32), bytes))
            .collect();
        let integer = cx.int_type(cx.bits(ty));
        let lane = |(at, scalar): (u32, Type)| {
            let mut bits = builder.bits_at(pieces[(at / size) as usize], at % size * 8, integer);
            if cx.bits(scalar) > size * 8 {
                bits = builder.with_bits(bits, pieces[(at / size) as usize + 1], size * 8);
            }
            builder.bitcast(bits, scalar)
        };
        let lanes: Args = units::lanes(cx, ty).map(lane).collect();
        builder.gather(ty, &lanes)
    }

    /// Stores a unit.
    pub fn store_to_cells(&self, builder: &mut Builder<'_>, layout: &Layout, address: &Address, value: Value) {
        let (cx, ty, cell, size) = (builder.cx, builder.ty(value), layout.fields[0].ty, layout.stride);
        let mut contents: Args = pieces(cx, ty, size).map(|_| builder.zero(cell)).collect();
        let lanes = builder.lanes(value);
        for ((at, scalar), lane) in units::lanes(cx, ty).zip(lanes) {
            let (bits, index) = (builder.bitcast(lane, cx.int_type(cx.bits(scalar))), (at / size) as usize);
            contents[index] = builder.with_bits(contents[index], bits, at % size * 8);
            if cx.bits(scalar) > size * 8 {
                contents[index + 1] = builder.bits_at(bits, size * 8, cell);
            }
        }
        for ((at, bytes), piece) in pieces(cx, ty, size).zip(contents) {
            self.store_piece(builder, layout, &address.plus(at as i32), bytes, piece);
        }
    }

    /// A cell's worth of bits with the piece at the bottom, and anything above it.
    fn load_piece(&self, builder: &mut Builder<'_>, layout: &Layout, address: &Address, bytes: u32) -> Value {
        let (cell, span) = (layout.fields[0].ty, self.span(builder, layout, address, bytes));
        let first = builder.load(cell, span.first, Align::ONE);
        let low = builder.lshr(first, span.shift);
        let Some(second) = span.second else { return low };
        let second = builder.load(cell, second, Align::ONE);
        let high = shift_by_rest(builder, Op::Shl, second, span.shift);
        builder.or(low, high)
    }

    /// Stores a piece, which has zeros above it.
    fn store_piece(&self, builder: &mut Builder<'_>, layout: &Layout, address: &Address, bytes: u32, piece: Value) {
        let span = self.span(builder, layout, address, bytes);
        if bytes == layout.stride && span.second.is_none() {
            return builder.store(span.first, piece, Align::ONE);
        }
        let parts = [mask(builder, layout.fields[0].ty, bytes), piece];
        let [mask, bits] = parts.map(|part| builder.shl(part, span.shift));
        self.replace_bits(builder, span.first, mask, bits);
        if let Some(second) = span.second {
            let [mask, bits] = parts.map(|part| shift_by_rest(builder, Op::LShr, part, span.shift));
            self.replace_bits(builder, second, mask, bits);
        }
    }

    /// Changes some bits of a cell. The others may belong to another invocation, whose store must not be undone.
    fn replace_bits(&self, builder: &mut Builder<'_>, pointer: Value, mask: Value, bits: Value) {
        let (cell, others) = (builder.ty(bits), builder.not(mask));
        if self.is_shared() {
            let scope = if self.space == AddrSpace::WORKGROUP { Scope::Workgroup } else { Scope::Device };
            let (scope, relaxed) = (builder.u32(scope as u32), builder.u32(MemorySemantics::RELAXED.bits()));
            builder.emit(spirv::Op::AtomicAnd, cell, &[pointer, scope, relaxed, others]);
            builder.emit(spirv::Op::AtomicOr, cell, &[pointer, scope, relaxed, bits]);
        } else {
            let old = builder.load(cell, pointer, Align::ONE);
            let kept = builder.and(old, others);
            let new = builder.or(kept, bits);
            builder.store(pointer, new, Align::ONE);
        }
    }
}

/// The offset and size of each piece of a unit.
fn pieces(cx: &Context, unit: Type, cell_size: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
    let end = cx.layout(unit).store_size as u32;
    (0..end).step_by(cell_size as usize).map(move |at| (at, cell_size.min(end - at)))
}

/// Shifts by the cell's width less `shift`. That may be the whole width, which one shift cannot do.
fn shift_by_rest(builder: &mut Builder<'_>, op: Op, value: Value, shift: Value) -> Value {
    let width = i64::from(builder.cx.bits(builder.ty(value)));
    let first = builder.cx.as_i64(shift).filter(|&shift| shift != 0).map_or(1, |_| 0);
    let value = builder.apply(op, &[value, builder.int_like(value, first)]);
    let rest = builder.sub(builder.int_like(value, width - first), shift);
    builder.apply(op, &[value, rest])
}
