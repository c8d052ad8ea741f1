//! Loops that may end only because an unsigned counter wraps round, as in `for (uint i = -5; i > 11; i++)`.
//!
//! Mesa takes the count of such a loop from the distance to its bound, and unrolls it too often. So it is told not to.

use super::regions::{Region, Regions};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// The loops that go on while a value is above a constant, and are not seen to lower that value.
pub(super) fn wrapping_loops(cx: &Context, body: &Body, regions: &Regions) -> EntitySet<Region> {
    let mut loops = EntitySet::new();
    if !regions.has_loops() {
        return loops;
    }
    // For a comparison with a bound, the value compared and the edge that is taken once that is no longer above.
    let (mut bounded, mut falling) = (FxHashMap::<Value, (Value, usize)>::default(), EntitySet::new());
    for inst in body.insts() {
        let (&[left, right], Some(result)) = (body.args(inst), inst.result.expand()) else { continue };
        match inst.op {
            Op::ICmp(predicate) if !predicate.is_signed() => {
                let (value, bound, above) = match left.as_const() {
                    Some(_) => (right, left, std::cmp::Ordering::Less),
                    None => (left, right, std::cmp::Ordering::Greater),
                };
                let holds_above = predicate.holds(above);
                if holds_above != predicate.holds(above.reverse()) && cx.as_u64(bound).is_some_and(|bound| bound > 0) {
                    bounded.insert(result.into(), (value, holds_above.into()));
                }
            }
            Op::Add if cx.as_i64(right).is_none_or(|step| step >= 0) => {}
            Op::Add | Op::Sub | Op::LShr | Op::UDiv => falling.extend([result].into_iter().chain(left.as_vreg())),
            _ => {}
        }
    }
    for &block in &body.order {
        let Terminator { kind: TerminatorKind::Branch, value: Some(condition), edges, .. } =
            &body.blocks[block].terminator
        else {
            continue;
        };
        if let Some(&(value, exit)) = bounded.get(condition)
            && value.as_vreg().is_some_and(|value| !falling.contains(value))
        {
            loops.extend(regions.region_left(body, block, edges[exit].target));
        }
    }
    loops
}
