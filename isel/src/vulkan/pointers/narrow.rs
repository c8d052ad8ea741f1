//! Computes in 32 bits what is only wanted in 32 bits.
//!
//! Kernels index with `size_t`, but offsets are words. The low half of a sum or a product depends only on the low
//! halves of its operands, so most 64-bit index arithmetic has a 32-bit twin, and is dead once that is in its place.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};
use spirv_mir::*;

/// Replaces each truncation from 64 to 32 bits by arithmetic in 32 bits, where nothing needs the high half.
pub fn indices(cx: &Context, body: &mut Body) {
    let narrowed = only_truncated(cx, body);
    if narrowed.is_empty() {
        return;
    }
    let mut halves: SecondaryMap<VReg, PackedOption<Value>> = SecondaryMap::new();
    let mut rewriter = Rewriter::new(cx, body);
    while rewriter.next_block().is_some() {
        while let Some(inst) = rewriter.next_inst() {
            let low_half = |builder: &mut Builder<'_>, value: Value| {
                let known = value.as_vreg().and_then(|vreg| halves[vreg].expand());
                known.unwrap_or_else(|| builder.resize_unsigned(value, Type::I32))
            };
            let outcome = match inst.result.expand() {
                Some(result) if narrowed.contains(result) => {
                    let args = rewriter.args(&inst);
                    let half = match inst.op {
                        Op::ZExt | Op::SExt => rewriter.cast(inst.op, args[0], Type::I32),
                        op => {
                            let args: Args = args.iter().map(|&arg| low_half(&mut rewriter, arg)).collect();
                            rewriter.op(op, Type::I32, &args)
                        }
                    };
                    halves[result] = half.into();
                    Outcome::Keep
                }
                _ if is_truncation(cx, rewriter.body, &inst) => {
                    rewriter.body.args(&inst)[0].as_vreg().and_then(|vreg| halves[vreg].expand()).into()
                }
                _ => Outcome::Keep,
            };
            rewriter.settle(inst, outcome);
        }
    }
}

fn is_truncation(cx: &Context, body: &Body, inst: &Inst) -> bool {
    inst.op == Op::Trunc && body.result_type(inst) == Type::I32 && body.type_of(cx, body.args(inst)[0]) == Type::I64
}

/// The 64-bit results that get a twin: extensions, and arithmetic whose high half nothing uses.
fn only_truncated(cx: &Context, body: &Body) -> EntitySet<VReg> {
    let (mut narrowed, mut low_used, mut high_used) = (EntitySet::new(), EntitySet::new(), EntitySet::new());
    if !body.insts().any(|inst| is_truncation(cx, body, inst)) {
        return narrowed;
    }
    for block in body.order.iter().rev().map(|&block| &body.blocks[block]) {
        let passed = block.terminator.edges.iter().flat_map(|edge| body.edge_args(edge)).chain(&block.terminator.value);
        passed.filter_map(|value| value.as_vreg()).for_each(|vreg| _ = high_used.insert(vreg));
        for inst in block.insts.iter().rev() {
            let args = body.args(inst);
            let wanted =
                inst.result.expand().filter(|&result| body.vregs[result] == Type::I64 && low_used.contains(result));
            let has_twin = wanted.is_some_and(|result| match inst.op {
                Op::ZExt | Op::SExt => (8..=32).contains(&cx.bits(body.type_of(cx, args[0]))),
                Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor => !high_used.contains(result),
                Op::Shl => !high_used.contains(result) && cx.as_u64(args[1]).is_some_and(|amount| amount < 32),
                _ => false,
            });
            wanted.into_iter().filter(|_| has_twin).for_each(|result| _ = narrowed.insert(result));
            let used = if has_twin || is_truncation(cx, body, inst) { &mut low_used } else { &mut high_used };
            args.iter().filter_map(|arg| arg.as_vreg()).for_each(|vreg| _ = used.insert(vreg));
        }
    }
    narrowed
}
