//! Computes in 32 bits what is only wanted in 32 bits.
//!
//! Kernels index with `size_t`, but offsets are words. The low half of a sum or a product depends only on the low
//! halves of its operands, so most 64-bit index arithmetic has a 32-bit twin, and is dead once that is in its place.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// Replaces each truncation from 64 to 32 bits by arithmetic in 32 bits, where nothing needs the high half.
pub fn indices(cx: &Context, body: &mut Body) {
    if !body.insts().any(|inst| is_truncation(cx, body, inst)) {
        return;
    }
    let raised = raised_halves(cx, body);
    let narrowed = only_truncated(cx, body, &raised);
    let mut halves: SecondaryMap<VReg, PackedOption<Value>> = SecondaryMap::new();
    let mut rewriter = Rewriter::new(cx, body);
    while rewriter.next_block().is_some() {
        while let Some(inst) = rewriter.next_inst() {
            let known = |value: Value| value.as_vreg().and_then(|vreg| halves[vreg].expand());
            let outcome = match inst.result.expand() {
                Some(result) if narrowed.contains(result) => {
                    halves[result] = twin(&mut rewriter, &inst, &raised, known).into();
                    Outcome::Keep
                }
                _ if is_truncation(cx, rewriter.body, &inst) => known(rewriter.body.args(&inst)[0]).into(),
                _ => Outcome::Keep,
            };
            rewriter.settle(inst, outcome);
        }
    }
}

fn is_truncation(cx: &Context, body: &Body, inst: &Inst) -> bool {
    inst.op == Op::Trunc && body.result_type(inst) == Type::I32 && body.type_of(cx, body.args(inst)[0]) == Type::I64
}

/// The `x` of each `x << 32`. LLVM writes `(long)(int)x * 4` as `(x << 32) >> 30`.
fn raised_halves(cx: &Context, body: &Body) -> FxHashMap<Value, Value> {
    let raised = |inst: &Inst| match (inst.op, body.args(inst)) {
        (Op::Shl, &[value, amount]) if cx.as_u64(amount) == Some(32) => Some((inst.result.expand()?.into(), value)),
        _ => None,
    };
    body.insts().filter_map(raised).collect()
}

/// The 64-bit results that get a twin: extensions, and arithmetic whose high half nothing uses.
fn only_truncated(cx: &Context, body: &Body, raised: &FxHashMap<Value, Value>) -> EntitySet<VReg> {
    let (mut narrowed, mut low_used, mut high_used) = (EntitySet::new(), EntitySet::new(), EntitySet::new());
    let mark =
        |set: &mut EntitySet<VReg>, values: &[Value]| set.extend(values.iter().filter_map(|each| each.as_vreg()));
    for block in body.order.iter().rev().map(|&block| &body.blocks[block]) {
        block.terminator.edges.iter().for_each(|edge| mark(&mut high_used, body.edge_args(edge)));
        mark(&mut high_used, block.terminator.value.as_slice());
        for inst in block.insts.iter().rev().filter(|inst| inst.op != Op::DebugValue) {
            let args = body.args(inst);
            let Some(result) = inst.result.expand().filter(|&result| body.vregs[result] == Type::I64) else {
                mark(if is_truncation(cx, body, inst) { &mut low_used } else { &mut high_used }, args);
                continue;
            };
            let amount = || cx.as_u64(args[1]).unwrap_or(u64::MAX);
            let sources = match inst.op {
                _ if !low_used.contains(result) => None,
                Op::ZExt | Op::SExt if (8..=32).contains(&cx.bits(body.type_of(cx, args[0]))) => Some(args),
                Op::AShr | Op::LShr if (1..=32).contains(&amount()) => raised.get(&args[0]).map(std::slice::from_ref),
                _ if high_used.contains(result) => None,
                Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor => Some(args),
                Op::Shl if amount() < 32 => Some(args),
                _ => None,
            };
            if let Some(sources) = sources {
                narrowed.insert(result);
                mark(&mut low_used, sources);
            }
            let is_dead = !high_used.contains(result) && (sources.is_some() || !low_used.contains(result));
            if !(is_dead && inst.op.is_pure()) {
                mark(&mut high_used, args);
            }
        }
    }
    narrowed
}

/// Builds the low half of a result. `known` gives the twins of earlier ones.
fn twin(
    builder: &mut Builder<'_>,
    inst: &Inst,
    raised: &FxHashMap<Value, Value>,
    known: impl Fn(Value) -> Option<Value>,
) -> Value {
    let args = builder.args(inst);
    let mut low_half = |value| known(value).unwrap_or_else(|| builder.resize_unsigned(value, Type::I32));
    match inst.op {
        Op::ZExt | Op::SExt => builder.cast(inst.op, args[0], Type::I32),
        Op::AShr | Op::LShr => {
            let (half, amount) = (low_half(raised[&args[0]]), low_half(args[1]));
            let rest = builder.sub(builder.u32(32), amount);
            builder.shl(half, rest)
        }
        op => {
            let halves = [low_half(args[0]), low_half(args[1])];
            builder.op(op, Type::I32, &halves)
        }
    }
}
