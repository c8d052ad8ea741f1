//! Constants, lanes and changes of width.

use super::{Call, nothing};
use spirv_mir::{ConstData, Error, Op, Result, Type, Value};

/// Zero.
pub fn zero(call: &mut Call) -> Result<Value> {
    Ok(if call.wanted == Type::VOID { nothing() } else { call.zero(call.wanted) })
}

/// An undefined value.
pub fn undefined(call: &mut Call) -> Result<Value> {
    Ok(if call.wanted == Type::VOID { nothing() } else { call.undef(call.wanted) })
}

/// The size of a cluster, which must be a constant or a specialization constant.
pub fn cluster_size(_: &mut Call, value: Value) -> Result<Value> {
    value.as_const().map(Value::from).ok_or_else(|| Error::unsupported("the size of a cluster must be a constant"))
}

/// A constant as the literal that a generic operation takes.
pub fn literal(call: &mut Call, value: Value) -> Result<Value> {
    Ok(call.cx.literal(call.constant(value, "this argument")? as u32))
}

/// The constant `number` in the type of `model`.
pub fn like(call: &mut Call, model: Value, number: Value) -> Result<Value> {
    let (ty, number) = (call.ty(model), call.cx.as_i64(number).unwrap_or(0));
    Ok(match number {
        0 => call.zero(ty),
        _ if call.cx.is_float(ty) => call.float(ty, number as f64),
        _ => call.int(ty, number),
    })
}

/// The width of a value's lanes, as an `i32`.
pub fn bit_width(call: &mut Call, value: Value) -> Result<Value> {
    Ok(call.u32(call.cx.bits(call.ty(value))))
}

/// Zero-extends or truncates.
pub fn zero_extend(call: &mut Call, value: Value) -> Result<Value> {
    let ty = call.wanted;
    Ok(call.resize_unsigned(value, ty))
}

/// Sign-extends or truncates.
pub fn sign_extend(call: &mut Call, value: Value) -> Result<Value> {
    let ty = call.wanted;
    Ok(call.resize_signed(value, ty))
}

/// The same bits.
pub fn reinterpret(call: &mut Call, value: Value) -> Result<Value> {
    let ty = call.wanted;
    Ok(call.bitcast(value, ty))
}

/// Bools as the integers of OpenCL C, where true is 1 in a scalar and -1 in a vector.
pub fn truth(call: &mut Call, bools: Value) -> Result<Value> {
    if call.cx.lanes(call.wanted).is_some() { sign_extend(call, bools) } else { zero_extend(call, bools) }
}

/// `scalar` in every lane.
pub fn splat(call: &mut Call, scalar: Value) -> Result<Value> {
    let ty = call.wanted;
    Ok(call.splat(ty, scalar))
}

/// `scalar` in as many lanes as `model` has.
pub fn splat_like(call: &mut Call, model: Value, scalar: Value) -> Result<Value> {
    let ty = call.cx.with_scalar(call.ty(model), call.ty(scalar));
    Ok(call.splat(ty, scalar))
}

/// One lane, in its own type. A scalar is its only lane.
pub fn lane(call: &mut Call, vector: Value, index: Value) -> Result<Value> {
    let index = call.constant(index, "a lane")? as u32;
    Ok(if call.cx.lanes(call.ty(vector)).is_some() { call.extract(vector, index) } else { vector })
}

/// The last lane, in its own type.
pub fn last_lane(call: &mut Call, vector: Value) -> Result<Value> {
    let last = call.u32(call.cx.lanes(call.ty(vector)).unwrap_or(1) - 1);
    lane(call, vector, last)
}

/// A composite of all its members.
pub fn composite(call: &mut Call, members: &[Value]) -> Result<Value> {
    let (cx, ty) = (call.cx, call.wanted);
    let fits = |(index, &member): (u64, &Value)| cx.member(ty, index) == Some(call.ty(member));
    let is_composite = cx.is_aggregate(ty) || cx.lanes(ty).is_some();
    if !is_composite || cx.member_count(ty) != members.len() as u64 || !(0..).zip(members).all(fits) {
        return Err(Error::invalid(format!("the arguments are not the members of `{}`", cx.show(ty))));
    }
    Ok(call.emit(Op::Construct, ty, members))
}

/// A scalar that the host may specialize.
pub fn specialization_constant(call: &mut Call, id: Value, default: Value) -> Result<Value> {
    let id = call.constant(id, "the id of a specialization constant")? as u32;
    let is_open = call.cx.is_undef(default);
    let default = if is_open { 0 } else { call.constant(default, "the default of a specialization constant")? };
    Ok(call.cx.intern_const(call.wanted, ConstData::Spec { id, default }).into())
}
