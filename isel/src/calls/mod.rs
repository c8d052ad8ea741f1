//! Turns every call into a direct one with fixed arguments, unrolls or refuses recursion, and turns traps into returns.
//!
//! Each step may make work for the later ones: a dispatcher can close a cycle, and both it and the last level of a
//! recursion can trap. A module that needs none of this is only scanned.

mod assembly;
mod barriers;
mod cpu_features;
mod entries;
mod funnel;
mod indirect;
mod known;
mod panics;
mod recursion;
mod sites;
mod tracer;
mod traps;
mod variadic;

pub(crate) use traps::TRAP_BUFFER;

use crate::reflection::TrapSite;
use crate::{Pipeline, Target};
use sites::Sites;
use spirv_mir::*;

/// Runs before builtins are resolved: cuts off the code behind panics, which might not compile, and makes plain calls
/// or operations of the indirect calls whose callee is known.
pub(crate) fn prepare(pipeline: &mut Pipeline<'_>) -> Result<Sites> {
    let mut sites = Sites::new(pipeline.target.kernels.report_traps);
    if pipeline.target.host_input {
        pipeline.module_pass("cut-panics", |module, _, workers| panics::cut(module, workers, &mut sites))?;
    }
    if any_inst(pipeline.module, |op| matches!(op, Op::CallIndirect(_))) {
        pipeline.module_pass("known-callees", |module, target, workers| {
            if target.host_input {
                cpu_features::deny(module, workers)?;
            }
            known::make_direct(module, workers, has_function_pointers(target))?;
            assembly::replace(module, target, workers)
        })?;
    }
    Ok(sites)
}

/// Gives the table that a trap report refers to.
pub(crate) fn lower(pipeline: &mut Pipeline<'_>, mut sites: Sites) -> Result<Vec<TrapSite>> {
    pipeline.module_pass("lower-calls", |module, target, workers| {
        let is_special = |op| {
            matches!(op, Op::CallIndirect(_) | Op::Trap | Op::LoopToken | Op::InIteration)
                || variadic::is_list_op(op)
                || entries::called(module, op).is_some()
        };
        let has_special = any_inst(module, is_special);
        if has_special {
            module.for_each_body(workers, |module, _, body| settle_tokens(&module.cx, target.is_vulkan(), body))?;
        }
        if has_special || module.functions.values().any(|function| function.variadic) {
            variadic::lower(module, target, workers)?;
        }
        let first_dispatcher = module.functions.next_key();
        if !has_function_pointers(target) {
            indirect::lower(module, workers, has_special)?;
        }
        let dispatchers = first_dispatcher..module.functions.next_key();
        if has_special {
            entries::redirect_calls(module);
        }
        let was_recursive = recursion::lower(module, target, workers, dispatchers)?;
        if has_special || was_recursive || target.kernels.report_traps {
            traps::lower(module, target, workers, &mut sites)?;
        }
        Ok(sites.into_table())
    })
}

fn has_function_pointers(target: &Target) -> bool {
    target.has_extension("SPV_INTEL_function_pointers") && !target.is_vulkan()
}

fn any_inst(module: &Module, is_of_kind: impl Fn(Op) -> bool) -> bool {
    module.definitions().any(|(_, body)| body.insts().any(|inst| is_of_kind(inst.op)))
}

/// Keeps the convergence tokens that the structurizer needs, as integers, since no target has LLVM's `token`.
fn settle_tokens(cx: &Context, are_needed: bool, body: &mut Body) -> Result<()> {
    rewrite_some(
        cx,
        body,
        |op| matches!(op, Op::LoopToken | Op::InIteration),
        |b, inst| {
            inst.result.expand().into_iter().for_each(|token| b.body.vregs[token] = Type::I32);
            let is_of_loop = b.body.args(inst).iter().all(|token| token.as_vreg().is_some());
            Ok(if are_needed && is_of_loop { Outcome::Keep } else { Outcome::Remove })
        },
    )
}

/// Offers `rule` the instructions of some kind. A body without any is not touched.
fn rewrite_some<'a>(
    cx: &'a Context,
    body: &'a mut Body,
    is_of_kind: impl Fn(Op) -> bool,
    mut rule: impl FnMut(&mut Builder<'a>, &mut Inst) -> Result<Outcome>,
) -> Result<()> {
    if !body.insts().any(|inst| is_of_kind(inst.op)) {
        return Ok(());
    }
    rewrite(cx, body, |b, inst| if is_of_kind(inst.op) { rule(b, inst) } else { Ok(Outcome::Keep) })
}

/// Traps, and gives what stands for a result of type `ty`.
fn trap(b: &mut Builder<'_>, ty: Type, args: &[Value]) -> Value {
    b.emit(Op::Trap, Type::VOID, args);
    b.undef(ty)
}

/// An internal function with the signature, attributes and code of `id`, which is left without a body.
fn move_code(module: &mut Module, id: FuncId) -> FuncId {
    let function = Function {
        name: format!("{}.inner{}", module.functions[id].name, module.functions.len()),
        linkage: Linkage::Internal,
        entry_point: None,
        decorations: Vec::new(),
        ..module.functions[id].clone()
    };
    module.functions[id].attachments = Attachments::default();
    let moved = module.functions.push(function);
    module.bodies[moved] = module.bodies[id].take();
    moved
}
