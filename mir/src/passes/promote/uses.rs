//! Finds how each stack variable is used.

use crate::*;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

/// Larger variables stay in memory: one copy of such a variable would become hundreds of instructions.
const MAX_OBJECT_BYTES: u64 = 1024;

/// A stack variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Object(u32);
entity_impl!(Object);

pub(super) struct ObjectData {
    pub ty: Type,
    pub size: u32,
    pub align: Align,
    /// Whether it must stay in memory.
    pub escapes: bool,
    /// The source variables that live here, each with its expression and the site of its declaration.
    pub declared: Vec<(Value, Value, Site)>,
}

/// A byte of an object, or the one past its end.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub object: Object,
    pub offset: u32,
}

impl Place {
    pub fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes as u32, ..self }
    }
}

#[derive(Default)]
pub(super) struct Uses {
    pub objects: PrimaryMap<Object, ObjectData>,
    /// The loads and stores, with aggregates taken apart.
    pub accesses: Vec<(Place, Type)>,
    /// The bytes that are filled or copied, as many as the number says.
    pub spans: Vec<(Place, u32)>,
    /// The copies from one object to another.
    pub copies: Vec<(Place, Place, u32)>,
    /// Whether the address of one object is stored in another.
    pub has_stored_address: bool,
    places: SecondaryMap<VReg, Option<Place>>,
}

impl Uses {
    pub fn new(cx: &Context, body: &Body) -> Self {
        let mut uses = Self::default();
        for &block in &body.order {
            let BlockData { insts, terminator, .. } = &body.blocks[block];
            insts.iter().for_each(|inst| uses.visit(cx, body, inst));
            terminator.edges.iter().for_each(|edge| uses.escape(body.edge_args(edge)));
            uses.escape(terminator.value.as_slice());
        }
        uses
    }

    /// Where `pointer` points, if that is into an object that has not escaped.
    #[inline]
    pub fn place(&self, pointer: Value) -> Option<Place> {
        self.places[pointer.as_vreg()?].filter(|place| !self.objects[place.object].escapes)
    }

    #[inline]
    fn escape(&mut self, values: &[Value]) {
        for &value in values {
            if let Some(place) = self.place(value) {
                self.objects[place.object].escapes = true;
            }
        }
    }

    /// The place of an access of this many bytes. One that leaves its object keeps that object in memory.
    fn checked(&mut self, pointer: Value, bytes: Option<u64>) -> Option<Place> {
        let place = self.place(pointer)?;
        let object = &mut self.objects[place.object];
        object.escapes = bytes.is_none_or(|bytes| bytes > u64::from(object.size - place.offset));
        (!object.escapes).then_some(place)
    }

    #[inline]
    fn visit(&mut self, cx: &Context, body: &Body, inst: &Inst) {
        let args = body.args(inst);
        match (inst.op, args, inst.result.expand()) {
            _ if inst.flags.contains(Flags::VOLATILE) => self.escape(args),
            (Op::Alloca(ty), _, Some(result)) if args.iter().all(|&count| cx.as_u64(count) == Some(1)) => {
                if cx.size(ty) <= MAX_OBJECT_BYTES {
                    let (size, align) = (cx.size(ty) as u32, inst.align);
                    let object =
                        self.objects.push(ObjectData { ty, size, align, escapes: false, declared: Vec::new() });
                    self.places[result] = Some(Place { object, offset: 0 });
                }
            }
            (Op::PtrAdd(_) | Op::Bitcast | Op::AddrSpaceCast, &[base, ..], Some(result)) => {
                if let Some(place) = self.place(base) {
                    let moved = if args.len() > 1 { PtrAdd::new(args).constant_offset(cx) } else { Some(0) };
                    self.derive(place, moved.filter(|_| cx.space(body.vregs[result]).is_some()), result);
                }
            }
            (Op::Load, &[pointer], Some(result)) => self.access(cx, pointer, body.vregs[result]),
            (Op::Store, &[pointer, value], _) => {
                self.has_stored_address |= self.place(value).and(self.place(pointer)).is_some();
                self.escape(&[value]);
                self.access(cx, pointer, body.type_of(cx, value));
            }
            (Op::MemCopy | Op::MemMove | Op::MemSet, &[to, from, bytes], _) => {
                let bytes = cx.as_u64(bytes);
                let ends = [to, from].map(|pointer| self.checked(pointer, bytes));
                let bytes = bytes.unwrap_or(0) as u32;
                self.spans.extend(ends.into_iter().flatten().map(|place| (place, bytes)));
                if let [Some(to), Some(from)] = ends {
                    self.copies.push((to, from, bytes));
                }
            }
            (Op::DebugDeclare, &[pointer, variable, expression], _) => {
                if let Some(Place { object, offset: 0 }) = self.place(pointer) {
                    self.objects[object].declared.push((variable, expression, inst.site));
                }
            }
            (Op::LifetimeStart | Op::LifetimeEnd | Op::DebugValue, ..) => {}
            _ => self.escape(args),
        }
    }

    fn derive(&mut self, base: Place, moved: Option<i64>, result: VReg) {
        let object = &mut self.objects[base.object];
        let offset = moved.and_then(|moved| u32::try_from(moved.checked_add(base.offset.into())?).ok());
        match offset.filter(|&offset| offset <= object.size) {
            Some(offset) => self.places[result] = Some(Place { offset, ..base }),
            None => object.escapes = true,
        }
    }

    fn access(&mut self, cx: &Context, pointer: Value, ty: Type) {
        // An array of empty members could be of any length.
        let bytes = Some(cx.layout(ty).store_size).filter(|_| !cx.contents(ty).contains(Contents::EMPTY));
        if let Some(place) = self.checked(pointer, bytes) {
            for_each_leaf(cx, ty, 0, &mut |offset, leaf| self.accesses.push((place.plus(offset), leaf)));
        }
    }
}

/// Visits the members of `ty`, at any depth, that are not aggregates and take room.
pub(super) fn for_each_leaf(cx: &Context, ty: Type, offset: u64, visit: &mut impl FnMut(u64, Type)) {
    match cx.size(ty) {
        0 => {}
        _ if !cx.is_aggregate(ty) => visit(offset, ty),
        _ => {
            for (index, member) in (0..cx.member_count(ty)).filter_map(|index| Some((index, cx.member(ty, index)?))) {
                for_each_leaf(cx, member, offset + cx.member_offset(ty, index), visit);
            }
        }
    }
}
