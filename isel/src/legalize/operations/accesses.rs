//! Loads and stores of types that do not lie in memory as a SPIR-V type does.
//!
//! Aggregates and vectors are accessed member by member, and any other value as the integers that cover exactly the
//! bytes that LLVM would touch: three for an `i24`, one for a `<5 x i1>`.

use super::{Operation, no_result};
use crate::legalize::legality::Legality;
use rustc_hash::FxHashMap;
use spirv_mir::{
    Align, Args, Builder, Const, ConstData, Contents, Flags, Op, PtrAdd, StructLayout, Type, TypeData, Value,
};
use std::cell::RefCell;

/// Past this many pieces, an aggregate is better moved as bytes.
const MAX_SMALL_PIECES: u64 = 256;

/// Tells how types lie in memory.
pub(super) struct Images<'a> {
    legality: Legality<'a>,
    /// What no exact type holds.
    inexact: Contents,
    aggregates: RefCell<FxHashMap<Type, Aggregate>>,
    constants: RefCell<FxHashMap<Const, u64>>,
}

#[derive(Clone, Copy)]
struct Aggregate {
    /// Whether everything in it has the alignment that SPIR-V gives it, and so the offset.
    is_natural: bool,
    /// How many aggregates, lanes and words it is made of.
    pieces: u64,
}

impl<'a> Images<'a> {
    pub fn new(legality: Legality<'a>) -> Self {
        let inexact = (legality.suspects() | Contents::BOOL) - (Contents::I8 | Contents::I16);
        Self { legality, inexact, aggregates: RefCell::default(), constants: RefCell::default() }
    }

    /// Whether one `OpLoad` of the type reads what LLVM's `load` does. On Vulkan that is for pointer lowering to see to.
    #[inline]
    pub fn is_exact(&self, ty: Type) -> bool {
        let Legality { cx, target, .. } = self.legality;
        let is_natural = || !cx.is_aggregate(ty) || self.describe(ty).is_natural;
        target.is_vulkan() || (!cx.contents(ty).intersects(self.inexact) && is_natural())
    }

    /// How many pieces an access of the type falls into, at most.
    pub fn pieces(&self, ty: Type) -> u64 {
        if self.is_exact(ty) { 1 } else { self.describe(ty).pieces }
    }

    /// As [`Self::pieces`], for a store of a constant, in which a large run of zeros is one `memset`.
    pub fn pieces_of(&self, constant: Const) -> u64 {
        let (cx, ty) = (self.legality.cx, self.legality.cx.const_type(constant));
        let members = match cx.const_data(constant) {
            ConstData::Aggregate(members) if self.is_large(ty) => members,
            _ => return if self.is_large(ty) { 1 } else { self.pieces(ty) },
        };
        // Constants share their members, so there may be far more pieces than the input lists.
        if let Some(&known) = self.constants.borrow().get(&constant) {
            return known;
        }
        let pieces = members.iter().map(|&member| self.pieces_of(member)).fold(0, u64::saturating_add);
        self.constants.borrow_mut().insert(constant, pieces);
        pieces
    }

    /// Whether this is an aggregate that would take a great many accesses.
    pub fn is_large(&self, ty: Type) -> bool {
        self.legality.cx.is_aggregate(ty) && self.pieces(ty) > MAX_SMALL_PIECES
    }

    fn describe(&self, ty: Type) -> Aggregate {
        let cx = self.legality.cx;
        if !cx.is_aggregate(ty) {
            let is_natural = cx.as_opaque(ty).is_some() || u64::from(cx.align(ty).bytes()) == cx.size(ty);
            return Aggregate {
                is_natural,
                pieces: cx.member_count(ty).max(1) * u64::from(cx.bits(ty).div_ceil(64).max(1)),
            };
        }
        if let Some(&known) = self.aggregates.borrow().get(&ty) {
            return known;
        }
        let data = cx.type_data(ty);
        let members: Vec<_> = data.members().iter().map(|&member| self.describe(member)).collect();
        let pieces = members.iter().fold(0u64, |sum, member| sum.saturating_add(member.pieces));
        let (is_placed_naturally, repeats) = match data {
            TypeData::Struct(structure) if structure.layout == StructLayout::Natural => {
                (structure.fields.iter().any(|&field| cx.align(field) == cx.align(ty)), 1)
            }
            TypeData::Struct(_) => (true, 1),
            _ => (true, cx.member_count(ty)),
        };
        let is_natural = is_placed_naturally && members.iter().all(|member| member.is_natural);
        let aggregate = Aggregate { is_natural, pieces: pieces.saturating_mul(repeats).saturating_add(1) };
        self.aggregates.borrow_mut().insert(ty, aggregate);
        aggregate
    }

