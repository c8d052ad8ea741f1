//! The builder's method for each common operation. They work out the result type, and fold what they can.

use crate::*;

macro_rules! binary {
    ($($method:ident => $op:ident,)*) => {$(
        #[doc = concat!("[`Op::", stringify!($op), "`].")]
        pub fn $method(&mut self, left: Value, right: Value) -> Value {
            self.op(Op::$op, self.ty(left), &[left, right])
        }
    )*};
}

impl Builder<'_> {
    binary! {
        add => Add, sub => Sub, mul => Mul, udiv => UDiv, sdiv => SDiv, urem => URem, srem => SRem,
        shl => Shl, lshr => LShr, ashr => AShr, and => And, or => Or, xor => Xor,
        fadd => FAdd, fsub => FSub, fmul => FMul, fdiv => FDiv,
    }

    /// A constant integer; see [`Context::int`].
    pub fn int(&self, ty: Type, value: i64) -> Value {
        self.cx.int(ty, value).into()
    }

    /// A constant integer of the type that `like` has.
    pub fn int_like(&self, like: Value, value: i64) -> Value {
        self.int(self.ty(like), value)
    }

    /// A constant `i32`.
    pub fn u32(&self, value: u32) -> Value {
        self.cx.u32(value).into()
    }

    /// A constant float; see [`Context::float`].
    pub fn float(&self, ty: Type, value: f64) -> Value {
        self.cx.float(ty, value).into()
    }

    /// The zero of any type.
    pub fn zero(&self, ty: Type) -> Value {
        self.cx.zero(ty).into()
    }

    /// An undefined value.
    pub fn undef(&self, ty: Type) -> Value {
        self.cx.undef(ty).into()
    }

    /// An operation whose result has the type of its first operand.
    pub fn apply(&mut self, op: impl Into<Op>, args: &[Value]) -> Value {
        self.op(op, self.ty(args[0]), args)
    }

    /// Flips every bit.
    pub fn not(&mut self, value: Value) -> Value {
        self.xor(value, self.int_like(value, -1))
    }

    /// Subtracts from zero.
    pub fn neg(&mut self, value: Value) -> Value {
        self.sub(self.int_like(value, 0), value)
    }

    /// [`Op::ICmp`].
    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.op(Op::ICmp(predicate), self.cx.with_scalar(self.ty(left), Type::BOOL), &[left, right])
    }

    /// [`Op::FCmp`].
    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        self.op(Op::FCmp(predicate), self.cx.with_scalar(self.ty(left), Type::BOOL), &[left, right])
    }

    /// [`Op::Select`].
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.op(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    /// A cast, or the value itself if it has the type already.
    pub fn cast(&mut self, op: Op, value: Value, ty: Type) -> Value {
        if self.ty(value) == ty { value } else { self.op(op, ty, &[value]) }
    }

    /// [`Op::Bitcast`].
    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        self.cast(Op::Bitcast, value, ty)
    }

    /// Zero-extends or truncates.
    pub fn resize_unsigned(&mut self, value: Value, ty: Type) -> Value {
        self.resize(Op::ZExt, value, ty)
    }

    /// Sign-extends or truncates.
    pub fn resize_signed(&mut self, value: Value, ty: Type) -> Value {
        self.resize(Op::SExt, value, ty)
    }

    fn resize(&mut self, extend: Op, value: Value, ty: Type) -> Value {
        self.cast(if self.cx.bits(self.ty(value)) < self.cx.bits(ty) { extend } else { Op::Trunc }, value, ty)
    }

    /// A lane, element or field.
    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let constructed = composite.as_vreg().and_then(|vreg| self.constructed.get(&vreg));
        if let Some(&member) = constructed.and_then(|members| members.get(index as usize)) {
            return member;
        }
        let ty = self.cx.member(self.ty(composite), index.into()).unwrap_or(Type::VOID);
        self.op(Op::Extract, ty, &[composite, Value::literal(index as i32)])
    }

    /// Every lane, element or field.
    pub fn members(&mut self, composite: Value) -> Args {
        (0..self.cx.member_count(self.ty(composite)) as u32).map(|index| self.extract(composite, index)).collect()
    }

    /// A composite with one lane, element or field replaced.
    pub fn insert(&mut self, composite: Value, member: Value, index: u32) -> Value {
        self.apply(Op::Insert, &[composite, member, Value::literal(index as i32)])
    }

    /// [`Op::Construct`].
    pub fn construct(&mut self, ty: Type, members: &[Value]) -> Value {
        let composite = self.op(Op::Construct, ty, members);
        if let Some(vreg) = composite.as_vreg() {
            self.constructed.insert(vreg, members.into());
        }
        composite
    }

    /// `scalar` in every lane of `ty`, or itself if `ty` is no vector.
    pub fn splat(&mut self, ty: Type, scalar: Value) -> Value {
        self.cx.lanes(ty).map_or(scalar, |lanes| self.construct(ty, &Args::from_elem(scalar, lanes as usize)))
    }

    /// A stack variable. It is reserved once for the whole call, wherever the instruction stands.
    pub fn alloca(&mut self, ty: Type, align: Align) -> Value {
        self.emit_aligned(Op::Alloca(ty), self.cx.pointer_type(AddrSpace::FUNCTION), &[], align)
    }

    /// [`Op::Load`].
    pub fn load(&mut self, ty: Type, pointer: Value, align: Align) -> Value {
        self.emit_aligned(Op::Load, ty, &[pointer], align)
    }

    /// [`Op::Store`].
    pub fn store(&mut self, pointer: Value, value: Value, align: Align) {
        self.emit_aligned(Op::Store, Type::VOID, &[pointer, value], align);
    }

    /// A pointer like `pointer`, to a copy on the stack of the `ty` that it points to. This is what `byval` means.
    pub fn copy_to_stack(&mut self, pointer: Value, ty: Type, align: Option<Align>) -> Value {
        let align = align.unwrap_or(self.cx.align(ty));
        let copy = self.alloca(ty, align.max(self.cx.align(ty)));
        let bytes = self.int(self.cx.address_type(AddrSpace::FUNCTION), self.cx.size(ty) as i64);
        self.emit_aligned(Op::MemCopy, Type::VOID, &[copy, pointer, bytes], align);
        self.cast(Op::AddrSpaceCast, copy, self.ty(pointer))
    }

    /// Moves a pointer; see [`PtrAdd`].
    pub fn ptr_add(&mut self, base: Value, offset: i64, terms: &[(Value, Type)]) -> Value {
        let hint = terms.first().map_or(Type::I8, |&(_, ty)| ty);
        self.apply(Op::PtrAdd(hint), &PtrAdd::operands(self.cx, base, offset, terms))
    }

    /// The same address as a pointer to `pointee`, for a SPIR-V instruction that needs one.
    pub fn as_pointer_to(&mut self, pointer: Value, pointee: Type) -> Value {
        let space = self.cx.space(self.ty(pointer)).unwrap_or(AddrSpace::FUNCTION);
        self.bitcast(pointer, self.cx.pointer_to(space, pointee))
    }

    /// Calls a function that returns `result`.
    pub fn call(&mut self, callee: FuncId, result: Type, args: &[Value]) -> Value {
        self.emit(Op::Call(callee), result, args)
    }
}
