//! Series that are cut off where the float format stops noticing.
//!
//! Coefficients are those of Taylor's and Chebyshev's series, not fitted ones, so one definition serves each format.

use super::super::formula::{Num, Operand};

/// Terms are left out once they are this fraction of a rounding error.
const NEGLIGIBLE: f64 = 0.125;

/// `Σ coefficient(n) xⁿ` for `|x| <= reach`, to a precision relative to `scale`. The terms must shrink.
pub(super) fn power_series(x: Num<'_>, reach: f64, scale: f64, coefficient: impl Fn(i32) -> f64) -> Num<'_> {
    let noticed = x.format().roundoff() * NEGLIGIBLE * scale;
    let last = (1..).take_while(|&n| coefficient(n).abs() * reach.powi(n) > noticed).last().unwrap_or(0);
    (0..last).rev().fold(coefficient(last).like(x), |sum, n| sum * x + coefficient(n))
}

/// `Σ coefficients[n] Tₙ(x)` for `|x| <= 1` and a sum near one, by Clenshaw's recurrence.
pub(super) fn chebyshev_series<'a>(x: Num<'a>, coefficients: &[f64]) -> Num<'a> {
    let noticed = x.format().roundoff() * NEGLIGIBLE;
    let last = coefficients.iter().rposition(|coefficient| coefficient.abs() > noticed).unwrap_or(1);
    let (twice, start) = (x + x, (coefficients[last].like(x), 0.0.like(x)));
    let step = |(next, after): (Num<'a>, Num<'a>), &coefficient| (twice * next - after + coefficient, next);
    let (next, after) = coefficients[1..last].iter().rev().fold(start, step);
    x * next - after + coefficients[0]
}

pub(super) fn factorial(n: i32) -> f64 {
    (1..=n).map(f64::from).product()
}

/// `(-1)ⁿ`.
pub(super) fn alternate(n: i32) -> f64 {
    if n % 2 == 0 { 1.0 } else { -1.0 }
}
