//! Structured control flow, for any graph, with no code duplicated.
//!
//! 1. [`prepare`] evens out the input.
//! 2. [`regions`] finds the loops. With each loop taken as one node, the function and each loop's body are acyclic.
//! 3. [`emit`] writes every such graph along its dominator tree. A node that only one edge leads to goes into that
//!    edge's arm, and a node where paths join follows the construct of its dominator. An edge that is no `break` or
//!    `continue` notes its target in a variable and falls out through the merge blocks, past guarded nodes.
//! 4. [`repair`] restores SSA form, since a guard hides that one node dominates another. [`bypass`] tidies up.
//!
//! Invocations meet again at every merge block, so each node runs with all those that reach it in one iteration. That is
//! as early as any source could ask, and it keeps barriers and subgroup operations convergent.

mod bypass;
mod emit;
mod prepare;
mod regions;
mod repair;
#[cfg(test)]
mod tests;
mod wrapping;

use crate::Pipeline;
use cranelift_entity::EntitySet;
use spirv_mir::cfg::CallGraph;
use spirv_mir::*;

pub(crate) fn structurize(pipeline: &mut Pipeline<'_>) -> Result<()> {
    let convergent = CallGraph::new(pipeline.module).running(pipeline.module, |_, inst| inst.op.is_convergent());
    pipeline.body_pass("structurize", |module, target, id, body| {
        structurize_body(module, &convergent, module.functions[id].result.ty, target.wgpu, body)
    })
}

fn structurize_body(
    module: &Module,
    convergent: &EntitySet<FuncId>,
    result: Type,
    for_naga: bool,
    body: &mut Body,
) -> Result<()> {
    let ties = prepare::prepare(&module.cx, result, body);
    if body.order.len() > 1 {
        let is_convergent =
            |inst: &Inst| inst.op.is_convergent() || matches!(inst.op, Op::Call(id) if convergent.contains(id));
        let regions = regions::Regions::new(body, &ties, is_convergent)?;
        let arms = emit::emit(module, &regions, body);
        repair::repair(
            &module.cx,
            body,
            repair::Needs { is_reducible: regions.is_reducible(), local_pointers: for_naga },
        );
        bypass::bypass_empty_arms(body, &arms);
    }
    Ok(())
}
