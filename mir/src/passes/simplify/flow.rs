//! Removes the parameters and blocks that add nothing.

use crate::build::Substitution;
use crate::cfg::Predecessors;
use crate::*;
use cranelift_entity::SecondaryMap;
use std::cell::LazyCell;

/// A sweep forward settles any run of branches, and one backward any nest of loops. Only their alternation needs more.
const MAX_SWEEPS: usize = 8;

/// Replaces the block parameters that only ever get one value, besides undefined ones. Says whether there were any.
pub fn remove_trivial_params(cx: &Context, body: &mut Body) -> bool {
    let mut joins: Vec<Block> =
        body.order[1..].iter().copied().filter(|&block| !body.blocks[block].params.is_empty()).collect();
    if joins.is_empty() {
        return false;
    }
    let predecessors = Predecessors::new(body);
    let dominance = LazyCell::new(|| Scopes::new(body));
    let mut substitution = Substitution::default();
    for _ in 0..MAX_SWEEPS {
        let mut changed = false;
        for &block in &joins {
            for (index, &param) in body.blocks[block].params.iter().enumerate() {
                if substitution.contains(param) {
                    continue;
                }
                let passed = predecessors.of(block).iter().map(|incoming| body.edge_args(&incoming.edge(body))[index]);
                let others = passed.map(|arg| substitution.resolve(arg)).filter(|&arg| arg != param.into());
                let is_available = |vreg: VReg| {
                    let Scopes { dominators, homes } = &*dominance;
                    homes[vreg].expand().is_some_and(|home| home != block && dominators.dominates(home, block))
                };
                if let Some(value) = only_value(cx, others, is_available) {
                    substitution.insert(param, value);
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
        joins.reverse();
    }
    drop(dominance);
    body.retain_params(|_, param| !substitution.contains(param));
    substitution.apply(body);
    !substitution.is_empty()
}

/// The one value among `values`. It can stand in for undefined ones only if it is available without their edges too.
fn only_value(cx: &Context, values: impl Iterator<Item = Value>, is_available: impl Fn(VReg) -> bool) -> Option<Value> {
    let (mut only, mut undefined) = (None, None);
    for value in values {
        if cx.is_undef(value) {
            undefined = Some(value);
        } else if *only.get_or_insert(value) != value {
            return None;
        }
    }
    only.or(undefined).filter(|value| undefined.is_none() || value.as_vreg().is_none_or(is_available))
}

/// Appends to each block that ends in a jump the block that it jumps to, if nothing else leads there.
pub fn merge_blocks(body: &mut Body) {
    let mut edge_counts = SecondaryMap::<Block, u32>::new();
    body.order.iter().flat_map(|&block| body.successors(block)).for_each(|target| edge_counts[target] += 1);
    let mut substitution = Substitution::default();
    let Body { order, blocks, lists, .. } = body;
    order.retain(|&block| {
        while let (TerminatorKind::Jump, &[edge]) = (&blocks[block].terminator.kind, &*blocks[block].terminator.edges)
            && edge_counts[edge.target] == 1
            && edge.target != block
        {
            let next = std::mem::take(&mut blocks[edge.target]);
            next.params
                .iter()
                .zip(edge.args.as_slice(lists))
                .for_each(|(&param, &arg)| substitution.insert(param, arg));
            blocks[block].insts.extend(next.insts);
            blocks[block].terminator = next.terminator;
        }
        blocks[block].terminator.kind != TerminatorKind::Missing
    });
    substitution.apply(body);
}

/// Replaces the result of each instruction with the operation `copy` by its first operand.
pub fn remove_copies(body: &mut Body, copy: Op) {
    let mut substitution = Substitution::default();
    for &block in &body.order {
        for inst in body.blocks[block].insts.extract_if(.., |inst| inst.op == copy) {
            inst.result
                .expand()
                .zip(inst.args.first(&body.lists))
                .into_iter()
                .for_each(|(result, value)| substitution.insert(result, value));
        }
    }
    substitution.apply(body);
}
