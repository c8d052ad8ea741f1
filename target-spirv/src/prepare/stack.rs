//! Refuses the one use of `alloca` that SPIR-V cannot follow.
//!
//! An `alloca` in a loop gives new memory each time round, while a SPIR-V variable exists once for each call. The two
//! agree unless an address from one round is still used in a later one.

use cranelift_entity::{EntitySet, SecondaryMap};
use spirv_mir::cfg::{Groups, strongly_connected_components};
use spirv_mir::*;

pub(super) fn check_variables_in_loops(module: &Module, body: &Body) -> Result<()> {
    let is_variable = |inst: &Inst| {
        matches!(inst.op, Op::Alloca(_)) && body.args(inst).iter().all(|count| count.as_const().is_some())
    };
    let has_late_variables = body.order[1..].iter().any(|&block| body.blocks[block].insts.iter().any(is_variable));
    if !has_late_variables {
        return Ok(());
    }
    let in_loops = blocks_in_loops(module, body);
    // For each pointer into such a variable, its `alloca`.
    let mut origins: SecondaryMap<VReg, Option<&Inst>> = SecondaryMap::new();
    let (mut escaped, mut ended) = (Vec::new(), EntitySet::new());
    for &block in &body.order {
        let BlockData { insts, terminator, .. } = &body.blocks[block];
        for inst in insts {
            let mut origin = (in_loops.contains(block) && is_variable(inst)).then_some(inst);
            for (position, arg) in body.args(inst).iter().enumerate() {
                let Some(variable) = arg.as_vreg().and_then(|vreg| origins[vreg]) else { continue };
                match inst.op {
                    Op::PtrAdd(_) | Op::AddrSpaceCast => origin = Some(variable),
                    _ if ends_lifetime(module, inst.op) => ended.extend(variable.result.expand()),
                    op if may_keep(module, op, position) => escaped.push(variable),
                    _ => {}
                }
            }
            inst.result.expand().into_iter().for_each(|result| origins[result] = origin);
        }
        let passed = terminator.edges.iter().flat_map(|edge| body.edge_args(edge));
        escaped.extend(passed.filter_map(|arg| origins[arg.as_vreg()?]));
    }
    let kept =
        escaped.into_iter().filter(|variable| variable.result.expand().is_none_or(|result| !ended.contains(result)));
    Error::all(kept.map(|variable| {
        Error::unsupported("an `alloca` in a loop needs new memory each time round, as its address may be kept")
            .help("move it to the entry block, or end its lifetime within the loop")
            .at_inst(&module.cx, body, variable)
    }))
}

/// Builtins are not resolved yet, so the marker may still be a call.
fn ends_lifetime(module: &Module, op: Op) -> bool {
    op == Op::LifetimeEnd || calls(module, op, "llvm.lifetime.end")
}

fn calls(module: &Module, op: Op, prefix: &str) -> bool {
    matches!(op, Op::Call(callee) if module.functions[callee].name.starts_with(prefix))
}

/// Whether an instruction may hold on to a pointer that it gets as this operand.
fn may_keep(module: &Module, op: Op, position: usize) -> bool {
    match op {
        Op::Load | Op::AtomicLoad(_) | Op::MemCopy | Op::MemMove | Op::MemSet | Op::LifetimeStart => false,
        Op::DebugDeclare | Op::DebugValue => false,
        Op::Store | Op::AtomicStore(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) => position > 0,
        _ if calls(module, op, "llvm.") => false,
        Op::Call(callee) => {
            let borrowed = ParamAttributes::NO_CAPTURE | ParamAttributes::BY_VALUE | ParamAttributes::STRUCT_RETURN;
            module.functions[callee].params.get(position).is_none_or(|param| !param.attributes.intersects(borrowed))
        }
        _ => true,
    }
}

/// Leaves out the loops that restore the stack, since those give each round's memory back themselves.
fn blocks_in_loops(module: &Module, body: &Body) -> EntitySet<Block> {
    let edges = body.order.iter().flat_map(|&block| body.successors(block).map(move |next| (block, next)));
    let components = strongly_connected_components(&Groups::new(body.blocks.len(), edges));
    let is_cycle = |blocks: &Vec<Block>| blocks.len() > 1 || body.successors(blocks[0]).any(|next| next == blocks[0]);
    let restores = |inst: &Inst| inst.op == Op::StackRestore || calls(module, inst.op, "llvm.stackrestore");
    let keeps_stack = |blocks: &Vec<Block>| !blocks.iter().flat_map(|&block| &body.blocks[block].insts).any(restores);
    let mut in_loops = EntitySet::new();
    in_loops.extend(components.into_iter().filter(is_cycle).filter(keeps_stack).flatten());
    in_loops
}
