//! The values of formulas.

use super::{Code, Format};
use spirv::GlslStd450Op as Glsl;
use spirv_mir::*;

/// A bool, integer or float, a vector of them, or a pointer.
#[derive(Clone, Copy)]
pub(in super::super) struct Num<'a> {
    pub code: &'a Code<'a>,
    pub value: Value,
}

/// What may stand beside a [`Num`], and takes its type.
pub(in super::super) trait Operand<'a>: Copy {
    fn like(self, other: Num<'a>) -> Num<'a>;
}

/// A scalar is spread over a vector's lanes, and an integer is zero-extended or cut, as a shift's amount needs.
impl<'a> Operand<'a> for Num<'a> {
    fn like(self, other: Self) -> Self {
        let spread = self.spread(other.ty());
        if self.code.cx.is_int(self.ty()) { spread.unsigned(other.scalar()) } else { spread }
    }
}

impl<'a> Operand<'a> for f64 {
    fn like(self, other: Num<'a>) -> Num<'a> {
        other.code.num(other.code.cx.float(other.ty(), self))
    }
}

impl<'a> Operand<'a> for i64 {
    fn like(self, other: Num<'a>) -> Num<'a> {
        other.code.num(other.code.cx.int(other.ty(), self))
    }
}

impl<'a> Operand<'a> for i32 {
    fn like(self, other: Num<'a>) -> Num<'a> {
        i64::from(self).like(other)
    }
}

impl<'a> Operand<'a> for bool {
    fn like(self, other: Num<'a>) -> Num<'a> {
        i64::from(self).like(other)
    }
}

macro_rules! comparisons {
    ($($method:ident => $int:ident, $float:ident;)*) => {$(
        pub fn $method(self, right: impl Operand<'a>) -> Self {
            let float = Op::FCmp(FloatPredicate::$float);
            self.compare(if self.is_float() { float } else { Op::ICmp(IntPredicate::$int) }, right)
        }
    )*};
}

/// Types and composites.
impl<'a> Num<'a> {
    pub fn ty(self) -> Type {
        self.code.builder().ty(self.value)
    }

    pub fn scalar(self) -> Type {
        self.code.cx.scalar(self.ty())
    }

    /// The bits of a lane.
    pub fn width(self) -> i32 {
        self.code.cx.bits(self.ty()) as i32
    }

    pub fn is_float(self) -> bool {
        self.code.cx.is_float(self.ty())
    }

    pub fn member(self, index: u32) -> Self {
        self.code.build(|builder| builder.extract(self.value, index))
    }

    /// The lanes of a vector; a scalar is its own only lane.
    pub fn lanes(self) -> Vec<Self> {
        match self.code.cx.lanes(self.ty()) {
            Some(lanes) => (0..lanes).map(|lane| self.member(lane)).collect(),
            None => vec![self],
        }
    }

    /// A scalar in as many lanes as `shape` has. A vector stays as it is.
    pub fn spread(self, shape: Type) -> Self {
        let ty = self.code.cx.with_scalar(shape, self.scalar());
        if self.ty() == self.scalar() { self.code.build(|builder| builder.splat(ty, self.value)) } else { self }
    }

    /// Casts each lane.
    pub fn cast(self, op: Op, scalar: Type) -> Self {
        let ty = self.code.cx.with_scalar(self.ty(), scalar);
        self.code.build(|builder| builder.cast(op, self.value, ty))
    }

    /// Reads the bits of each lane as another type.
    pub fn reinterpret(self, scalar: Type) -> Self {
        self.cast(Op::Bitcast, scalar)
    }

    /// Converts between any integers and floats, where the integers are signed.
    pub fn signed(self, scalar: Type) -> Self {
        self.convert(scalar, [Op::SExt, Op::SiToFp, Op::FpToSi])
    }

    /// Converts between any integers and floats, where the integers are unsigned.
    pub fn unsigned(self, scalar: Type) -> Self {
        self.convert(scalar, [Op::ZExt, Op::UiToFp, Op::FpToUi])
    }

    fn convert(self, scalar: Type, [extend, to_float, to_int]: [Op; 3]) -> Self {
        let widens = self.width() < self.code.cx.bits(scalar) as i32;
        let op = match (self.is_float(), self.code.cx.is_float(scalar), widens) {
            (false, false, true) => extend,
            (false, false, false) => Op::Trunc,
            (false, true, _) => to_float,
            (true, false, _) => to_int,
            (true, true, true) => Op::FpExt,
            (true, true, false) => Op::FpTrunc,
        };
        self.cast(op, scalar)
    }

    /// Zero-extends or cuts an integer.
    pub fn resize(self, bits: i32) -> Self {
        self.unsigned(self.code.cx.int_type(bits as u32))
    }
}

/// Operations on integers and floats alike. Integers are signed, unless the name says otherwise.
impl<'a> Num<'a> {
    /// An operation on this value alone, which keeps its type.
    pub fn apply(self, op: impl Into<Op>) -> Self {
        self.code.op(op, self.ty(), &[self])
    }

    /// An operation on two values of one type, which keeps that type.
    pub fn with(self, op: impl Into<Op>, right: impl Operand<'a>) -> Self {
        self.code.op(op, self.ty(), &[self, right.like(self)])
    }

