//! Leads several instructions of a function through one shared copy, after which each path goes on where it was.

use spirv_mir::*;

/// One of the instructions, which has been taken out of its block.
pub(super) struct Stop {
    pub inst: Inst,
    /// The block with the code before it. It jumps to `after` for now.
    pub before: Block,
    pub after: Block,
}

/// Takes out the instructions of some kind, and splits their blocks there.
pub(super) fn cut(cx: &Context, body: &mut Body, is_of_kind: impl Fn(&Body, &Inst) -> bool) -> Vec<Stop> {
    let mut stops = Vec::new();
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(inst) = rewriter.next_inst_in_any_block() {
        if is_of_kind(rewriter.body, &inst) {
            let (before, after) = (rewriter.block(), rewriter.body.add_block([]));
            rewriter.jump(after, &[]);
            rewriter.start_block(after);
            stops.push(Stop { inst, before, after });
        } else {
            rewriter.push(inst);
        }
    }
    stops
}

/// Ends the current block with a switch to the target that has the index `selector`.
pub(super) fn resume_at(b: &mut Builder<'_>, selector: Value, targets: impl IntoIterator<Item = Block>) {
    let edges: Vec<Edge> = targets.into_iter().map(|target| b.edge(target, &[])).collect();
    let cases = (1..edges.len() as u32).map(|index| b.cx.u32(index)).collect();
    b.terminate(TerminatorKind::Switch(cases), Some(selector), &edges);
}

/// The values that have to be carried through the shared code, once the edges are in place.
pub(super) fn live_values(cx: &Context, body: &mut Body) -> Routes {
    body.sort_blocks();
    body.hoist_variables();
    let scopes = Scopes::new(body);
    Routes::find(cx, body, scopes)
}
