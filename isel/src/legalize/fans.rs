//! Blocks with more successors or predecessors than one instruction can list.

use cranelift_entity::SecondaryMap;
use spirv_mc::MAX_INSTRUCTION_WORDS;
use spirv_mir::*;

/// SPIR-V's limit on the cases of one `OpSwitch`.
const MAX_SWITCH_CASES: usize = 16_383;
/// An `OpPhi` takes three words, and two more for each predecessor.
const MAX_PREDECESSORS: usize = (MAX_INSTRUCTION_WORDS - 3) / 2;

/// The cases that do not fit go to further switches, each the default of the one before.
pub(crate) fn split_long_switches(body: &mut Body) {
    let block_count = body.blocks.len();
    for position in 0..body.order.len() {
        let block = body.order[position];
        while let Terminator { kind: TerminatorKind::Switch(cases), value, edges, site } =
            &mut body.blocks[block].terminator
            && cases.len() > MAX_SWITCH_CASES
        {
            let kept = cases.len() - MAX_SWITCH_CASES;
            let (kind, default) = (TerminatorKind::Switch(cases.split_off(kept)), edges[0]);
            let edges = [default].into_iter().chain(edges.drain(kept + 1..)).collect();
            let terminator = Terminator { kind, value: *value, edges, site: *site };
            let target = body.blocks.push(BlockData { terminator, ..BlockData::default() });
            body.blocks[block].terminator.edges[0] = Edge { target, args: ValueList::new() };
        }
    }
    if body.blocks.len() > block_count {
        body.sort_blocks();
    }
}

/// Where too many edges bring values to one block, they first meet in groups.
pub(crate) fn funnel_predecessors(body: &mut Body) {
    if body.order.len() <= MAX_PREDECESSORS {
        return;
    }
    let mut incoming: SecondaryMap<Block, Vec<(Block, usize)>> = SecondaryMap::new();
    for &block in &body.order {
        let edges = body.blocks[block].terminator.edges.iter().enumerate().filter(|(_, edge)| !edge.args.is_empty());
        edges.for_each(|(index, edge)| incoming[edge.target].push((block, index)));
    }
    let block_count = body.blocks.len();
    for (target, edges) in incoming.iter().filter(|(_, edges)| edges.len() > MAX_PREDECESSORS) {
        for group in edges.chunks(MAX_PREDECESSORS) {
            let funnel = forwarder(body, target);
            group.iter().for_each(|&(from, index)| body.blocks[from].terminator.edges[index].target = funnel);
        }
    }
    if body.blocks.len() > block_count {
        body.sort_blocks();
    }
}

/// A new block that takes what `target` takes, and passes it on.
fn forwarder(body: &mut Body, target: Block) -> Block {
    let types: Vec<Type> = body.blocks[target].params.iter().map(|&param| body.vregs[param]).collect();
    let block = body.add_block(types);
    let args: Args = body.blocks[block].params.iter().map(|&param| param.into()).collect();
    let edges = [Edge { target, args: body.list(&args) }][..].into();
    body.blocks[block].terminator = Terminator { kind: TerminatorKind::Jump, edges, ..Terminator::default() };
    block
}