    pub fn compare(self, op: Op, right: impl Operand<'a>) -> Self {
        self.code.op(op, self.code.cx.with_scalar(self.ty(), Type::BOOL), &[self, right.like(self)])
    }

    comparisons! {
        equals => Eq, Oeq;
        differs => Ne, Une;
        lt => Slt, Olt;
        le => Sle, Ole;
        gt => Sgt, Ogt;
        ge => Sge, Oge;
    }

    /// Unsigned `<`.
    pub fn below(self, right: impl Operand<'a>) -> Self {
        self.compare(Op::ICmp(IntPredicate::Ult), right)
    }

    /// Chooses by this condition.
    pub fn select(self, if_true: Self, if_false: impl Operand<'a>) -> Self {
        if_false.like(if_true).except(self, if_true)
    }

    /// This value, except where `condition` holds. In a chain, later exceptions win.
    pub fn except(self, condition: Self, instead: impl Operand<'a>) -> Self {
        self.code.op(Op::Select, self.ty(), &[condition.spread(self.ty()), instead.like(self), self])
    }

    pub fn negated_if(self, condition: Self) -> Self {
        self.except(condition, -self)
    }

    pub fn abs(self) -> Self {
        if self.is_float() { self.apply(Glsl::FAbs) } else { self.apply(Op::Abs) }
    }

    /// The smaller one. Of floats, a NaN loses.
    pub fn min(self, right: impl Operand<'a>) -> Self {
        if self.is_float() { self.with(Glsl::NMin, right) } else { self.with(Op::SMin, right) }
    }

    /// The larger one. Of floats, a NaN loses.
    pub fn max(self, right: impl Operand<'a>) -> Self {
        if self.is_float() { self.with(Glsl::NMax, right) } else { self.with(Op::SMax, right) }
    }

    pub fn clamp(self, low: impl Operand<'a>, high: impl Operand<'a>) -> Self {
        self.max(low).min(high)
    }

    /// Whether the top bit is set, as it is for `-0.0`.
    pub fn is_negative(self) -> Self {
        self.bits().lt(0)
    }

    /// Whether an integer is odd.
    pub fn is_odd(self) -> Self {
        (self & 1).differs(0)
    }
}

/// Floats. They are classified by their bits, which no driver's idea of fast maths can fold away.
impl<'a> Num<'a> {
    pub fn format(self) -> Format {
        Format::of(self.code.cx, self.ty())
    }

    pub fn bits(self) -> Self {
        self.reinterpret(self.code.cx.int_type(self.width() as u32))
    }

    /// The bits without the sign. They compare as the magnitudes do.
    pub fn magnitude(self) -> Self {
        self.bits() & self.format().magnitude_mask()
    }

    pub fn is_zero(self) -> Self {
        self.magnitude().equals(0)
    }

    pub fn is_nan(self) -> Self {
        self.magnitude().gt(self.format().infinity())
    }

    pub fn is_infinite(self) -> Self {
        self.magnitude().equals(self.format().infinity())
    }

    pub fn is_finite(self) -> Self {
        self.magnitude().lt(self.format().infinity())
    }

    pub fn is_normal(self) -> Self {
        self.is_finite() & self.magnitude().ge(self.format().smallest_normal())
    }

    /// This magnitude with the sign of `other`.
    pub fn copysign(self, other: Self) -> Self {
        (self.magnitude() | other.bits() & !self.format().magnitude_mask()).reinterpret(self.scalar())
    }

    pub fn sqrt(self) -> Self {
        self.apply(Glsl::Sqrt)
    }

    /// This float times 2 to the power of an integer, which is the exponent of a normal number.
    pub fn scale(self, exponent: Self) -> Self {
        let field = (exponent + self.format().bias()).resize(self.width());
        self * (field << self.format().fraction_bits()).reinterpret(self.scalar())
    }

    /// The same float, which the driver must round here, before it is used again.
    pub fn rounded(self) -> Self {
        if self.code.library.reassociates { self.hidden() } else { self }
    }

    /// The same number, by way of an integer operation that a driver cannot see through. Only the NaN whose bits are
    /// all ones changes, and into another NaN.
    pub fn hidden(self) -> Self {
        self.bits().with(Op::UMin, -2).reinterpret(self.scalar())
    }
}

/// Memory.
impl<'a> Num<'a> {
    /// This pointer, moved by `index` values of a type. The index is signed.
    pub fn element(self, ty: Type, index: Self) -> Self {
        let (offset, terms) = match self.code.cx.as_i64(index.value) {
            Some(index) => (index.wrapping_mul(self.code.cx.size(ty) as i64), None),
            None => (0, Some((index.value, ty))),
        };
        self.code.build(|builder| builder.ptr_add(self.value, offset, terms.as_slice()))
    }

    pub fn load(self, ty: Type) -> Self {
        self.code.build(|builder| builder.load(ty, self.value, self.code.cx.align(ty)))
    }

    pub fn store(self, stored: Self) {
        let align = self.code.cx.align(stored.ty());
        self.code.builder().store(self.value, stored.value, align);
    }

    /// This pointer without its pointee type.
    pub fn untyped(self) -> Self {
        let space = self.code.cx.space(self.ty()).unwrap_or(AddrSpace::FUNCTION);
        self.reinterpret(self.code.cx.pointer_type(space))
    }
}
