//! From generic MIR to MIR that holds only SPIR-V instructions and types.
//!
//! [`lower`] lists the stages in order. Each is a folder, whose `mod.rs` says what it leaves behind.

#![forbid(unsafe_code)]

mod builtins;
mod calls;
mod hints;
mod host;
mod legalize;
mod opencl;
mod pipeline;
mod select;
mod target;
mod vulkan;

pub use builtins::selected_to_calls;
pub use pipeline::{Observer, Pipeline};
pub use target::{Environment, KernelOptions, Target};
pub use vulkan::reflection;

use reflection::Reflection;
use spirv_mir::Result;

/// Legalizes a verified module and selects its instructions. Gives what the host must know to run it.
pub fn lower(pipeline: &mut Pipeline<'_>) -> Result<Reflection> {
    let trap_sites = calls::prepare(pipeline)?;
    host::link(pipeline)?;
    legalize::expand_constants(pipeline)?;
    builtins::resolve(pipeline)?;
    let trap_sites = calls::lower(pipeline, trap_sites)?;
    host::move_thread_locals(pipeline)?;
    host::assign_address_spaces(pipeline)?;
    let reflection = match pipeline.target.environment {
        Environment::OpenCl => opencl::lower(pipeline)?,
        Environment::Vulkan => vulkan::lower(pipeline)?,
    };
    select::select(pipeline)?;
    Ok(Reflection { trap_sites, ..reflection })
}
