//! Input that was made for a CPU, or that keeps variables in address space 0 as a CPU's does.
//!
//! There, a pointer in space 0 is *flat*: it may point anywhere, while SPIR-V reads that space as the stack.
//! [`inference`] follows each flat pointer through the whole program to the memory that it may reach, and [`casts`]
//! writes the result into the types. A pointer is `Generic` if it may reach several kinds of memory, and wherever it
//! cannot be followed: in memory, in a composite, or as an integer.

mod by_value;
mod casts;
mod flat;
mod inference;
mod relative_tables;
mod routines;
mod thread_locals;
mod variables;
mod workgroup;

pub(crate) use thread_locals::move_thread_locals;

use crate::Pipeline;
use spirv_mir::cfg::Reach;
use spirv_mir::{AddrSpace, Module, Result};

/// Supplies what a CPU's linker and loader would: library routines, and the addresses in relative tables.
pub(crate) fn link(pipeline: &mut Pipeline<'_>) -> Result<()> {
    if !pipeline.target.host_input {
        return Ok(());
    }
    pipeline.module_pass("link-host", |module, _, workers| {
        relative_tables::make_absolute(module, workers)?;
        routines::expand_calls(module, workers)
    })
}

/// Gives every variable and every pointer a real address space.
pub(crate) fn assign_address_spaces(pipeline: &mut Pipeline<'_>) -> Result<()> {
    if !pipeline.target.host_input && !uses_flat_variable(pipeline.module) {
        return Ok(());
    }
    pipeline.module_pass("assign-address-spaces", |module, target, workers| {
        let reach = Reach::of_module(module);
        by_value::copy_in_callees(module, &reach);
        let spaces = inference::infer(module, target, &reach);
        casts::apply(module, &spaces, workers)?;
        if target.host_input && !target.is_vulkan() {
            workgroup::check_addresses(module, &reach)?;
        }
        if target.host_input { workgroup::clear(module, target) } else { Ok(()) }
    })
}

fn uses_flat_variable(module: &Module) -> bool {
    let is_flat = |global: &spirv_mir::Global| global.space == AddrSpace::FUNCTION;
    module.globals.values().any(is_flat)
        && Reach::of_module(module).globals.iter().any(|&id| is_flat(&module.globals[id]))
}
