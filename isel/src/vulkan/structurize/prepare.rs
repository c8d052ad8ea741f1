//! Brings a body into the form that the later steps rely on.

use crate::legalize::split_long_switches;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// Drivers turn each early return into one more level of nesting, and some have only a few dozen.
const MAX_RETURNS: usize = 16;

/// A block that must stay in a loop, and that loop's header.
pub(super) type Tie = (Block, Block);

/// Leaves the blocks in reverse postorder, with the variables in the first, and no convergence tokens.
pub(super) fn prepare(cx: &Context, result: Type, body: &mut Body) -> Vec<Tie> {
    body.sort_blocks();
    let ties = take_tokens(cx, body);
    if body.order.len() > 1 {
        body.hoist_variables();
        split_long_switches(body);
        join_returns(cx, result, body);
        body.sort_blocks();
    }
    ties
}

/// Ends a block at each use of a token, since what follows may belong after the loop.
fn take_tokens(cx: &Context, body: &mut Body) -> Vec<Tie> {
    let (mut ties, mut headers) = (Vec::new(), FxHashMap::default());
    if !body.insts().any(|inst| matches!(inst.op, Op::LoopToken | Op::InIteration)) {
        return ties;
    }
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(inst) = rewriter.next_inst_in_any_block() {
        match inst.op {
            Op::LoopToken => headers.extend(inst.result.expand().map(|token| (Value::from(token), rewriter.block()))),
            Op::InIteration => {
                let header = headers.get(&rewriter.body.args(&inst)[0]).filter(|&&header| header != rewriter.block());
                if let Some(&header) = header {
                    ties.push((rewriter.block(), header));
                    let rest = rewriter.body.add_block([]);
                    rewriter.jump(rest, &[]);
                    rewriter.start_block(rest);
                }
            }
            _ => rewriter.push(inst),
        }
    }
    ties
}

fn join_returns(cx: &Context, result: Type, body: &mut Body) {
    let returning = body.returning_blocks();
    if returning.len() <= MAX_RETURNS {
        return;
    }
    let exit = body.add_block(Some(result).filter(|&result| result != Type::VOID));
    let mut b = Builder::new(cx, body);
    let returned = b.start_block(exit);
    b.ret(returned.first().copied());
    for block in returning {
        let Terminator { value, site, .. } = b.body.blocks[block].terminator;
        b.resume_block(block);
        b.site = site;
        b.jump(exit, value.as_slice());
    }
}
