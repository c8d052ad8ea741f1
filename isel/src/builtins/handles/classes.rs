//! Finds the values that are handles in disguise.
//!
//! Values that flow into each other must have one type, so they are joined into classes: through edges, selects,
//! casts, calls, returns, and the slots that they are stored in. A class is a handle if a builtin takes one of its
//! members as such, or if a kernel's metadata or a typed pointer says so.

use super::{Image, named};
use crate::builtins::{Builtins, callee};
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// The handle that each holder of one stands for.
pub(super) type Disguises = FxHashMap<Holder, Type>;

/// Something that has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Register(FuncId, VReg),
    /// What a register points to.
    Slot(FuncId, VReg),
    /// A parameter of a function, or else its result.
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

    /// The first claim stands, unless it took an image of unknown access for a read-only one.
    fn claim(&mut self, cx: &Context, holder: Holder, handle: Type) {
        let root = self.root(holder);
        let is_read_only = |ty| Image::new(cx, ty).is_some_and(|image| image.access == 0);
        if self.handles[root].is_none_or(|old| is_read_only(old) && Image::new(cx, handle).is_some()) {
            self.handles[root] = Some(handle);
        }
    }
}

/// Every disguised handle that is no constant. Nothing if the declarations show that there are none at all.
pub(super) fn find_disguises(module: &Module, builtins: &Builtins) -> Option<Disguises> {
    let mut claims = Vec::new();
    for (id, function) in module.functions.iter().filter(|&(id, _)| builtins[id].is_none()) {
        claims.extend(declared_handles(module, function).map(|(index, ty)| (Holder::Signature(id, Some(index)), ty)));
    }
    let mut resolved = builtins.values().filter_map(|builtin| builtin.as_deref()?.as_ref().ok());
    if claims.is_empty() && resolved.all(|builtin| builtin.disguised_handles().next().is_none()) {
        return None;
    }

    let mut classes = Classes::default();
    for (id, body) in module.definitions() {
        Flow { cx: &module.cx, builtins, id, body, classes: &mut classes, claims: &mut claims }.follow();
    }
    claims.into_iter().for_each(|(holder, handle)| classes.claim(&module.cx, holder, handle));
    let holders: Vec<Holder> = classes.indices.keys().copied().collect();
    let disguised = |holder| {
        let root = classes.root(holder);
        Some((holder, classes.handles[root]?))
    };
    Some(holders.into_iter().filter_map(disguised).collect())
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
    let pointers = function
        .params
        .iter()
        .enumerate()
        .filter(|(_, param)| cx.space(param.ty).is_some() && !param.attributes.contains(ParamAttributes::BY_VALUE));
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
            for (index, handle) in builtin.iter().flat_map(|builtin| builtin.disguised_handles()) {
                let vreg = index.map_or(result, |index| args[index].as_vreg());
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
