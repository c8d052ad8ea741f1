//! Lowering for Vulkan.

mod instructions;
pub mod reflection;
mod structurize;

use crate::{Pipeline, legalize};
use reflection::Reflection;
use spirv_mir::Result;

pub(crate) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Reflection> {
    instructions::lower(pipeline)?;
    legalize::operations(pipeline)?;
    legalize::types(pipeline)?;
    structurize::structurize(pipeline)?;
    Ok(Reflection::default())
}
