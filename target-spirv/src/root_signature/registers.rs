//! The Direct3D registers that each entry point uses.
//!
//! Vulkan numbers all the descriptors of a set together, but Direct3D numbers each class by itself. So a resource that
//! states no register is given one here, as a DXIL compiler would give it, whatever binding it got for Vulkan.

use crate::reflection::{Binding, Descriptor, EntryPoint, Reflection, Register, RegisterClass, Slot};
use spirv_dxcontainer::{DescriptorRange, RangeType, Resource};
use std::collections::{BTreeMap, BTreeSet};

/// A resource that an entry point uses.
pub(super) struct Use<'a> {
    pub entry: &'a EntryPoint,
    pub name: &'a str,
    pub resource: Resource,
}

pub(super) fn uses(reflection: &Reflection) -> Vec<Use<'_>> {
    let bindings = || reflection.entry_points.iter().flat_map(|entry| entry.bindings.iter().map(move |it| (entry, it)));
    // In this order, the explicit ones come first, and the others as they were declared.
    let declared: BTreeSet<_> = bindings().map(|(_, binding)| Declaration::of(binding)).collect();
    let mut taken = Vec::new();
    let mut placed = BTreeMap::new();
    for declaration @ Declaration { slot, range_type, space, count } in declared {
        let resource = match slot {
            Slot::Explicit(register) => Resource::new(range_type, space, register, count),
            Slot::Implicit(_) => lowest_free(&taken, range_type, space, count),
        };
        taken.push(resource);
        placed.insert(declaration, resource);
    }
    bindings()
        .map(|(entry, binding)| {
            let resource = Resource { needs_table: needs_table(binding), ..placed[&Declaration::of(binding)] };
            Use { entry, name: &binding.name, resource }
        })
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Declaration {
    slot: Slot,
    range_type: RangeType,
    space: u32,
    count: u32,
}

impl Declaration {
    fn of(binding: &Binding) -> Self {
        let (class, slot) = match binding.register {
            Some(Register { class, slot, .. }) => (class, slot),
            None => (class_by_use(binding), Slot::Explicit(binding.binding)),
        };
        let range_type = match class {
            RegisterClass::T => RangeType::SRV,
            RegisterClass::U => RangeType::UAV,
            RegisterClass::B => RangeType::CBV,
            RegisterClass::S => RangeType::SAMPLER,
        };
        Self { slot, range_type, space: binding.set, count: binding.count.unwrap_or(DescriptorRange::UNBOUNDED) }
    }
}

/// The class of a kernel's descriptor, which has no declaration in HLSL.
fn class_by_use(binding: &Binding) -> RegisterClass {
    match binding.descriptor {
        Descriptor::Sampler => RegisterClass::S,
        Descriptor::UniformBuffer => RegisterClass::B,
        _ if binding.writable => RegisterClass::U,
        _ => RegisterClass::T,
    }
}

fn needs_table(binding: &Binding) -> bool {
    let is_plain =
        matches!(binding.descriptor, Descriptor::StorageBuffer | Descriptor::UniformBuffer | Descriptor::Sampler);
    !is_plain || binding.register.is_some_and(|register| register.is_counter)
}

/// The lowest `count` consecutive registers that are not `taken`.
pub(super) fn lowest_free(taken: &[Resource], range_type: RangeType, space: u32, count: u32) -> Resource {
    let mut neighbours: Vec<_> = taken.iter().filter(|other| other.bank() == (range_type, space)).collect();
    neighbours.sort();
    neighbours.into_iter().fold(Resource::new(range_type, space, 0, count), |free, other| {
        let overlaps = other.first <= free.last && free.first <= other.last;
        if overlaps { Resource::new(range_type, space, other.last.saturating_add(1), count) } else { free }
    })
}
