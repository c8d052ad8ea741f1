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
    /// As a string of bits, into words and what is left over.
    Bits,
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
        _ => Parts::Bits,
    }
}

/// The integers of at most a word that cover a type's bytes.
fn pieces(cx: &Context, ty: Type) -> impl Iterator<Item = (u64, Type)> {
    cx.covering_integers(cx.layout(ty).store_size, 4)
}

/// The lanes of a unit, or the unit itself if it is a scalar.
pub fn lanes(cx: &Context, unit: Type) -> impl Iterator<Item = (u32, Type)> {
    let scalar = cx.scalar(unit);
    (0..cx.lanes(unit).unwrap_or(1)).map(move |lane| (lane * cx.size(scalar) as u32, scalar))
}

/// The units of a type, in which addresses are integers.
pub fn of(cx: &Context, ty: Type) -> Placed<Type> {
    fn collect(cx: &Context, ty: Type, start: u32, units: &mut Placed<Type>) {
        let mut add = |(at, part): (u64, Type)| collect(cx, part, start + at as u32, units);
        match parts(cx, ty) {
            Parts::None => {}
            Parts::Unit => units.push((start, without_addresses(cx, ty))),
            Parts::Members => cx.placed_members(ty).for_each(add),
            Parts::Quads(quad) => cx.placed_members(ty).step_by(MAX_LANES as usize).for_each(|(at, _)| add((at, quad))),
            Parts::Bits => pieces(cx, ty).for_each(add),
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
        Parts::Members => (0..).zip(cx.placed_members(ty)).for_each(|(index, (_, member))| {
            let part = builder.extract(value, index);
            split(builder, member, part, units);
        }),
        Parts::Quads(quad) => {
            let (lanes, quad) = (builder.members(value), without_addresses(cx, quad));
            units.extend(lanes.chunks(MAX_LANES as usize).map(|lanes| builder.construct(quad, lanes)));
        }
        Parts::Bits => units.extend(builder.cut(value, pieces(cx, ty).map(|(_, piece)| piece))),
    }
}

/// The reverse of [`split`].
pub fn join(builder: &mut Builder<'_>, ty: Type, units: &mut impl Iterator<Item = Value>) -> Value {
    let cx = builder.cx;
    let plain = without_addresses(cx, ty);
    let members: Args = match parts(cx, ty) {
        Parts::None => return builder.undef(plain),
        Parts::Unit => return units.next().unwrap_or_else(|| builder.undef(plain)),
        Parts::Members => cx.placed_members(ty).map(|(_, member)| join(builder, member, units)).collect(),
        Parts::Quads(_) => {
            let quads = units.take(cx.member_count(ty) as usize / MAX_LANES as usize);
            quads.flat_map(|quad| builder.members(quad)).collect()
        }
        Parts::Bits => {
            let pieces: Args = units.take(pieces(cx, ty).count()).collect();
            return builder.assemble(plain, &pieces);
        }
    };
    builder.construct(plain, &members)
}
