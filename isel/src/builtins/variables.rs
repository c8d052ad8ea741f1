//! Built-in variables that the input declares as globals, such as `@__spirv_BuiltInGlobalInvocationId`.
//!
//! Front ends put these in global or constant memory, and reach their lanes through casts and offsets. An input
//! variable allows none of that, so each load is traced back to its global and becomes a load of the whole variable.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv::BuiltIn;
use spirv_mir::{
    Align, Body, Builder, ConstData, Context, Error, GlobalId, Inst, Module, Op, Outcome, PtrAdd, Result, Type, VReg,
    Value, Workers, rewrite,
};

const PREFIX: &str = "__spirv_BuiltIn";

/// An address inside a built-in variable.
#[derive(Clone, Copy)]
struct Address {
    built_in: BuiltIn,
    /// The type of the whole variable.
    ty: Type,
    offset: i64,
    /// A number of lanes that is added when the code runs.
    lanes: Option<Value>,
}

type Variables = SecondaryMap<GlobalId, Option<Address>>;

/// Replaces the loads from such globals, and removes the code that computed their addresses.
pub(super) fn replace_globals(module: &mut Module, workers: &Workers) -> Result<()> {
    let mut variables = Variables::new();
    for (id, global) in module.globals.iter().filter(|(_, global)| global.initializer.is_none()) {
        if let Some(built_in) = global.name.strip_prefix(PREFIX).and_then(|name| name.parse().ok()) {
            variables[id] = Some(Address { built_in, ty: global.ty, offset: 0, lanes: None });
        }
    }
    if variables.is_empty() {
        return Ok(());
    }
    module.for_each_body(workers, |module, _, body| replace_loads(&module.cx, &variables, body)).map(drop)
}

fn replace_loads(cx: &Context, variables: &Variables, body: &mut Body) -> Result<()> {
    let mut derived: FxHashMap<VReg, Address> = FxHashMap::default();
    let address = |derived: &FxHashMap<VReg, Address>, value: Value| match cx.data_of(value) {
        Some(&ConstData::Global(id)) => variables[id],
        _ => derived.get(&value.as_vreg()?).copied(),
    };
    rewrite(cx, body, |builder, inst| {
        if let (Op::MemCopy | Op::MemMove, &[_, source, _]) = (inst.op, builder.body.args(inst))
            && let Some(source) = address(&derived, source)
        {
            let copy = on_stack(builder, source);
            inst.args.as_mut_slice(&mut builder.body.lists)[1] = copy;
        }
        let base = builder.body.args(inst).first().and_then(|&first| address(&derived, first));
        let (Some(base), Some(result)) = (base, inst.result.expand()) else { return Ok(Outcome::Keep) };
        let moved = match inst.op {
            Op::Load => return Ok(load(builder, base, builder.body.vregs[result]).into()),
            Op::Bitcast | Op::AddrSpaceCast => base,
            Op::PtrAdd(_) => advance(builder, base, inst).ok_or_else(|| misused(base))?,
            _ => return Ok(Outcome::Keep),
        };
        derived.insert(result, moved);
        Ok(Outcome::Remove)
    })?;
    let mut escaped = None;
    body.for_each_operand(|operand| escaped = escaped.or_else(|| address(&derived, operand)));
    escaped.map_or(Ok(()), |address| Err(misused(address)))
}

fn misused(address: Address) -> Error {
    Error::unsupported(format!(
        "the built-in variable {:?} can only be read, and its address cannot be passed on",
        address.built_in
    ))
}

fn advance(builder: &Builder<'_>, base: Address, inst: &Inst) -> Option<Address> {
    let (cx, step) = (builder.cx, PtrAdd::new(builder.body.args(inst)));
    let mut moved = Address { offset: base.offset.checked_add(step.offset)?, ..base };
    for (index, stride) in step.terms() {
        if cx.size(stride) != cx.size(cx.scalar(base.ty)) || moved.lanes.replace(index).is_some() {
            return None;
        }
    }
    Some(moved)
}

fn load_whole(builder: &mut Builder<'_>, address: Address) -> Value {
    builder.load(address.ty, builder.cx.built_in(address.built_in, address.ty).into(), Align::ONE)
}

/// The same place in a copy of the variable, which may be read in any way.
fn on_stack(builder: &mut Builder<'_>, address: Address) -> Value {
    let (whole, align) = (load_whole(builder, address), builder.cx.align(address.ty));
    let copy = builder.alloca(address.ty, align);
    builder.store(copy, whole, align);
    let lanes = address.lanes.map(|index| (index, builder.cx.scalar(address.ty)));
    builder.ptr_add(copy, address.offset, lanes.as_slice())
}

fn load(builder: &mut Builder<'_>, address: Address, ty: Type) -> Value {
    if ty == address.ty && address.offset == 0 && address.lanes.is_none() {
        return load_whole(builder, address);
    }
    load_lanes(builder, address, ty).unwrap_or_else(|| {
        let copy = on_stack(builder, address);
        builder.load(ty, copy, Align::ONE)
    })
}

/// The value of a load that takes whole lanes.
fn load_lanes(builder: &mut Builder<'_>, address: Address, ty: Type) -> Option<Value> {
    let cx = builder.cx;
    let (lane_type, lane_count) = (cx.scalar(address.ty), cx.lanes(address.ty)?);
    let lane_size = cx.size(lane_type) as i64;
    let first = u32::try_from(address.offset / lane_size).ok().filter(|&first| first < lane_count);
    let first = first.filter(|_| address.offset % lane_size == 0 && cx.scalar(ty) == lane_type)?;
    let whole = load_whole(builder, address);
    Some(match (address.lanes, cx.lanes(ty)) {
        (None, None) => builder.extract(whole, first),
        (Some(index), None) => {
            let lane = builder.add(index, builder.int_like(index, first.into()));
            builder.op(Op::ExtractLane, ty, &[whole, lane])
        }
        // Clang loads three lanes as four.
        (None, Some(count)) if count <= lane_count + 1 => {
            let lane = |lane| if lane < lane_count { builder.extract(whole, lane) } else { builder.undef(lane_type) };
            let lanes: Vec<Value> = (first..first + count).map(lane).collect();
            builder.construct(ty, &lanes)
        }
        _ => return None,
    })
}
