//! Results that are known without an instruction: integer arithmetic on constants, and identities.
//!
//! Lowering rules are written for the general case, and rely on this to drop the `+ 0` and `<< 0` of the common one.
//! Floats are never computed here, so the host's arithmetic cannot leak into the output.

use crate::*;

/// The value of an operation, if it is a constant or one of the operands.
pub fn fold(cx: &Context, body: &Body, op: Op, ty: Type, args: &[Value]) -> Option<Value> {
    match (op, args) {
        (Op::Select, &[condition, if_true, if_false]) => match cx.as_u64(condition) {
            Some(known) => Some(if known == 1 { if_true } else { if_false }),
            None => (if_true == if_false).then_some(if_true),
        },
        (Op::Extract, [composite, path @ ..]) => {
            let member = |outer, index: &Value| cx.const_member(outer, index.as_literal()? as u64);
            path.iter().try_fold(composite.as_const()?, member).map(Value::from)
        }
        (Op::Construct, members) if cx.member_count(ty) == members.len() as u64 => {
            let plain = |member: &Value| member.as_const().filter(|&constant| cx.is_plain(constant));
            Some(cx.aggregate(ty, members.iter().map(plain).collect::<Option<Vec<_>>>()?).into())
        }
        (Op::PtrAdd(_), &[base, offset]) if body.type_of(cx, base) == ty => {
            (offset == Value::literal(0)).then_some(base)
        }
        (Op::ICmp(predicate), &[left, right]) => {
            let order = match predicate.is_signed() {
                true => cx.as_i64(left)?.cmp(&cx.as_i64(right)?),
                false => cx.as_u64(left)?.cmp(&cx.as_u64(right)?),
            };
            Some(cx.bool(predicate.holds(order)).into())
        }
        (Op::SExt, &[value]) => Some(cx.int(ty, cx.as_i64(value)?).into()),
        (Op::Trunc | Op::ZExt | Op::Bitcast, &[value]) if cx.lanes(ty).is_none() && cx.space(ty).is_none() => {
            Some(cx.from_words(ty, &[cx.as_u64(value)?]).into())
        }
        (_, &[left, right]) => identity(cx, op, ty, left, right).or_else(|| {
            let bits = Some(cx.bits(ty)).filter(|&bits| bits <= 64)?;
            Some(cx.int(ty, arithmetic(op, bits, cx.as_u64(left)?, cx.as_u64(right)?)? as i64).into())
        }),
        _ => None,
    }
}

fn identity(cx: &Context, op: Op, ty: Type, left: Value, right: Value) -> Option<Value> {
    let is_one = |value| cx.as_u64(value) == Some(1);
    let is_all_ones = |value| cx.as_i64(value) == Some(-1);
    match op {
        Op::Add | Op::Or | Op::Xor if cx.is_zero(left) => Some(right),
        Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr if cx.is_zero(right) => Some(left),
        Op::Shl | Op::LShr | Op::AShr if cx.is_zero(left) => Some(left),
        Op::Mul | Op::And if cx.is_zero(left) || cx.is_zero(right) => Some(cx.zero(ty).into()),
        Op::Mul if is_one(left) => Some(right),
        Op::Mul | Op::UDiv if is_one(right) => Some(left),
        Op::And if is_all_ones(left) => Some(right),
        Op::And if is_all_ones(right) => Some(left),
        _ => None,
    }
}

/// `None` where the result is undefined, or the operation is not integer arithmetic.
fn arithmetic(op: Op, bits: u32, left: u64, right: u64) -> Option<u64> {
    let (signed_left, signed_right) = (sign_extend(left, bits), sign_extend(right, bits));
    let amount = (right < bits.into()).then_some(right);
    Some(match op {
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::UDiv => left.checked_div(right)?,
        Op::URem => left.checked_rem(right)?,
        Op::SDiv => signed_left.checked_div(signed_right)? as u64,
        Op::SRem => signed_left.checked_rem(signed_right)? as u64,
        Op::Shl => left << amount?,
        Op::LShr => left >> amount?,
        Op::AShr => (signed_left >> amount?) as u64,
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        Op::UMin => left.min(right),
        Op::UMax => left.max(right),
        Op::SMin => signed_left.min(signed_right) as u64,
        Op::SMax => signed_left.max(signed_right) as u64,
        _ => return None,
    })
}
