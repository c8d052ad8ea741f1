//! Passes unrolling hints on to the driver. They stand in an `OpLoopMerge`, which OpenCL otherwise does without.

use crate::hints::loop_control;
use cranelift_entity::EntitySet;
use spirv_mir::{Body, Merge, Module, TerminatorKind};

/// Marks each hinted loop that is left from its last block or from its header. Others lose their hint.
pub(super) fn mark(module: &Module, body: &mut Body) {
    if body.sites.values().all(|site| site.attachments.get("llvm.loop").is_none()) {
        return;
    }
    let (mut seen, mut merges) = (EntitySet::new(), EntitySet::new());
    for latch in body.order.clone() {
        seen.insert(latch);
        let control = loop_control(module, body, &[body.blocks[latch].terminator.site]);
        let header = body.successors(latch).find(|&next| seen.contains(next)).filter(|_| !control.is_empty());
        let Some(header) = header else { continue };
        // The blocks of a loop need not all come before its latch, but one that does is no way out.
        let exit = body.successors(latch).chain(body.successors(header)).find(|&next| !seen.contains(next));
        let data = &mut body.blocks[header];
        let may_head_loop =
            data.merge.is_none() && matches!(data.terminator.kind, TerminatorKind::Jump | TerminatorKind::Branch);
        if let Some(merge) = exit.filter(|&exit| may_head_loop && merges.insert(exit)) {
            data.merge = Some(Merge::Loop { merge, continue_target: latch, control });
        }
    }
}
