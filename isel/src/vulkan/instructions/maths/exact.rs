//! Functions whose result is specified to the last bit. They work on integers, so that neither a device's rounding nor
//! its flushing of subnormals can reach them.

use super::super::formula::{Format, Num, Operand};
use spirv_mir::{Op, Rounding, Type};

/// No arithmetic is narrower than this, so that halves need no 16-bit capability.
const WORD: i32 = 32;

/// The magnitude `significand * 2^exponent`. The significand is an unsigned integer of any width, the exponent an `i32`.
#[derive(Clone, Copy)]
pub(in super::super) struct Unpacked<'a> {
    pub significand: Num<'a>,
    pub exponent: Num<'a>,
}

impl<'a> Unpacked<'a> {
    /// The magnitude of a finite float. Unless it is zero, the significand has exactly the format's precision.
    pub fn of(x: Num<'a>) -> Self {
        let format = x.format();
        let magnitude = x.magnitude().resize(format.width.max(WORD));
        let field = (magnitude >> format.fraction_bits()).resize(WORD);
        let fraction = magnitude & (format.smallest_normal() - 1);
        let significand = fraction.except(field.differs(0), fraction | format.smallest_normal());
        Self { significand, exponent: field.max(1) - (format.bias() + format.fraction_bits()) }
            .with_digits(format.precision)
    }

    /// The same number, shifted up until its significand has this many digits.
    fn with_digits(self, digits: i32) -> Self {
        let zeros = (self.significand | 1).apply(Op::Ctlz).resize(WORD);
        let shift = zeros - (self.significand.width() - digits);
        Self { significand: self.significand << shift, exponent: self.exponent - shift }
    }

