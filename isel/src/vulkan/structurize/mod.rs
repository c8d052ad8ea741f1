//! Structured control flow.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn structurize(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
