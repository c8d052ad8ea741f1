//! Calls to builtins become instructions.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn resolve(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
