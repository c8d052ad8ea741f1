//! Gives every value a type that the target has.
//!
//! One type maps to one type, so block parameters, calls and returns stay as they are. Three steps each replace one kind
//! of type, wherever it is nested, and leave code that the later ones finish:
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`shapes`] | `<12 x float>`, `<1 x i32>`, `[0 x i8]` | `[12 x float]`, `i32`, a placeholder |
//! | [`floats`] | `bfloat`, `fp128` | `i16`, `i128` |
//! | [`integers`] | `i24`, `i128` | `i32`, `[2 x i64]` |
//!
//! [`retype`] is the walk that they share. The types of memory objects are left to pointer lowering.

mod floats;
mod integers;
mod limbs;
mod retype;
mod shapes;

use super::legality::Legality;
use crate::Pipeline;
use retype::{Representation, Retyper};
use spirv_mir::{Body, Contents, Context, Function, ParamAttributes, Result};

/// Leaves only values of legal types. It must follow [`operations`](super::operations()).
pub(crate) fn types(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.module_pass("legalize-types", |module, target, workers| {
        let suspects = Legality::new(&module.cx, target).suspects();
        if !module.cx.types().any(|ty| module.cx.contents(ty).intersects(suspects)) {
            return Ok(());
        }
        module.for_each_body(workers, |module, id, body| {
            legalize_body(Legality::new(&module.cx, target), &module.functions[id], body)
        })?;
        let legality = Legality::new(&module.cx, target);
        with_steps(legality, |step| {
            let mut retyper = Retyper::new(&module.cx, step);
            for function in module.functions.values_mut() {
                for param in function.params.iter_mut().chain([&mut function.result]) {
                    let legal = retyper.map_type(param.ty);
                    if std::mem::replace(&mut param.ty, legal) != legal {
                        param.attributes.remove(ParamAttributes::ZERO_EXTEND | ParamAttributes::SIGN_EXTEND);
                    }
                }
            }
            Ok(())
        })
    })
}

fn with_steps(legality: Legality<'_>, run: impl FnMut(&dyn Representation) -> Result<()>) -> Result<()> {
    let steps: [&dyn Representation; 3] =
        [&shapes::Shapes(legality), &floats::Floats(legality), &integers::Integers(legality)];
    steps.into_iter().try_for_each(run)
}

fn legalize_body(legality: Legality<'_>, function: &Function, body: &mut Body) -> Result<()> {
    let mut contents = contents_of(legality.cx, body);
    if !contents.intersects(legality.suspects()) {
        return Ok(());
    }
    with_steps(legality, |step| {
        if contents.intersects(step.suspects()) {
            Retyper::new(legality.cx, step).rewrite(function, body)?;
            contents = contents_of(legality.cx, body);
        }
        Ok(())
    })
}

/// What the types of a body's values hold.
fn contents_of(cx: &Context, body: &Body) -> Contents {
    let mut contents: Contents = body.vregs.values().map(|&ty| cx.contents(ty)).collect();
    body.for_each_operand(|value| {
        contents.extend(value.as_const().map(|constant| cx.contents(cx.const_type(constant))))
    });
    contents
}
