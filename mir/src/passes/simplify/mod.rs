//! Cheap clean-ups, for code that was never optimised or was just inlined.
//!
//! One walk folds instructions and branches. It skips the blocks that no remaining edge leads to, and sees through a
//! parameter that the remaining edges agree on, so a chain of constant conditions falls in that one walk.

mod combine;

mod flow;

pub use flow::{merge_blocks, remove_copies, remove_trivial_params};

use crate::cfg::Predecessors;
use crate::*;
use combine::Combiner;
use cranelift_entity::{EntitySet, SecondaryMap};

/// Only a loop can hide a constant from the walk, so few are needed.
const MAX_ROUNDS: usize = 3;

/// Folds instructions and branches, drops trivial parameters, and joins blocks. It leaves dead code behind.
pub fn simplify(module: &Module, body: &mut Body) {
    body.sort_blocks();
    for _ in 0..MAX_ROUNDS {
        fold_forward(module, body);
        body.sort_blocks();
        if !remove_trivial_params(&module.cx, body) {
            break;
        }
    }
    merge_blocks(body);
}

fn fold_forward(module: &Module, body: &mut Body) {
    let predecessors = Predecessors::new(body);
    let entry = body.entry();
    let mut combiner = Combiner::new(module);
    let mut done = EntitySet::new();
    // For each block that is still reached, an edge to it, and whether all such edges pass the same for each parameter.
    let mut arrivals = SecondaryMap::<Block, Option<(ValueList, Vec<bool>)>>::new();
    let mut rewriter = Rewriter::new(&module.cx, body);
    while let Some(block) = rewriter.next_block() {
        let has_all_edges = predecessors.of(block).iter().all(|incoming| done.contains(incoming.block));
        match arrivals[block].take() {
            Some((args, agreed)) if has_all_edges => {
                for index in (0..agreed.len()).filter(|&index| agreed[index]) {
                    let value = args.as_slice(&rewriter.body.lists)[index];
                    rewriter.replace(rewriter.body.blocks[block].params[index], value);
                }
            }
            None if block != entry && has_all_edges => {
                done.insert(block);
                continue;
            }
            _ => {}
        }
        done.insert(block);
        while let Some(mut inst) = rewriter.next_inst() {
            let outcome = combiner.combine(&mut rewriter, &mut inst);
            rewriter.settle(inst, outcome);
        }
        rewriter.edit_terminator(|b, terminator| {
            fold_branch(b, terminator);
            for edge in &terminator.edges {
                let args = b.body.edge_args(edge);
                let (first, agreed) = arrivals[edge.target].get_or_insert_with(|| (edge.args, vec![true; args.len()]));
                let pairs = first.as_slice(&b.body.lists).iter().zip(args);
                agreed.iter_mut().zip(pairs).for_each(|(agreed, (first, arg))| *agreed &= first == arg);
            }
        });
    }
}

fn fold_branch(b: &Builder<'_>, terminator: &mut Terminator) {
    let Some(value) = terminator.value else { return };
    let known = value.as_const().filter(|&constant| matches!(b.cx.const_data(constant), ConstData::Bits(_)));
    let is_like_first = |edge: &Edge| {
        edge.target == terminator.edges[0].target && b.body.edge_args(edge) == b.body.edge_args(&terminator.edges[0])
    };
    let taken = match (&terminator.kind, known) {
        (TerminatorKind::Branch, Some(condition)) => usize::from(b.cx.is_zero(condition)),
        (TerminatorKind::Switch(cases), Some(selector)) => {
            cases.iter().position(|&case| case == selector).map_or(0, |case| case + 1)
        }
        (TerminatorKind::Branch | TerminatorKind::Switch(_), _) if terminator.edges.iter().all(is_like_first) => 0,
        _ => return,
    };
    let edges = [terminator.edges[taken]][..].into();
    *terminator = Terminator { kind: TerminatorKind::Jump, value: None, edges, site: terminator.site };
}
