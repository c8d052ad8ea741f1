//! Scopes, memory semantics and memory operands.

use super::Call;
use spirv::{MemoryAccess, MemorySemantics as Semantics, Op, Scope};
use spirv_mir::{Error, Result, Type, Value};

const ORDERINGS: Semantics = Semantics::ACQUIRE
    .union(Semantics::RELEASE)
    .union(Semantics::ACQUIRE_RELEASE)
    .union(Semantics::SEQUENTIALLY_CONSISTENT);
const KERNEL_MEMORY: Semantics = Semantics::SUBGROUP_MEMORY
    .union(Semantics::WORKGROUP_MEMORY)
    .union(Semantics::CROSS_WORKGROUP_MEMORY)
    .union(Semantics::ATOMIC_COUNTER_MEMORY)
    .union(Semantics::IMAGE_MEMORY);

/// The position of the semantics of a comparison that fails.
const UNEQUAL: usize = 3;

/// The scope, unless it is computed.
fn scope(call: &Call, op: Op, operand: Value) -> Result<Option<Scope>> {
    call.require(call.ty(operand) == Type::I32, "an `i32` as its scope")?;
    let Some(number) = call.cx.as_u64(operand) else { return Ok(None) };
    // The others belong to Vulkan's own memory model and to ray tracing.
    let scope = Scope::from_u32(number as u32).filter(|&scope| scope <= Scope::Invocation);
    scope.map(Some).ok_or_else(|| Error::invalid(format!("{number} is no Scope that Op{op:?} could take")))
}

/// The scope of memory, or of a clock.
pub fn check_scope(call: &Call, op: Op, operand: Value) -> Result<()> {
    let scope = scope(call, op, operand)?;
    let has_clock = matches!(scope, Some(Scope::Subgroup | Scope::Device));
    call.require(op != Op::ReadClockKHR || !call.target.is_vulkan() || has_clock, "the scope Subgroup or Device")
}

/// The invocations that run an instruction together.
pub fn check_group(call: &Call, op: Op, operand: Value) -> Result<()> {
    let is_non_uniform = spirv_mc::describe(op).name.starts_with("OpGroupNonUniform");
    match (scope(call, op, operand)?, call.target.is_vulkan()) {
        (Some(Scope::Subgroup), _) | (None | Some(Scope::Workgroup), false) => Ok(()),
        (_, true) if is_non_uniform => Err(call.broken("the scope Subgroup on Vulkan")),
        (Some(Scope::Workgroup), true) => Ok(()),
        (_, false) if !is_non_uniform => Ok(()),
        _ => Err(call.broken("the scope Workgroup or Subgroup")),
    }
}

/// The semantics at position `index`. Vulkan's lowering settles the ordering itself.
pub fn check_semantics(call: &Call, op: Op, index: usize, operand: Value) -> Result<()> {
    call.require(call.ty(operand) == Type::I32, "an `i32` as its memory semantics")?;
    let Some(bits) = call.cx.as_u64(operand) else { return Ok(()) };
    let semantics = Semantics::from_bits_retain(bits as u32);
    if call.target.is_vulkan() {
        return call.require(!semantics.contains(Semantics::OUTPUT_MEMORY), "semantics without OutputMemory");
    }
    call.require(
        (ORDERINGS | KERNEL_MEMORY).contains(semantics),
        format_args!("semantics that OpenCL has, unlike {bits:#x}"),
    )?;
    call.require((semantics & ORDERINGS).bits().count_ones() <= 1, "semantics with at most one ordering")?;
    let impossible = match op {
        Op::AtomicStore | Op::AtomicFlagClear => Semantics::ACQUIRE | Semantics::ACQUIRE_RELEASE,
        Op::AtomicLoad => Semantics::RELEASE | Semantics::ACQUIRE_RELEASE,
        Op::AtomicCompareExchange if index == UNEQUAL => Semantics::RELEASE | Semantics::ACQUIRE_RELEASE,
        _ => Semantics::empty(),
    };
    call.require(!semantics.intersects(impossible), "an ordering in which only reads acquire and only writes release")
}

/// One or two masks of memory operands, each with its parameters.
pub fn check_accesses(call: &Call, mut operands: &[Value]) -> Result<()> {
    let word = |operand: Option<&Value>| operand.and_then(|operand| operand.as_literal()).unwrap_or(0) as u32;
    while let Some(mask) = operands.split_off_first() {
        let mask = MemoryAccess::from_bits_retain(word(Some(mask)));
        let is_plain = (MemoryAccess::VOLATILE | MemoryAccess::ALIGNED | MemoryAccess::NONTEMPORAL).contains(mask);
        call.require(is_plain, "no memory operand but Volatile, Aligned and Nontemporal")?;
        if mask.contains(MemoryAccess::ALIGNED) {
            call.require(word(operands.split_off_first()).is_power_of_two(), "an alignment that is a power of two")?;
        }
    }
    Ok(())
}
