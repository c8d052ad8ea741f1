//! Turns constant expressions, and the composites that hold them or an address, into instructions.
//!
//! No constant expression can trap, so each is computed once, at the start of the function.

use crate::Pipeline;
use rustc_hash::FxHashMap;
use spirv_mir::{Args, Body, Builder, Const, ConstData, Context, Op, Result, Value};

/// Leaves no body with a constant expression, or with a constant composite that holds an address.
pub(crate) fn expand_constants(pipeline: &mut Pipeline<'_>) -> Result<()> {
    let cx = &pipeline.module.cx;
    let is_needed = cx.constants().any(|constant| match cx.const_data(constant) {
        ConstData::Aggregate(members) => !members.iter().all(|&member| cx.is_plain(member)),
        data => matches!(data, ConstData::Inst { .. }),
    });
    pipeline.body_pass("expand-constants", |module, _, _, body| {
        if is_needed {
            expand_in_body(&module.cx, body);
        }
        Ok(())
    })
}

fn expand_in_body(cx: &Context, body: &mut Body) {
    let mut compound = Vec::new();
    body.for_each_operand(|value| compound.extend(value.as_const().filter(|&constant| cx.const_depth(constant) > 0)));
    if compound.is_empty() {
        return;
    }
    let mut values = FxHashMap::default();
    body.prepend(cx, |builder| {
        compound.into_iter().for_each(|constant| _ = expand(builder, &mut values, constant.into()))
    });
    body.map_operands(|value| value.as_const().and_then(|constant| values.get(&constant).copied()).unwrap_or(value));
}

/// `values` remembers what each constant has become, since constants share their parts.
fn expand(builder: &mut Builder<'_>, values: &mut FxHashMap<Const, Value>, value: Value) -> Value {
    let cx = builder.cx;
    let Some(constant) = value.as_const().filter(|&constant| cx.const_depth(constant) > 0) else { return value };
    if let Some(&known) = values.get(&constant) {
        return known;
    }
    let ty = cx.const_type(constant);
    let expanded = match cx.const_data(constant) {
        ConstData::Inst { op: Op::Spirv(_) | Op::DebugInfo(_), .. } => value,
        ConstData::Inst { op, args } => {
            let args: Args = args.iter().map(|&arg| expand(builder, values, arg)).collect();
            builder.op(*op, ty, &args)
        }
        // A composite of plain data folds back into the constant that it was.
        ConstData::Aggregate(members) => {
            let members: Args = members.iter().map(|&member| expand(builder, values, member.into())).collect();
            builder.op(Op::Construct, ty, &members)
        }
        _ => value,
    };
    values.insert(constant, expanded);
    expanded
}
