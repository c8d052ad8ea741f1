//! Scopes and memory semantics, in Vulkan's terms.
//!
//! Vulkan has no scope above the device, no sequential consistency and no `CrossWorkgroup` memory. It wants both kinds
//! of operand constant, and an ordering exactly where memory is named.

use crate::Pipeline;
use spirv::{MemorySemantics as Semantics, Op as Spirv, Scope};
use spirv_mc::OperandKind;
use spirv_mir::*;

/// Makes the operands of all barriers and atomic instructions valid, without weakening any.
pub(crate) fn memory_model(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.body_pass("vulkan-memory-model", |module, _, _, body| {
        let Body { blocks, lists, order, .. } = body;
        for &block in order.iter() {
            blocks[block].insts.retain_mut(|inst| match inst.op {
                Op::Spirv(op) => translate(&module.cx, op, inst.args.as_mut_slice(lists)),
                _ => true,
            });
        }
        Ok(())
    })
}

/// Tells whether the instruction still does anything.
fn translate(cx: &Context, op: Spirv, args: &mut [Value]) -> bool {
    let kinds = spirv_mc::describe(op).operands.iter().map(|operand| operand.kind);
    let Some(first) = kinds.clone().position(|kind| kind == OperandKind::IdMemorySemantics) else { return true };
    let count = kinds.filter(|&kind| kind == OperandKind::IdMemorySemantics).count();
    let Some([scope, semantics @ ..]) = args.get_mut(first - 1..first + count) else { return true };

    let stated = cx.as_u64(*scope).and_then(|scope| Scope::from_u32(scope as u32));
    let stated = stated.filter(|&scope| scope != Scope::CrossDevice).unwrap_or(Scope::Device);
    *scope = cx.u32(stated as u32).into();
    let read = |value: Value| match cx.as_u64(value) {
        _ if stated == Scope::Invocation => Semantics::empty(),
        Some(bits) => Semantics::from_bits_truncate(bits as u32),
        None => Semantics::ACQUIRE_RELEASE | ALL_MEMORY,
    };
    // A comparison must not order more when it fails than when it succeeds.
    let all = ordered(op, semantics.iter().map(|&value| read(value)).collect());
    if let [_, on_failure] = semantics {
        *on_failure = cx.u32(ordered(Spirv::AtomicLoad, read(*on_failure)).bits()).into();
    }
    semantics[0] = cx.u32(all.bits()).into();
    op != Spirv::MemoryBarrier || !all.is_empty()
}

const ALL_MEMORY: Semantics =
    Semantics::UNIFORM_MEMORY.union(Semantics::WORKGROUP_MEMORY).union(Semantics::IMAGE_MEMORY);

fn ordered(op: Spirv, stated: Semantics) -> Semantics {
    let both = Semantics::ACQUIRE_RELEASE | Semantics::SEQUENTIALLY_CONSISTENT;
    let mut memory = stated & (ALL_MEMORY | Semantics::OUTPUT_MEMORY);
    if stated.contains(Semantics::CROSS_WORKGROUP_MEMORY) {
        memory |= Semantics::UNIFORM_MEMORY;
    }
    let acquires = stated.intersects(both | Semantics::ACQUIRE) && op != Spirv::AtomicStore;
    let releases = stated.intersects(both | Semantics::RELEASE) && op != Spirv::AtomicLoad;
    let ordering = match (acquires, releases) {
        (true, false) => Semantics::ACQUIRE,
        (false, true) => Semantics::RELEASE,
        (false, false) if op != Spirv::ControlBarrier => return Semantics::empty(),
        _ => Semantics::ACQUIRE_RELEASE,
    };
    match op {
        _ if !memory.is_empty() => ordering | memory,
        Spirv::ControlBarrier => Semantics::empty(),
        _ => ordering | Semantics::UNIFORM_MEMORY | Semantics::WORKGROUP_MEMORY,
    }
}
