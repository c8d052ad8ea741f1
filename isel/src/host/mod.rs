//! Address spaces for input that has only one.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn assign_address_spaces(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
