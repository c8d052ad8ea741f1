//! Rewrites valid SPIR-V that naga would reject or misread. It runs on legal code, and leaves legal code.

mod literals;
mod logic;
mod roundings;
mod signs;

use super::formula::Library;
use crate::Pipeline;
use spirv_mir::{Outcome, Result, rewrite};

pub(super) fn adapt(pipeline: &mut Pipeline<'_>) -> Result<()> {
    literals::store_special_initializers(pipeline.module);
    pipeline.body_pass("naga", |module, target, _, body| {
        // These formulas call no routine, so there is nothing to link.
        let library = Library::new(module, target);
        roundings::hide_cancelling_sums(&module.cx, &library, body)?;
        logic::select_lanes(&module.cx, body)?;
        literals::spell_out_special_values(&module.cx, body);
        if !body.insts().any(|inst| signs::is_signed(inst.op)) {
            return Ok(());
        }
        rewrite(&module.cx, body, |builder, inst| {
            if !signs::is_signed(inst.op) {
                return Ok(Outcome::Keep);
            }
            let (ty, args) = (builder.body.result_type(inst), builder.args(inst));
            Ok(library.expand(builder, |code| Some(signs::unsigned_form(inst.op, ty, &code.nums(&args))?.value)).into())
        })
    })
}
