//! Intrinsics that move lanes about. Each takes its vectors apart, and builds the result from their lanes.

use super::Call;
use spirv_mir::{Args, Error, Op, Result, Type, Value};

/// The most lanes of a vector that an intrinsic takes apart.
const MAX_LANES: u32 = 1 << 16;

fn lane_count(call: &Call, ty: Type) -> Result<usize> {
    match call.cx.lanes(ty) {
        Some(lanes @ ..=MAX_LANES) => Ok(lanes as usize),
        Some(_) => Err(Error::limit(format!("this intrinsic takes vectors of at most {MAX_LANES} lanes"))),
        None => Err(misfit()),
    }
}

pub(super) fn misfit() -> Error {
    Error::invalid("the lanes of the arguments do not make up the result")
}

pub(super) fn lanes_of(call: &mut Call, vector: Value) -> Result<Args> {
    lane_count(call, call.ty(vector))?;
    Ok(call.members(vector))
}

pub(super) fn vector_of(call: &mut Call, ty: Type, lanes: &[Value]) -> Result<Value> {
    if lane_count(call, ty)? != lanes.len() || lanes.iter().any(|&lane| call.ty(lane) != call.cx.scalar(ty)) {
        return Err(misfit());
    }
    Ok(call.construct(ty, lanes))
}

/// The sum of two integers or two floats.
pub(super) fn sum(call: &mut Call, left: Value, right: Value) -> Value {
    let op = if call.cx.is_float(call.ty(left)) { Op::FAdd } else { Op::Add };
    call.apply(op, &[left, right])
}

fn window(call: &mut Call, lanes: &[Value], start: Value) -> Result<Value> {
    let (start, count) = (call.constant(start, "the first lane")? as usize, lane_count(call, call.wanted)?);
    vector_of(call, call.wanted, lanes.get(start..).and_then(|lanes| lanes.get(..count)).ok_or_else(misfit)?)
}

/// Each lane's own number.
pub fn steps(call: &mut Call) -> Result<Value> {
    let (ty, lane) = (call.wanted, call.cx.scalar(call.wanted));
    let lanes: Args = (0..lane_count(call, ty)?).map(|number| call.int(lane, number as i64)).collect();
    vector_of(call, ty, &lanes)
}

/// The lanes from last to first.
pub fn reverse(call: &mut Call, vector: Value) -> Result<Value> {
    let lanes: Args = lanes_of(call, vector)?.into_iter().rev().collect();
    vector_of(call, call.wanted, &lanes)
}

/// The lanes from `start` on.
pub fn slice(call: &mut Call, vector: Value, start: Value) -> Result<Value> {
    let lanes = lanes_of(call, vector)?;
    window(call, &lanes, start)
}

/// The lanes from `start` on, of two vectors in a row.
pub fn splice(call: &mut Call, first: Value, second: Value, start: Value) -> Result<Value> {
    let lanes: Args = lanes_of(call, first)?.into_iter().chain(lanes_of(call, second)?).collect();
    window(call, &lanes, start)
}

/// A vector with `part` in place of its lanes from `start` on.
pub fn overlay(call: &mut Call, vector: Value, part: Value, start: Value) -> Result<Value> {
    let (mut lanes, part) = (lanes_of(call, vector)?, lanes_of(call, part)?);
    let start = call.constant(start, "the first lane")? as usize;
    lanes.get_mut(start..).and_then(|lanes| lanes.get_mut(..part.len())).ok_or_else(misfit)?.copy_from_slice(&part);
    vector_of(call, call.wanted, &lanes)
}

/// The first lane of each vector, then the second of each, and so on.
pub fn interleave(call: &mut Call, vectors: &[Value]) -> Result<Value> {
    let parts = vectors.iter().map(|&vector| lanes_of(call, vector)).collect::<Result<Vec<_>>>()?;
    let longest = parts.iter().map(|part| part.len()).max().unwrap_or(0);
    let lanes: Args =
        (0..longest).flat_map(|lane| parts.iter().filter_map(move |part| part.get(lane))).copied().collect();
    vector_of(call, call.wanted, &lanes)
}

/// The structure of the vectors that were interleaved.
pub fn deinterleave(call: &mut Call, vector: Value) -> Result<Value> {
    let (ty, lanes) = (call.wanted, lanes_of(call, vector)?);
    let fields = if call.cx.is_aggregate(ty) { call.cx.type_data(ty).members() } else { return Err(misfit()) };
    let part = |(first, &field)| {
        let lanes: Args = lanes.iter().copied().skip(first).step_by(fields.len()).collect();
        vector_of(call, field, &lanes)
    };
    let parts = fields.iter().enumerate().map(part).collect::<Result<Args>>()?;
    Ok(call.construct(ty, &parts))
}

/// `sums`, with each lane of `vector` added to one of them.
pub fn partial_sums(call: &mut Call, sums: Value, vector: Value) -> Result<Value> {
    let mut sums = lanes_of(call, sums)?;
    for (index, lane) in (0..sums.len()).cycle().zip(lanes_of(call, vector)?) {
        sums[index] = sum(call, sums[index], lane);
    }
    vector_of(call, call.wanted, &sums)
}

/// The active lanes, packed at the start of `tail`.
pub fn compress(call: &mut Call, vector: Value, mask: Value, tail: Value) -> Result<Value> {
    let (mut packed, mut count) = (tail, call.u32(0));
    for (lane, is_active) in lanes_of(call, vector)?.into_iter().zip(lanes_of(call, mask)?) {
        let with_lane = call.apply(Op::InsertLane, &[packed, lane, count]);
        let step = call.resize_unsigned(is_active, Type::I32);
        (packed, count) = (call.select(is_active, with_lane, packed), call.add(count, step));
    }
    Ok(packed)
}

/// The last active lane, or `fallback` if there is none.
pub fn last_active(call: &mut Call, vector: Value, mask: Value, fallback: Value) -> Result<Value> {
    let lanes = lanes_of(call, vector)?.into_iter().zip(lanes_of(call, mask)?);
    Ok(lanes.fold(fallback, |last, (lane, is_active)| call.select(is_active, lane, last)))
}
