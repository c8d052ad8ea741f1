//! Lowering for OpenCL, where any pointer may be cast to any other but each must name its pointee.
//!
//! Memory objects get [storage](storage) types, whose bytes lie where the input expects them. Pointers then take
//! their pointee from the object that they come from, or else from [how they are used](demand), and are cast where
//! a use needs another. A pointer left without a pointee is a pointer to bytes, as are all pointers kept in memory.

mod access_chain;
mod demand;
mod initializers;
mod loop_hints;
mod pointers;
mod signatures;
mod space_cast;
mod storage;

use crate::reflection::Reflection;
use crate::{Pipeline, legalize};
use spirv_mir::Result;

pub(crate) fn lower(pipeline: &mut Pipeline<'_>) -> Result<Reflection> {
    legalize::operations(pipeline)?;
    legalize::types(pipeline)?;
    pipeline.remove_dead_code()?;
    pipeline.module_pass("type-pointers", |module, target, workers| {
        let demands = signatures::assign_pointees(module, target, workers)?;
        let variables = initializers::lower_globals(module, target)?;
        module.for_each_body(workers, |module, id, body| {
            pointers::type_pointers(module, target, &variables, &demands[id], id, body)
        })
    })?;
    pipeline.body_pass("loop-hints", |module, _, _, body| {
        loop_hints::mark(module, body);
        Ok(())
    })?;
    Ok(Reflection::default())
}
