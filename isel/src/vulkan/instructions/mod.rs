//! OpenCL's instructions in Vulkan's terms.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn lower(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
