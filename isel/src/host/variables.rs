//! Where flat variables live.

use crate::{Target, legalize};
use spirv_mir::cfg::Reach;
use spirv_mir::{
    AddrSpace, Atomicity, Error, FuncId, Global, GlobalId, Linkage, Module, Op, Ordering, Result, SyncScope, Type,
};

/// The constant memory that every OpenCL device has.
const MAX_CONSTANT_BYTES: u64 = 64 << 10;

/// The best space for each variable. Constant memory is only a wish, which the variable's uses may rule out.
pub(super) fn homes(module: &Module, target: &Target, reach: &Reach) -> Vec<(GlobalId, AddrSpace)> {
    let is_shader = target.is_vulkan() && module.has_shaders();
    let mut constant_room = MAX_CONSTANT_BYTES;
    let home = |(id, global): (GlobalId, &Global)| {
        let size = if reach.has_global(id) { module.cx.size(global.ty) } else { 0 };
        let space = if global.space != AddrSpace::FUNCTION {
            global.space
        } else if is_in_workgroup_section(global) {
            AddrSpace::WORKGROUP
        } else if global.constant && global.linkage == Linkage::Internal && size <= constant_room {
            constant_room -= size;
            AddrSpace::CONSTANT
        } else if is_shader && !global.constant {
            AddrSpace::PRIVATE
        } else {
            AddrSpace::GLOBAL
        };
        (id, space)
    };
    module.globals.iter().map(home).collect()
}

fn is_in_workgroup_section(global: &Global) -> bool {
    let section = global.string_attributes.iter().find(|(key, _)| key == "section");
    let suffix = section.and_then(|(_, name)| name.strip_prefix(".workgroup"));
    suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
}

/// Workgroup memory has no initializer, so each kernel starts by clearing the variables that are to start as zeros.
pub(super) fn clear_workgroup_memory(module: &mut Module, target: &Target) -> Result<()> {
    let mut zeroed = Vec::new();
    for (id, global) in module.globals.iter_mut().filter(|(_, global)| global.space == AddrSpace::WORKGROUP) {
        global.linkage = Linkage::Internal;
        match global.initializer.take().filter(|&contents| !module.cx.is_undef(contents)) {
            Some(contents) if module.cx.is_zero(contents) => zeroed.push(id),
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
        let reach = Reach::of_functions(module, [kernel]);
        let used: Vec<_> = zeroed.iter().copied().filter(|&id| reach.has_global(id)).collect();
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
