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

/// Cuts the lanes into the largest pieces that also make up the new lanes, and joins those.
pub(super) fn bitcast(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let (value, lane_type) = (it.args[0], b.cx.scalar(it.ty));
    if b.ty(value) == it.ty {
        return value;
    }
    let (from_bits, to_bits) = (b.width(value), b.cx.bits(it.ty));
    let mut lanes = if b.cx.lanes(b.ty(value)).is_some() { b.members(value) } else { Args::from_elem(value, 1) };
    if from_bits != to_bits {
        let piece_bits = greatest_common_divisor(from_bits, to_bits);
        let cut = |lane| {
            let bits = b.bits_of(lane);
            b.split(bits, piece_bits)
        };
        let pieces: Vec<_> = lanes.into_iter().flat_map(cut).collect();
        lanes = pieces.chunks((to_bits / piece_bits) as usize).map(|run| b.join(run, b.cx.int_type(to_bits))).collect();
    }
    lanes.iter_mut().for_each(|lane| *lane = b.bitcast(*lane, lane_type));
    if it.ty == lane_type { lanes[0] } else { b.construct(it.ty, &lanes) }
}

fn greatest_common_divisor(first: u32, second: u32) -> u32 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
