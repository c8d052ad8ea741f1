//! The globals that a shader declares itself.

use super::super::replace_on_entry;
use super::constant_buffers::ConstantBuffers;
use super::globals_in;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use spirv::{Decoration as Kind, ExecutionModel};
use spirv_mir::*;

/// Clang leaves resource objects in the stack's address space, and zeroes `groupshared` memory, which HLSL does not.
/// Gives the globals that were moved.
pub(super) fn assign_storage(module: &mut Module, buffers: &ConstantBuffers) -> EntitySet<GlobalId> {
    let mut moved = EntitySet::new();
    for (id, global) in module.globals.iter_mut() {
        match global.space {
            AddrSpace::FUNCTION if !global.constant && !buffers.has_handle_in(id) => {
                global.space = AddrSpace::PRIVATE;
                moved.insert(id);
            }
            AddrSpace::WORKGROUP => global.initializer = None,
            _ => {}
        }
    }
    moved
}

/// Points the code at the globals that were moved. Without optimization, every use of a resource loads its handle from
/// one of them, so an entry point that calls nothing keeps them in registers instead.
pub(super) fn follow_moved(module: &Module, id: FuncId, body: &mut Body, moved: &EntitySet<GlobalId>) {
    let cx = &module.cx;
    let mut used = globals_in(module, body);
    used.retain(|&global| moved.contains(global));
    if used.is_empty() {
        return;
    }
    let calls_code = body.insts().any(|inst| matches!(inst.op, Op::Call(callee) if module.bodies[callee].is_some()));
    let is_alone = module.functions[id].entry_point.is_some() && !calls_code;
    let stack_pointer = cx.pointer_type(AddrSpace::FUNCTION);
    replace_on_entry(cx, body, |builder| {
        let mut addresses = FxHashMap::default();
        for id in used {
            let Global { ty, initializer, .. } = module.globals[id];
            addresses.entry(cx.intern_const(stack_pointer, ConstData::Global(id)).into()).or_insert_with(|| {
                match is_alone && initializer.is_some_and(|initializer| cx.is_undef(initializer)) {
                    true => builder.alloca(ty, cx.align(ty)),
                    false => builder.cast(Op::AddrSpaceCast, module.global_address(id).into(), stack_pointer),
                }
            });
        }
        addresses
    });
    passes::promote(cx, body);
    passes::simplify(module, body);
}

/// Decorates the inputs of a pixel shader that cannot be interpolated.
pub(super) fn stop_interpolation(module: &mut Module, id: FuncId, body: &Body) {
    if module.functions[id].entry_point.as_ref().is_none_or(|entry| entry.model != ExecutionModel::Fragment) {
        return;
    }
    for id in globals_in(module, body) {
        let (global, flat) = (&mut module.globals[id], Decoration::new(Kind::Flat, []));
        if global.space == AddrSpace::INPUT
            && must_be_flat(&module.cx, global.ty)
            && !global.decorations.contains(&flat)
        {
            global.decorations.push(flat);
        }
    }
}

fn must_be_flat(cx: &Context, ty: Type) -> bool {
    match cx.type_data(ty).members() {
        [] => ty == Type::F64 || (cx.is_int(ty) && ty != Type::BOOL),
        members => members.iter().any(|&member| must_be_flat(cx, member)),
    }
}
