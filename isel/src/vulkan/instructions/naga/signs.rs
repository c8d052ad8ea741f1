//! Signed operations in terms of unsigned ones.
//!
//! In SPIR-V the instruction says whether integers are signed, but naga goes by their type, and ours are all unsigned.
//! Comparisons are the exception, so a sign can be taken off with one and put back afterwards.

use super::super::formula::{Num, Operand};
use spirv::{GlslStd450Op as Glsl, MemorySemantics, Op as Spirv};
use spirv_mir::{Op, Type};

/// Whether [`unsigned_form`] has one for `op`.
pub(super) fn is_signed(op: Op) -> bool {
    use Spirv::{AtomicSMax, AtomicSMin, BitFieldSExtract, GroupNonUniformSMax, GroupNonUniformSMin};
    match op {
        Op::Glsl(op) => {
            matches!(op, Glsl::SAbs | Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::SSign | Glsl::FindSMsb)
        }
        Op::Spirv(op) => {
            matches!(op, AtomicSMin | AtomicSMax | GroupNonUniformSMin | GroupNonUniformSMax | BitFieldSExtract)
        }
        _ => matches!(
            op,
            Op::SDiv | Op::SRem | Op::AShr | Op::SExt | Op::SiToFp | Op::FpToSi | Op::Abs | Op::SMin | Op::SMax
        ),
    }
}

/// The result of `op`, which is a `ty`, from operations that selection has patterns for.
pub(super) fn unsigned_form<'a>(op: Op, ty: Type, args: &[Num<'a>]) -> Option<Num<'a>> {
    let code = args.first()?.code;
    let scalar = code.cx.scalar(ty);
    Some(match (op, args) {
        (Op::SDiv, &[x, y]) => (abs(x) / abs(y)).negated_if((x ^ y).lt(0)),
        (Op::SRem, &[x, y]) => (abs(x) % abs(y)).negated_if(x.lt(0)),
        (Op::AShr, &[x, amount]) if code.cx.as_i64(amount.value) == Some((x.width() - 1).into()) => sign_mask(x),
        (Op::AShr, &[x, amount]) => {
            let sign = sign_mask(x);
            ((x ^ sign) >> amount) ^ sign
        }
        (Op::SExt, &[x]) => (x ^ sign_bit(x)).unsigned(scalar) - sign_bit(x),
        (Op::SiToFp, &[x]) => abs(x).unsigned(scalar).negated_if(x.lt(0)),
        (Op::FpToSi, &[x]) => x.abs().unsigned(scalar).negated_if(x.lt(0.0)),
        (Op::Abs | Op::Glsl(Glsl::SAbs), &[x]) => abs(x),
        (Op::SMin | Op::Glsl(Glsl::SMin), &[x, y]) => min(x, y),
        (Op::SMax | Op::Glsl(Glsl::SMax), &[x, y]) => max(x, y),
        (Op::Glsl(Glsl::SClamp), &[x, low, high]) => min(max(x, low), high),
        (Op::Glsl(Glsl::SSign), &[x]) => sign_mask(x).except(x.gt(0), 1),
        (Op::Glsl(Glsl::FindSMsb), &[x]) => (x ^ sign_mask(x)).apply(Glsl::FindUMsb),
        (Op::Spirv(Spirv::BitFieldSExtract), &[x, _, count]) => {
            let top = 1.like(x) << (count - 1);
            ((code.op(Spirv::BitFieldUExtract, ty, args) ^ top) - top).except(count.equals(0), 0)
        }
        (Op::Spirv(Spirv::GroupNonUniformSMin), _) => in_unsigned_order(Spirv::GroupNonUniformUMin, args)?,
        (Op::Spirv(Spirv::GroupNonUniformSMax), _) => in_unsigned_order(Spirv::GroupNonUniformUMax, args)?,
        (Op::Spirv(Spirv::AtomicSMin), _) => update(args, min)?,
        (Op::Spirv(Spirv::AtomicSMax), _) => update(args, max)?,
        _ => return None,
    })
}

fn sign_bit(x: Num<'_>) -> Num<'_> {
    (1i64 << (x.width() - 1)).like(x)
}

/// All ones for a negative number, else zero.
fn sign_mask(x: Num<'_>) -> Num<'_> {
    -(x >> (x.width() - 1))
}

fn abs(x: Num<'_>) -> Num<'_> {
    x.negated_if(x.lt(0))
}

fn min<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    x.lt(y).select(x, y)
}

fn max<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    x.gt(y).select(x, y)
}

/// Flipping the sign bit turns the signed order into the unsigned one.
fn in_unsigned_order<'a>(op: Spirv, args: &[Num<'a>]) -> Option<Num<'a>> {
    let &[scope, operation, x, ref cluster @ ..] = args else { return None };
    Some(x.code.op(op, x.ty(), &[&[scope, operation, x ^ sign_bit(x)], cluster].concat()) ^ sign_bit(x))
}

/// Exchanges the combined value in until no other invocation has come between.
fn update<'a>(args: &[Num<'a>], combine: fn(Num<'a>, Num<'a>) -> Num<'a>) -> Option<Num<'a>> {
    let &[pointer, scope, semantics, x] = args else { return None };
    let (code, relaxed) = (x.code, x.code.u32(MemorySemantics::empty().bits()));
    let attempt = |expected| {
        let operands = [pointer, scope, semantics, relaxed, combine(expected, x), expected];
        [expected, code.op(Spirv::AtomicCompareExchange, x.ty(), &operands)]
    };
    Some(code.repeat(attempt(x), |[expected, found]| found.differs(expected), |[_, found]| attempt(found))[1])
}
