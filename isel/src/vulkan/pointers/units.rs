//! Takes values apart into *units*: the scalars and short vectors that a Vulkan variable can hold.

use super::roots::{is_address, without_addresses};
use smallvec::SmallVec;
use spirv_mir::*;

/// The most lanes that a vector has on Vulkan.
pub const MAX_LANES: u32 = 4;

/// Types or values, each with its byte offset.
pub type Placed<T> = SmallVec<[(u32, T); 4]>;

/// How a type is taken apart.
enum Parts {
    /// It has no bytes.
    None,
    /// It is a unit.
    Unit,
    /// Into its fields, elements or lanes.
    Members,
    /// Into vectors of [`MAX_LANES`].
    Quads(Type),
    /// As an integer of this type, into words and what is left over.
    Bits(Type),
}

fn is_whole_scalar(cx: &Context, ty: Type) -> bool {
    let is_number = matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F16 | Type::F32 | Type::F64);
    is_number || cx.as_opaque(ty).is_some() || is_address(cx, ty)
}

fn parts(cx: &Context, ty: Type) -> Parts {
    match *cx.type_data(ty) {
        _ if is_whole_scalar(cx, ty) => Parts::Unit,
        _ if cx.size(ty) == 0 => Parts::None,
        TypeData::Vector { element, lanes } if is_whole_scalar(cx, element) => match lanes {
            2..=MAX_LANES => Parts::Unit,
            _ if lanes.is_multiple_of(MAX_LANES) => Parts::Quads(cx.vector_type(element, MAX_LANES)),
            _ => Parts::Members,
        },
        _ if cx.is_aggregate(ty) => Parts::Members,
        _ => Parts::Bits(cx.int_type(cx.bits(ty) * cx.lanes(ty).unwrap_or(1))),
    }
}

/// The largest integers of at most a word that cover an integer's bytes.
fn pieces(cx: &Context, integer: Type) -> impl Iterator<Item = (u32, Type)> {
    let (mut offset, end) = (0, cx.bits(integer).div_ceil(8));
    std::iter::from_fn(move || {
        let bytes = 1 << (end - offset).min(4).checked_ilog2()?;
        offset += bytes;
        Some((offset - bytes, cx.int_type(bytes * 8)))
    })
}

/// The members of a composite type, each with its index and offset.
fn members(cx: &Context, ty: Type) -> impl Iterator<Item = (u32, u32, Type)> {
    let member = move |index| Some((index as u32, cx.member_offset(ty, index) as u32, cx.member(ty, index)?));
    (0..cx.member_count(ty)).filter_map(member)
}

/// The lanes of a unit, or the unit itself if it is a scalar.
pub fn lanes(cx: &Context, unit: Type) -> impl Iterator<Item = (u32, Type)> {
    let scalar = cx.scalar(unit);
    (0..cx.lanes(unit).unwrap_or(1)).map(move |lane| (lane * cx.size(scalar) as u32, scalar))
}

/// The units of a type, in which addresses are integers.
pub fn of(cx: &Context, ty: Type) -> Placed<Type> {
    fn collect(cx: &Context, ty: Type, start: u32, units: &mut Placed<Type>) {
        match parts(cx, ty) {
            Parts::None => {}
            Parts::Unit => units.push((start, without_addresses(cx, ty))),
            Parts::Members => members(cx, ty).for_each(|(_, at, member)| collect(cx, member, start + at, units)),
            Parts::Quads(quad) => {
                members(cx, ty).step_by(MAX_LANES as usize).for_each(|(_, at, _)| collect(cx, quad, start + at, units));
            }
            Parts::Bits(integer) => units.extend(pieces(cx, integer).map(|(at, piece)| (start + at, piece))),
        }
    }
    let mut units = Placed::new();
    collect(cx, ty, 0, &mut units);
    units
}

/// Appends the values of the [units](of) of `value`, which had the type `ty` before its addresses became integers.
pub fn split(builder: &mut Builder<'_>, ty: Type, value: Value, units: &mut Args) {
    let cx = builder.cx;
    match parts(cx, ty) {
        Parts::None => {}
        Parts::Unit => units.push(value),
        Parts::Members => members(cx, ty).for_each(|(index, _, member)| {
            let part = builder.extract(value, index);
            split(builder, member, part, units);
        }),
        Parts::Quads(quad) => {
            let (lanes, quad) = (builder.members(value), without_addresses(cx, quad));
            units.extend(lanes.chunks(MAX_LANES as usize).map(|lanes| builder.construct(quad, lanes)));
        }
        Parts::Bits(integer) => {
            let bits = builder.bitcast(value, integer);
            units.extend(pieces(cx, integer).map(|(at, piece)| bits_at(builder, bits, at * 8, piece)));
        }
    }
}

/// The reverse of [`split`].
pub fn join(builder: &mut Builder<'_>, ty: Type, units: &mut impl Iterator<Item = Value>) -> Value {
    let cx = builder.cx;
    let plain = without_addresses(cx, ty);
    let members: Args = match parts(cx, ty) {
        Parts::None => return builder.undef(plain),
        Parts::Unit => return units.next().unwrap_or_else(|| builder.undef(plain)),
        Parts::Members => members(cx, ty).map(|(_, _, member)| join(builder, member, units)).collect(),
        Parts::Quads(_) => {
            let quads = units.take(cx.member_count(ty) as usize / MAX_LANES as usize);
            quads.flat_map(|quad| builder.members(quad)).collect()
        }
        Parts::Bits(integer) => {
            let placed = pieces(cx, integer).zip(units);
            let bits =
                placed.fold(builder.zero(integer), |bits, ((at, _), unit)| with_bits(builder, bits, unit, at * 8));
            return builder.bitcast(bits, plain);
        }
    };
    builder.construct(plain, &members)
}

/// The bits of an integer from `shift` on, as a `ty`.
pub fn bits_at(builder: &mut Builder<'_>, integer: Value, shift: u32, ty: Type) -> Value {
    if shift >= builder.cx.bits(builder.ty(integer)) {
        return builder.zero(ty);
    }
    let shifted = builder.lshr(integer, builder.int_like(integer, shift.into()));
    builder.resize_unsigned(shifted, ty)
}

/// An integer with `piece` put into its zero bits from `shift` on.
pub fn with_bits(builder: &mut Builder<'_>, integer: Value, piece: Value, shift: u32) -> Value {
    let piece = builder.resize_unsigned(piece, builder.ty(integer));
    let shifted = builder.shl(piece, builder.int_like(integer, shift.into()));
    builder.or(integer, shifted)
}
