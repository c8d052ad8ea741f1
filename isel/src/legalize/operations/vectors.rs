//! Operations across lanes and members: reductions, bitcasts and selection.

use super::Operation;
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::Legality;
use spirv_mir::{Args, Builder, Contents, Op, Reduction, Type, Value};

/// The most bytes that are selected member by member. A larger aggregate is chosen by a branch.
const MAX_SELECTED_BYTES: u64 = 128;

/// The same operation on each lane of operands that are all vectors.
pub(super) fn lanewise(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (count, scalar) = (b.cx.member_count(it.ty) as u32, b.cx.scalar(it.ty));
    let lane = |lane| {
        let args: Args = it.args.iter().map(|&arg| b.extract(arg, lane)).collect();
        b.op(it.op, scalar, &args)
    };
    let lanes: Args = (0..count).map(lane).collect();
    b.construct(it.ty, &lanes)
}

/// Combines the lanes in order, after the start value if there is one.
pub(super) fn reduce(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (Op::Reduce(reduction), [start @ .., vector]) = (it.op, &*it.args) else { return b.undef(it.ty) };
    let op = match reduction {
        Reduction::Add => Op::Add,
        Reduction::Mul => Op::Mul,
        Reduction::And => Op::And,
        Reduction::Or => Op::Or,
        Reduction::Xor => Op::Xor,
        Reduction::SMin => Op::SMin,
        Reduction::SMax => Op::SMax,
        Reduction::UMin => Op::UMin,
        Reduction::UMax => Op::UMax,
        Reduction::FAdd => Op::FAdd,
        Reduction::FMul => Op::FMul,
        Reduction::FMin => Op::MinNum,
        Reduction::FMax => Op::MaxNum,
        Reduction::FMinimum => Op::Minimum,
        Reduction::FMaximum => Op::Maximum,
    };
    let terms = start.iter().copied().chain(b.members(*vector));
    terms.reduce(|total, term| b.apply(op, &[total, term])).unwrap_or_else(|| b.undef(it.ty))
}

/// Before SPIR-V 1.4, the condition has as many lanes as the result.
pub(super) fn select_by_lane(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [condition, if_true, if_false] = it.operands();
    let condition = b.splat(b.int_shape(it.ty, 1), condition);
    b.select(condition, if_true, if_false)
}

pub(super) fn select_by_branch(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [condition, if_true, if_false] = it.operands();
    b.if_else(condition, |_| [if_true], |_| [if_false])[0]
}

pub(super) fn select_aggregate(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [condition, if_true, if_false] = it.operands();
    // Empty members take no bytes, however many there are.
    if b.cx.size(it.ty) > MAX_SELECTED_BYTES || b.cx.contents(it.ty).contains(Contents::EMPTY) {
        return select_by_branch(b, it);
    }
    let pairs = b.members(if_true).into_iter().zip(b.members(if_false));
    let members: Args = pairs.map(|(if_true, if_false)| b.select(condition, if_true, if_false)).collect();
    b.construct(it.ty, &members)
}

/// Whether a bitcast is one `OpBitcast`, or becomes one for each lane once its types are legal.
pub(super) fn has_bitcast(legality: &Legality<'_>, from: Type, to: Type) -> bool {
    let cx = legality.cx;
    let is_plain = |ty| !cx.contents(ty).intersects(legality.suspects() | Contents::BOOL);
    // naga only casts lane by lane.
    from != to && (cx.lanes(from) == cx.lanes(to) || (is_plain(from) && is_plain(to) && !legality.target.wgpu))
}

/// Makes each new lane from the old ones that it overlaps.
pub(super) fn bitcast(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (value, bits) = (it.args[0], b.cx.bits(it.ty));
    if b.ty(value) == it.ty {
        value
    } else if b.width(value) == bits {
        // One side is a vector of one lane, which may be a pointer.
        let lane = b.lanes(value)[0];
        let lane = b.bitcast(lane, b.cx.scalar(it.ty));
        b.gather(it.ty, &[lane])
    } else {
        let lanes = b.cut(value, std::iter::repeat_n(b.cx.int_type(bits), b.cx.lanes(it.ty).unwrap_or(1) as usize));
        b.assemble(it.ty, &lanes)
    }
}
