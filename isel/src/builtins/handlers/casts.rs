//! `OpBitcast`, which does more than LLVM's `bitcast`.

use super::super::matrix_types::Cooperative;
use super::Call;
use spirv_mir::{Context, Op, Result, Type, Value};

/// The bits of a number, a vector of numbers or a pointer. Bools have none.
fn total_bits(cx: &Context, ty: Type) -> Option<u64> {
    let has_bits = cx.space(ty).is_some() || cx.is_float(ty) || (cx.is_int(ty) && cx.scalar(ty) != Type::BOOL);
    has_bits.then(|| u64::from(cx.bits(ty)) * u64::from(cx.lanes(ty).unwrap_or(1)))
}

/// The same bits as another type, where one side may be a pointer and the other integers.
pub fn same_bits(call: &mut Call, value: Value) -> Result<Value> {
    let (cx, from, to) = (call.cx, call.ty(value), call.wanted);
    let fits = match (Cooperative::new(cx, from), Cooperative::new(cx, to), cx.space(from), cx.space(to)) {
        (Some(from), Some(to), ..) => from.shape == to.shape && cx.bits(from.element) == cx.bits(to.element),
        (.., Some(from), Some(to)) => from == to,
        (.., None, None) => total_bits(cx, from).is_some_and(|bits| Some(bits) == total_bits(cx, to)),
        _ => total_bits(cx, from) == total_bits(cx, to) && (cx.is_int(from) || cx.is_int(to)),
    };
    call.require(fits, format_args!("types of one size and kind, unlike `{}` and `{}`", cx.show(from), cx.show(to)))?;
    Ok(match (cx.space(from), cx.space(to)) {
        (Some(space), None) => {
            let address = call.cast(Op::PtrToInt, value, cx.address_type(space));
            call.bitcast(address, to)
        }
        (None, Some(space)) => {
            let address = call.bitcast(value, cx.address_type(space));
            call.cast(Op::IntToPtr, address, to)
        }
        _ if cx.as_opaque(to).is_some() => call.emit(spirv::Op::Bitcast, to, &[value]),
        _ => call.bitcast(value, to),
    })
}
