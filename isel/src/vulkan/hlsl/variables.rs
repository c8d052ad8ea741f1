//! The globals that a shader declares itself.

use super::super::replace_on_entry;
use super::constant_buffers::ConstantBuffers;
use super::globals_in;
use rustc_hash::FxHashMap;
use spirv::{Decoration as Kind, ExecutionModel};
use spirv_mir::{AddrSpace, Body, Contents, Context, Decoration, FuncId, Module, Op, Type, passes};

/// Clang leaves resource objects in the stack's address space, and zeroes `groupshared` memory, which HLSL does not.
pub(super) fn assign_storage(module: &mut Module) {
    for global in module.globals.values_mut() {
        match global.space {
            AddrSpace::FUNCTION => global.space = AddrSpace::PRIVATE,
            AddrSpace::WORKGROUP => global.initializer = None,
            _ => {}
        }
    }
}

/// Turns the globals that hold resource handles into variables of an entry point that calls nothing, and promotes them.
/// Without optimization, every use of a resource loads its handle from one.
pub(super) fn keep_handles_in_registers(module: &Module, id: FuncId, body: &mut Body, buffers: &ConstantBuffers) {
    let cx = &module.cx;
    let calls_code = body.insts().any(|inst| matches!(inst.op, Op::Call(callee) if module.bodies[callee].is_some()));
    if module.functions[id].entry_point.is_none() || calls_code {
        return;
    }
    let mut holders = globals_in(module, body);
    holders.retain(|&id| {
        let global = &module.globals[id];
        let is_blank = global.initializer.is_none_or(|initializer| cx.is_undef(initializer) || cx.is_zero(initializer));
        global.space == AddrSpace::PRIVATE
            && cx.contents(global.ty).contains(Contents::OPAQUE)
            && is_blank
            && !buffers.has_handle_in(id)
    });
    if holders.is_empty() {
        return;
    }
    replace_on_entry(cx, body, |builder| {
        let mut variables = FxHashMap::default();
        for id in holders {
            let global = &module.globals[id];
            // The code still names the global by a pointer into the stack's address space.
            let address = cx.intern_const(cx.pointer_type(AddrSpace::FUNCTION), spirv_mir::ConstData::Global(id));
            variables.entry(address.into()).or_insert_with(|| builder.alloca(global.ty, cx.align(global.ty)));
        }
        variables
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
        if global.space == AddrSpace::INPUT && must_be_flat(&module.cx, global.ty) && !global.decorations.contains(&flat) {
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
