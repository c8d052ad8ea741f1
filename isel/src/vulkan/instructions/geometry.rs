//! Lengths and directions, which in OpenCL must not overflow or vanish on the way.

use super::formula::{Format, Num, Operand, routine};
use spirv::OpenclStd100Op as OpenCl;
use spirv_mir::Type;

/// A geometric function, if `op` is one.
pub(super) fn function<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<Num<'a>> {
    let own = args.first()?.scalar();
    let widen = |p: Num<'a>| if p.width() < Format::SINGLE.width { p.signed(Type::F32) } else { p };
    let measure = |p| routine("length", [p], |[p]| [length(&p.lanes())]);
    let [result] = match (op, args) {
        (OpenCl::length | OpenCl::fast_length, &[p]) => measure(widen(p)),
        (OpenCl::distance | OpenCl::fast_distance, &[p, q]) => measure(widen(p) - widen(q)),
        (OpenCl::normalize | OpenCl::fast_normalize, &[p]) => routine("normalize", [widen(p)], |[p]| [normalize(p)]),
        (OpenCl::cross, &[p, q]) => [cross(&p.lanes(), &q.lanes())],
        _ => return None,
    };
    Some(result.signed(own))
}

pub(super) fn dot<'a>(p: &[Num<'a>], q: &[Num<'a>]) -> Num<'a> {
    p.iter().zip(q).skip(1).fold(p[0] * q[0], |sum, (&a, &b)| sum + a * b)
}

/// A fourth lane is zero.
fn cross<'a>(p: &[Num<'a>], q: &[Num<'a>]) -> Num<'a> {
    let minor = |lane: usize| p[(lane + 1) % 3] * q[(lane + 2) % 3] - p[(lane + 2) % 3] * q[(lane + 1) % 3];
    p[0].code.vector((0..p.len()).map(|lane| if lane < 3 { minor(lane) } else { 0.0.like(p[0]) }))
}

/// The lanes scaled by a power of two, so that the largest is near one; that power's exponent; and the scaled length.
fn rescale<'a>(p: &[Num<'a>]) -> (Vec<Num<'a>>, Num<'a>, Num<'a>) {
    let format = p[0].format();
    let largest = p[1..].iter().fold(p[0].magnitude(), |largest, lane| largest.max(lane.magnitude()));
    let field = (largest >> format.fraction_bits()).unsigned(Type::I32);
    let exponent = (-field + format.bias()).clamp(1 - format.bias(), format.bias() - 1);
    let scaled: Vec<_> = p.iter().map(|lane| lane.scale(exponent).rounded()).collect();
    let length = dot(&scaled, &scaled).sqrt();
    (scaled, exponent, length)
}

fn any<'a>(p: &[Num<'a>], test: impl Fn(Num<'a>) -> Num<'a>) -> Num<'a> {
    p[1..].iter().fold(test(p[0]), |found, &lane| found | test(lane))
}

pub(super) fn length<'a>(p: &[Num<'a>]) -> Num<'a> {
    let (_, exponent, length) = rescale(p);
    length.scale(-exponent).except(any(p, Num::is_nan), f64::NAN).except(any(p, Num::is_infinite), f64::INFINITY)
}

/// The zero vector stays. Where lanes are infinite, they alone give the direction.
fn normalize(p: Num<'_>) -> Num<'_> {
    let lanes = p.lanes();
    let unbounded = any(&lanes, Num::is_infinite);
    let bounded = lanes.iter().map(|&x| x.except(unbounded, x.is_infinite().select(1.0.like(x).copysign(x), 0.0 * x)));
    let (scaled, _, length) = rescale(&bounded.collect::<Vec<_>>());
    (p.code.vector(scaled) / length).except(length.is_zero(), p)
}
