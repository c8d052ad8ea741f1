//! Selection.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn select(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
