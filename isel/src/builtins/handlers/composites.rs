//! SPIR-V's instructions on composites, whose types follow from literal indices.
//!
//! They become generic operations, so that any vector or aggregate is legalized. Only matrices have none.

use super::super::call::open_template;
use super::super::matrix_types::{Columns, member};
use super::{Call, values};
use spirv_mir::{Args, ConstData, Contents, Op, Result, Type, TypeData, Value};

/// The component that `OpVectorShuffle` leaves undefined.
const UNDEFINED_LANE: u64 = u32::MAX as u64;

/// The type of the member that `indices` lead to, and those indices as literals.
fn path(call: &Call, composite: Type, indices: &[Value]) -> Result<(Type, Args)> {
    call.require(!indices.is_empty(), "an index")?;
    let (mut ty, mut literals) = (composite, Args::new());
    for &index in indices {
        let index = call.constant(index, "the index of a member")?;
        let inner = member(call.cx, ty, index).filter(|_| Value::LITERALS.contains(&(index as i64)));
        ty = inner.ok_or_else(|| call.broken(format_args!("a member {index} in `{}`", call.cx.show(ty))))?;
        literals.push(Value::literal(index as i32));
    }
    Ok((ty, literals))
}

/// `generic`, unless the composite may hold a matrix.
fn operation(call: &Call, composite: Type, generic: Op, selected: spirv::Op) -> Op {
    if call.cx.contents(composite).contains(Contents::OPAQUE) { selected.into() } else { generic }
}

fn require_member(call: &Call, member: Type, given: Type) -> Result<()> {
    let rule = format_args!("the member's type, `{}`, and not `{}`", call.cx.show(member), call.cx.show(given));
    call.require(member == given, rule)
}

/// `(composite, indices...)`.
pub fn extract_member(call: &mut Call, operands: &[Value]) -> Result<Value> {
    let composite = call.ty(operands[0]);
    let (ty, indices) = path(call, composite, &operands[1..])?;
    require_member(call, ty, call.wanted)?;
    let op = operation(call, composite, Op::Extract, spirv::Op::CompositeExtract);
    Ok(call.emit(op, ty, &[&operands[..1], &indices].concat()))
}

/// `(member, composite, indices...)`.
pub fn insert_member(call: &mut Call, operands: &[Value]) -> Result<Value> {
    let (value, composite, ty) = (operands[0], operands[1], call.wanted);
    let (member, indices) = path(call, ty, &operands[2..])?;
    require_member(call, member, call.ty(value))?;
    let op = operation(call, ty, Op::Insert, spirv::Op::CompositeInsert);
    let values = if op.is_generic() { [composite, value] } else { [value, composite] };
    Ok(call.emit(op, ty, &[&values[..], &indices].concat()))
}

/// A composite of all its members. A vector's may come in shorter vectors.
pub fn construct(call: &mut Call, parts: &[Value]) -> Result<Value> {
    let (cx, ty) = (call.cx, call.wanted);
    if let Some(Columns { column, count }) = Columns::new(cx, ty) {
        let are_columns = parts.len() == count as usize && parts.iter().all(|&part| call.ty(part) == column);
        call.require(are_columns, format_args!("{count} columns of `{}`", cx.show(column)))?;
        return Ok(call.emit(spirv::Op::CompositeConstruct, ty, parts));
    }
    let mut members = Args::new();
    for &part in parts {
        match cx.lanes(ty).and(cx.lanes(call.ty(part))) {
            Some(_) => members.extend(call.members(part)),
            None => members.push(part),
        }
    }
    values::composite(call, &members)
}

