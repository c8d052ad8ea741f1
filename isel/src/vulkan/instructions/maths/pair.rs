//! Numbers with about twice a float's precision, kept as the unevaluated sum of two floats, and constants to match.
//!
//! Nothing here needs a fused multiply-add, which Vulkan does not promise, nor a correctly rounded division.

use super::super::formula::{Num, Operand};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `high + low`. Where the number overflows, `high` is infinite and `low` is arbitrary.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub high: Num<'a>,
    pub low: Num<'a>,
}

impl<'a> Pair<'a> {
    /// The exact sum: the rounded one, and what each operand lost in it.
    pub fn sum(a: Num<'a>, b: Num<'a>) -> Self {
        let high = a + b;
        let from_b = (high.rounded() - a).rounded();
        let from_a = (high.rounded() - from_b).rounded();
        Self { high, low: (a - from_a).rounded() + (b - from_b).rounded() }
    }

    /// The exact product, from those of the operands' halves, each of which fits in a float.
    pub fn product(a: Num<'a>, b: Num<'a>) -> Self {
        let (high, a, b) = (a * b, Self::halves(a), Self::halves(b));
        let parts = [a.high * b.high, a.high * b.low, a.low * b.high, a.low * b.low];
        Self { high, low: parts.into_iter().fold(-high, |sum, part| sum.rounded() + part) }
    }

    fn halves(x: Num<'a>) -> Self {
        let high = (x.bits() & -1i64 << ((x.format().precision + 1) / 2)).reinterpret(x.scalar());
        Self { high, low: (x - high).rounded() }
    }

    pub fn except(self, condition: Num<'a>, instead: Num<'a>) -> Self {
        Self { high: self.high.except(condition, instead), low: self.low.except(condition, 0.0) }
    }

    /// The nearest float.
    pub fn round(self) -> Num<'a> {
        self.high + self.low
    }
}

impl<'a> From<Num<'a>> for Pair<'a> {
    fn from(high: Num<'a>) -> Self {
        Self { high, low: 0.0.like(high) }
    }
}

/// The sum of the terms that are not known to be zero.
fn total<'a>(first: Num<'a>, terms: [(Num<'a>, Option<Num<'a>>); 2]) -> Num<'a> {
    let terms = terms.into_iter().filter(|(low, _)| !low.code.cx.is_zero(low.value));
    terms.fold(first, |sum, (low, factor)| sum + factor.map_or(low, |factor| low * factor))
}

impl<'a, Right: Into<Pair<'a>>> Add<Right> for Pair<'a> {
    type Output = Self;

    fn add(self, right: Right) -> Self {
        let right = right.into();
        let Self { high, low } = Self::sum(self.high, right.high);
        Self { high, low: total(low, [(self.low, None), (right.low, None)]) }
    }
}

impl<'a, Right: Into<Pair<'a>>> Sub<Right> for Pair<'a> {
    type Output = Self;

    fn sub(self, right: Right) -> Self {
        self + -right.into()
    }
}

impl<'a, Right: Into<Pair<'a>>> Mul<Right> for Pair<'a> {
    type Output = Self;

    fn mul(self, right: Right) -> Self {
        let right = right.into();
        let Self { high, low } = Self::product(self.high, right.high);
        Self { high, low: total(low, [(self.low, Some(right.high)), (right.low, Some(self.high))]) }
    }
}

impl<'a, Right: Into<Pair<'a>>> Div<Right> for Pair<'a> {
    type Output = Self;

    fn div(self, right: Right) -> Self {
        let right = right.into();
        let high = self.high / right.high;
        let back = right * high;
        Self { high, low: ((self.high - back.high).rounded() + (self.low - back.low)) / right.high }
    }
}

impl Neg for Pair<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

/// A real number below 4, in units of 2 to the power of minus [`Self::FRACTION_BITS`].
#[derive(Clone, Copy)]
pub(super) struct Constant(i128);

impl Constant {
    const FRACTION_BITS: i32 = 125;

    pub const PI: Self = Self(0x6487_ed51_10b4_611a_6263_3145_c06e_0e69);
    pub const HALF_PI: Self = Self(Self::PI.0 / 2);
    pub const QUARTER_PI: Self = Self(Self::PI.0 / 4);
    pub const INVERSE_PI: Self = Self(0x0a2f_9836_e4e4_4152_9fc2_757d_1f53_4ddc);
    pub const LN_2: Self = Self(0x162e_42fe_fa39_ef35_793c_7673_007e_5ed6);
    pub const LN_10: Self = Self(0x49ae_c6ee_d554_560b_752b_6b15_c169_8514);
    pub const LOG2_E: Self = Self(0x2e2a_8eca_5705_fc2e_efa1_ffb4_1a47_4fa2);
    pub const LOG10_E: Self = Self(0x0de5_bd8a_9372_8719_5355_baaa_fad3_3dc3);
    pub const LN_PI: Self = Self(0x24a1_a091_cf43_7a17_abf2_ad8d_5087_e933);
    pub const LN_SQRT_TAU: Self = Self(0x1d67_f1c8_64be_b4a6_9297_9200_2883_2404);
    pub const TWO_THIRDS: Self = Self((2 << Self::FRACTION_BITS) / 3);

    fn to_f64(self) -> f64 {
        self.0 as f64 * 0.5f64.powi(Self::FRACTION_BITS)
    }

    /// The digits down to `places` after the binary point, and the rest.
    /// A short head can be multiplied by a small integer without rounding.
    pub fn cut(self, places: i32) -> (Self, Self) {
        let rest = self.0 & ((1 << (Self::FRACTION_BITS - places)) - 1);
        (Self(self.0 - rest), Self(rest))
    }

    /// The constant as a pair of floats like this one.
    pub fn pair(self, like: Num<'_>) -> Pair<'_> {
        let digits = (i128::BITS - self.0.leading_zeros()) as i32;
        let (high, low) = self.cut(Self::FRACTION_BITS - digits + like.format().precision);
        Pair { high: high.like(like), low: low.like(like) }
    }

    /// The constant times a whole number with less than half of a float's digits.
    pub fn times_whole(self, factor: Num<'_>) -> Pair<'_> {
        let (head, rest) = self.cut(factor.format().precision / 2);
        Pair { high: factor * head, low: factor * rest }
    }
}

impl<'a> Operand<'a> for Constant {
    fn like(self, other: Num<'a>) -> Num<'a> {
        self.to_f64().like(other)
    }
}
