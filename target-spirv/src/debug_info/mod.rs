//! Turns LLVM's debug metadata into `NonSemantic.Shader.DebugInfo.100`.
//!
//! What describes the source (units, types, functions, variables) becomes constants, which are written if code uses
//! them or the module retains them. Scopes, lines and the places of variables become instructions in the code.
//!
//! The set has no forward references, and `spirv-val` accepts less than its specification does. Where either stands in
//! the way, the nearest valid form is written; `docs/debug-info.md` lists these.

mod code;
mod composites;
mod entities;
mod expressions;
mod graph;
mod sources;
mod translator;
mod types;
mod units;

use spirv_isel::Target;
use spirv_mir::cfg::Reach;
use spirv_mir::{Module, Op, Result};
use translator::Translator;

/// Describes a selected module. No [`Op::DebugValue`] or [`Op::DebugDeclare`] is left afterwards.
pub(crate) fn lower(module: &mut Module, target: &Target) -> Result<()> {
    let reach = Reach::of_module(module);
    let mut bodies = std::mem::take(&mut module.bodies);
    let mut translator = Translator::new(module, target, &reach);
    for (id, body) in bodies.iter_mut() {
        match (body, &mut translator) {
            (Some(body), Some(translator)) if reach.has_function(id) => code::annotate(translator, id, body),
            (Some(body), _) => body.blocks.values_mut().for_each(|block| {
                block.insts.retain(|inst| !matches!(inst.op, Op::DebugValue | Op::DebugDeclare));
            }),
            (None, _) => {}
        }
    }
    let retained = translator.map(Translator::finish).unwrap_or_default();
    module.retained.extend(retained);
    module.bodies = bodies;
    Ok(())
}
