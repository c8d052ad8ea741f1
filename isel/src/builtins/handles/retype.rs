//! Gives handles their own types where the input passes them as pointers, as clang did before version 17.
//!
//! Values that flow into each other must have one type, so they are joined into classes: through edges, selects,
//! casts, calls, returns, and the slots that they are stored in. A class is a handle if a builtin takes one of its
//! members as such, or if a kernel's metadata or a typed pointer says so.

use super::super::matching::Place;
use super::super::{Builtins, callee};
use super::{Image, named};
use rustc_hash::FxHashMap;
use spirv_mir::{
    Body, Context, FuncId, Function, Inst, Module, Op, Outcome, TerminatorKind, Type, TypeData, VReg, Value, rewrite,
};

/// Something that has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Register(FuncId, VReg),
    /// What a register points to.
    Slot(FuncId, VReg),
    Signature(FuncId, Option<usize>),
}

/// Classes of holders, as a union-find forest.
#[derive(Default)]
struct Classes {
    indices: FxHashMap<Holder, usize>,
    parents: Vec<usize>,
    handles: Vec<Option<Type>>,
}

impl Classes {
    fn root(&mut self, holder: Holder) -> usize {
        let mut index = *self.indices.entry(holder).or_insert_with(|| {
            self.parents.push(self.parents.len());
            self.handles.push(None);
            self.parents.len() - 1
        });
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn join(&mut self, first: Holder, second: Holder) {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[second] = first;
    }

    fn handle(&mut self, holder: Holder) -> Option<Type> {
        let root = self.root(holder);
        self.handles[root]
    }

    /// The first claim stands, unless it took an image of unknown access for a read-only one.
    fn claim(&mut self, cx: &Context, holder: Holder, handle: Type) {
        let root = self.root(holder);
        let is_read_only = |ty| Image::new(cx, ty).is_some_and(|image| image.access == 0);
        if self.handles[root].is_none_or(|old| is_read_only(old) && Image::new(cx, handle).is_some()) {
            self.handles[root] = Some(handle);
        }
    }
}

/// Retypes every value and signature that stands for a handle.
pub fn retype(module: &mut Module, builtins: &Builtins) {
    let mut claims = Vec::new();
    for (id, function) in module.functions.iter().filter(|&(id, _)| builtins[id].is_none()) {
        claims.extend(declared_handles(module, function).map(|(index, ty)| (Holder::Signature(id, Some(index)), ty)));
    }
    let mut resolved = builtins.values().filter_map(|builtin| builtin.as_deref()?.as_ref().ok());
    if claims.is_empty() && resolved.all(|builtin| builtin.disguised_handles().next().is_none()) {
        return;
    }

    let mut classes = Classes::default();
    for (id, body) in module.definitions() {
        Flow { cx: &module.cx, builtins, id, body, classes: &mut classes, claims: &mut claims }.follow();
    }
    claims.into_iter().for_each(|(holder, handle)| classes.claim(&module.cx, holder, handle));

    for (id, function) in module.functions.iter_mut() {
        let params = function.params.iter_mut().enumerate().map(|(index, param)| (Some(index), param));
        for (index, param) in params.chain([(None, &mut function.result)]) {
            if let Some(handle) = classes.handle(Holder::Signature(id, index)) {
                *param = spirv_mir::Param { decorations: std::mem::take(&mut param.decorations), ..handle.into() };
            }
        }
    }
    let mut bodies = std::mem::take(&mut module.bodies);
    for (id, body) in bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))) {
        retype_body(module, builtins, id, body, &mut classes);
    }
    module.bodies = bodies;
}

