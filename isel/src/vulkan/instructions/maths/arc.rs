//! Inverse trigonometric functions. Each is the angle of a point, which symmetry brings to within `π/8` of an axis or
//! a diagonal.

use super::super::formula::{Num, Operand, routine};
use super::pair::Constant;
use super::series::{alternate, power_series};
use std::f64::consts::SQRT_2;

const TAN_EIGHTH_PI: f64 = SQRT_2 - 1.0;

/// `±(eighths * π/4 + rest)`.
pub(super) struct Angle<'a> {
    eighths: Num<'a>,
    rest: Num<'a>,
    sign: Num<'a>,
}

impl<'a> Angle<'a> {
    /// The angle of the point `(x, y)`.
    pub fn of_point(y: Num<'a>, x: Num<'a>) -> Self {
        let [eighths, rest] = routine("angle", [y, x], |[y, x]| upper_angle(y, x));
        Self { eighths, rest, sign: y }
    }

    pub fn with_tangent(x: Num<'a>) -> Self {
        Self::of_point(x, 1.0.like(x))
    }

    pub fn with_sine(x: Num<'a>) -> Self {
        Self::of_point(x, other_leg(x))
    }

    pub fn with_cosine(x: Num<'a>) -> Self {
        Self::of_point(other_leg(x), x)
    }

    pub fn radians(self) -> Num<'a> {
        let whole = Constant::QUARTER_PI.times_whole(self.eighths);
        (whole.high + (self.rest + whole.low).rounded()).copysign(self.sign)
    }

    /// The angle in units of `π`.
    pub fn half_turns(self) -> Num<'a> {
        (0.25 * self.eighths + self.rest * Constant::INVERSE_PI).copysign(self.sign)
    }
}

/// `√(1 - x²)`, in the form that rounds least.
fn other_leg(x: Num<'_>) -> Num<'_> {
    let gap = (1.0 - x.abs()).rounded();
    let square = (1.0 - x * x).except(gap.lt(0.5), gap + gap - gap * gap);
    square.sqrt().except(gap.lt(0.0), f64::NAN)
}

fn upper_angle<'a>(y: Num<'a>, x: Num<'a>) -> [Num<'a>; 2] {
    let steep = y.magnitude().gt(x.magnitude());
    let (small, large) = (steep.select(x, y).abs(), steep.select(y, x).abs());
    // The sum below must not overflow, and Vulkan divides accurately only by numbers with a normal reciprocal.
    let scale = large.gt(2f64.powi(x.format().bias() - 3)).select(0.125.like(x), 1.0);
    let (small, large) = (small * scale, large * scale);

    let diagonal = small.gt(TAN_EIGHTH_PI * large) | small.is_infinite();
    let t = small.except(diagonal, small - large) / large.except(diagonal, small + large);
    let t = t.except(large.is_zero() | large.is_infinite(), 0.0);
    let (z, reach) = (t * t, TAN_EIGHTH_PI * TAN_EIGHTH_PI);
    let rest = t - t * z * power_series(z, reach, 1.0 / reach, |n| alternate(n) / f64::from(2 * n + 3));

    let eighths = diagonal.select(1.0.like(x), 0.0);
    let eighths = eighths.except(steep, 2.0 - eighths);
    let rest = rest.negated_if(steep ^ x.is_negative()).except(x.is_nan() | y.is_nan(), f64::NAN);
    [eighths.except(x.is_negative(), 4.0 - eighths), rest]
}
