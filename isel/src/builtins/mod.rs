//! Calls to builtins become instructions.
//!
//! Every function without a body is resolved once: its symbol gives a name, the name gives overloads from the table
//! that `Builtins.td` describes, and the first overload that fits binds its template types and numbers. Each call
//! then only builds that overload's lowering. An instruction that has no overload cannot be called.
//!
//! Afterwards no call to a builtin or an `llvm.*` intrinsic is left, but for the resource intrinsics of shaders.
//! What stands in their place is generic code, or SPIR-V instructions as OpenCL would have them.

mod call;
mod declaration;
mod handlers;
mod handles;
mod instruction;
mod matching;
mod matrix_types;
mod rules;
mod selected;
mod signature;
mod symbol;
mod table;
mod variables;

pub use selected::selected_to_calls;

use crate::{Pipeline, Target};
use call::{Call, Casts};
use cranelift_entity::SecondaryMap;
use declaration::{Builtin, Lowering};
use spirv_mir::{Body, FuncId, Inst, Module, Op, Outcome, Result, Workers, rewrite};

/// What each declaration is: nothing for the user's own, and an error for one that no call may name.
type Builtins = SecondaryMap<FuncId, Option<Box<Result<Builtin>>>>;

pub(crate) fn resolve(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.module_pass("resolve-builtins", resolve_module)
}

fn resolve_module(module: &mut Module, target: &Target, workers: &Workers) -> Result<()> {
    let mut builtins = Builtins::new();
    for (id, function) in module.functions.iter().filter(|&(id, _)| module.bodies[id].is_none()) {
        builtins[id] = Builtin::resolve(&module.cx, target, function).map(Box::new);
    }
    handles::retype(module, &builtins, workers)?;
    handlers::enqueue::type_block_kernels(module);
    module.for_each_body(workers, |module, _, body| expand_calls(module, target, &builtins, body))?;
    rules::check_stages(module, &builtins)?;
    variables::replace_globals(module, workers)
}

fn callee<'a>(builtins: &'a Builtins, inst: &Inst) -> Option<&'a Result<Builtin>> {
    if let Op::Call(id) = inst.op { builtins[id].as_deref() } else { None }
}

fn expand_calls(module: &Module, target: &Target, builtins: &Builtins, body: &mut Body) -> Result<()> {
    if !body.insts().any(|inst| callee(builtins, inst).is_some()) {
        return Ok(());
    }
    let mut casts = Casts::default();
    rewrite(&module.cx, body, |builder, inst| match callee(builtins, inst) {
        Some(Ok(Builtin { lowering: Lowering::Instruction(op), .. }))
            if instruction::is_joint_matrix_form(builder, *op, builder.body.args(inst))
                && target.has_extension("SPV_INTEL_joint_matrix") =>
        {
            Ok(Outcome::Keep)
        }
        Some(Ok(builtin)) => Call::expand(builder, module, target, &casts, builtin, inst).map(Outcome::Replace),
        Some(Err(error)) => Err(error.clone()),
        None => {
            casts.note(builder, inst);
            Ok(Outcome::Keep)
        }
    })
}
