//! Vectors that the target lacks become arrays, or their only lane. Aggregates with no members become a placeholder.

use super::retype::{Representation, Retyped};
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::Legality;
use spirv::Op as Spirv;
use spirv_mir::{Args, Builder, Const, ConstData, Contents, IntPredicate, Op, Result, Type, TypeData, Value};

pub(super) struct Shapes<'a>(pub Legality<'a>);

impl Representation for Shapes<'_> {
    fn suspects(&self) -> Contents {
        self.0.suspects()
    }

    fn replace_type(&self, ty: Type) -> Option<Type> {
        let Legality { cx, target, .. } = self.0;
        match *cx.type_data(ty) {
            TypeData::Vector { element, lanes: 1 } => Some(element),
            TypeData::Vector { element, lanes } if !self.0.has_vector(ty) => Some(cx.array_type(element, lanes.into())),
            TypeData::Array { length: 0, .. } if !target.is_vulkan() => Some(cx.struct_type([])),
            TypeData::Array { .. } | TypeData::Struct(_) if target.is_vulkan() && cx.member_count(ty) == 0 => {
                Some(Type::I32)
            }
            _ => None,
        }
    }

    fn replace_constant(&self, constant: Const, new: Type) -> Option<Const> {
        match self.0.cx.const_data(constant) {
            ConstData::Aggregate(lanes) if lanes.len() == 1 => Some(lanes[0]),
            ConstData::Aggregate(lanes) => Some(self.0.cx.aggregate(new, lanes.clone())),
            _ => None,
        }
    }

    fn lower(&self, b: &mut Builder<'_>, it: &Retyped) -> Result<Option<Value>> {
        let is_vector = b.cx.lanes(it.old_result).is_some();
        Ok(Some(match it.op {
            Op::Extract | Op::Insert => member_access(b, it),
            Op::Construct if it.args.is_empty() => b.zero(it.result),
            Op::Construct if is_vector => gather(b, it, &it.args),
            Op::Shuffle => shuffle(b, it),
            Op::ExtractLane => extract_lane(b, it),
            Op::InsertLane => insert_lane(b, it),
            Op::Spirv(Spirv::Any) => reduce(b, Op::Or, |b| lanes(b, it, 0)),
            Op::Spirv(Spirv::All) => reduce(b, Op::And, |b| lanes(b, it, 0)),
            Op::Spirv(Spirv::Dot) => reduce(b, Op::FAdd, |b| {
                lanes(b, it, 0).into_iter().zip(lanes(b, it, 1)).map(|(left, right)| b.fmul(left, right)).collect()
            }),
            Op::Spirv(Spirv::VectorTimesScalar) => lanewise(b, it, Op::FMul),
            Op::Spirv(Spirv::Decorate) if b.cx.lanes(it.old_args[0]).is_some() => {
                for lane in lanes(b, it, 0).into_iter().filter(|lane| lane.as_vreg().is_some()) {
                    b.emit(it.op, Type::VOID, &[&[lane], &it.args[1..]].concat());
                }
                Type::VOID.into()
            }
            _ if is_vector && is_lanewise(it) => lanewise(b, it, it.op),
            // A scalar does for a vector of one lane.
            Op::Spirv(_) | Op::OpenCl(_) | Op::Glsl(_) if has_only_single_lanes(b, it) => return Ok(None),
            _ => return it.pass_or_refuse(b),
        }))
    }
}

/// A lane of an operand. One that is no vector stands for itself in every lane.
fn lane(b: &mut Builder<'_>, it: &Retyped, operand: usize, lane: u32) -> Value {
    match b.cx.lanes(it.old_args[operand]) {
        None | Some(1) => it.args[operand],
        Some(_) => b.extract(it.args[operand], lane),
    }
}

fn lanes(b: &mut Builder<'_>, it: &Retyped, operand: usize) -> Args {
    (0..b.cx.lanes(it.old_args[operand]).unwrap_or(1)).map(|index| lane(b, it, operand, index)).collect()
}

