//! The instructions that only some stages of a shader have.

use super::super::Builtins;
use spirv::{ExecutionModel, Op as Spirv, Scope};
use spirv_mc::OperandKind;
use spirv_mir::cfg::CallGraph;
use spirv_mir::{Body, Context, Error, Inst, Module, Op, Result};
use std::cell::LazyCell;

fn needs_pixels(op: Op) -> bool {
    use Spirv::*;
    let Op::Spirv(op) = op else { return false };
    (DPdx..=FwidthCoarse).contains(&op)
        || matches!(op, DemoteToHelperInvocation | IsHelperInvocationEXT | ImageQueryLod)
        || spirv_mc::describe(op).name.ends_with("ImplicitLod")
}

fn needs_workgroup(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let descriptions = inst.op.descriptor().map_or(&[][..], |descriptor| descriptor.operands);
    descriptions.iter().zip(body.args(inst)).any(|(description, &operand)| {
        description.kind == OperandKind::IdScope && cx.as_u64(operand) == Some(Scope::Workgroup as u64)
    })
}

fn is_compute(model: ExecutionModel) -> bool {
    matches!(model, ExecutionModel::Kernel | ExecutionModel::GLCompute)
}

/// Refuses an entry point that reaches an instruction of another stage. Most modules show by their declarations that
/// they cannot have one.
pub fn check_stages(module: &Module, builtins: &Builtins) -> Result<()> {
    let entries = || module.functions.iter().filter_map(|(id, it)| Some((id, it.entry_point.as_ref()?.model)));
    let mut named = builtins.values().filter_map(|builtin| builtin.as_deref()?.as_ref().ok()?.instruction);
    let draws = LazyCell::new(|| entries().any(|(_, model)| !is_compute(model)));
    if !named.any(|op| *draws || needs_pixels(op)) {
        return Ok(());
    }
    let graph = CallGraph::new(module);
    Error::all(entries().filter_map(|(entry, model)| {
        graph.with_callees([entry]).iter().find_map(|id| {
            let body = module.bodies[id].as_deref()?;
            body.insts().find_map(|inst| {
                let lacking = match inst.op {
                    op if model != ExecutionModel::Fragment && needs_pixels(op) => "a pixel shader",
                    _ if !is_compute(model) && needs_workgroup(&module.cx, body, inst) => "a workgroup",
                    _ => return None,
                };
                let error = Error::invalid(format!("`{}` needs {lacking}, and the stage is {model:?}", inst.op));
                Some(graph.note_chain(module, id, error.at_site(body, inst.site).in_function(module, id)))
            })
        })
    }))
}
