//! The functions of OpenCL.std that move lanes: between memory and vectors, and among vectors.

use super::convert::narrowed_bits;
use super::formula::{Format, Num};
use super::lanes::by_lane;
use super::maths::exact::widen_half;
use spirv::OpenclStd100Op as OpenCl;
use spirv_mir::{Op, Rounding, Type};

/// A load, shuffle or selection that gives a `ty`, if `op` is one.
pub(super) fn function<'a>(op: OpenCl, ty: Type, args: &[Num<'a>]) -> Option<Num<'a>> {
    let code = args.first()?.code;
    let lanes = code.cx.lanes(ty).unwrap_or(1);
    Some(match (op, args) {
        (OpenCl::vloadn, &[offset, pointer, ..]) => {
            let scalar = code.cx.scalar(ty);
            code.vector(places(op, pointer, offset, scalar, lanes).map(|place| place.load(scalar)))
        }
        (OpenCl::vload_half | OpenCl::vload_halfn | OpenCl::vloada_halfn, &[offset, pointer, ..]) => {
            let halves = places(op, pointer, offset, Type::I16, lanes).map(|place| place.load(Type::I16));
            code.vector(halves.map(|half| widen_half(half.unsigned(Type::I32)).signed(code.cx.scalar(ty))))
        }
        (OpenCl::shuffle, &[x, mask]) => by_lane([mask], |[index]| [pick(x, index)])[0],
        (OpenCl::shuffle2, &[x, y, mask]) => {
            let count = i64::from(code.cx.lanes(x.ty())?);
            by_lane([mask], |[index]| [(index & count).equals(0).select(pick(x, index), pick(y, index))])[0]
        }
        (OpenCl::select, &[x, y, mask]) => x.except(if lanes == 1 { mask.differs(0) } else { mask.lt(0) }, y),
        _ => return None,
    })
}

/// Carries out `op` if it is a store, and tells whether it was.
pub(super) fn store(op: OpenCl, args: &[Num<'_>]) -> bool {
    let &[data, offset, pointer, ref mode @ ..] = args else { return false };
    let data = match op {
        OpenCl::vstoren => data,
        OpenCl::vstore_half
        | OpenCl::vstore_half_r
        | OpenCl::vstore_halfn
        | OpenCl::vstore_halfn_r
        | OpenCl::vstorea_halfn
        | OpenCl::vstorea_halfn_r => {
            let stated = mode.first().and_then(|mode| Rounding::ALL.get(mode.value.as_literal()? as usize));
            narrowed_bits(data, Format::HALF, stated.copied().unwrap_or(Rounding::NearestEven))
        }
        _ => return false,
    };
    let lanes = data.lanes();
    places(op, pointer, offset, data.scalar(), lanes.len() as u32)
        .zip(lanes)
        .for_each(|(place, lane)| place.store(lane));
    true
}

/// The address of each lane of the vector at `offset`. Only the lanes need to be aligned.
fn places<'a>(
    op: OpenCl,
    pointer: Num<'a>,
    offset: Num<'a>,
    scalar: Type,
    lanes: u32,
) -> impl Iterator<Item = Num<'a>> {
    let padded = matches!(op, OpenCl::vloada_halfn | OpenCl::vstorea_halfn | OpenCl::vstorea_halfn_r);
    let stride = if padded { lanes.next_power_of_two() } else { lanes };
    let first = pointer.untyped().element(scalar, offset * i64::from(stride));
    (0..lanes).map(move |lane| first.element(scalar, first.code.u32(lane)))
}

/// The lane that the low bits of `index` name.
fn pick<'a>(x: Num<'a>, index: Num<'a>) -> Num<'a> {
    let last = x.code.cx.member_count(x.ty()) as i64 - 1;
    let index = index.unsigned(Type::I32) & last;
    match x.code.cx.as_u64(index.value) {
        Some(known) => x.member(known as u32),
        None => x.code.op(Op::ExtractLane, x.scalar(), &[x, index]),
    }
}
