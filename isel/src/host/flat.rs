//! Flat pointers in types and constants.

use rustc_hash::FxHashMap;
use spirv_mir::{
    AddrSpace, Args, Const, ConstData, Contents, Context, FunctionType, GlobalId, Op, StructType, Type, TypeData, Value,
};

/// Whether `ty` is one flat pointer.
pub(super) fn is_flat(cx: &Context, ty: Type) -> bool {
    cx.space(ty) == Some(AddrSpace::FUNCTION)
}

/// Rewrites types and constants once the variables have their spaces.
pub(super) struct Placer<'a> {
    cx: &'a Context,
    space_of: &'a dyn Fn(GlobalId) -> AddrSpace,
    types: FxHashMap<Type, Type>,
    constants: FxHashMap<Const, Const>,
}

impl<'a> Placer<'a> {
    pub fn new(cx: &'a Context, space_of: &'a dyn Fn(GlobalId) -> AddrSpace) -> Self {
        Self { cx, space_of, types: FxHashMap::default(), constants: FxHashMap::default() }
    }

    /// The type with `Generic` in place of every flat pointer.
    pub fn generic_type(&mut self, ty: Type) -> Type {
        let cx = self.cx;
        if !cx.contents(ty).contains(Contents::POINTER) && !matches!(cx.type_data(ty), TypeData::Function(_)) {
            return ty;
        }
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let mut each = |types: &[Type]| types.iter().map(|&ty| self.generic_type(ty)).collect();
        let data = match *cx.type_data(ty) {
            TypeData::Struct(ref old) => TypeData::Struct(StructType { fields: each(&old.fields), ..old.clone() }),
            TypeData::Function(ref old) => TypeData::Function(FunctionType {
                params: each(&old.params),
                result: self.generic_type(old.result),
                ..*old
            }),
            TypeData::Vector { element, lanes } => TypeData::Vector { element: self.generic_type(element), lanes },
            TypeData::Array { element, length } => TypeData::Array { element: self.generic_type(element), length },
            TypeData::Pointer { space, pointee } => TypeData::Pointer {
                space: if space == AddrSpace::FUNCTION { AddrSpace::GENERIC } else { space },
                pointee: pointee.map(|pointee| self.generic_type(pointee)),
            },
            _ => return ty,
        };
        *self.types.entry(ty).or_insert(cx.intern_type(data))
    }

    /// As [`Self::generic_type`], but a type that is itself a flat pointer moves to `space`.
    pub fn type_in(&mut self, ty: Type, space: AddrSpace) -> Type {
        if !is_flat(self.cx, ty) {
            return self.generic_type(ty);
        }
        let pointee = self.cx.pointee(ty).map(|pointee| self.generic_type(pointee));
        self.cx.intern_type(TypeData::Pointer { space, pointee })
    }

    /// A constant as memory holds it, with only `Generic` pointers in place of flat ones.
    pub fn generic_constant(&mut self, constant: Const) -> Const {
        let (placed, ty) = (self.constant(constant), self.generic_type(self.cx.const_type(constant)));
        if self.cx.const_type(placed) == ty {
            placed
        } else {
            self.cx.const_inst(Op::AddrSpaceCast, ty, &[placed.into()])
        }
    }

    /// A constant that, if it is an address, is in the space of what it points to.
    pub fn constant(&mut self, constant: Const) -> Const {
        let (cx, old) = (self.cx, self.cx.const_type(constant));
        if cx.const_depth(constant) == 0 && !cx.contents(old).contains(Contents::POINTER) {
            return constant;
        }
        if let Some(&known) = self.constants.get(&constant) {
            return known;
        }
        let ty = self.generic_type(old);
        let placed = match cx.const_data(constant) {
            data @ &ConstData::Global(id) => cx.intern_const(self.type_in(old, (self.space_of)(id)), data.clone()),
            data @ ConstData::Function(_) => cx.intern_const(self.type_in(old, AddrSpace::CODE), data.clone()),
            ConstData::Aggregate(members) => {
                cx.aggregate(ty, members.iter().map(|&member| self.generic_constant(member)).collect::<Vec<_>>())
            }
            ConstData::Inst { op, args } if op.is_generic() => self.expression(*op, ty, args),
            ConstData::Inst { .. } => constant,
            data => cx.intern_const(ty, data.clone()),
        };
        self.constants.insert(constant, placed);
        placed
    }

    fn expression(&mut self, op: Op, ty: Type, args: &[Value]) -> Const {
        let cx = self.cx;
        let keeps_space = matches!(op, Op::PtrAdd(_) | Op::AddrSpaceCast) && cx.lanes(ty).is_none();
        let mut place = |constant| if keeps_space { self.constant(constant) } else { self.generic_constant(constant) };
        let args: Args =
            args.iter().map(|&arg| arg.as_const().map_or(arg, |constant| place(constant).into())).collect();
        match (op, args.first().and_then(|first| first.as_const())) {
            (Op::PtrAdd(_), Some(base)) if keeps_space => cx.const_inst(op, cx.const_type(base), &args),
            (Op::AddrSpaceCast, Some(pointer)) if cx.const_type(pointer) == ty => pointer,
            _ => cx.const_inst(op, ty, &args),
        }
    }
}