/// `(first, second, lanes...)`, where the two vectors may differ in length.
pub fn shuffle_lanes(call: &mut Call, operands: &[Value]) -> Result<Value> {
    let (cx, ty, (vectors, picks)) = (call.cx, call.wanted, operands.split_at(2));
    call.require(picks.len() as u64 == cx.member_count(ty), "an index for each lane of its result")?;
    let choices: u64 = vectors.iter().map(|&vector| cx.member_count(call.ty(vector))).sum();
    let mut lanes = Vec::new();
    for &pick in picks {
        let lane = call.constant(pick, "the index of a lane")?;
        call.require(lane < choices || lane == UNDEFINED_LANE, format_args!("a lane {lane} in its vectors"))?;
        lanes.push(lane as i32);
    }
    if call.ty(vectors[0]) == call.ty(vectors[1]) {
        let operands: Args = vectors.iter().copied().chain(lanes.into_iter().map(Value::literal)).collect();
        return Ok(call.emit(Op::Shuffle, ty, &operands));
    }
    let all = [call.members(vectors[0]), call.members(vectors[1])].concat();
    let picked = |&lane: &i32| all.get(lane as usize).copied().unwrap_or(call.undef(cx.scalar(ty)));
    let lanes: Args = lanes.iter().map(picked).collect();
    Ok(call.construct(ty, &lanes))
}

/// What the base of an access chain points to, as its type or the builtin's name says.
fn stated_pointee(call: &Call, base: Value) -> Option<Type> {
    call.cx.pointee(call.ty(base)).or(call.builtin.signature.parameters[0].pointee)
}

/// What is stated, or else what the pointer's variable holds.
fn pointee_of(call: &Call, pointer: Value) -> Option<Type> {
    let origin = call.casts.origin(pointer);
    let variable = || match call.cx.data_of(origin) {
        Some(&ConstData::Global(id)) => Some(call.module.globals[id].ty),
        _ => match call.body.insts().find(|inst| inst.result.expand().map(Value::from) == Some(origin))?.op {
            Op::Alloca(ty) => Some(ty),
            _ => None,
        },
    };
    stated_pointee(call, pointer).or_else(|| call.cx.pointee(call.ty(origin))).or_else(variable)
}

/// `(base, indices...)`: the address of a member.
pub fn member_address(call: &mut Call, operands: &[Value]) -> Result<Value> {
    address(call, operands[0], None, &operands[1..])
}

/// `(base, element, indices...)`: the address of a member of an element.
pub fn element_address(call: &mut Call, operands: &[Value]) -> Result<Value> {
    address(call, operands[0], Some(operands[1]), &operands[2..])
}

fn address(call: &mut Call, base: Value, element: Option<Value>, indices: &[Value]) -> Result<Value> {
    let cx = call.cx;
    let space = cx.space(call.wanted).filter(|&space| cx.space(call.ty(base)) == Some(space));
    let space = space.ok_or_else(|| call.broken("a result in the address space of its base"))?;
    let mut ty = match indices {
        // With no member to find, a pointer that states no pointee is one to bytes.
        [] => stated_pointee(call, base).unwrap_or(Type::I8),
        _ => pointee_of(call, base).ok_or_else(open_template)?,
    };
    let mut pointer = element.map_or(base, |element| call.ptr_add(base, 0, &[(element, ty)]));
    for &index in indices {
        let index_type = call.ty(index);
        call.require(matches!(cx.type_data(index_type), TypeData::Int(2..)), "integers as its indices")?;
        let is_struct = matches!(cx.type_data(ty), TypeData::Struct(_));
        let field = if is_struct { call.constant(index, "the index of a field")? } else { 0 };
        let inner =
            member(cx, ty, field).ok_or_else(|| call.broken(format_args!("a member {field} in `{}`", cx.show(ty))))?;
        pointer = if is_struct {
            call.ptr_add(pointer, cx.member_offset(ty, field) as i64, &[])
        } else if cx.as_opaque(ty).is_some() {
            // A matrix has no layout, so no offset leads into it.
            call.require(!call.target.is_vulkan(), "a pointer to something other than a matrix on Vulkan")?;
            let matrix = call.as_pointer_to(pointer, ty);
            call.emit(spirv::Op::AccessChain, cx.pointer_to(space, inner), &[matrix, index])
        } else {
            call.ptr_add(pointer, 0, &[(index, inner)])
        };
        ty = inner;
    }
    Ok(pointer)
}
