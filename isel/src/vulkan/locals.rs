//! Brings pointers close to their roots, and variables into registers, before pointers are lowered.
//!
//! None of this is needed for a kernel to be right. But a function that is called with pointers to different objects
//! makes them share an arena, which a driver can no longer keep in registers. So such functions are inlined, for as
//! long as the module does not grow much.

use super::pointers::holds_address;
use crate::Pipeline;
use cranelift_entity::{EntitySet, SecondaryMap};
use spirv_mir::*;

/// Inlining may add this many instructions to a module of kernels, and half as many as it has.
const KERNEL_ALLOWANCE: usize = 20_000;
/// One function may take this fraction of what is left, so that a large one does not crowd out many small ones.
const SHARE: usize = 4;
/// Larger functions stay calls, which also keeps a deep chain of them from nesting beyond SPIR-V's limit.
const MAX_INLINED_FUNCTION: usize = 4096;

pub(super) fn simplify(pipeline: &mut Pipeline<'_>) -> Result<()> {
    promote(pipeline, |_, _| true)?;
    let mut registers = SecondaryMap::<FuncId, usize>::new();
    pipeline.module.definitions().for_each(|(id, body)| registers[id] = body.vregs.len());
    pipeline.module_pass("inline", |module, _, workers| {
        inline(module, workers)?;
        copy_by_value(module);
        Ok(())
    })?;
    promote(pipeline, |id, body| body.vregs.len() != registers[id])
}

fn promote(pipeline: &mut Pipeline<'_>, applies: impl Fn(FuncId, &Body) -> bool + Sync) -> Result<()> {
    pipeline.body_pass("promote", |module, _, id, body| {
        if applies(id, body) && body.insts().any(|inst| matches!(inst.op, Op::Alloca(_))) {
            passes::promote(&module.cx, body);
            passes::simplify(module, body);
            passes::remove_dead_code(&module.cx, body);
        }
        Ok(())
    })
}

fn inline(module: &mut Module, workers: &Workers) -> Result<()> {
    // In a shader that is not optimized, even binding numbers pass through calls.
    if module.has_shaders() {
        return passes::inline(module, workers, |_, _| true);
    }
    let (mut calls, mut wanted) = (SecondaryMap::<FuncId, usize>::new(), EntitySet::new());
    let mut allowance = KERNEL_ALLOWANCE;
    for (id, body) in module.definitions() {
        let function = &module.functions[id];
        // At -O0 clang says `noinline` of every function, and `optnone` with it.
        let stays = function.attributes & (FunctionAttributes::NO_INLINE | FunctionAttributes::OPT_NONE)
            == FunctionAttributes::NO_INLINE;
        if !stays && function.param_types().chain([function.result.ty]).any(|ty| holds_address(&module.cx, ty)) {
            wanted.insert(id);
        }
        allowance += body.inst_count() / 2;
        for inst in body.insts() {
            if let Op::Call(callee) = inst.op {
                calls[callee] += 1;
            }
        }
    }
    if !wanted.iter().any(|id| calls[id] > 0) {
        return Ok(());
    }
    passes::inline(module, workers, |callee, size| {
        let growth = size.saturating_mul(calls[callee].saturating_sub(1));
        let is_chosen = wanted.contains(callee) && size <= MAX_INLINED_FUNCTION && growth <= allowance / SHARE;
        allowance -= if is_chosen { growth } else { 0 };
        is_chosen
    })
}

/// Gives each function its own copy of what it takes `byval`.
fn copy_by_value(module: &mut Module) {
    let cx = &module.cx;
    for (id, body) in module.bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
        let by_value = |(param, &vreg): (&Param, &VReg)| {
            let ty = param.copied_type()?;
            Some((Value::from(vreg), ty, param.align))
        };
        let params: Vec<_> = module.functions[id].params.iter().zip(body.params()).filter_map(by_value).collect();
        if !params.is_empty() {
            super::replace_on_entry(cx, body, |builder| {
                params.into_iter().map(|(param, ty, align)| (param, builder.copy_to_stack(param, ty, align))).collect()
            });
        }
    }
}
