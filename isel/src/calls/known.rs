//! Indirect calls whose callee is one of a few known functions. The signatures need not match, as in C without prototypes.

use super::rewrite_some;
use super::tracer::Tracer;
use spirv_mir::*;

/// A call with more possible callees goes to a dispatcher, so that the code does not grow with calls times callees.
const MAX_CALLEES: usize = 8;

/// With `keeps_pointers`, only calls of a constant are changed.
pub(super) fn make_direct(module: &mut Module, workers: &Workers, keeps_pointers: bool) -> Result<()> {
    let tracer = Tracer::new(module);
    let done = module.for_each_body(workers, |module, id, body| {
        let is_indirect = |op| matches!(op, Op::CallIndirect(_));
        rewrite_some(&module.cx, body, is_indirect, |b, inst| {
            let (args, ty) = (b.args(inst), b.body.result_type(inst));
            let addresses =
                tracer.constants(b.cx, id, args[0]).filter(|_| !keeps_pointers || args[0].as_const().is_some());
            let addresses = addresses.filter(|addresses| (1..=MAX_CALLEES).contains(&addresses.len()));
            Ok(addresses.and_then(|addresses| call_one_of(b, module, &addresses, &args, ty)).into())
        })
    });
    done.map(drop)
}

/// Calls the one of `addresses` that is the first of `args`, if they are all functions.
fn call_one_of(b: &mut Builder<'_>, module: &Module, addresses: &[Const], args: &[Value], ty: Type) -> Option<Value> {
    let callees: Vec<FuncId> =
        addresses.iter().map(|&address| known_function(b.cx, address.into())).collect::<Option<_>>()?;
    if let [only] = callees[..] {
        return Some(call(b, module, only, &args[1..], ty));
    }
    let keys: Vec<Const> = (1..callees.len() as u32).map(|index| b.cx.u32(index)).collect();
    let index = addresses[1..].iter().zip(&keys).fold(b.u32(0), |chosen, (&address, &key)| {
        let is_this = b.icmp(IntPredicate::Eq, args[0], address.into());
        b.select(is_this, key.into(), chosen)
    });
    Some(b.switch(index, keys, ty, |b, case| call(b, module, callees[case.map_or(0, |case| case + 1)], &args[1..], ty)))
}

fn call(b: &mut Builder<'_>, module: &Module, id: FuncId, args: &[Value], ty: Type) -> Value {
    let (callee, mut given) = (&module.functions[id], args.iter().copied());
    let mut passed: Args = callee.param_types().map(|ty| adapt(b, given.next(), ty)).collect();
    passed.extend(given.filter(|_| callee.variadic));
    let result = b.call(id, callee.result.ty, &passed);
    adapt(b, Some(result), ty)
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
