//! The functions of OpenCL.std on floats, with OpenCL's accuracy and special values.
//!
//! Vulkan promises little more than correctly rounded sums and products, so the routines are made of those. Each works
//! on one `float` or `double`; narrower types are computed as `float`. Unless a routine says otherwise, its
//! coefficients are those of a Taylor series, with as many terms as the format notices.

mod arc;
pub(super) mod exact;
mod exponential;
mod logarithm;
mod pair;
mod power;
mod series;
mod special;
mod trigonometry;

use super::formula::{Format, Num, Operand, routine};
use super::lanes::{by_lane, lanewise};
use arc::Angle;
use spirv::{GlslStd450Op as Glsl, OpenclStd100Op as OpenCl};
use spirv_mir::{Op, Type};
use std::f64::consts::{LOG2_10, LOG10_2, PI};
use trigonometry::{ratio, sincos, sincos_pi};

/// A function that gives one result, if `op` is one.
pub(super) fn function<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<Num<'a>> {
    macro_rules! routines {
        ($($first:ident $(| $others:ident)* ($($arg:ident),+) => $formula:expr,)*) => {
            match (op, args) {
                $((OpenCl::$first $(| OpenCl::$others)*, &[$($arg),+]) => {
                    Some(call(op, stringify!($first), [$($arg),+], |[$($arg),+]| [$formula])[0])
                })*
                _ => lanewise(args, |args| short_formula(op, args)),
            }
        };
    }
    routines! {
        exp | half_exp | native_exp (x) => exponential::exp(x),
        exp2 | half_exp2 | native_exp2 (x) => exponential::exp2(x),
        exp10 | half_exp10 | native_exp10 (x) => exponential::exp10(x),
        expm1(x) => exponential::expm1(x),
        sinh(x) => exponential::sinh(x),
        cosh(x) => exponential::cosh(x),
        tanh(x) => exponential::tanh(x),

        log | half_log | native_log (x) => logarithm::log(x),
        log2 | half_log2 | native_log2 (x) => logarithm::log2(x),
        log10 | half_log10 | native_log10 (x) => logarithm::log10(x),
        log1p(x) => logarithm::log1p(x),
        asinh(x) => logarithm::asinh(x),
        acosh(x) => logarithm::acosh(x),
        atanh(x) => logarithm::atanh(x),

        pow(x, y) => power::pow(x, y),
        powr | half_powr | native_powr (x, y) => power::powr(x, y),
        pown(x, n) => power::pown(x, n),
        rootn(x, n) => power::rootn(x, n),
        cbrt(x) => power::cbrt(x),
        hypot(x, y) => super::geometry::length(&[x, y]),

        sin | half_sin | native_sin (x) => sincos(x)[0],
        cos | half_cos | native_cos (x) => sincos(x)[1],
        tan | half_tan | native_tan (x) => ratio(sincos(x)),
        sinpi(x) => sincos_pi(x)[0],
        cospi(x) => sincos_pi(x)[1],
        tanpi(x) => ratio(sincos_pi(x)),

        asin(x) => Angle::with_sine(x).radians(),
        acos(x) => Angle::with_cosine(x).radians(),
        atan(x) => Angle::with_tangent(x).radians(),
        atan2(y, x) => Angle::of_point(y, x).radians(),
        asinpi(x) => Angle::with_sine(x).half_turns(),
        acospi(x) => Angle::with_cosine(x).half_turns(),
        atanpi(x) => Angle::with_tangent(x).half_turns(),
        atan2pi(y, x) => Angle::of_point(y, x).half_turns(),

        erf(x) => special::erf(x),
        erfc(x) => special::erfc(x),
        lgamma(x) => special::lgamma_r(x)[0],
        tgamma(x) => special::tgamma(x),

        fma(a, b, c) => exact::fma(a, b, c),
        fmod(x, y) => exact::fmod(x, y),
        remainder(x, y) => exact::remquo(x, y)[0],
        ldexp(x, n) => exact::ldexp(x, n),
        ilogb(x) => exact::ilogb(x),
        logb(x) => exact::logb(x),
        nextafter(x, y) => exact::nextafter(x, y),
    }
}

