//! Built-in variables, and what else concerns an invocation's place among the others.

use super::{Call, nothing};
use spirv::{BuiltIn, Op, Scope};
use spirv_mc::Version;
use spirv_mir::{Align, Error, IntPredicate, Result, TerminatorKind, Type, Value};

const DIMENSIONS: u32 = 3;

/// The type of a variable's lanes. OpenCL fixes it, and Vulkan's lowering takes any.
fn lane_type(call: &Call, variable: BuiltIn) -> Type {
    use BuiltIn::*;
    match variable {
        _ if call.target.is_vulkan() => call.cx.scalar(call.wanted),
        GlobalInvocationId
        | LocalInvocationId
        | WorkgroupId
        | GlobalOffset
        | GlobalSize
        | WorkgroupSize
        | EnqueuedWorkgroupSize
        | NumWorkgroups
        | GlobalLinearId
        | LocalInvocationIndex => call.cx.int_type(call.target.pointer_bits),
        _ => Type::I32,
    }
}

fn load(call: &mut Call, variable: Value, lanes: Option<u32>) -> Result<Value> {
    let variable = BuiltIn::from_u32(call.constant(variable, "a built-in variable")? as u32);
    let variable = variable.ok_or_else(|| Error::internal("a lowering names no built-in variable"))?;
    let lane = lane_type(call, variable);
    let ty = lanes.map_or(lane, |lanes| call.cx.vector_type(lane, lanes));
    let address = call.cx.built_in(variable, ty).into();
    Ok(call.load(ty, address, Align::ONE))
}

/// A whole built-in variable.
pub fn built_in(call: &mut Call, variable: Value) -> Result<Value> {
    let ty = call.wanted;
    let value = load(call, variable, call.cx.lanes(ty))?;
    Ok(call.resize_unsigned(value, ty))
}

/// One dimension of a built-in variable, or `beyond` if there is no such dimension.
pub fn built_in_lane(call: &mut Call, variable: Value, dimension: Value, beyond: Value) -> Result<Value> {
    let ty = call.wanted;
    let beyond = call.resize_unsigned(beyond, ty);
    let (count, first) = (call.u32(DIMENSIONS), call.u32(0));
    let exists = call.icmp(IntPredicate::Ult, dimension, count);
    if call.cx.is_zero(exists) {
        return Ok(beyond);
    }
    let vector = load(call, variable, Some(DIMENSIONS))?;
    let lane = match call.cx.as_u64(dimension) {
        Some(dimension) => call.extract(vector, dimension as u32),
        None => {
            let (index, lane_type) = (call.select(exists, dimension, first), call.cx.scalar(call.ty(vector)));
            call.op(spirv_mir::Op::ExtractLane, lane_type, &[vector, index])
        }
    };
    let lane = call.resize_unsigned(lane, ty);
    Ok(call.select(exists, lane, beyond))
}

/// The value that one invocation of the subgroup has. Before SPIR-V 1.5, only a shuffle takes a computed lane.
pub fn broadcast_lane(call: &mut Call, value: Value, lane: Value) -> Result<Value> {
    let can_broadcast = lane.as_const().is_some() || call.target.version >= Version::V1_5;
    let op = if can_broadcast { Op::GroupNonUniformBroadcast } else { Op::GroupNonUniformShuffle };
    call.apply_wanted(op, &[call.u32(Scope::Subgroup as u32), value, lane])
}

/// Discards the fragment. Its neighbours may still need it for their derivatives, which only a demoted one serves.
pub fn discard(call: &mut Call) -> Result<Value> {
    if call.target.version >= Version::V1_6 || call.target.has_extension("SPV_EXT_demote_to_helper_invocation") {
        return call.apply_wanted(Op::DemoteToHelperInvocation, &[]);
    }
    // The code that follows stays reachable in form, so that it keeps its place in the order of blocks.
    let (kill, rest, always) = (call.body.add_block([]), call.body.add_block([]), call.cx.bool(true).into());
    call.branch(always, (kill, &[]), (rest, &[]));
    call.start_block(kill);
    call.terminate(TerminatorKind::Kill, None, &[]);
    call.start_block(rest);
    Ok(nothing())
}
