//! Separates edges that SPIR-V cannot tell apart.
//!
//! An `OpPhi` has one value for each predecessor, and since SPIR-V 1.6 a branch needs two different targets.

use cranelift_entity::SecondaryMap;
use spirv_mir::*;

pub(super) fn separate(body: &mut Body) {
    // For each block, the last block seen to lead there, and the first edge by which it does.
    let mut first_edges: SecondaryMap<Block, Option<(Block, Edge)>> = SecondaryMap::with_capacity(body.blocks.len());
    let order = Vec::with_capacity(body.order.len());
    for block in std::mem::replace(&mut body.order, order) {
        body.order.push(block);
        let terminator = &body.blocks[block].terminator;
        let is_branch = terminator.kind == TerminatorKind::Branch;
        for index in 0..terminator.edges.len() {
            let edge = body.blocks[block].terminator.edges[index];
            match first_edges[edge.target] {
                Some((from, first)) if from == block => {
                    if is_branch || body.edge_args(&first) != body.edge_args(&edge) {
                        detour(body, block, index);
                    }
                }
                _ => first_edges[edge.target] = Some((block, edge)),
            }
        }
    }
}

/// Leads an edge through a new block.
fn detour(body: &mut Body, from: Block, index: usize) {
    let between = body.add_block([]);
    let terminator = &mut body.blocks[from].terminator;
    let edge = std::mem::replace(&mut terminator.edges[index], Edge { target: between, args: ValueList::new() });
    let jump = Terminator { kind: TerminatorKind::Jump, value: None, edges: [edge][..].into(), site: terminator.site };
    body.blocks[between].terminator = jump;
    body.order.push(between);
}
