//! Powers and roots, as `exp(y ln x)`. The logarithm needs extra precision, since `exp` magnifies its error.

use super::super::formula::{Num, Operand};
use super::exponential::exp_of_pair;
use super::logarithm::precise_log;
use super::pair::Pair;
use spirv::GlslStd450Op as Glsl;

/// `exp(log)`, or the limit of a power where `x` is zero or infinite.
fn power_of_magnitude<'a>(x: Num<'a>, log: Pair<'a>, exponent_is_negative: Num<'a>) -> Num<'a> {
    let limit = (x.is_zero() ^ exponent_is_negative).select(0.0.like(x), f64::INFINITY);
    exp_of_pair(log).except(x.is_zero() | x.is_infinite(), limit).except(x.is_nan(), x)
}

/// `|x|` to the power of `y`.
fn unsigned_power<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    power_of_magnitude(x, precise_log(x) * y, y.is_negative()).except(x.abs().equals(1.0), 1.0).except(y.is_nan(), y)
}

fn is_odd_integer(y: Num<'_>) -> Num<'_> {
    (y - 2.0 * (0.5 * y).floor()).equals(1.0)
}

pub(super) fn pow<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    let complex = x.is_negative() & !x.is_zero() & x.is_finite() & y.trunc().differs(y);
    let value = unsigned_power(x, y).negated_if(x.is_negative() & is_odd_integer(y));
    value.except(complex, f64::NAN).except(y.is_zero() | x.equals(1.0), 1.0)
}

/// With the device's accuracy. GLSL's `Pow` knows neither negative bases nor zero to the power of zero.
pub(super) fn fast_pow<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    let y = y.signed(x.scalar());
    x.abs().with(Glsl::Pow, y).negated_if(x.lt(0.0) & is_odd_integer(y)).except(y.equals(0.0), 1.0)
}

pub(super) fn powr<'a>(x: Num<'a>, y: Num<'a>) -> Num<'a> {
    let indeterminate = y.is_zero() & (x.is_zero() | !x.is_finite()) | x.equals(1.0) & y.is_infinite();
    unsigned_power(x, y).except(indeterminate | x.is_negative() & !x.is_zero(), f64::NAN)
}

/// An integer, exactly, even if it has more digits than the float `like`.
fn exactly<'a>(n: Num<'a>, like: Num<'a>) -> Pair<'a> {
    const LOW_BITS: i32 = 0xff;
    Pair::sum((n & !LOW_BITS).signed(like.scalar()), (n & LOW_BITS).signed(like.scalar()))
}

pub(super) fn pown<'a>(x: Num<'a>, n: Num<'a>) -> Num<'a> {
    let magnitude = power_of_magnitude(x, precise_log(x) * exactly(n, x), n.lt(0));
    magnitude.negated_if(x.is_negative() & n.is_odd()).except(n.equals(0), 1.0)
}

pub(super) fn rootn<'a>(x: Num<'a>, n: Num<'a>) -> Num<'a> {
    let magnitude = power_of_magnitude(x, precise_log(x) / exactly(n, x), n.lt(0));
    let complex = x.is_negative() & !x.is_zero() & !n.is_odd();
    magnitude.negated_if(x.is_negative() & n.is_odd()).except(complex | n.equals(0), f64::NAN)
}

pub(super) fn cbrt(x: Num<'_>) -> Num<'_> {
    exp_of_pair(precise_log(x) / 3.0.like(x)).copysign(x).except(x.is_zero() | !x.is_finite(), x)
}