/// The pointer parameters that the function's own declaration shows to be handles.
fn declared_handles(module: &Module, function: &Function) -> impl Iterator<Item = (usize, Type)> {
    let cx = &module.cx;
    let described =
        move |kind, index| module.metadata.string(module.metadata.operand(function.attachments.get(kind)?, index)?);
    let from_metadata = move |index| {
        let name = described("kernel_arg_base_type", index).or_else(|| described("kernel_arg_type", index))?;
        let access = match described("kernel_arg_access_qual", index) {
            Some("write_only") => "wo",
            Some("read_write") => "rw",
            _ => "ro",
        };
        match name.strip_suffix("_t") {
            _ if described("kernel_arg_type_qual", index) == Some("pipe") => named(cx, &format!("ocl_pipe_{access}")),
            Some(image) if image.starts_with("image") => named(cx, &format!("ocl_{image}_{access}")),
            _ => named(cx, name),
        }
    };
    let pointers = function.params.iter().enumerate().filter(|(_, param)| cx.space(param.ty).is_some());
    pointers.filter_map(move |(index, param)| {
        let from_pointee = param.pointee.and_then(|pointee| match cx.type_data(pointee) {
            TypeData::Struct(structure) if structure.fields.is_empty() => {
                named(cx, structure.name.as_deref().filter(|name| name.contains('.'))?)
            }
            _ => None,
        });
        Some((index, from_metadata(index).or(from_pointee)?))
    })
}

/// Joins what flows together in one function.
struct Flow<'a> {
    cx: &'a Context,
    builtins: &'a Builtins,
    id: FuncId,
    body: &'a Body,
    classes: &'a mut Classes,
    claims: &'a mut Vec<(Holder, Type)>,
}

impl Flow<'_> {
    fn follow(&mut self) {
        let (id, body) = (self.id, self.body);
        for (index, &param) in body.params().iter().enumerate() {
            self.join(param.into(), Holder::Signature(id, Some(index)));
        }
        body.insts().for_each(|inst| self.follow_inst(inst));
        for terminator in body.order.iter().map(|&block| &body.blocks[block].terminator) {
            if let (TerminatorKind::Return, Some(value)) = (&terminator.kind, terminator.value) {
                self.join(value, Holder::Signature(id, None));
            }
            for edge in &terminator.edges {
                for (&arg, &param) in body.edge_args(edge).iter().zip(&body.blocks[edge.target].params) {
                    self.join(arg, Holder::Register(id, param));
                }
            }
        }
    }

    fn follow_inst(&mut self, inst: &Inst) {
        let (id, args) = (self.id, self.body.args(inst));
        let result = inst.result.expand();
        if let Some(builtin) = callee(self.builtins, inst) {
            for (place, handle) in builtin.iter().flat_map(|builtin| builtin.disguised_handles()) {
                let skipped = builtin.as_ref().is_ok_and(|builtin| builtin.signature.returns_through_pointer);
                let vreg = match place {
                    Place::Result => result,
                    Place::Parameter(index) => args[index + usize::from(skipped)].as_vreg(),
                };
                self.claims.extend(vreg.map(|vreg| (Holder::Register(id, vreg), handle)));
            }
            return;
        }
        match (inst.op, args, result) {
            (Op::Call(callee), _, _) => {
                args.iter()
                    .enumerate()
                    .for_each(|(index, &arg)| self.join(arg, Holder::Signature(callee, Some(index))));
                result.into_iter().for_each(|result| self.join(result.into(), Holder::Signature(callee, None)));
            }
            (Op::Select, [_, sources @ ..], Some(result))
            | (Op::Bitcast | Op::AddrSpaceCast | Op::Freeze, sources, Some(result)) => {
                sources.iter().for_each(|&source| self.join(source, Holder::Register(id, result)));
            }
            (Op::Load, &[pointer], Some(result)) => self.join_slot(result.into(), pointer),
            (Op::Store, &[pointer, value], _) => self.join_slot(value, pointer),
            _ => {}
        }
    }

    fn join_slot(&mut self, value: Value, pointer: Value) {
        if let Some(pointer) = pointer.as_vreg() {
            self.join(value, Holder::Slot(self.id, pointer));
        }
    }

    /// Only pointers and the bits of samplers can be handles in disguise.
    fn join(&mut self, value: Value, other: Holder) {
        let can_be_handle = |ty| ty == Type::I32 || self.cx.space(ty).is_some();
        if let Some(vreg) = value.as_vreg().filter(|&vreg| can_be_handle(self.body.vregs[vreg])) {
            self.classes.join(Holder::Register(self.id, vreg), other);
        }
    }
}

