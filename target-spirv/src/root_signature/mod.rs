//! The Direct3D 12 root signature of a Vulkan module.
//!
//! `stated` reads the signature that HLSL's `[RootSignature]` leaves in metadata, and `registers` turns the
//! reflection's descriptors into Direct3D registers. A stated signature must be legal and cover those registers.
//! Without one, a signature is derived from them.

mod registers;
mod stated;

use crate::reflection::{Reflection, Stage};
use registers::Use;
use spirv_dxcontainer::{
    Binding, Container, Fault, RangeType, Resource, RootConstants, RootFlags, RootParameter, RootSignature,
    ShaderVisibility, Uncovered,
};
use spirv_mir::{Error, Module, Result};

/// The root signature for all the entry points in `reflection`, as a DXContainer file.
pub(crate) fn build(module: &Module, reflection: &Reflection) -> Result<Vec<u8>> {
    let uses = registers::uses(reflection);
    let signature = match stated::read(module, reflection)? {
        Some(signature) => signature,
        None => derive(reflection, &uses)?,
    };
    Error::all(signature.check().into_iter().map(illegal).chain(uncovered(&signature, &uses)))?;
    Container::from(signature).to_bytes().map_err(illegal)
}

fn illegal(fault: Fault) -> Error {
    Error::invalid(format!("the root signature is illegal at `{}`: {}", fault.field, fault.message))
}

fn visibility(stage: Stage) -> ShaderVisibility {
    match stage {
        Stage::Compute => ShaderVisibility::ALL,
        Stage::Vertex => ShaderVisibility::VERTEX,
        Stage::Fragment => ShaderVisibility::PIXEL,
    }
}

fn uncovered(signature: &RootSignature, uses: &[Use<'_>]) -> Vec<Error> {
    let mut errors = Vec::new();
    for of_stage in uses.chunk_by(|first, second| first.entry.stage == second.entry.stage) {
        let coverage = signature.coverage(visibility(of_stage[0].entry.stage));
        errors.extend(of_stage.iter().filter_map(|it| Some(explain(it, coverage.covers(&it.resource).err()?))));
    }
    errors
}

fn explain(Use { entry, name, resource }: &Use<'_>, reason: Uncovered) -> Error {
    let help = match reason {
        Uncovered::Unbound => "add a parameter or a range for it, or widen the visibility of the one that is there",
        Uncovered::NeedsTable => "move it into a `DescriptorTable`",
        Uncovered::Denied => "take the stage's `DENY_..._SHADER_ROOT_ACCESS` out of `RootFlags`",
    };
    let message = format!("the root signature does not cover `{name}` ({resource}), which `{}` uses", entry.name);
    Error::invalid(message).note(reason.to_string()).help(help)
}

fn derive(reflection: &Reflection, uses: &[Use<'_>]) -> Result<RootSignature> {
    let entries = &reflection.entry_points;
    if entries.is_empty() {
        return Err(Error::unsupported("only a Vulkan module with an entry point has a root signature"));
    }
    let resources: Vec<Resource> = uses.iter().map(|it| it.resource).collect();
    let mut signature = RootSignature::derive(&resources);
    if entries.iter().any(|entry| entry.stage == Stage::Vertex && !entry.inputs.is_empty()) {
        signature.flags = RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT;
    }
    if let Some(bytes @ 1..) = entries.iter().map(|entry| entry.push_constant_bytes).max() {
        let register = registers::lowest_free(&resources, RangeType::CBV, 0, 1).first;
        let constants = RootConstants { register, space: 0, count: bytes.div_ceil(size_of::<u32>() as u32) };
        signature.parameters.push(RootParameter { binding: Binding::Constants32Bit(constants), ..Default::default() });
    }
    Ok(signature)
}
