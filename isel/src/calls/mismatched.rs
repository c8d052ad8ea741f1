//! Calls of a known function through another signature, as C makes them when it has no prototype.

use super::rewrite_some;
use spirv_mir::*;

pub(super) fn make_direct(module: &mut Module, workers: &Workers) -> Result<()> {
    let done = module.for_each_body(workers, |module, _, body| {
        rewrite_some(
            &module.cx,
            body,
            |op| matches!(op, Op::CallIndirect(_)),
            |b, inst| {
                let args = b.args(inst);
                let Some(id) = known_function(b.cx, args[0]) else { return Ok(Outcome::Keep) };
                let (callee, mut given) = (&module.functions[id], args[1..].iter().copied());
                let mut passed: Args = callee.param_types().map(|ty| adapt(b, given.next(), ty)).collect();
                passed.extend(given.filter(|_| callee.variadic));
                let result = b.call(id, callee.result.ty, &passed);
                Ok(adapt(b, Some(result), b.body.result_type(inst)).into())
            },
        )
    });
    done.map(drop)
}

fn known_function(cx: &Context, callee: Value) -> Option<FuncId> {
    match cx.data_of(callee)? {
        &ConstData::Function(id) => Some(id),
        ConstData::Inst { op: Op::Bitcast | Op::AddrSpaceCast, args } => known_function(cx, args[0]),
        _ => None,
    }
}

/// What a register that was given `value` holds as a `ty`. LLVM leaves the call undefined where no such reading exists.
fn adapt(b: &mut Builder<'_>, value: Option<Value>, ty: Type) -> Value {
    let cx = b.cx;
    let Some(value) = value else { return b.undef(ty) };
    let from = b.ty(value);
    let is_int = |ty| cx.is_int(ty) && cx.lanes(ty).is_none();
    let number_bits =
        |ty| (cx.is_int(ty) || cx.is_float(ty)).then(|| u64::from(cx.bits(ty)) * cx.member_count(ty).max(1));
    match (cx.space(from), cx.space(ty)) {
        _ if from == ty => value,
        (Some(first), Some(second)) => b.cast(if first == second { Op::Bitcast } else { Op::AddrSpaceCast }, value, ty),
        (Some(_), None) if is_int(ty) => b.cast(Op::PtrToInt, value, ty),
        (None, Some(_)) if is_int(from) => b.cast(Op::IntToPtr, value, ty),
        _ if is_int(from) && is_int(ty) => b.resize_unsigned(value, ty),
        _ if number_bits(from).is_some() && number_bits(from) == number_bits(ty) => b.bitcast(value, ty),
        _ => b.undef(ty),
    }
}
