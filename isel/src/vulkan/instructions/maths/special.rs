//! The error and gamma functions.

use super::super::formula::{Num, Operand, routine};
use super::exponential::{exp_of_pair, is_tiny};
use super::logarithm::precise_log;
use super::pair::{Constant, Pair};
use super::series::{alternate, chebyshev_series, factorial, power_series};
use super::trigonometry::sincos_pi;
use std::f64::consts::FRAC_2_SQRT_PI;

/// The `x` that `t = (x - CENTRE) / (x + CENTRE)` maps to the middle of `-1..1`.
const CENTRE: f64 = 4.0;

/// Chebyshev's series in `t` for `(1 + 2x) exp(x²) erfc x`, which stays between 1 and 1.3 for all positive `x`.
/// It is the cosine transform of that function's values at 64 Chebyshev nodes, computed with 200 bits.
const SCALED_ERFC: [f64; 25] = [
    1.1774832005374487,
    -0.007260796620301901,
    -0.081265123236185,
    0.06009212804122225,
    -0.02875393558027666,
    0.01059566336347286,
    -0.003136927294554264,
    0.0007456494372536184,
    -0.0001369696503010054,
    1.7183861600300937e-05,
    -7.158364623450346e-07,
    -2.4261399442449534e-07,
    5.5765709395703566e-08,
    -2.1057869513809494e-09,
    -1.1717889351884957e-09,
    1.9098355172456688e-10,
    1.408871764208813e-11,
    -6.901108320480815e-12,
    9.167958364111294e-14,
    2.1454508286554553e-13,
    -1.4716575027010623e-14,
    -6.668675118770408e-15,
    7.504598509880083e-16,
    2.22009300666632e-16,
    -3.1704898956330886e-17,
];

/// From here on, `erfc` is zero in every format.
const ERFC_VANISHES: f64 = 28.0;

/// From here on, Stirling's series gives a `double`'s precision.
const STIRLING_START: f64 = 10.0;

/// The Bernoulli numbers B₂, B₄, ..., as far as Stirling's series needs them.
const BERNOULLI: [f64; 8] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0, 7.0 / 6.0, -3617.0 / 510.0];

pub(super) fn erfc(x: Num<'_>) -> Num<'_> {
    let a = x.abs().min(ERFC_VANISHES);
    let scaled = chebyshev_series((a - CENTRE) / (a + CENTRE), &SCALED_ERFC) / (1.0 + 2.0 * a);
    let tail = exp_of_pair(-Pair::product(a, a)) * scaled;
    tail.except(x.is_negative(), 2.0 - tail).except(x.is_zero(), 1.0).except(x.is_nan(), x)
}

pub(super) fn erf(x: Num<'_>) -> Num<'_> {
    let coefficient = |n| FRAC_2_SQRT_PI * alternate(n) / (factorial(n) * f64::from(2 * n + 1));
    let near_zero = || [x * power_series(x * x, 1.0, 1.0, coefficient)];
    x.code.branch(x.abs().lt(1.0), near_zero, || [(1.0 - erfc(x.abs())).copysign(x)])[0]
}

fn log_of_pair(x: Pair<'_>) -> Pair<'_> {
    let [high, low] = routine("precise_log", [x.high], |[x]| {
        let Pair { high, low } = precise_log(x);
        [high, low]
    });
    Pair { high, low: low + x.low / x.high }
}

/// `ln |Γ(x)|` for `x > -1`. As `Γ(x) = Γ(x + 1) / x`, the argument can be raised until Stirling's series holds.
fn log_gamma_from_above(x: Num<'_>) -> Pair<'_> {
    let [steps, high, low] = x.code.repeat(
        [0.0, 1.0, 0.0].map(|start| start.like(x)),
        |[steps, ..]| (x + steps).lt(STIRLING_START),
        |[steps, high, low]| {
            let product = Pair { high, low } * Pair::sum(x, steps);
            [steps + 1.0, product.high, product.low]
        },
    );
    let z = Pair::sum(x, steps);
    let inverse = 1.0 / z.high;
    let coefficient = |n: i32| BERNOULLI.get(n as usize).map_or(0.0, |b| b / f64::from((2 * n + 2) * (2 * n + 1)));
    let tail = inverse * power_series(inverse * inverse, STIRLING_START.powi(-2), STIRLING_START, coefficient);
    let stirling = (z - 0.5.like(x)) * (log_of_pair(z) - 1.0.like(x)) + Constant::LN_SQRT_TAU.pair(x) + (tail - 0.5);
    // Near zero, `Γ(x)` is `1/x`, and the product's lower half may have been flushed.
    stirling.except(is_tiny(x), 0.0.like(x)) - log_of_pair(Pair { high, low }.except(is_tiny(x), x))
}

/// `ln |Γ(x)|` and whether `Γ(x)` is negative, away from the poles. `Γ(x) Γ(-x) = -π / (x sin πx)` mirrors the rest.
fn log_gamma(x: Num<'_>) -> (Pair<'_>, Num<'_>) {
    let [high, low, negative] = routine("log_gamma", [x], |[x]| {
        let mirrored = x.le(-1.0);
        let above = log_gamma_from_above(x.negated_if(mirrored));
        let mirror = || {
            let sine = sincos_pi(x)[0];
            let value = Constant::LN_PI.pair(x) - log_of_pair(Pair::product(x, sine)) - above;
            [value.high, value.low, sine.is_negative()]
        };
        x.code.branch(mirrored, mirror, || [above.high, above.low, x.is_negative()])
    });
    (Pair { high, low }, negative)
}

fn is_pole(x: Num<'_>) -> Num<'_> {
    x.is_zero() | x.is_negative() & x.floor().equals(x)
}

/// `ln |Γ(x)|`, and the sign of `Γ(x)` as an integer, which is zero at the poles.
pub(super) fn lgamma_r(x: Num<'_>) -> [Num<'_>; 2] {
    let (log, negative) = log_gamma(x);
    let value = log.round().except(is_pole(x) | x.is_infinite() | log.high.is_infinite(), f64::INFINITY);
    let value = value.except(x.equals(1.0) | x.equals(2.0), 0.0).except(x.is_nan(), x);
    [value, x.code.u32(1).negated_if(negative).except(is_pole(x), 0)]
}

pub(super) fn tgamma(x: Num<'_>) -> Num<'_> {
    let (log, negative) = log_gamma(x);
    let value = exp_of_pair(log).negated_if(negative).except(!x.is_finite(), x).except(is_pole(x), f64::NAN);
    value.except(x.is_zero(), f64::INFINITY.like(x).copysign(x))
}
