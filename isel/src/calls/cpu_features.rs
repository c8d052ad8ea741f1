//! Host input that asks its CPU what it can do. The answer is: nothing optional, so that it takes its portable paths.

use super::{rewrite_some, trap};
use rustc_hash::FxHashSet;
use spirv_mir::cfg::CallGraph;
use spirv_mir::*;

/// What every x86-64 CPU has.
const BASELINE: [&str; 7] = ["+cmov", "+cx8", "+fxsr", "+mmx", "+sse", "+sse2", "+x87"];

/// Answers each question with zeros. Functions that use the instructions so denied are no longer reached, and trap.
pub(super) fn deny(module: &mut Module, workers: &Workers) -> Result<()> {
    let asked = module.for_each_body(workers, |module, _, body| {
        let mut asks = false;
        let is_indirect = |op| matches!(op, Op::CallIndirect(_));
        rewrite_some(&module.cx, body, is_indirect, |b, inst| {
            let is_question = is_cpuid(b.cx, b.body.args(inst)[0]) && inst.result.is_some();
            asks |= is_question;
            Ok(is_question.then(|| b.zero(b.body.result_type(inst))).into())
        })?;
        if asks {
            passes::simplify(module, body);
        }
        Ok(asks)
    })?;
    let askers: Vec<_> = asked.into_iter().filter(|&(_, asks)| asks).map(|(id, _)| id).collect();
    if askers.is_empty() {
        return Ok(());
    }
    let present: FxHashSet<_> = askers.iter().flat_map(|&id| features(&module.functions[id])).chain(BASELINE).collect();
    let intrinsics = module.functions.iter().filter(|(_, function)| function.name.starts_with("llvm.x86."));
    for id in CallGraph::new(module).with_callers(intrinsics.map(|(id, _)| id)).iter() {
        let function = &module.functions[id];
        if let Some(body) = &mut module.bodies[id]
            && function.entry_point.is_none()
            && features(function).any(|feature| !present.contains(feature))
        {
            **body = Body::build(&module.cx, function, |b, _| trap(b, function.result.ty, &[]));
        }
    }
    passes::remove_unreachable(module);
    Ok(())
}

/// The `cpuid` instruction, with at most the moves that save a register round it.
fn is_cpuid(cx: &Context, callee: Value) -> bool {
    let Some(ConstData::InlineAsm { text, .. }) = cx.data_of(callee) else { return false };
    let mnemonics = text.split(['\n', ';']).filter_map(|line| line.split_whitespace().next());
    mnemonics.filter(|mnemonic| !mnemonic.starts_with("mov") && !mnemonic.starts_with("xchg")).eq(["cpuid"])
}

fn features(function: &Function) -> impl Iterator<Item = &str> {
    function.string_attribute("target-features").unwrap_or("").split(',').filter(|feature| feature.starts_with('+'))
}
