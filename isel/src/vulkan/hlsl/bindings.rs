//! The variables that stand for resources, and their bindings.
//!
//! A resource that states no binding takes the lowest free one of its set, in the order of declaration. Resources that
//! nothing uses neither get a binding nor hold one, so the result is the same at every level of optimization.

use super::globals_in;
use crate::vulkan::reflection::{Register, Slot};
use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Capability, Decoration as Kind};
use spirv_mir::{Decoration, Global, GlobalId, Module, Type};

/// Where Direct3D binds the resource that each variable stands for.
pub type Registers = FxHashMap<GlobalId, Register>;

/// A resource as a shader declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Resource {
    pub set: u32,
    pub slot: Slot,
    /// The type of its handle.
    pub handle: Type,
    /// How many descriptors it has, unless the host decides.
    pub count: Option<u32>,
}

/// The variable of each resource.
#[derive(Default)]
pub(super) struct Resources {
    variables: FxHashMap<Resource, GlobalId>,
    in_order: Vec<(Resource, GlobalId)>,
    pub registers: Registers,
    /// The capabilities that each variable needs for the way that it is indexed.
    pub capabilities: Vec<(GlobalId, Capability)>,
}

impl Resources {
    /// The variable of a resource, which `declare` adds when it is first met.
    pub fn variable(&mut self, resource: Resource, declare: impl FnOnce() -> GlobalId) -> GlobalId {
        *self.variables.entry(resource).or_insert_with(|| {
            let id = declare();
            self.in_order.push((resource, id));
            id
        })
    }

    /// Decorates the variables that the code still uses with their sets and bindings.
    pub fn bind_used(mut self, module: &mut Module) -> Registers {
        let mut used = EntitySet::new();
        used.extend(module.definitions().flat_map(|(_, body)| globals_in(module, body)));
        self.in_order.retain(|&(_, id)| used.contains(id));
        for (_, capability) in self.capabilities.into_iter().filter(|&(id, _)| used.contains(id)) {
            module.retain(spirv::Op::Capability, &[module.cx.literal(capability as u32)]);
        }
        self.in_order.sort_by_key(|(resource, _)| resource.slot);

        let mut taken = FxHashSet::default();
        let mut lowest_free: FxHashMap<u32, u32> = FxHashMap::default();
        let mut chosen = FxHashMap::default();
        for (Resource { set, slot, .. }, id) in self.in_order {
            let binding = *chosen.entry((set, slot)).or_insert_with(|| match slot {
                Slot::Explicit(binding) => binding,
                Slot::Implicit(_) => {
                    let binding = lowest_free.entry(set).or_default();
                    while taken.contains(&(set, *binding)) {
                        *binding += 1;
                    }
                    *binding
                }
            });
            taken.insert((set, binding));
            let numbers = [(Kind::DescriptorSet, set), (Kind::Binding, binding)];
            let Global { decorations, .. } = &mut module.globals[id];
            decorations.extend(numbers.map(|(kind, number)| Decoration::new(kind, [module.cx.literal(number)])));
        }
        self.registers
    }
}
