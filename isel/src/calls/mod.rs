//! Indirect calls, variable arguments, recursion and traps.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn lower(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
