//! The front of the lowering for shaders from HLSL: resources, constant buffers and stage variables.
//!
//! Clang reaches resources through `llvm.spv.resource.*` intrinsics, whose bindings are only constants once the shader
//! is inlined and its variables are in registers. [`lower`] runs after that. It leaves a global for each resource that
//! is used, with its binding as decorations, and plain accesses through that global for pointer lowering to type.

mod bindings;
mod constant_buffers;
mod intrinsics;
mod packing;
mod texels;
mod variables;

pub(super) use bindings::Registers;
pub(super) use intrinsics::is_resource_intrinsic;

use crate::Pipeline;
use bindings::Resources;
use constant_buffers::ConstantBuffers;
use intrinsics::Intrinsics;
use packing::Packings;
use spirv_mir::{Body, Error, FuncId, Module, Result, passes};

pub(super) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Registers> {
    let intrinsics = Intrinsics::of(pipeline.module);
    if intrinsics.is_empty() && !pipeline.module.has_shaders() {
        return Ok(Registers::default());
    }
    pipeline.module_pass("shader-resources", |module, _, _| {
        let mut constant_buffers = ConstantBuffers::declared_in(module);
        let (mut resources, mut packings) = (Resources::default(), Packings::default());
        variables::uninitialize_group_memory(module);
        each_body(module, |module, id, body| {
            variables::keep_handles_in_registers(module, id, body, &constant_buffers);
            intrinsics.lower(module, body, &mut resources, &mut constant_buffers)?;
            packing::tighten(module, &mut packings, body)
        })?;
        let members = constant_buffers.members(module, &mut packings)?;
        each_body(module, |module, id, body| {
            constant_buffers::address_members(module, &members, body);
            passes::remove_dead_code(&module.cx, body);
            variables::stop_interpolation(module, id, body);
            Ok(())
        })?;
        Ok(resources.bind_used(module))
    })
}

/// Runs a pass that may add globals over each function in turn. The module that it sees lacks that function's body.
fn each_body(module: &mut Module, mut pass: impl FnMut(&mut Module, FuncId, &mut Body) -> Result<()>) -> Result<()> {
    Error::all(module.functions.keys().filter_map(|id| {
        let mut body = module.bodies[id].take()?;
        let outcome = pass(module, id, &mut body);
        module.bodies[id] = Some(body);
        outcome.err().map(|error| error.in_function(module, id))
    }))
}

/// The globals whose addresses are operands in `body`, with repeats.
fn globals_in(module: &Module, body: &Body) -> Vec<spirv_mir::GlobalId> {
    let mut globals = Vec::new();
    body.for_each_operand(|operand| {
        if let Some(&spirv_mir::ConstData::Global(id)) = module.cx.data_of(operand) {
            globals.push(id);
        }
    });
    globals
}