fn retype_body(module: &Module, builtins: &Builtins, id: FuncId, body: &mut Body, classes: &mut Classes) {
    let cx = &module.cx;
    for (vreg, ty) in body.vregs.iter_mut().filter(|(_, ty)| **ty == Type::I32 || cx.space(**ty).is_some()) {
        *ty = classes.handle(Holder::Register(id, vreg)).unwrap_or(*ty);
    }
    let rewritten = rewrite(cx, body, |builder, inst| {
        let (mut args, result) = (builder.args(inst), builder.body.result_type(inst));
        let mut slot = |pointer: Option<VReg>| classes.handle(Holder::Slot(id, pointer?));
        let wanted: Vec<(usize, Type)> = match (inst.op, callee(builtins, inst)) {
            (_, Some(Ok(builtin))) => {
                let skipped = usize::from(builtin.signature.returns_through_pointer);
                let parameter =
                    |(place, ty)| if let Place::Parameter(index) = place { Some((index + skipped, ty)) } else { None };
                builtin.disguised_handles().filter_map(parameter).collect()
            }
            (Op::Call(callee), None) => module.functions[callee].param_types().enumerate().collect(),
            (Op::Store, _) => slot(args[0].as_vreg()).map(|ty| (1, ty)).into_iter().collect(),
            (Op::Select, _) => vec![(1, result), (2, result)],
            (Op::Alloca(old), _) if old == Type::I32 || cx.space(old).is_some() => {
                inst.op = Op::Alloca(slot(inst.result.expand()).unwrap_or(old));
                return Ok(Outcome::Keep);
            }
            (Op::Load, _) if cx.as_opaque(result).is_some() => {
                return Ok(constant_contents(module, args[0]).map(|value| as_handle(cx, value, result)).into());
            }
            (Op::Bitcast | Op::AddrSpaceCast | Op::IntToPtr, _) if cx.as_opaque(result).is_some() => {
                return Ok(Outcome::Replace(as_handle(cx, args[0], result)));
            }
            _ => return Ok(Outcome::Keep),
        };
        wanted.into_iter().for_each(|(index, ty)| args[index] = as_handle(cx, args[index], ty));
        inst.args = builder.body.list(&args);
        Ok(Outcome::Keep)
    });
    debug_assert!(rewritten.is_ok());
    retype_terminators(cx, body, module.functions[id].result.ty);
}

fn retype_terminators(cx: &Context, body: &mut Body, result: Type) {
    for block in body.order.clone() {
        let terminator = &mut body.blocks[block].terminator;
        if terminator.kind == TerminatorKind::Return {
            terminator.value = terminator.value.map(|value| as_handle(cx, value, result));
        }
        for mut edge in terminator.edges.clone() {
            for (arg, &param) in
                edge.args.as_mut_slice(&mut body.lists).iter_mut().zip(&body.blocks[edge.target].params)
            {
                *arg = as_handle(cx, *arg, body.vregs[param]);
            }
        }
    }
}

/// The value of the constant global at `pointer`, which is where SPIR 1.2 keeps a program's samplers.
fn constant_contents(module: &Module, pointer: Value) -> Option<Value> {
    let &spirv_mir::ConstData::Global(id) = module.cx.data_of(pointer)? else { return None };
    module.globals[id].initializer.filter(|_| module.globals[id].constant).map(Value::from)
}

/// A constant as the handle `ty`. Other values, and values of other types, stay as they are.
fn as_handle(cx: &Context, value: Value, ty: Type) -> Value {
    let Some(constant) = value.as_const().filter(|&it| cx.as_opaque(ty).is_some() && cx.const_type(it) != ty) else {
        return value;
    };
    match cx.as_u64(constant) {
        Some(bits) if cx.as_opaque(ty).is_some_and(|opaque| *opaque.name == *super::SAMPLER) => {
            super::literal_sampler(cx, bits).into()
        }
        _ if cx.is_undef(constant) => cx.undef(ty).into(),
        _ => cx.zero(ty).into(),
    }
}