    /// The integers that cover the bytes of a scalar or vector, each with its offset.
    fn words(&self, ty: Type) -> impl Iterator<Item = (u64, Type)> {
        let cx = self.legality.cx;
        cx.covering_integers(cx.layout(ty).store_size, self.legality.widest() / 8)
    }
}

/// A place in memory, at a known distance from a pointer.
#[derive(Clone, Copy)]
pub(super) struct Place {
    base: Value,
    offset: u64,
    /// The alignment of the base.
    align: Align,
    /// What the base points to.
    hint: Type,
}

impl Place {
    pub fn new(base: Value, align: Align, hint: Type) -> Self {
        Self { base, offset: 0, align, hint }
    }

    pub fn advanced(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    fn pointer(self, b: &mut Builder<'_>) -> Value {
        let operands = PtrAdd::operands(b.cx, self.base, self.offset as i64, &[]);
        b.with_flags(Flags::IN_BOUNDS, |b| b.apply(Op::PtrAdd(self.hint), &operands))
    }

    pub fn load(self, b: &mut Builder<'_>, ty: Type) -> Value {
        let pointer = self.pointer(b);
        b.load(ty, pointer, self.align.at_offset(self.offset))
    }

    pub fn store(self, b: &mut Builder<'_>, value: Value) {
        let pointer = self.pointer(b);
        b.store(pointer, value, self.align.at_offset(self.offset));
    }
}

pub(super) fn load(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    b.with_flags(it.access_flags(), |b| {
        load_pieces(b, &it.rules.images, Place::new(it.args[0], it.align, it.ty), it.ty)
    })
}

pub(super) fn store(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [pointer, value] = it.operands();
    let place = Place::new(pointer, it.align, b.ty(value));
    b.with_flags(it.access_flags(), |b| store_pieces(b, &it.rules.images, place, value));
    no_result()
}

/// Whether each member has bytes of its own. The lanes of a vector are packed bit by bit.
fn has_addressable_members(b: &Builder<'_>, ty: Type) -> bool {
    b.cx.is_aggregate(ty) || (b.cx.lanes(ty).is_some() && b.cx.bits(ty).is_multiple_of(8))
}

fn load_pieces(b: &mut Builder<'_>, images: &Images<'_>, place: Place, ty: Type) -> Value {
    let cx = b.cx;
    if images.is_exact(ty) {
        place.load(b, ty)
    } else if cx.size(ty) == 0 {
        b.zero(ty)
    } else if has_addressable_members(b, ty) {
        let load = |(offset, member)| load_pieces(b, images, place.advanced(offset), member);
        let members: Args = cx.placed_members(ty).map(load).collect();
        b.construct(ty, &members)
    } else {
        let words: Args = images.words(ty).map(|(offset, word)| place.advanced(offset).load(b, word)).collect();
        b.assemble(ty, &words)
    }
}

fn store_pieces(b: &mut Builder<'_>, images: &Images<'_>, place: Place, value: Value) {
    let (cx, ty) = (b.cx, b.ty(value));
    if cx.size(ty) == 0 || cx.is_undef(value) {
        return;
    }
    if images.is_exact(ty) {
        place.store(b, value);
    } else if images.is_large(ty) && cx.is_zero(value) {
        let args = [place.pointer(b), b.zero(Type::I8), b.int(Type::I64, cx.size(ty) as i64)];
        b.emit_aligned(Op::MemSet, Type::VOID, &args, place.align.at_offset(place.offset));
    } else if has_addressable_members(b, ty) {
        for ((offset, _), member) in cx.placed_members(ty).zip(b.members(value)) {
            store_pieces(b, images, place.advanced(offset), member);
        }
    } else {
        let words = b.cut(value, images.words(ty).map(|(_, word)| word));
        images.words(ty).zip(words).for_each(|((offset, _), word)| place.advanced(offset).store(b, word));
    }
}
