//! The scope and memory semantics operands of atomics and barriers, as each environment allows them.

use crate::Target;
use spirv::{MemorySemantics, Scope};
use spirv_mir::{AddrSpace, Atomicity, Context, Ordering, SyncScope, Value};

/// A scope operand. Vulkan has nothing wider than the device.
pub(crate) fn scope(cx: &Context, target: &Target, scope: SyncScope) -> Value {
    let scope = match scope {
        SyncScope::System if !target.is_vulkan() => Scope::CrossDevice,
        SyncScope::System | SyncScope::Device => Scope::Device,
        SyncScope::Workgroup => Scope::Workgroup,
        SyncScope::Subgroup => Scope::Subgroup,
        SyncScope::Invocation => Scope::Invocation,
    };
    cx.u32(scope as u32).into()
}

/// A memory semantics operand that orders the kinds of memory in `storage`.
///
/// Vulkan has no sequential consistency, and wants an ordering and kinds of memory together or not at all.
pub(crate) fn semantics(cx: &Context, target: &Target, atomicity: Atomicity, storage: MemorySemantics) -> Value {
    let ordering = match atomicity.ordering {
        Ordering::Relaxed => MemorySemantics::empty(),
        Ordering::Acquire => MemorySemantics::ACQUIRE,
        Ordering::Release => MemorySemantics::RELEASE,
        Ordering::SeqCst if !target.is_vulkan() => MemorySemantics::SEQUENTIALLY_CONSISTENT,
        Ordering::AcqRel | Ordering::SeqCst => MemorySemantics::ACQUIRE_RELEASE,
    };
    let orders_nothing = ordering.is_empty() || storage.is_empty() || atomicity.scope == SyncScope::Invocation;
    cx.u32(if target.is_vulkan() && orders_nothing { 0 } else { (ordering | storage).bits() }).into()
}

/// The kinds of memory that a pointer into `space` may reach.
pub(crate) fn storage_semantics(target: &Target, space: AddrSpace) -> MemorySemantics {
    let global =
        if target.is_vulkan() { MemorySemantics::UNIFORM_MEMORY } else { MemorySemantics::CROSS_WORKGROUP_MEMORY };
    match space {
        AddrSpace::FUNCTION | AddrSpace::PRIVATE => MemorySemantics::empty(),
        AddrSpace::WORKGROUP => MemorySemantics::WORKGROUP_MEMORY,
        AddrSpace::IMAGE => MemorySemantics::IMAGE_MEMORY,
        AddrSpace::GENERIC => global | MemorySemantics::WORKGROUP_MEMORY,
        _ => global,
    }
}
