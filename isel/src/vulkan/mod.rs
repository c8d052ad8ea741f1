//! Lowering for Vulkan, which has no addresses, no parameters on entry points and no free control flow.

mod abi;
mod entries;
mod hlsl;
mod instructions;
mod locals;
mod pointers;
pub mod reflection;
mod structurize;

use crate::{Pipeline, legalize};
use reflection::Reflection;
use rustc_hash::FxHashMap;
use spirv_mir::{Body, Builder, Context, Result, Value, passes};

/// Legalizes a module for Vulkan, and gives what the host must know to run it.
pub(crate) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Reflection> {
    pipeline.module_pass("vulkan-check", |module, _, _| {
        entries::check_imports(module)?;
        instructions::check(module)
    })?;
    locals::simplify(pipeline)?;
    let registers = hlsl::lower(pipeline)?;
    let printf = instructions::lower(pipeline)?;

    pipeline.body_pass("simplify", |module, _, _, body| {
        passes::simplify(module, body);
        passes::remove_dead_code(&module.cx, body);
        Ok(())
    })?;

    let mut owners = pipeline.module_pass("separate-entries", |module, target, _| entries::separate(module, target))?;
    let interface = pipeline.module_pass("kernel-abi", |module, target, _| abi::apply(module, target, &mut owners))?;
    legalize::operations(pipeline)?;
    let reflection = pipeline.module_pass("logical-pointers", |module, target, workers| {
        let bound = pointers::lower(module, target, workers, &owners)?;
        Ok(interface.bind(module, bound, printf, &registers))
    })?;

    legalize::operations(pipeline)?;
    legalize::types(pipeline)?;
    pipeline.remove_dead_code()?;
    instructions::memory_model(pipeline)?;
    instructions::follow_ieee(pipeline)?;
    structurize::structurize(pipeline)?;
    Ok(reflection)
}

/// Builds code at the start of a function. It gives values that stand for others in all the code that was there.
fn replace_on_entry(cx: &Context, body: &mut Body, build: impl FnOnce(&mut Builder<'_>) -> FxHashMap<Value, Value>) {
    let entry = body.entry();
    let old = std::mem::take(&mut body.blocks[entry].insts);
    let mut builder = Builder::new(cx, body);
    builder.resume_block(entry);
    let replacements = build(&mut builder);
    let mut insts = std::mem::replace(&mut body.blocks[entry].insts, old);
    body.map_operands(|value| replacements.get(&value).copied().unwrap_or(value));
    insts.append(&mut body.blocks[entry].insts);
    body.blocks[entry].insts = insts;
}