/// A function that gives its second result through a pointer, if `op` is one. `args` lacks that pointer.
pub(super) fn function_with_two_results<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<[Num<'a>; 2]> {
    Some(match (op, args) {
        (OpenCl::sincos, &[x]) => call(op, "sin_and_cos", [x], |[x]| sincos(x)),
        (OpenCl::lgamma_r, &[x]) => call(op, "lgamma_r", [x], |[x]| special::lgamma_r(x)),
        (OpenCl::frexp, &[x]) => call(op, "frexp", [x], |[x]| exact::frexp(x)),
        (OpenCl::remquo, &[x, y]) => call(op, "remquo", [x, y], |[x, y]| exact::remquo(x, y)),
        (OpenCl::modf, &[x]) => {
            by_lane([x], |[x]| [(x - x.trunc()).except(x.is_infinite(), 0.0).copysign(x), x.trunc()])
        }
        (OpenCl::fract, &[x]) => by_lane([x], |[x]| [fract(x), x.floor()]),
        _ => return None,
    })
}

/// A quicker way with the device's accuracy, for floats narrower than `double`.
pub(super) fn approximation<'a>(op: OpenCl, args: &[Num<'a>], shader: bool) -> Option<Num<'a>> {
    lanewise(args, |args| {
        Some(match (op, args) {
            (OpenCl::exp10 | OpenCl::half_exp10 | OpenCl::native_exp10, &[x]) => (x * LOG2_10).apply(Glsl::Exp2),
            (OpenCl::log10 | OpenCl::half_log10 | OpenCl::native_log10, &[x]) => x.apply(Glsl::Log2) * LOG10_2,
            (OpenCl::pow, &[x, y]) if shader => x.with(Glsl::Pow, y),
            (OpenCl::pow | OpenCl::pown, &[x, y]) => power::fast_pow(x, y),
            (OpenCl::fmod, &[x, y]) => x.with(Op::FRem, y),
            _ => return None,
        })
    })
}

/// Calls a routine on each lane.
fn call<'a, const N: usize, const M: usize>(
    op: OpenCl,
    name: &str,
    args: [Num<'a>; N],
    formula: impl for<'b> Fn([Num<'b>; N]) -> [Num<'b>; M],
) -> [Num<'a>; M] {
    let own = args[0].scalar();
    // These two depend on the format's own spacing, so the way through `float` would change them.
    let widens = args[0].width() < Format::SINGLE.width && !matches!(op, OpenCl::fma | OpenCl::nextafter);
    let convert = |x: Num<'a>, to| if widens && x.is_float() { x.signed(to) } else { x };
    by_lane(args, |args| routine(name, args.map(|x| convert(x, Type::F32)), &formula).map(|x| convert(x, own)))
}

/// The functions that take a few instructions, and so stand in line.
fn short_formula<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<Num<'a>> {
    Some(match (op, args) {
        (OpenCl::trunc, &[x]) => x.trunc(),
        (OpenCl::floor, &[x]) => x.floor(),
        (OpenCl::ceil, &[x]) => x.ceil(),
        (OpenCl::rint, &[x]) => x.round_even(),
        (OpenCl::copysign, &[x, y]) => x.copysign(y),
        (OpenCl::round, &[x]) => (x.trunc().abs() + (x - x.trunc()).abs().ge(0.5).select(1.0.like(x), 0.0)).copysign(x),
        (OpenCl::fdim, &[x, y]) => (x - y).except(x.le(y), 0.0),
        (OpenCl::maxmag, &[x, y]) => x.max(y).except(x.abs().gt(y.abs()), x).except(y.abs().gt(x.abs()), y),
        (OpenCl::minmag, &[x, y]) => x.min(y).except(x.abs().lt(y.abs()), x).except(y.abs().lt(x.abs()), y),
        (OpenCl::mad, &[a, b, c]) => a.code.op(Op::FMulAdd, a.ty(), &[a, b, c]),
        (OpenCl::half_divide | OpenCl::native_divide, &[x, y]) => x / y,
        (OpenCl::half_recip | OpenCl::native_recip, &[x]) => 1.0 / x,
        (OpenCl::degrees, &[x]) => x * (180.0 / PI),
        (OpenCl::radians, &[x]) => x * (PI / 180.0),
        (OpenCl::mix, &[x, y, a]) => x + (y - x) * a,
        (OpenCl::sign, &[x]) => 1.0.like(x).copysign(x).except(x.is_zero(), x).except(x.is_nan(), 0.0),
        (OpenCl::smoothstep, &[low, high, x]) => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

fn fract(x: Num<'_>) -> Num<'_> {
    let below_one = (x - x.floor()).min(1.0 - x.format().roundoff());
    below_one.except(x.is_zero() | x.is_infinite(), 0.0.like(x).copysign(x)).except(x.is_nan(), x)
}
