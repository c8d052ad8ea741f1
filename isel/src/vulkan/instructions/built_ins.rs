//! Built-in variables. Vulkan's have 32-bit lanes, and those that only OpenCL has follow from the others.

use super::formula::{Code, Num};
use spirv::BuiltIn;
use spirv_mir::{ConstData, Context, Inst, Op, Type, Value};

/// Every dispatch has this many.
const DIMENSIONS: u32 = 3;

/// The built-in variable at this address, and the type that it is declared with.
pub(super) fn at(cx: &Context, address: Value) -> Option<(BuiltIn, Type)> {
    let &ConstData::BuiltIn(built_in) = cx.data_of(address)? else { return None };
    Some((built_in, cx.pointee(cx.const_type(address.as_const()?))?))
}

/// Whether a variable of this type is not Vulkan's own.
pub(super) fn is_foreign(cx: &Context, built_in: BuiltIn, ty: Type, shader: bool) -> bool {
    match built_in {
        BuiltIn::GlobalSize
        | BuiltIn::GlobalOffset
        | BuiltIn::GlobalLinearId
        | BuiltIn::EnqueuedWorkgroupSize
        | BuiltIn::NumEnqueuedSubgroups
        | BuiltIn::SubgroupMaxSize
        | BuiltIn::WorkDim => true,
        BuiltIn::SubgroupSize if !shader => true,
        _ => cx.scalar(ty) == Type::I64,
    }
}

/// Reads one of Vulkan's own variables.
pub(super) fn read<'a>(code: &'a Code<'a>, built_in: BuiltIn) -> Num<'a> {
    let ty = match built_in {
        BuiltIn::NumWorkgroups
        | BuiltIn::WorkgroupSize
        | BuiltIn::WorkgroupId
        | BuiltIn::LocalInvocationId
        | BuiltIn::GlobalInvocationId => code.cx.vector_type(Type::I32, DIMENSIONS),
        _ => Type::I32,
    };
    code.num(code.cx.built_in(built_in, ty)).load(ty)
}

/// The number of invocations in a workgroup.
pub(super) fn workgroup_invocations<'a>(code: &'a Code<'a>) -> Num<'a> {
    let size = read(code, BuiltIn::WorkgroupSize);
    size.member(0) * size.member(1) * size.member(2)
}

/// The place of a point in a grid, counted row by row.
pub(super) fn linear<'a>(point: &[Num<'a>], size: &[Num<'a>]) -> Num<'a> {
    let last = point.len() - 1;
    point.iter().zip(size).take(last).rev().fold(point[last], |place, (&id, &size)| place * size + id)
}

/// The lanes of OpenCL's variable, as integers of type `scalar`.
pub(super) fn lanes<'a>(code: &'a Code<'a>, built_in: BuiltIn, scalar: Type) -> Vec<Num<'a>> {
    let widen = |value: Num<'a>| value.lanes().into_iter().map(|lane| lane.unsigned(scalar)).collect::<Vec<_>>();
    let global_size = || read(code, BuiltIn::NumWorkgroups) * read(code, BuiltIn::WorkgroupSize);
    widen(match built_in {
        BuiltIn::GlobalSize => global_size(),
        BuiltIn::GlobalOffset => code.vector([code.u32(0); DIMENSIONS as usize]),
        BuiltIn::GlobalLinearId => linear(&widen(read(code, BuiltIn::GlobalInvocationId)), &widen(global_size())),
        BuiltIn::EnqueuedWorkgroupSize => read(code, BuiltIn::WorkgroupSize),
        BuiltIn::NumEnqueuedSubgroups => read(code, BuiltIn::NumSubgroups),
        BuiltIn::SubgroupMaxSize => read(code, BuiltIn::SubgroupSize),
        // In OpenCL, the last sub-group tells how full it is.
        BuiltIn::SubgroupSize => {
            let most = read(code, BuiltIn::SubgroupSize);
            most.min(workgroup_invocations(code) - read(code, BuiltIn::SubgroupId) * most)
        }
        BuiltIn::WorkDim => code.u32(DIMENSIONS),
        _ => read(code, built_in),
    })
}

/// Replaces an instruction whose first operand is the address of OpenCL's variable, and which gives a `ty`.
pub(super) fn access<'a>(code: &'a Code<'a>, built_in: BuiltIn, declared: Type, inst: &Inst, ty: Type) -> Value {
    let value = code.vector(lanes(code, built_in, code.cx.scalar(declared)));
    if inst.op == Op::Load && ty == value.ty() {
        return value.value;
    }
    // Code that does more than load the variable whole gets a copy on the stack.
    let copy = code.build(|builder| builder.alloca(declared, code.cx.align(declared)));
    copy.store(value);
    let on_copy = code.build(|builder| {
        let mut args = builder.args(inst);
        args[0] = copy.value;
        builder.emit_aligned(inst.op, ty, &args, inst.align)
    });
    on_copy.value
}