    /// The bits of the float that this magnitude rounds to, in an integer of at least 32 bits.
    pub fn pack(self, format: Format, negative: Num<'a>, rounding: Rounding) -> Num<'a> {
        let (width, wide) = (format.width.max(WORD), self.significand.width().max(format.width).max(WORD));
        let top = Self { significand: self.significand.resize(wide), ..self }.with_digits(wide);
        let digits = shift_keeping_trace(top.significand, wide - width).resize(width);
        let field = top.exponent + (wide - 1 + format.bias());
        let digits = shift_keeping_trace(digits, (-field + 1).clamp(0, width - 1));

        let dropped = width - format.precision;
        let (kept, rest) = (digits >> dropped, digits & ((1i64 << dropped) - 1));
        let outward = match rounding {
            Rounding::NearestEven => true.like(negative),
            Rounding::TowardZero => false.like(negative),
            Rounding::Up => !negative,
            Rounding::Down => negative,
        };
        let rounds_up = match rounding {
            Rounding::NearestEven => (rest + (kept & 1)).gt(1i64 << (dropped - 1)),
            _ => outward & rest.differs(0),
        };
        // The hidden bit adds one to the field, and so does a carry out of the rounding.
        let magnitude = ((field.max(1) - 1).resize(width) << format.fraction_bits()) + kept + rounds_up;
        let overflowed = (format.infinity() - 1).like(kept) + outward;
        let magnitude = magnitude.except(field.gt(2 * format.bias()), overflowed).except(digits.equals(0), 0);
        magnitude | negative.resize(width) << (format.width - 1)
    }

    /// The float of type `scalar` that this magnitude rounds to.
    pub fn round(self, scalar: Type, negative: Num<'a>, rounding: Rounding) -> Num<'a> {
        let format = Format::of(negative.code.cx, scalar);
        self.pack(format, negative, rounding).resize(format.width).reinterpret(scalar)
    }
}

/// Shifts right, and sets the last bit if any were lost. The result rounds as the exact quotient does.
fn shift_keeping_trace<'a>(digits: Num<'a>, amount: impl Operand<'a>) -> Num<'a> {
    let shifted = digits >> amount;
    shifted | (shifted << amount).differs(digits)
}

fn is_ordinary(x: Num<'_>) -> Num<'_> {
    x.is_finite() & !x.is_zero()
}

/// The bits of `x` in a narrower format.
pub(in super::super) fn narrow(x: Num<'_>, format: Format, rounding: Rounding) -> Num<'_> {
    let packed = Unpacked::of(x).pack(format, x.is_negative(), rounding);
    let sign = packed & 1i64 << (format.width - 1);
    packed.except(x.is_infinite(), sign | format.infinity()).except(x.is_nan(), sign | format.nan())
}

/// The `float` for the bits of a half, which are in an `i32`.
pub(in super::super) fn widen_half(bits: Num<'_>) -> Num<'_> {
    let (from, to) = (Format::HALF, Format::SINGLE);
    let magnitude = bits & from.magnitude_mask();
    let moved = magnitude << (to.precision - from.precision);
    let subnormal = magnitude.unsigned(Type::F32) * 2f64.powi(1 - from.bias() - from.fraction_bits());
    let wide = (moved + to.power_of_two(-from.bias()))
        .except(magnitude.ge(from.infinity()), moved | to.infinity())
        .except(magnitude.lt(from.smallest_normal()), subnormal.bits());
    (wide | (bits ^ magnitude) << (to.width - from.width)).reinterpret(Type::F32)
}

pub(super) fn frexp(x: Num<'_>) -> [Num<'_>; 2] {
    let (format, Unpacked { significand, exponent }) = (x.format(), Unpacked::of(x));
    let fraction = (significand + format.power_of_two(-2)).reinterpret(x.scalar()).copysign(x);
    [is_ordinary(x).select(fraction, x), is_ordinary(x).select(exponent + format.precision, 0)]
}

pub(super) fn ldexp<'a>(x: Num<'a>, n: Num<'a>) -> Num<'a> {
    let (Unpacked { significand, exponent }, far) = (Unpacked::of(x), 4 * x.format().bias());
    let scaled = Unpacked { significand, exponent: exponent + n.clamp(-far, far).signed(Type::I32) };
    is_ordinary(x).select(scaled.round(x.scalar(), x.is_negative(), Rounding::NearestEven), x)
}

pub(super) fn ilogb(x: Num<'_>) -> Num<'_> {
    (frexp(x)[1] - 1).except(x.is_zero(), i32::MIN).except(!x.is_finite(), i32::MAX)
}

pub(super) fn logb(x: Num<'_>) -> Num<'_> {
    (frexp(x)[1] - 1).signed(x.scalar()).except(x.is_zero(), f64::NEG_INFINITY).except(!x.is_finite(), x.abs())
}

pub(super) fn nextafter<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    let outward = x.magnitude().lt(y.magnitude()) & !(x.is_negative() ^ y.is_negative());
    let next = outward.select(x.bits() + 1, x.bits() - 1).reinterpret(x.scalar());
    let smallest = 1.like(x.bits()).reinterpret(x.scalar()).copysign(y);
    let arrived = x.bits().equals(y.bits()) | x.is_zero() & y.is_zero();
    next.except(x.is_zero(), smallest).except(arrived | y.is_nan(), y).except(x.is_nan(), x)
}

/// `a * b + c`, rounded once. The product is exact in an integer of twice the width.
pub(super) fn fma<'a>(a: Num<'a>, b: Num<'a>, c: Num<'a>) -> Num<'a> {
    let (precision, wide) = (a.format().precision, 2 * a.width());
    let [first, second, third] = [a, b, c].map(Unpacked::of);
    // Both terms end two bits from the top, which leaves room for the carry and the sign.
    let (product_shift, addend_shift) = (wide - 2 - 2 * precision, wide - 2 - precision);
    let product = (first.significand.resize(wide) * second.significand) << product_shift;
    let product_exponent = first.exponent + second.exponent - product_shift;
    let addend = third.significand.resize(wide) << addend_shift;
    let addend_exponent = (third.exponent - addend_shift).except(c.is_zero(), product_exponent);

    let exponent = product_exponent.max(addend_exponent);
    let aligned = |term, own: Num<'a>| shift_keeping_trace(term, (exponent - own).min(wide - 1));
    let product_is_negative = a.is_negative() ^ b.is_negative();
    let addend = aligned(addend, addend_exponent).negated_if(product_is_negative ^ c.is_negative());
    let sum = aligned(product, product_exponent) + addend;
    let negative = (product_is_negative ^ sum.lt(0)) & sum.differs(0);
    let rounded = Unpacked { significand: sum.abs(), exponent }.round(a.scalar(), negative, Rounding::NearestEven);
    (is_ordinary(a) & is_ordinary(b)).select(c.is_finite().select(rounded, c), a * b + c)
}

/// The magnitude of the remainder and the low bits of the quotient, by long division, several bits at a time.
fn divide<'a>(x: Num<'a>, y: Num<'a>) -> [Num<'a>; 2] {
    let (dividend, divisor) = (Unpacked::of(x), Unpacked::of(y));
    let by = divisor.significand.max(1);
    let [_, significand, quotient] = x.code.repeat(
        [dividend.exponent - divisor.exponent, dividend.significand % by, (dividend.significand / by).resize(WORD)],
        |[digits, ..]| digits.gt(0),
        |[digits, rest, quotient]| {
            let step = digits.min(x.width() - x.format().precision);
            let rest = rest << step;
            [digits - step, rest % by, (quotient << step) + rest / by]
        },
    );
    let smaller = x.magnitude().lt(y.magnitude());
    let rest = Unpacked { significand, ..divisor }.round(x.scalar(), false.like(smaller), Rounding::TowardZero);
    let rest = rest.except(smaller, x.magnitude().reinterpret(x.scalar()));
    [rest.except(!x.is_finite() | y.is_nan() | y.is_zero(), f64::NAN), quotient.except(smaller, 0)]
}

pub(super) fn fmod<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    divide(x, y)[0].copysign(x)
}

/// The remainder for the nearest quotient, and that quotient's sign and low bits.
pub(super) fn remquo<'a>(x: Num<'a>, y: Num<'a>) -> [Num<'a>; 2] {
    const QUOTIENT_MASK: i32 = 0x7f;
    let [rest, quotient] = divide(x, y);
    let beyond = y.abs() - rest;
    let rounds_up = !rest.is_zero() & (rest.gt(beyond) | rest.equals(beyond) & quotient.is_odd());
    let quotient = ((quotient + rounds_up) & QUOTIENT_MASK).negated_if(x.is_negative() ^ y.is_negative());
    [rest.except(rounds_up, -beyond).negated_if(x.is_negative()), quotient.except(rest.is_nan(), 0)]
}
