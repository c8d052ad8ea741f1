//! OpenCL's collective operations. Vulkan has them for subgroups; a workgroup meets in shared memory.

use super::built_ins::{lanes, linear, read, workgroup_invocations};
use super::formula::{Code, Num, Operand};
use super::lanes::{by_lane, lanewise};
use spirv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, MemorySemantics, Op as Spirv, Scope};
use spirv_mir::*;

/// How many invocations take part in a scan at a time. The workgroup's size may not be known until it is dispatched.
const SLOTS: u32 = 128;

/// The shared memory in which workgroups exchange values of each type.
pub(super) fn scratch_variable(cx: &Context, scalar: Type) -> Global {
    Global::new("workgroup.exchange", cx.array_type(scalar, SLOTS.into()), AddrSpace::WORKGROUP)
}

/// A reduction: its instruction for subgroups, and how it combines two values.
pub(super) fn reduction(op: Spirv) -> Option<(Spirv, Op)> {
    Some(match op {
        Spirv::GroupIAdd => (Spirv::GroupNonUniformIAdd, Op::Add),
        Spirv::GroupFAdd => (Spirv::GroupNonUniformFAdd, Op::FAdd),
        Spirv::GroupSMin => (Spirv::GroupNonUniformSMin, Op::SMin),
        Spirv::GroupUMin => (Spirv::GroupNonUniformUMin, Op::UMin),
        Spirv::GroupFMin => (Spirv::GroupNonUniformFMin, Glsl::NMin.into()),
        Spirv::GroupSMax => (Spirv::GroupNonUniformSMax, Op::SMax),
        Spirv::GroupUMax => (Spirv::GroupNonUniformUMax, Op::UMax),
        Spirv::GroupFMax => (Spirv::GroupNonUniformFMax, Glsl::NMax.into()),
        Spirv::GroupIMulKHR => (Spirv::GroupNonUniformIMul, Op::Mul),
        Spirv::GroupFMulKHR => (Spirv::GroupNonUniformFMul, Op::FMul),
        Spirv::GroupBitwiseAndKHR => (Spirv::GroupNonUniformBitwiseAnd, Op::And),
        Spirv::GroupBitwiseOrKHR => (Spirv::GroupNonUniformBitwiseOr, Op::Or),
        Spirv::GroupBitwiseXorKHR => (Spirv::GroupNonUniformBitwiseXor, Op::Xor),
        Spirv::GroupLogicalAndKHR => (Spirv::GroupNonUniformLogicalAnd, Op::And),
        Spirv::GroupLogicalOrKHR => (Spirv::GroupNonUniformLogicalOr, Op::Or),
        Spirv::GroupLogicalXorKHR => (Spirv::GroupNonUniformLogicalXor, Op::Xor),
        Spirv::GroupAll => (Spirv::GroupNonUniformAll, Op::And),
        Spirv::GroupAny => (Spirv::GroupNonUniformAny, Op::Or),
        _ => return None,
    })
}

/// Replaces a reduction, a scan, a vote or a broadcast. `scratch` gives the address of a [`scratch_variable`].
pub(super) fn collective<'a>(op: Spirv, args: &[Num<'a>], scratch: impl FnOnce(Type) -> Const) -> Option<Num<'a>> {
    let (scope, code) = (*args.first()?, args[0].code);
    let x = if op == Spirv::GroupBroadcast { *args.get(1)? } else { *args.last()? };
    if is_subgroup(scope) {
        return lanewise(&[x], |x| match reduction(op) {
            Some((op, _)) => Some(code.op(op, x[0].ty(), &[&args[..args.len() - 1], x].concat())),
            // Unlike a broadcast, a shuffle takes a computed index in every version.
            None => Some(code.op(Spirv::GroupNonUniformShuffle, x[0].ty(), &[scope, x[0], args.get(2)?.resize(32)])),
        });
    }
    // Bools have no place in memory.
    let stored = if x.scalar() == Type::BOOL { x.unsigned(Type::I32) } else { x };
    let slots = code.num(scratch(stored.scalar()));
    let [result] = match reduction(op) {
        Some((_, combine)) => {
            let operation = args[1].value.as_literal().and_then(|literal| GroupOperation::from_u32(literal as u32));
            by_lane([stored], |[x]| [scan(slots, x, combine, operation.unwrap_or(GroupOperation::Reduce))])
        }
        None => {
            let source = args.get(2)?.unsigned(Type::I32).lanes();
            by_lane([stored], |[x]| [broadcast(slots, x, &source)])
        }
    };
    Some(result.unsigned(x.scalar()))
}

fn is_subgroup(scope: Num<'_>) -> bool {
    scope.code.cx.as_u64(scope.value) == Some(Scope::Subgroup as u64)
}

fn barrier(scope: Num<'_>, memory: MemorySemantics) -> Num<'_> {
    let semantics = scope.code.u32((memory | MemorySemantics::ACQUIRE_RELEASE).bits());
    scope.code.op(Spirv::ControlBarrier, Type::VOID, &[scope, scope, semantics])
}

fn meet<'a>(code: &'a Code<'a>) {
    barrier(code.u32(Scope::Workgroup as u32), MemorySemantics::WORKGROUP_MEMORY);
}

fn broadcast<'a>(slot: Num<'a>, x: Num<'a>, source: &[Num<'a>]) -> Num<'a> {
    let code = x.code;
    let source = linear(source, &read(code, BuiltIn::WorkgroupSize).lanes());
    code.when(read(code, BuiltIn::LocalInvocationIndex).equals(source), || slot.store(x));
    meet(code);
    let value = slot.load(x.ty());
    meet(code);
    value
}

