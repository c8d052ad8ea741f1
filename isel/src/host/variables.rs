//! Where flat variables live.

use crate::{Target, legalize};
use cranelift_entity::EntitySet;
use spirv_mir::cfg::Reach;
use spirv_mir::{
    AddrSpace, Atomicity, Error, FuncId, Global, GlobalId, Linkage, Module, Op, Ordering, Result, SyncScope, Type,
};

/// The constant memory that every OpenCL device has.
const MAX_CONSTANT_BYTES: u64 = 64 << 10;

/// The best space for each variable. Constant memory is only a wish, which the variable's uses may rule out.
pub(super) fn homes(module: &Module, target: &Target, reach: &Reach) -> Vec<(GlobalId, AddrSpace)> {
    let is_shader = target.is_vulkan() && module.has_shaders();
    let constants = constant_data(module, reach);
    let home = |(id, global): (GlobalId, &Global)| {
        let space = if global.space != AddrSpace::FUNCTION {
            global.space
        } else if is_in_workgroup_section(global) {
            AddrSpace::WORKGROUP
        } else if constants.contains(id) {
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

/// The constants that there is room for. The smallest come first, since a format for `printf` can lie nowhere else.
fn constant_data(module: &Module, reach: &Reach) -> EntitySet<GlobalId> {
    let is_wanted =
        |global: &Global| global.space == AddrSpace::FUNCTION && global.constant && global.linkage == Linkage::Internal;
    let wanted = module.globals.iter().filter(|&(id, global)| reach.has_global(id) && is_wanted(global));
    let mut sizes: Vec<_> = wanted.map(|(id, global)| (module.cx.size(global.ty), id)).collect();
    sizes.sort_unstable();
    let take_room = |room: &mut u64, (size, id)| {
        *room = room.checked_sub(size)?;
        Some(id)
    };
    let mut fitting = EntitySet::new();
    fitting.extend(sizes.into_iter().scan(MAX_CONSTANT_BYTES, take_room));
    fitting
}

fn is_in_workgroup_section(global: &Global) -> bool {
    let section = global.string_attributes.iter().find(|(key, _)| key == "section");
    let suffix = section.and_then(|(_, name)| name.strip_prefix(".workgroup"));
    suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
}

/// Workgroup memory has no initializer, so each kernel starts by clearing the variables that are to start as zeros.
pub(super) fn clear_workgroup_memory(module: &mut Module, target: &Target) -> Result<()> {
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
