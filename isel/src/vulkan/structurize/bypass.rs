//! Removes the blocks that the emitter gave to arms which turned out to be empty.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;
use spirv_mir::*;
use std::mem::take;

/// Lets edges skip the arms that only jump on, unless two edges with different arguments would then meet.
pub(super) fn bypass_empty_arms(body: &mut Body, arms: &EntitySet<Block>) {
    let mut bypassed = SecondaryMap::<Block, bool>::new();
    for &block in &body.order {
        let (mut terminator, merge) = (take(&mut body.blocks[block].terminator), body.blocks[block].merge);
        let own_merge = if let Some(Merge::Selection { merge, .. }) = merge { Some(merge) } else { None };
        let is_switch = matches!(terminator.kind, TerminatorKind::Switch(_));
        // Each block that this one leads to without an arm, after the arm that was there.
        let mut direct: SmallVec<[(Block, Block); 2]> = SmallVec::new();
        direct.extend(
            terminator.edges.iter().filter(|edge| !arms.contains(edge.target)).map(|edge| (edge.target, edge.target)),
        );
        for edge in terminator.edges.iter_mut().filter(|edge| arms.contains(edge.target)) {
            let (start, arm) = (edge.target, &body.blocks[edge.target]);
            let (&[onward], []) = (&arm.terminator.edges[..], &arm.insts[..]) else { continue };
            let is_free = direct.iter().all(|&(other, target)| other == start || target != onward.target);
            if is_free && (!is_switch || own_merge == Some(onward.target)) {
                direct.extend((!bypassed[start]).then_some((start, onward.target)));
                bypassed[start] = true;
                *edge = Edge { target: onward.target, args: onward.args.deep_clone(&mut body.lists) };
            }
        }
        body.blocks[block].terminator = terminator;
    }
    body.order.retain(|&block| !bypassed[block]);
}
