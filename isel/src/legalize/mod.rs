//! Makes types and operations expressible in the target.

use crate::Pipeline;
use spirv_mir::Result;

pub(crate) fn expand_constants(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}

pub(crate) fn operations(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}

pub(crate) fn types(_: &mut Pipeline<'_>) -> Result<()> {
    Ok(())
}
