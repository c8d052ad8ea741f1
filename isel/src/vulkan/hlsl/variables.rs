//! The globals that a shader declares itself.

use super::super::replace_on_entry;
use super::constant_buffers::ConstantBuffers;
use super::globals_in;
use rustc_hash::FxHashMap;
use spirv::{Decoration as Kind, ExecutionModel};
use spirv_mir::*;

/// Clang zeroes `groupshared` memory, which HLSL does not.
pub(super) fn uninitialize_group_memory(module: &mut Module) {
    for global in module.globals.values_mut().filter(|global| global.space == AddrSpace::WORKGROUP) {
        global.initializer = None;
    }
}

/// Without optimization, every use of a resource loads its handle from a global. An entry point that calls nothing
/// keeps those in registers instead, so that each use knows its resource.
pub(super) fn keep_handles_in_registers(module: &Module, id: FuncId, body: &mut Body, buffers: &ConstantBuffers) {
    let cx = &module.cx;
    let mut holders = globals_in(module, body);
    holders.retain(|&id| {
        let Global { ty, space, initializer, .. } = module.globals[id];
        let is_blank = initializer.is_some_and(|initializer| cx.is_undef(initializer));
        space == AddrSpace::PRIVATE
            && is_blank
            && cx.contents(ty).contains(Contents::OPAQUE)
            && !buffers.has_handle_in(id)
    });
    let calls_code = |inst: &Inst| matches!(inst.op, Op::Call(callee) if module.bodies[callee].is_some());
    if holders.is_empty() || module.functions[id].entry_point.is_none() || body.insts().any(calls_code) {
        return;
    }
    replace_on_entry(cx, body, |builder| {
        let mut addresses = FxHashMap::default();
        for id in holders {
            let (ty, address) = (module.globals[id].ty, module.global_address(id).into());
            addresses.entry(address).or_insert_with(|| {
                let variable = builder.alloca(ty, cx.align(ty));
                builder.cast(Op::AddrSpaceCast, variable, builder.ty(address))
            });
        }
        addresses
    });
    passes::promote(cx, body);
    passes::simplify(module, body);
}

/// Decorates the inputs of a pixel shader that cannot be interpolated.
pub(super) fn stop_interpolation(module: &mut Module, id: FuncId, body: &mut Body) {
    if module.functions[id].entry_point.as_ref().is_none_or(|entry| entry.model != ExecutionModel::Fragment) {
        return;
    }
    declare_built_ins(module, body);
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

/// Makes a global of each built-in variable, since only those can have more decorations.
fn declare_built_ins(module: &mut Module, body: &mut Body) {
    let mut addresses = FxHashMap::default();
    body.map_operands(|operand| {
        let pointee = operand.as_const().and_then(|constant| module.cx.pointee(module.cx.const_type(constant)));
        let (Some(&ConstData::BuiltIn(built_in)), Some(ty)) = (module.cx.data_of(operand), pointee) else {
            return operand;
        };
        *addresses.entry(operand).or_insert_with(|| {
            let decorations = vec![Decoration::new(Kind::BuiltIn, [module.cx.literal(built_in as u32)])];
            let id = module.globals.push(Global { decorations, ..Global::new("", ty, AddrSpace::INPUT) });
            module.global_address(id).into()
        })
    });
}

fn must_be_flat(cx: &Context, ty: Type) -> bool {
    match cx.type_data(ty).members() {
        [] => ty == Type::F64 || (cx.is_int(ty) && ty != Type::BOOL),
        members => members.iter().any(|&member| must_be_flat(cx, member)),
    }
}
