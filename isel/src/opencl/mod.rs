//! Lowering for OpenCL.

use crate::reflection::Reflection;
use crate::{Pipeline, legalize};
use spirv_mir::Result;

pub(crate) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Reflection> {
    legalize::operations(pipeline)?;
    legalize::types(pipeline)?;
    Ok(Reflection::default())
}
