//! Keeps the roundings that a program computes with.
//!
//! `(x + c) - c` rounds `x` to a whole number, and `(a + b) - a` finds what a sum lost. naga drops `NoContraction`, so a
//! driver would cancel both. It cannot see through an integer operation on the inner sum's bits.

use crate::vulkan::instructions::formula::Library;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// Hides each sum from a later one that seems to undo it.
pub(super) fn hide_cancelling_sums(cx: &Context, library: &Library, body: &mut Body) -> Result<()> {
    let is_sum = |inst: &Inst| matches!(inst.op, Op::FAdd | Op::FSub);
    if !body.insts().any(is_sum) {
        return Ok(());
    }
    let mut sums: FxHashMap<Value, [Value; 2]> = FxHashMap::default();
    rewrite(cx, body, |builder, inst| {
        let (true, Some(result), &[left, right]) = (is_sum(inst), inst.result.expand(), builder.body.args(inst)) else {
            return Ok(Outcome::Keep);
        };
        sums.insert(result.into(), [left, right]);
        if inst.flags.contains(Flags::REASSOC) || cx.bits(builder.ty(left)) < 32 {
            return Ok(Outcome::Keep);
        }
        for (index, (sum, other)) in [(left, right), (right, left)].into_iter().enumerate() {
            let may_cancel = |&term: &Value| term == other || (term.as_const().is_some() && other.as_const().is_some());
            if sums.get(&sum).is_some_and(|terms| terms.iter().any(may_cancel)) {
                let hidden = library.expand(builder, |code| code.num(sum).hidden().value);
                inst.args.as_mut_slice(&mut builder.body.lists)[index] = hidden;
            }
        }
        Ok(Outcome::Keep)
    })
}
