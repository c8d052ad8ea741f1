//! SPIR-V's rules for structured control flow, and the stricter ones of naga, checked on the layout.
//!
//! A construct is the run of blocks from its header up to its merge block.

use rustc_hash::FxHashMap;
use spirv_mir::*;

#[derive(Clone, Copy)]
struct Construct {
    header: Block,
    merge: Block,
    continue_target: Option<Block>,
    is_switch: bool,
}

/// How deeply the constructs nest, or the rule that is broken.
pub fn check(cx: &Context, body: &Body) -> Result<usize, String> {
    let positions: FxHashMap<Block, usize> = body.order.iter().copied().zip(0..).collect();
    let (mut open, mut deepest) = (Vec::<Construct>::new(), 0);
    // The blocks that an ordinary edge leads to, with its source and the header of the construct that it is in.
    let mut entered = FxHashMap::<Block, (Block, Option<Block>)>::default();
    for &block in &body.order {
        let BlockData { params, terminator, merge, .. } = &body.blocks[block];
        let require = |holds: bool, rule: &str| if holds { Ok(()) } else { Err(format!("{block}: {rule}")) };
        let is_declared = open.pop_if(|construct| construct.merge == block).is_some()
            || open.last().is_some_and(|construct| construct.continue_target == Some(block));
        let is_entered =
            entered.get(&block).is_some_and(|&(_, header)| header == open.last().map(|construct| construct.header));
        require(block == body.entry() || is_declared != is_entered, "it is entered from outside its construct")?;
        require(
            block == body.entry() || params.iter().all(|&param| cx.space(body.vregs[param]).is_none()),
            "it takes a pointer",
        )?;

        let is_switch = matches!(terminator.kind, TerminatorKind::Switch(_));
        require(terminator.edges.len() <= 16_384, "it has too many cases")?;
        open.extend(merge.map(|merge| match merge {
            Merge::Selection { merge, .. } => Construct { header: block, merge, continue_target: None, is_switch },
            Merge::Loop { merge, continue_target, .. } => {
                Construct { header: block, merge, continue_target: Some(continue_target), is_switch }
            }
        }));
        deepest = deepest.max(open.len());
        let innermost_loop = open.iter().rfind(|construct| construct.continue_target.is_some());
        let is_latch = innermost_loop.is_some_and(|construct| construct.continue_target == Some(block));
        require(terminator.edges.len() < 2 || merge.is_some() || is_latch, "it branches without a merge block")?;
        let back_edges = body
            .successors(block)
            .filter(|&target| is_latch && open.last().is_some_and(|construct| construct.header == target));
        require(back_edges.count() == usize::from(is_latch), "it does not lead back once")?;

        let breakable = open.iter().rfind(|construct| construct.is_switch || construct.continue_target.is_some());
        let mut passed = FxHashMap::default();
        for edge in &terminator.edges {
            let target = edge.target;
            require(
                *passed.entry(target).or_insert(body.edge_args(edge)) == body.edge_args(edge),
                "two edges pass different values",
            )?;
            let is_exit = open.last().into_iter().chain(breakable).any(|construct| construct.merge == target)
                || innermost_loop.is_some_and(|construct| {
                    if is_latch { construct.header == target } else { construct.continue_target == Some(target) }
                });
            if !is_exit {
                let earlier = entered.insert(target, (block, open.last().map(|construct| construct.header)));
                require(
                    !is_latch && positions[&target] > positions[&block],
                    "it leads back or out without a right to",
                )?;
                require(earlier.is_none_or(|(source, _)| source == block), "paths join outside a merge block")?;
            }
        }
    }
    if open.is_empty() { Ok(deepest) } else { Err("constructs overlap".into()) }
}
