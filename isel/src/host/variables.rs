//! Where flat variables live.

use crate::Target;
use cranelift_entity::EntitySet;
use spirv_mir::cfg::Reach;
use spirv_mir::{AddrSpace, ConstData, Global, GlobalId, Linkage, Module};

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

/// The variables whose address stands in the initializer of one that is reached.
pub(super) fn named_in_initializers(module: &Module, reach: &Reach) -> EntitySet<GlobalId> {
    let (mut named, mut seen) = (EntitySet::new(), EntitySet::new());
    let mut pending: Vec<_> = reach.globals.iter().filter_map(|&id| module.globals[id].initializer).collect();
    while let Some(constant) = pending.pop() {
        match module.cx.const_data(constant) {
            &ConstData::Global(id) => _ = named.insert(id),
            data => pending.extend(data.operands().filter(|&operand| seen.insert(operand))),
        }
    }
    named
}
