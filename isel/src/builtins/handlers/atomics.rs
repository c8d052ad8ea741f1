//! Atomics, and the scopes and semantics of fences.
//!
//! Orders and scopes arrive as OpenCL C numbers them. One that is only known when the code runs is taken as the
//! strongest there is, which is right for whichever it turns out to be.

use super::{Call, nothing};
use crate::legalize;
use spirv::MemorySemantics;
use spirv_mir::{AddrSpace, Args, Atomicity, IntPredicate, Op, Ordering, Result, RmwOp, SyncScope, Type, Value};

fn ordering(call: &Call, order: Value) -> Ordering {
    match call.cx.as_u64(order) {
        Some(0) => Ordering::Relaxed,
        Some(1 | 2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    }
}

fn sync_scope(call: &Call, scope: Value) -> SyncScope {
    match call.cx.as_u64(scope) {
        Some(0) => SyncScope::Invocation,
        Some(1) => SyncScope::Workgroup,
        Some(2) => SyncScope::Device,
        Some(4) => SyncScope::Subgroup,
        _ => SyncScope::System,
    }
}

fn atomicity(call: &Call, order: Value, scope: Value) -> Atomicity {
    Atomicity { ordering: ordering(call, order), scope: sync_scope(call, scope) }
}

/// A generic pointer that is a mere cast gives way to the pointer before it. That orders less memory, and Intel's
/// driver has atomics for generic pointers only if the host asks it for OpenCL C 2.0.
fn access(call: &mut Call, op: Op, object: Type, result: Type, operands: &[Value]) -> Value {
    let (mut operands, origin) = (Args::from_slice(operands), call.casts.origin(operands[0]));
    if matches!(call.cx.space(call.ty(origin)), Some(AddrSpace::GLOBAL | AddrSpace::WORKGROUP)) {
        operands[0] = origin;
    }
    let align = call.cx.align(object);
    call.emit_aligned(op, result, &operands, align)
}

/// SPIR-V's semantics for a comparison that succeeds, made to order all that they do when it fails.
pub fn no_weaker_than(call: &mut Call, equal: Value, unequal: Value) -> Result<Value> {
    use MemorySemantics as Semantics;
    let read = |value| call.cx.as_u64(value).map(|bits| Semantics::from_bits_retain(bits as u32));
    let all_memory = Semantics::WORKGROUP_MEMORY | Semantics::CROSS_WORKGROUP_MEMORY;
    let Some(on_failure) = read(unequal).filter(|semantics| !semantics.is_empty()) else { return Ok(equal) };
    let mut both = read(equal).unwrap_or(Semantics::SEQUENTIALLY_CONSISTENT | all_memory) | on_failure;
    if both.contains(Semantics::ACQUIRE | Semantics::RELEASE) {
        both |= Semantics::ACQUIRE_RELEASE;
    }
    for (stronger, weaker) in [
        (Semantics::ACQUIRE_RELEASE, Semantics::ACQUIRE | Semantics::RELEASE),
        (Semantics::SEQUENTIALLY_CONSISTENT, Semantics::ACQUIRE | Semantics::RELEASE | Semantics::ACQUIRE_RELEASE),
    ] {
        if both.contains(stronger) {
            both -= weaker;
        }
    }
    // On Vulkan, an ordering that names no memory orders all of it.
    if call.target.is_vulkan() && !on_failure.intersects(all_memory | Semantics::UNIFORM_MEMORY) {
        both |= all_memory;
    }
    Ok(call.u32(both.bits()))
}

/// Loads.
pub fn atomic_read(call: &mut Call, pointer: Value, order: Value, scope: Value) -> Result<Value> {
    Ok(access(call, Op::AtomicLoad(atomicity(call, order, scope)), call.wanted, call.wanted, &[pointer]))
}

/// Stores.
pub fn atomic_write(call: &mut Call, pointer: Value, value: Value, order: Value, scope: Value) -> Result<Value> {
    access(call, Op::AtomicStore(atomicity(call, order, scope)), call.ty(value), Type::VOID, &[pointer, value]);
    Ok(nothing())
}

/// Applies an [`RmwOp`], and gives the old value.
pub fn atomic_update(
    call: &mut Call,
    op: Value,
    pointer: Value,
    value: Value,
    order: Value,
    scope: Value,
) -> Result<Value> {
    let op = Op::AtomicRmw(RmwOp::ALL[call.constant(op, "an update")? as usize], atomicity(call, order, scope));
    Ok(access(call, op, call.ty(value), call.ty(value), &[pointer, value]))
}

/// Sets an `atomic_flag`, and gives whether it was set before.
pub fn set_flag(call: &mut Call, pointer: Value, order: Value, scope: Value) -> Result<Value> {
    let old = atomic_update(call, call.u32(RmwOp::Xchg as u32), pointer, call.u32(1), order, scope)?;
    let clear = call.u32(0);
    Ok(call.icmp(IntPredicate::Ne, old, clear))
}

/// Stores an integer if memory holds the expected one, and gives the old one.
pub fn compare_and_swap(
    call: &mut Call,
    pointer: Value,
    expected: Value,
    new: Value,
    success: Value,
    failure: Value,
    scope: Value,
) -> Result<Value> {
    let (op, ty) = (Op::CmpXchg(atomicity(call, success, scope), ordering(call, failure)), call.ty(new));
    let outcome = access(call, op, ty, call.cx.struct_type([ty, Type::BOOL]), &[pointer, expected, new]);
    Ok(call.extract(outcome, 0))
}

/// C11's form, which gives whether it stored, and else leaves the old value at `expected_at`. Floats compare as bits.
pub fn compare_and_exchange(
    call: &mut Call,
    pointer: Value,
    expected_at: Value,
    new: Value,
    success: Value,
    failure: Value,
    scope: Value,
) -> Result<Value> {
    let bits = call.cx.int_type(call.cx.bits(call.ty(new)));
    let (expected, new) = (call.load_aligned(bits, expected_at), call.bitcast(new, bits));
    let old = compare_and_swap(call, pointer, expected, new, success, failure, scope)?;
    let (failed, align) = (call.icmp(IntPredicate::Ne, old, expected), call.cx.align(bits));
    call.if_then(failed, |builder| builder.store(expected_at, old, align));
    Ok(call.icmp(IntPredicate::Eq, old, expected))
}

/// The `Scope` for a `memory_scope`.
pub fn memory_scope(call: &mut Call, scope: Value) -> Result<Value> {
    Ok(legalize::scope(call.cx, call.target, sync_scope(call, scope)))
}

/// The `MemorySemantics` for `cl_mem_fence_flags` and a `memory_order`. Unknown flags stand for all memory.
pub fn memory_semantics(call: &mut Call, flags: Value, order: Value) -> Result<Value> {
    const MEMORIES: [MemorySemantics; 3] =
        [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY, MemorySemantics::IMAGE_MEMORY];
    let flags = call.cx.as_u64(flags).unwrap_or(u64::MAX);
    let memories = (0..).zip(MEMORIES).filter(|(bit, _)| flags >> bit & 1 == 1).map(|(_, memory)| memory).collect();
    let atomicity = Atomicity { ordering: ordering(call, order), scope: SyncScope::Device };
    Ok(legalize::semantics(call.cx, call.target, atomicity, memories))
}
