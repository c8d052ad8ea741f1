//! naga reads `OpLogicalAnd` and `OpLogicalOr` as `&&` and `||`, which take no vectors.

use spirv_mir::*;

/// Writes those two as selects where their operands are vectors.
pub(super) fn select_lanes(cx: &Context, body: &mut Body) -> Result<()> {
    let applies = |body: &Body, inst: &Inst| {
        let ty = body.result_type(inst);
        matches!(inst.op, Op::And | Op::Or) && ty != Type::BOOL && cx.scalar(ty) == Type::BOOL
    };
    if !body.insts().any(|inst| applies(body, inst)) {
        return Ok(());
    }
    rewrite(cx, body, |builder, inst| {
        let (true, &[left, right]) = (applies(builder.body, inst), builder.body.args(inst)) else {
            return Ok(Outcome::Keep);
        };
        let (if_true, if_false) = if inst.op == Op::And { (right, left) } else { (left, right) };
        Ok(builder.select(left, if_true, if_false).into())
    })
}
