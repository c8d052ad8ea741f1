//! The functions of OpenCL.std on integers and bits, as generic operations.

use super::formula::Num;
use spirv::OpenclStd100Op as OpenCl;
use spirv_mir::Op;

/// A function on integers, if `op` is one.
pub(super) fn function<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<Num<'a>> {
    Some(match (op, args) {
        (OpenCl::u_abs, &[x]) => x,
        (OpenCl::s_abs, &[x]) => x.abs(),
        (OpenCl::clz, &[x]) => x.apply(Op::Ctlz),
        (OpenCl::ctz, &[x]) => x.apply(Op::Cttz),
        (OpenCl::popcount, &[x]) => x.apply(Op::Ctpop),
        (OpenCl::s_min, &[x, y]) => x.min(y),
        (OpenCl::s_max, &[x, y]) => x.max(y),
        (OpenCl::u_min, &[x, y]) => x.with(Op::UMin, y),
        (OpenCl::u_max, &[x, y]) => x.with(Op::UMax, y),
        (OpenCl::s_clamp, &[x, low, high]) => x.clamp(low, high),
        (OpenCl::u_clamp, &[x, low, high]) => x.with(Op::UMax, low).with(Op::UMin, high),
        (OpenCl::s_abs_diff, &[x, y]) => x.max(y) - x.min(y),
        (OpenCl::u_abs_diff, &[x, y]) => x.with(Op::UMax, y) - x.with(Op::UMin, y),
        (OpenCl::s_add_sat, &[x, y]) => x.with(Op::SAddSat, y),
        (OpenCl::u_add_sat, &[x, y]) => x.with(Op::UAddSat, y),
        (OpenCl::s_sub_sat, &[x, y]) => x.with(Op::SSubSat, y),
        (OpenCl::u_sub_sat, &[x, y]) => x.with(Op::USubSat, y),
        // A sum is twice the bits that both have, plus those that only one has.
        (OpenCl::s_hadd, &[x, y]) => (x & y) + (x ^ y).with(Op::AShr, 1),
        (OpenCl::u_hadd, &[x, y]) => (x & y) + ((x ^ y) >> 1),
        (OpenCl::s_rhadd, &[x, y]) => (x | y) - (x ^ y).with(Op::AShr, 1),
        (OpenCl::u_rhadd, &[x, y]) => (x | y) - ((x ^ y) >> 1),
        (OpenCl::s_mul_hi, &[x, y]) => x.with(Op::SMulHigh, y),
        (OpenCl::u_mul_hi, &[x, y]) => x.with(Op::UMulHigh, y),
        (OpenCl::s_mad_hi, &[x, y, z]) => x.with(Op::SMulHigh, y) + z,
        (OpenCl::u_mad_hi, &[x, y, z]) => x.with(Op::UMulHigh, y) + z,
        (OpenCl::s_mul24 | OpenCl::u_mul24, &[x, y]) => x * y,
        (OpenCl::s_mad24 | OpenCl::u_mad24, &[x, y, z]) => x * y + z,
        (OpenCl::s_mad_sat, &[x, y, z]) => signed_mad_sat(x, y, z),
        (OpenCl::u_mad_sat, &[x, y, z]) => (x * y).with(Op::UAddSat, z).except(x.with(Op::UMulHigh, y).differs(0), -1),
        (OpenCl::rotate, &[x, amount]) => x.code.op(Op::Fshl, x.ty(), &[x, x, amount]),
        (OpenCl::s_upsample | OpenCl::u_upsample, &[high, low]) => high.resize(2 * low.width()) << low.width() | low,
        (OpenCl::bitselect, &[x, y, mask]) => (x.bits() ^ (x.bits() ^ y.bits()) & mask.bits()).reinterpret(x.scalar()),
        _ => return None,
    })
}

/// The sum in two words fits in one if the upper word only repeats the lower one's sign.
fn signed_mad_sat<'a>(x: Num<'a>, y: Num<'a>, z: Num<'a>) -> Num<'a> {
    let sign = |word: Num<'a>| word.with(Op::AShr, word.width() - 1);
    let low = x * y + z;
    let high = x.with(Op::SMulHigh, y) + sign(z) + low.below(z);
    low.except(high.differs(sign(low)), sign(high) ^ i64::MAX >> (64 - x.width()))
}