/// The value that `combine` leaves the other operand unchanged with.
fn identity<'a>(combine: Op, x: Num<'a>) -> Num<'a> {
    let largest = i64::MAX >> (64 - x.width());
    match combine {
        Op::FMul => 1.0.like(x),
        Op::Glsl(Glsl::NMin) => f64::INFINITY.like(x),
        Op::Glsl(_) => f64::NEG_INFINITY.like(x),
        Op::Mul => 1.like(x),
        Op::SMin => largest.like(x),
        Op::SMax => (!largest).like(x),
        Op::UMin | Op::And => (-1).like(x),
        _ => 0.like(x),
    }
}

/// Scans the workgroup in batches of [`SLOTS`]. Within one, each slot takes in those 1, 2, 4, ... places before it.
fn scan<'a>(slots: Num<'a>, x: Num<'a>, combine: Op, operation: GroupOperation) -> Num<'a> {
    let (code, ty, neutral) = (x.code, x.ty(), identity(combine, x));
    let (id, count) = (read(code, BuiltIn::LocalInvocationIndex), workgroup_invocations(code));
    let place = id % i64::from(SLOTS);
    let own = slots.element(ty, place);
    let before =
        |distance: Num<'a>| slots.element(ty, (place - distance).max(0)).load(ty).except(place.lt(distance), neutral);
    let [_, total, prefix] = code.repeat(
        [code.u32(0), neutral, neutral],
        |[first, ..]| first.lt(count),
        |[first, total, prefix]| {
            let (takes_part, size) = ((id - place).equals(first), (count - first).min(i64::from(SLOTS)));
            let publish = |value| {
                code.when(takes_part, || own.store(value));
                meet(code);
            };
            publish(x);
            let gather = |[distance, partial]: [Num<'a>; 2]| {
                let partial = before(distance).with(combine, partial);
                meet(code);
                publish(partial);
                [distance << 1, partial]
            };
            code.repeat([code.u32(1), x], |[distance, _]| distance.lt(size), gather);
            let within = before(code.u32((operation == GroupOperation::ExclusiveScan).into()));
            let batch = slots.element(ty, size - 1).load(ty);
            meet(code);
            [
                first + i64::from(SLOTS),
                total.with(combine, batch),
                prefix.except(takes_part, total.with(combine, within)),
            ]
        },
    );
    if operation == GroupOperation::Reduce { total } else { prefix }
}

/// The invocations share the copy and finish it at once, so that waiting for it is a barrier.
pub(super) fn async_copy<'a>(args: &[Num<'a>]) -> Option<Num<'a>> {
    let &[scope, to, from, count, stride, event] = args else { return None };
    let (code, ty) = (scope.code, scope.code.cx.pointee(to.ty())?);
    let (first, step) = match is_subgroup(scope) {
        true => (read(code, BuiltIn::SubgroupLocalInvocationId), lanes(code, BuiltIn::SubgroupSize, Type::I32)[0]),
        false => (read(code, BuiltIn::LocalInvocationIndex), workgroup_invocations(code)),
    };
    // The stride is that of the side in global memory.
    let gathers = code.cx.space(to.ty()) == Some(AddrSpace::WORKGROUP);
    let copy = |[index]: [Num<'a>; 1]| {
        let (to_index, from_index) = if gathers { (index, index * stride) } else { (index * stride, index) };
        to.untyped().element(ty, to_index).store(from.untyped().element(ty, from_index).load(ty));
        [index + step]
    };
    code.repeat([first], |[index]| index.below(count), copy);
    Some(event)
}

pub(super) fn wait_for_copies(scope: Num<'_>) -> Num<'_> {
    barrier(scope, MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::UNIFORM_MEMORY)
}

/// Turns events into integers, as there is never anything to wait for.
pub(super) fn erase_events(module: &mut Module) {
    let cx = &module.cx;
    for function in module.functions.values_mut() {
        function
            .params
            .iter_mut()
            .chain([&mut function.result])
            .for_each(|param| param.ty = without_events(cx, param.ty));
    }
    for body in module.bodies.values_mut().flatten() {
        body.vregs.values_mut().for_each(|ty| *ty = without_events(cx, *ty));
        body.map_operands(|value| match value.kind() {
            ValueKind::Type(ty) => without_events(cx, ty).into(),
            ValueKind::Const(constant) => match without_events(cx, cx.const_type(constant)) {
                ty if ty == cx.const_type(constant) => value,
                ty => cx.zero(ty).into(),
            },
            _ => value,
        });
        for inst in body.blocks.values_mut().flat_map(|block| &mut block.insts) {
            if let Op::Alloca(ty) | Op::PtrAdd(ty) = &mut inst.op {
                *ty = without_events(cx, *ty);
            }
        }
    }
}

fn without_events(cx: &Context, ty: Type) -> Type {
    match cx.type_data(ty) {
        _ if !cx.contents(ty).contains(Contents::OPAQUE) => ty,
        TypeData::Opaque(opaque) if &*opaque.name == "spirv.Event" => cx.int_type(8 * cx.size(ty) as u32),
        &TypeData::Array { element, length } => cx.array_type(without_events(cx, element), length),
        TypeData::Struct(structure) => {
            let fields = structure.fields.iter().map(|&field| without_events(cx, field)).collect();
            cx.intern_type(TypeData::Struct(StructType { fields, ..structure.clone() }))
        }
        _ => ty,
    }
}
