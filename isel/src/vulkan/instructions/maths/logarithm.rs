//! Logarithms, and the inverse hyperbolic functions.
//!
//! With `x = 2^e (1 + f)` and `s = f / (2 + f)`, `ln x = e ln 2 + 2 (s + s³/3 + s⁵/5 + ...)`.

use super::super::formula::{Num, Operand};
use super::exact::frexp;
use super::exponential::is_tiny;
use super::pair::{Constant, Pair};
use super::series::power_series;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

/// The largest `s²`, where `1 + f` is `√2`.
const REACH: f64 = (3.0 - 2.0 * SQRT_2) * (3.0 - 2.0 * SQRT_2);

/// `e` and `f` for the magnitude of `x`, with `1 + f` between `√½` and `√2`.
fn split(x: Num<'_>) -> (Num<'_>, Num<'_>) {
    let [significand, exponent] = frexp(x);
    let significand = significand.abs();
    let small = significand.lt(FRAC_1_SQRT_2);
    let f = (significand.except(small, significand + significand) - 1.0).rounded();
    (exponent.except(small, exponent - 1).signed(x.scalar()), f)
}

/// `ln(1 + f)`. As `2s = f - sf`, the division's error touches only a small correction to `f`.
fn log_near_one(f: Num<'_>) -> Pair<'_> {
    let s = f / (2.0 + f);
    let z = s * s;
    let tail = z * power_series(z, REACH, 2.0 / REACH, |n| 2.0 / f64::from(2 * n + 3));
    Pair { high: f, low: s * (tail - f) }
}

/// The logarithm of a finite magnitude other than zero, with a dozen bits more than a float has.
pub(super) fn precise_log(x: Num<'_>) -> Pair<'_> {
    let (e, f) = split(x);
    let s = Pair::from(f) / Pair::sum(2.0.like(f), f);
    let z = s * s;
    let tail = z.high * power_series(z.high, REACH, 0.25, |n| 2.0 / f64::from(2 * n + 5));
    let sum = Constant::LN_2.times_whole(e);
    let sum = Pair::sum(sum.high, sum.low) + s * (z * (Constant::TWO_THIRDS.pair(x) + tail) + 2.0.like(x));
    Pair::sum(sum.high, sum.low)
}

fn with_special_cases<'a>(x: Num<'a>, log: Num<'a>) -> Num<'a> {
    log.except(!x.is_finite(), x).except(x.is_negative(), f64::NAN).except(x.is_zero(), f64::NEG_INFINITY)
}

/// `ln x + extra`, where `extra` is small.
fn log_plus<'a>(x: Num<'a>, extra: Option<Num<'a>>) -> Num<'a> {
    let (e, f) = split(x);
    let (whole, near) = (Constant::LN_2.times_whole(e), log_near_one(f));
    let low = near.low + extra.map_or(whole.low, |extra| whole.low + extra);
    with_special_cases(x, whole.high + (near.high + low).rounded())
}

pub(super) fn log(x: Num<'_>) -> Num<'_> {
    log_plus(x, None)
}

pub(super) fn log2(x: Num<'_>) -> Num<'_> {
    log_times(x, Constant::LOG2_E)
}

pub(super) fn log10(x: Num<'_>) -> Num<'_> {
    log_times(x, Constant::LOG10_E)
}

/// Rounds only once, so that the logarithm of a power of the base is exact.
fn log_times(x: Num<'_>, factor: Constant) -> Num<'_> {
    let (e, f) = split(x);
    let sum = Constant::LN_2.times_whole(e) + log_near_one(f);
    with_special_cases(x, (Pair::sum(sum.high, sum.low) * factor.pair(x)).round())
}

pub(super) fn log1p(x: Num<'_>) -> Num<'_> {
    let sum = Pair::sum(1.0.like(x), x);
    log_plus(sum.high, Some(sum.low / sum.high)).except(is_tiny(x), x)
}

/// `ln(1 + excess)`, or `ln 2x` where `x` is so large that the two agree and `excess` may have overflowed.
fn log1p_or_doubled<'a>(excess: Num<'a>, x: Num<'a>) -> Num<'a> {
    let large = x.gt(1.0 / x.format().roundoff());
    log1p(excess.except(large, x)) + large.select(LN_2.like(x), 0.0)
}

pub(super) fn asinh(x: Num<'_>) -> Num<'_> {
    let (a, square) = (x.abs(), x * x);
    log1p_or_doubled(a + square / (1.0 + (1.0 + square).sqrt()), a).copysign(x).except(is_tiny(x), x)
}

pub(super) fn acosh(x: Num<'_>) -> Num<'_> {
    let t = x - 1.0;
    log1p_or_doubled(t + (t * (x + 1.0)).sqrt(), x).except(x.lt(1.0), f64::NAN)
}

pub(super) fn atanh(x: Num<'_>) -> Num<'_> {
    let a = x.abs();
    let value = (0.5 * log1p((a + a) / (1.0 - a))).except(a.equals(1.0), f64::INFINITY);
    value.copysign(x).except(a.gt(1.0), f64::NAN).except(is_tiny(x), x)
}
