//! `byval` parameters of functions whose address is taken.
//!
//! A `byval` argument must lie on the stack, and a direct call copies it there. A call through a pointer does not know
//! its callee, and passes every pointer as `Generic`. So such a function makes the copy itself.

use spirv_mir::cfg::Reach;
use spirv_mir::{Module, ParamAttributes, Rewriter};

/// Leaves no function with both a `byval` parameter and its address taken, but for entry points.
pub(super) fn copy_in_callees(module: &mut Module, reach: &Reach) {
    for id in reach.address_taken.iter() {
        let (function, Some(body)) = (&mut module.functions[id], module.bodies[id].as_deref_mut()) else { continue };
        if function.entry_point.is_some() || function.params.iter().all(|param| param.copied_type().is_none()) {
            continue;
        }
        let registers = body.params().to_vec();
        let mut rewriter = Rewriter::new(&module.cx, body);
        rewriter.next_block();
        for (param, register) in function.params.iter_mut().zip(registers) {
            if let Some(ty) = param.copied_type() {
                param.attributes.remove(ParamAttributes::BY_VALUE);
                let copy = rewriter.copy_to_stack(register.into(), ty, param.align);
                rewriter.replace(register, copy);
            }
        }
        while let Some(inst) = rewriter.next_inst_in_any_block() {
            rewriter.push(inst);
        }
    }
}
