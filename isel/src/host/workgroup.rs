//! Variables in workgroup memory, which each workgroup gets anew, and with no contents.

use super::variables::named_in_initializers;
use crate::{Target, legalize};
use cranelift_entity::EntitySet;
use spirv_mir::cfg::Reach;
use spirv_mir::{
    AddrSpace, Atomicity, Error, FuncId, GlobalId, Linkage, Module, Op, Ordering, Result, SyncScope, Type,
};

/// Refuses an initializer that holds the address of one. It would validate, and point to no workgroup's variable.
pub(super) fn check_addresses(module: &Module, reach: &Reach) -> Result<()> {
    let named = named_in_initializers(module, reach);
    let shared = named.iter().map(|id| &module.globals[id]).filter(|global| global.space == AddrSpace::WORKGROUP);
    Error::all(shared.map(|global| {
        let name = spirv_mir::demangle(&global.name);
        Error::unsupported(format!("`{name}` is workgroup memory, and on OpenCL no initializer can hold its address"))
            .help("take the address in the code")
    }))
}

/// Makes each kernel start by clearing the variables that are to start as zeros.
pub(super) fn clear(module: &mut Module, target: &Target) -> Result<()> {
    let mut zeroed = EntitySet::new();
    for (id, global) in module.globals.iter_mut().filter(|(_, global)| global.space == AddrSpace::WORKGROUP) {
        global.linkage = Linkage::Internal;
        match global.initializer.take().filter(|&contents| !module.cx.is_undef(contents)) {
            Some(contents) if module.cx.is_zero(contents) => _ = zeroed.insert(id),
            Some(_) => {
                let name = spirv_mir::demangle(&global.name);
                return Err(Error::unsupported(format!(
                    "`{name}` is workgroup memory, and cannot have initial contents"
                ))
                .help("leave it uninitialized or zero"));
            }
            None => {}
        }
    }
    let is_kernel = |&id: &FuncId| module.functions[id].entry_point.is_some() && !zeroed.is_empty();
    for kernel in module.functions.keys().filter(is_kernel).collect::<Vec<_>>() {
        let mut used = Reach::of_functions(module, [kernel]).globals;
        used.retain(|&id| zeroed.contains(id));
        if !used.is_empty() {
            clear_at_start(module, target, kernel, &used);
        }
    }
    Ok(())
}

fn clear_at_start(module: &mut Module, target: &Target, kernel: FuncId, variables: &[GlobalId]) {
    let Some(mut body) = module.bodies[kernel].take() else { return };
    let cx = &module.cx;
    body.prepend(cx, |b| {
        for &id in variables {
            let global = &module.globals[id];
            let args =
                [module.global_address(id).into(), b.zero(Type::I8), b.int(Type::I64, cx.size(global.ty) as i64)];
            b.emit_aligned(Op::MemSet, Type::VOID, &args, global.align.unwrap_or(cx.align(global.ty)));
        }
        let atomicity = Atomicity { ordering: Ordering::AcqRel, scope: SyncScope::Workgroup };
        let scope = legalize::scope(cx, target, atomicity.scope);
        let semantics = legalize::semantics(cx, target, atomicity, spirv::MemorySemantics::WORKGROUP_MEMORY);
        b.emit(spirv::Op::ControlBarrier, Type::VOID, &[scope, scope, semantics]);
    });
    module.bodies[kernel] = Some(body);
}
