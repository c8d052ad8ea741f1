//! How kernels meet their host.
//!
//! [`apply`] turns each kernel into a compute shader without parameters. All that the host supplies becomes a global,
//! which pointer lowering then treats as it treats a shader's own resources. [`Interface::bind`] runs after that, since
//! only then is it known which of the optional bindings a kernel uses.

mod arguments;
mod bindings;
mod supplied;
mod workgroup;

pub(super) use supplied::is_supplied;

use super::entries::Owners;
use super::reflection::{EntryPoint, Meaning, Role, SpecializationConstant, Stage};
use crate::Target;
use rustc_hash::FxHashMap;
use spirv::ExecutionModel;
use spirv_mir::{Const, ConstData, Context, FuncId, GlobalId, Module, Result, Type};
use std::collections::BTreeMap;

/// What is known of the entry points before pointers are lowered.
#[derive(Default)]
pub(super) struct Interface {
    entries: Vec<Entry>,
    /// What the globals that were made here stand for.
    roles: FxHashMap<GlobalId, Role>,
    specializations: BTreeMap<u32, SpecializationConstant>,
}

struct Entry {
    id: FuncId,
    reflected: EntryPoint,
    /// The globals of a kernel's buffers, images and samplers, from binding 0 on.
    resources: Vec<GlobalId>,
}

/// Makes shaders of the kernels.
pub(super) fn apply(module: &mut Module, target: &Target, owners: &mut Owners) -> Result<Interface> {
    let mut interface = Interface::default();
    let entries = module.definitions().map(|(id, _)| id).filter(|&id| module.functions[id].entry_point.is_some());
    let entries: Vec<FuncId> = entries.collect();
    let mut sizes = FxHashMap::default();
    for id in entries {
        let entry = interface.add_entry(module, target, owners, id).map_err(|error| error.in_function(module, id))?;
        sizes.insert(id, entry);
    }
    interface.check_workgroup_sizes(target)?;
    interface.supply(module, owners, &sizes)?;
    Ok(interface)
}

impl Interface {
    /// Gives the workgroup size.
    fn add_entry(
        &mut self,
        module: &mut Module,
        target: &Target,
        owners: &mut Owners,
        id: FuncId,
    ) -> Result<[Const; 3]> {
        let function = &module.functions[id];
        let model = function.entry_point.as_ref().map(|entry| entry.model);
        let stage = match model {
            Some(ExecutionModel::Vertex) => Stage::Vertex,
            Some(ExecutionModel::Fragment) => Stage::Fragment,
            _ => Stage::Compute,
        };
        let reflected = EntryPoint { name: function.name.clone(), stage, ..EntryPoint::default() };
        let mut entry = Entry { id, reflected, resources: Vec::new() };
        let size = self.workgroup_size(module, target, &mut entry)?;
        self.pass_arguments(module, target, owners, &mut entry)?;
        self.entries.push(entry);
        Ok(size)
    }

    /// A specialization constant of the ABI, which is one unless the host sets it.
    fn specialized(&mut self, cx: &Context, id: u32, meaning: Meaning) -> Const {
        self.specializations.insert(id, SpecializationConstant { id, size: 4, default: 1, meaning });
        cx.intern_const(Type::I32, ConstData::Spec { id, default: 1 })
    }
}
