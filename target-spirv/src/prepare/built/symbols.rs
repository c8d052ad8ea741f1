//! The names that others know symbols by, and the types of variables.

use super::require;
use rustc_hash::FxHashSet;
use spirv_isel::Target;
use spirv_mir::cfg::Reach;
use spirv_mir::{AddrSpace, Context, Global, Linkage, Module, Result, Type, TypeData};

pub(super) fn check(module: &Module, target: &Target, reach: &Reach) -> Result<()> {
    let functions = module.definitions().map(|(id, _)| &module.functions[id]).filter(|function| function.is_root());
    let globals = reach.globals.iter().map(|&id| &module.globals[id]);
    let exported = globals.clone().filter(|global| global.linkage != Linkage::Internal && global.initializer.is_some());
    let mut names = FxHashSet::default();
    for name in functions.map(|function| &function.name).chain(exported.map(|global| &global.name)) {
        require(names.insert(name), format_args!("two definitions are known as `{name}`"))?;
    }
    globals.into_iter().try_for_each(|global| {
        check_variable(&module.cx, target, global)
            .map_err(|error| error.note(format!("in the variable `{}`", global.name)))
    })
}

/// Whether an array whose length only the host knows is part of `ty`.
pub(super) fn is_unsized(cx: &Context, ty: Type, known_sized: &mut FxHashSet<Type>) -> bool {
    if known_sized.contains(&ty) {
        return false;
    }
    let data = cx.type_data(ty);
    let is_open = matches!(data, TypeData::TargetArray { length: None, .. })
        || data.members().iter().any(|&member| is_unsized(cx, member, known_sized));
    known_sized.extend((!is_open).then_some(ty));
    is_open
}

fn check_variable(cx: &Context, target: &Target, global: &Global) -> Result<()> {
    let mut known_sized = FxHashSet::default();
    if is_unsized(cx, global.ty, &mut known_sized) {
        let is_open_array = |ty| matches!(cx.type_data(ty), TypeData::TargetArray { length: None, .. });
        let ends_in_one = match cx.type_data(global.ty) {
            TypeData::Struct(structure) => structure.fields.split_last().is_some_and(|(&last, others)| {
                let mut inner = others.iter().chain(cx.type_data(last).members());
                is_open_array(last) && !inner.any(|&ty| is_unsized(cx, ty, &mut known_sized))
            }),
            _ => false,
        };
        let is_buffer = target.is_vulkan() && global.space == AddrSpace::STORAGE_BUFFER;
        require(is_buffer && ends_in_one, "an array with no length can only end the structure in a storage buffer")?;
    }
    if target.is_vulkan() && matches!(cx.type_data(global.ty), TypeData::TargetArray { .. }) {
        // Such a variable is written as it stands, so Vulkan must have its storage class.
        let is_stated = matches!(global.space, AddrSpace::CONSTANT | AddrSpace::WORKGROUP | AddrSpace::PRIVATE)
            || matches!(
                global.space,
                AddrSpace::INPUT | AddrSpace::OUTPUT | AddrSpace::STORAGE_BUFFER | AddrSpace::UNIFORM
            );
        require(is_stated, "on Vulkan, an `array(...)` cannot be a variable in this address space")?;
    }
    let holds_matrix = cx.as_opaque(global.ty).is_some_and(|opaque| &*opaque.name == "spirv.CooperativeMatrixKHR");
    require(!holds_matrix, "a cooperative matrix can only be kept on the stack")
}
