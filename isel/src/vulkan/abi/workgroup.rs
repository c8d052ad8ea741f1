//! The workgroup size: the kernel's own, else the one from the options, else specialization constants 0, 1 and 2.

use super::{Entry, Interface};
use crate::Target;
use crate::vulkan::reflection::{Meaning, Stage};
use spirv::{BuiltIn, ExecutionMode, ExecutionModel};
use spirv_mc::Version;
use spirv_mir::*;

const FLAG_HELP: &str = "give it a size in the source, or pass `--workgroup-size=X,Y,Z`";

/// Modes that say how a kernel would like to be run, and that need OpenCL's capabilities.
const KERNEL_ONLY: [ExecutionMode; 8] = [
    ExecutionMode::LocalSizeHint,
    ExecutionMode::LocalSizeHintId,
    ExecutionMode::VecTypeHint,
    ExecutionMode::ContractionOff,
    ExecutionMode::SubgroupSize,
    ExecutionMode::SubgroupsPerWorkgroup,
    ExecutionMode::MaxWorkgroupSizeINTEL,
    ExecutionMode::MaxWorkDimINTEL,
];

/// Whether each entry point can have a specialized size of its own, as from Vulkan 1.3.
fn has_local_size_id(target: &Target) -> bool {
    target.version >= Version::V1_6
}

impl Interface {
    /// Settles the model and the modes of an entry point, and gives its size.
    pub(super) fn workgroup_size(
        &mut self,
        module: &mut Module,
        target: &Target,
        entry: &mut Entry,
    ) -> Result<[Const; 3]> {
        let cx = &module.cx;
        let point = module.functions[entry.id].entry_point.as_mut().filter(|_| entry.reflected.stage == Stage::Compute);
        let Some(EntryPoint { model, modes }) = point else { return Ok([cx.u32(1); 3]) };
        *model = ExecutionModel::GLCompute;
        let stated = modes.iter().find(|(mode, _)| *mode == ExecutionMode::LocalSize).map(|(_, sizes)| {
            std::array::from_fn(|axis| sizes.get(axis).and_then(|size| size.as_literal()).map_or(1, |size| size as u32))
        });
        modes.retain(|(mode, _)| *mode != ExecutionMode::LocalSize && !KERNEL_ONLY.contains(mode));
        entry.reflected.workgroup_size = stated.or(target.kernels.workgroup_size);
        if let Some(size) = entry.reflected.workgroup_size {
            if size.contains(&0) {
                return Err(Error::invalid("the workgroup size is zero"));
            }
            modes.push((ExecutionMode::LocalSize, size.map(|size| cx.literal(size)).into()));
            return Ok(size.map(|size| cx.u32(size)));
        }
        if target.wgpu {
            return Err(Error::unsupported("wgpu must know the workgroup size of a kernel").help(FLAG_HELP));
        }
        let size = [0, 1, 2].map(|id| self.specialized(cx, id, Meaning::WorkgroupSize));
        if has_local_size_id(target) {
            modes.push((ExecutionMode::LocalSizeId, size.map(Value::from).into()));
        } else {
            let vector =
                cx.const_inst(spirv::Op::SpecConstantComposite, cx.vector_type(Type::I32, 3), &size.map(Value::from));
            let args = [
                vector.into(),
                cx.literal(spirv::Decoration::BuiltIn as u32),
                cx.literal(BuiltIn::WorkgroupSize as u32),
            ];
            module.retain(spirv::Op::Decorate, &args);
        }
        Ok(size)
    }

    /// Before Vulkan 1.3, a specialized size holds for the whole module.
    pub(super) fn check_workgroup_sizes(&self, target: &Target) -> Result<()> {
        let kernels =
            || self.entries.iter().map(|entry| &entry.reflected).filter(|entry| entry.stage == Stage::Compute);
        let find = |fixed: bool| kernels().find(|entry| entry.workgroup_size.is_some() == fixed);
        match (find(true), find(false)) {
            (Some(fixed), Some(free)) if !has_local_size_id(target) => Err(Error::unsupported(format!(
                "`{}` states no workgroup size, and before Vulkan 1.3 the host's would replace that of `{}`",
                free.name, fixed.name
            ))
            .help(FLAG_HELP)),
            _ => Ok(()),
        }
    }
}
