//! SPIR-V lets nothing call an entry point, but a kernel may call another, directly or through a pointer.

use super::move_code;
use cranelift_entity::SecondaryMap;
use spirv_mir::{Attachments, Body, FuncId, Inst, Module, Op, Type};

/// The entry point that an instruction calls, if any.
pub(super) fn called(module: &Module, op: Op) -> Option<FuncId> {
    if let Op::Call(callee) = op { module.functions[callee].entry_point.as_ref().map(|_| callee) } else { None }
}

/// Each entry point that is called hands its code to a plain function, which it and its callers call instead.
pub(super) fn redirect_calls(module: &mut Module) {
    let callee = |inst: &Inst| called(module, inst.op);
    let entries: Vec<FuncId> = module.definitions().flat_map(|(_, body)| body.insts().filter_map(callee)).collect();
    if entries.is_empty() {
        return;
    }
    let mut plain: SecondaryMap<FuncId, Option<FuncId>> = SecondaryMap::new();
    for entry in entries {
        plain[entry].get_or_insert_with(|| wrap(module, entry));
    }
    let blocks = module.bodies.values_mut().flatten().flat_map(|body| body.blocks.values_mut());
    for inst in blocks.flat_map(|block| &mut block.insts) {
        if let Op::Call(callee) = &mut inst.op {
            *callee = plain[*callee].unwrap_or(*callee);
        }
    }
}

fn wrap(module: &mut Module, entry: FuncId) -> FuncId {
    let plain = move_code(module, entry);
    // They describe the kernel's arguments too. The source function is the one with the code.
    let kept = module.functions[plain].attachments.0.iter().filter(|(kind, _)| kind != "dbg").cloned().collect();
    module.functions[entry].attachments = Attachments(kept);
    let wrapper = Body::build(&module.cx, &module.functions[entry], |b, params| b.call(plain, Type::VOID, params));
    module.bodies[entry] = Some(Box::new(wrapper));
    plain
}