/// The result, from its lanes.
fn gather(b: &mut Builder<'_>, it: &Retyped, lanes: &[Value]) -> Value {
    if let [only] = *lanes { only } else { b.construct(it.result, lanes) }
}

fn has_only_single_lanes(b: &Builder<'_>, it: &Retyped) -> bool {
    let types = it.old_args.iter().copied().zip(it.args.iter().map(|&arg| b.ty(arg)));
    types.chain([(it.old_result, it.result)]).all(|(old, new)| old == new || b.cx.lanes(old) == Some(1))
}

/// Whether each lane of the result comes from the same lane of the operands, and from nothing else.
fn is_lanewise(it: &Retyped) -> bool {
    // A group operation such as a sum or a shuffle takes the type that it gives.
    let is_across_invocations = it.op.is_convergent() && it.old_args.contains(&it.old_result);
    // Bitcasts that change the lane count are gone.
    it.op.is_lanewise() || it.op == Op::Bitcast || is_across_invocations
}

fn lanewise(b: &mut Builder<'_>, it: &Retyped, op: Op) -> Value {
    let (count, scalar) = (b.cx.member_count(it.old_result) as u32, b.cx.scalar(it.old_result));
    let compute = |index| {
        let args: Args = (0..it.args.len()).map(|operand| lane(b, it, operand, index)).collect();
        b.op(op, scalar, &args)
    };
    let results: Args = (0..count).map(compute).collect();
    gather(b, it, &results)
}

fn reduce(b: &mut Builder<'_>, op: Op, terms: impl FnOnce(&mut Builder<'_>) -> Args) -> Value {
    let terms = terms(b);
    terms[1..].iter().fold(terms[0], |total, &term| b.apply(op, &[total, term]))
}

/// An extraction or insertion, whose path loses its last step if that leads into a vector of one lane.
fn member_access(b: &mut Builder<'_>, it: &Retyped) -> Value {
    let values = if it.op == Op::Extract { 1 } else { 2 };
    let outer_steps = it.args[values..it.args.len() - 1].iter().filter_map(|index| index.as_literal());
    let innermost = outer_steps.fold(it.old_args[0], |ty, index| b.cx.member(ty, index as u64).unwrap_or(ty));
    let args = &it.args[..it.args.len() - usize::from(b.cx.lanes(innermost) == Some(1))];
    match (it.op, args) {
        (Op::Extract, &[value]) | (Op::Insert, &[_, value]) => value,
        (Op::Extract, &[composite, index]) if let Some(index) = index.as_literal() => {
            b.extract(composite, index as u32)
        }
        _ => b.op(it.op, it.result, args),
    }
}

fn shuffle(b: &mut Builder<'_>, it: &Retyped) -> Value {
    let count = b.cx.member_count(it.old_args[0]) as u32;
    let pick = |index: &Value| match index.as_literal().and_then(|index| u32::try_from(index).ok()) {
        Some(index) => lane(b, it, usize::from(index >= count), index % count),
        None => b.undef(b.cx.scalar(it.old_result)),
    };
    let picked: Args = it.args[2..].iter().map(pick).collect();
    gather(b, it, &picked)
}

fn is_lane(b: &mut Builder<'_>, index: Value, lane: u32) -> Value {
    match spirv_mir::truncate(lane.into(), b.width(index)) == u64::from(lane) {
        true => b.compare_int(IntPredicate::Eq, index, lane.into()),
        false => b.zero(Type::BOOL),
    }
}

fn extract_lane(b: &mut Builder<'_>, it: &Retyped) -> Value {
    let lanes = lanes(b, it, 0);
    (1..).zip(&lanes[1..]).fold(lanes[0], |earlier, (number, &lane)| {
        let is_chosen = is_lane(b, it.args[1], number);
        b.select(is_chosen, lane, earlier)
    })
}

fn insert_lane(b: &mut Builder<'_>, it: &Retyped) -> Value {
    let mut lanes = lanes(b, it, 0);
    for (number, lane) in (0..).zip(&mut lanes) {
        let is_chosen = is_lane(b, it.args[2], number);
        *lane = b.select(is_chosen, it.args[1], *lane);
    }
    gather(b, it, &lanes)
}
