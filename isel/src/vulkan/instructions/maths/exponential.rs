//! Exponentials and hyperbolic functions. All split off a power of two, which leaves an argument below `ln 2 / 2`.

use super::super::formula::{Num, Operand};
use super::pair::{Constant, Pair};
use super::series::{factorial, power_series};
use spirv_mir::Type;
use std::f64::consts::{LN_2, LOG2_E};

/// `2^exponent * (1 + fraction)`.
struct Exponential<'a> {
    exponent: Num<'a>,
    fraction: Pair<'a>,
}

impl<'a> Exponential<'a> {
    /// e to the power of `x`.
    fn of(x: Pair<'a>) -> Self {
        // Past this, even half of the result overflows, and twice the result is zero.
        let limit = f64::from(x.high.format().bias() + x.high.format().precision + 2) * LN_2;
        let beyond = x.high.abs().gt(limit);
        let high = x.high.except(beyond, limit.like(x.high).copysign(x.high));
        let low = if x.low.code.cx.is_zero(x.low.value) { x.low } else { x.low.except(beyond, 0.0) };

        let exponent = (high * LOG2_E).round_even();
        let whole = Constant::LN_2.times_whole(exponent);
        let rest = Pair { high: (high - whole.high).rounded(), low: low - whole.low };
        let r = rest.round();
        let curve = r * r * power_series(r, LN_2 / 2.0, 1.0 / LN_2, |n| 1.0 / factorial(n + 2));
        Self { exponent: exponent.signed(Type::I32), fraction: Pair { high: rest.high, low: rest.low + curve } }
    }

    /// The value times `2^shift`. The power is applied in two steps, as it need not be a float itself.
    fn scaled(&self, shift: i32) -> Num<'a> {
        let exponent = self.exponent + shift;
        let half = exponent.with(spirv_mir::Op::AShr, 1);
        (1.0 + self.fraction.round()).scale(half).rounded().scale(exponent - half)
    }

    fn minus_one(&self) -> Num<'a> {
        let one = 1.0.like(self.fraction.high);
        let precision = one.format().precision;
        let power = one.scale(self.exponent.clamp(-2 * precision, 2 * precision));
        let near = ((power - 1.0).rounded() + power * self.fraction.high).rounded() + power * self.fraction.low;
        near.except(self.exponent.gt(2 * precision), self.scaled(0))
    }
}

pub(super) fn exp_of_pair(x: Pair<'_>) -> Num<'_> {
    Exponential::of(x).scaled(0)
}

pub(super) fn exp(x: Num<'_>) -> Num<'_> {
    exp_of_pair(x.into())
}

pub(super) fn exp2(x: Num<'_>) -> Num<'_> {
    exp_of_pair(Constant::LN_2.pair(x) * x)
}

pub(super) fn exp10(x: Num<'_>) -> Num<'_> {
    exp_of_pair(Constant::LN_10.pair(x) * x)
}

pub(super) fn expm1(x: Num<'_>) -> Num<'_> {
    Exponential::of(x.into()).minus_one().except(is_tiny(x), x)
}

pub(super) fn sinh(x: Num<'_>) -> Num<'_> {
    let grown = Exponential::of(x.abs().into());
    let gain = grown.minus_one();
    let near = 0.5 * (gain + gain / (gain + 1.0));
    near.except(grown.exponent.gt(x.format().precision), grown.scaled(-1)).copysign(x).except(is_tiny(x), x)
}

pub(super) fn cosh(x: Num<'_>) -> Num<'_> {
    let half = Exponential::of(x.abs().into()).scaled(-1);
    half + 0.25 / half
}

pub(super) fn tanh(x: Num<'_>) -> Num<'_> {
    let gain = Exponential::of((2.0 * x.abs()).into()).minus_one();
    (gain / (gain + 2.0)).except(gain.gt(4.0 / x.format().roundoff()), 1.0).copysign(x).except(is_tiny(x), x)
}

/// Whether `x + x²` rounds to `x`.
pub(super) fn is_tiny(x: Num<'_>) -> Num<'_> {
    x.abs().lt(x.format().roundoff() / 2.0)
}
