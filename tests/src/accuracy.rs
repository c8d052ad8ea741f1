//! The maths functions on Vulkan against the host's, within the bounds of the OpenCL C specification.
//!
//! Each function gets an execution file with special and random arguments. The expected values are computed as `f64`.

use std::f64::consts::{FRAC_PI_2, PI};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use libtest_mimic::Trial;

use crate::execute::{self, Environment};
use crate::trial;

const ARGUMENTS: usize = 4096;
const WORKGROUP: usize = 64;

/// Each of these stands, with either sign, beside each of the others.
const SPECIAL: [f64; 14] =
    [0.0, 1.0, 2.0, 3.0, 0.5, 1.5, 0.25, 10.0, 1e-30, 1e30, FRAC_PI_2, PI, f64::INFINITY, f64::NAN];

/// A call in OpenCL C, on the floats `x`, `y` and `z` and the integer `n`; its bound in ULP; and its true value.
struct Function(&'static str, u32, fn(Arguments) -> f64);

#[derive(Clone, Copy)]
struct Arguments {
    x: f64,
    y: f64,
    z: f64,
    n: i32,
    single: bool,
}

const FUNCTIONS: &[Function] = &[
    Function("acos(x)", 4, |a| a.x.acos()),
    Function("acosh(x)", 4, |a| if a.x < 1.0 { f64::NAN } else { libm::acosh(a.x) }),
    Function("acospi(x)", 5, |a| a.x.acos() / PI),
    Function("asin(x)", 4, |a| a.x.asin()),
    Function("asinh(x)", 4, |a| libm::asinh(a.x)),
    Function("asinpi(x)", 5, |a| a.x.asin() / PI),
    Function("atan(x)", 5, |a| a.x.atan()),
    Function("atan2(x, y)", 6, |a| a.x.atan2(a.y)),
    Function("atan2pi(x, y)", 6, |a| a.x.atan2(a.y) / PI),
    Function("atanh(x)", 5, |a| libm::atanh(a.x)),
    Function("atanpi(x)", 5, |a| a.x.atan() / PI),
    Function("cbrt(x)", 2, |a| libm::cbrt(a.x)),
    Function("ceil(x)", 0, |a| a.x.ceil()),
    Function("cos(x)", 4, |a| a.x.cos()),
    Function("cosh(x)", 4, |a| a.x.cosh()),
    Function("cospi(x)", 4, |a| cospi(a.x)),
    Function("erf(x)", 16, |a| libm::erf(a.x)),
    Function("erfc(x)", 16, |a| libm::erfc(a.x)),
    Function("exp(x)", 3, |a| a.x.exp()),
    Function("exp10(x)", 3, |a| 10f64.powf(a.x)),
    Function("exp2(x)", 3, |a| a.x.exp2()),
    Function("expm1(x)", 3, |a| a.x.exp_m1()),
    Function("fdim(x, y)", 0, |a| libm::fdim(a.x, a.y)),
    Function("floor(x)", 0, |a| a.x.floor()),
    Function("fma(x, y, z)", 0, |a| fma(a, a.z)),
    Function("fma(x, y, -(x * y))", 0, |a| fma(a, -rounded(a.x * a.y, a.single))),
    Function("fmod(x, y)", 0, |a| a.x % a.y),
    Function("frexp(x, &n)", 0, |a| libm::frexp(a.x).0),
    Function("hypot(x, y)", 4, |a| a.x.hypot(a.y)),
    Function("ldexp(x, n)", 0, |a| libm::ldexp(a.x, a.n)),
    // OpenCL sets no bound. The offset keeps the test away from the function's zeros.
    Function("fabs(lgamma(x)) + 1", 16, |a| libm::lgamma(a.x).abs() + 1.0),
    Function("log(x)", 3, |a| a.x.ln()),
    Function("log10(x)", 3, |a| a.x.log10()),
    Function("log1p(x)", 2, |a| a.x.ln_1p()),
    Function("log2(x)", 3, |a| a.x.log2()),
    Function("logb(x)", 0, |a| if a.x.is_normal() { libm::ilogb(a.x).into() } else { a.x.abs().log2() }),
    Function("modf(x, &y)", 0, |a| libm::modf(a.x).0),
    Function("nextafter(x, y)", 0, nextafter),
    Function("pow(x, y)", 16, |a| a.x.powf(a.y)),
    Function("pown(x, n)", 16, |a| a.x.powf(a.n.into())),
    Function("powr(x, y)", 16, |a| if (a.y * a.x.ln()).is_nan() { f64::NAN } else { a.x.abs().powf(a.y) }),
    Function("remainder(x, y)", 0, |a| libm::remainder(a.x, a.y)),
    Function("rint(x)", 0, |a| a.x.round_ties_even()),
    Function("rootn(x, -4)", 16, |a| if a.x < 0.0 { f64::NAN } else { a.x.powf(-0.25) }),
    Function("round(x)", 0, |a| a.x.round()),
    Function("sin(x)", 4, |a| a.x.sin()),
    Function("sinh(x)", 4, |a| a.x.sinh()),
    Function("sinpi(x)", 4, |a| sinpi(a.x)),
    Function("tan(x)", 5, |a| a.x.tan()),
    Function("tanh(x)", 5, |a| a.x.tanh()),
    Function("tanpi(x)", 6, |a| sinpi(a.x) / cospi(a.x)),
    Function("tgamma(x)", 16, |a| libm::tgamma(a.x)),
];

fn rounded(x: f64, single: bool) -> f64 {
    if single { (x as f32).into() } else { x }
}

fn fma(a: Arguments, addend: f64) -> f64 {
    if a.single { (a.x as f32).mul_add(a.y as f32, addend as f32).into() } else { a.x.mul_add(a.y, addend) }
}

fn nextafter(a: Arguments) -> f64 {
    if a.single { libm::nextafterf(a.x as f32, a.y as f32).into() } else { libm::nextafter(a.x, a.y) }
}

fn sinpi(x: f64) -> f64 {
    let (whole, rest) = (x.round(), x - x.round());
    let sign = if whole % 2.0 == 0.0 { 1.0 } else { -1.0 };
    if rest == 0.0 { 0f64.copysign(x) } else { sign * (PI * rest).sin() }
}

fn cospi(x: f64) -> f64 {
    let turn = (x % 2.0).abs();
    if turn < 0.25 { (PI * turn).cos() } else { sinpi(0.5 - turn) + 0.0 }
}

/// One test for each function.
pub fn trials() -> Vec<Trial> {
    FUNCTIONS.iter().map(|function| trial(format!("accuracy/{}", function.0), |folder| run(function, folder))).collect()
}

fn run(function: &Function, folder: &Path) -> Result<()> {
    let path = folder.join("accuracy.cl");
    fs::write(&path, launch(function, true)? + &launch(function, false)?)?;
    execute::run(&path, Environment::Vulkan, &[], folder)
}

/// Small numbers, numbers near one, moderate ones, and ones of any size.
fn random_float(rng: &mut Rng, single: bool) -> f64 {
    let largest = if single { f32::MAX_EXP } else { f64::MAX_EXP };
    let magnitude = match rng.u8(..4) {
        0 => 4.0 * rng.f64(),
        1 => 1.0 + libm::ldexp(rng.f64() - 0.5, -rng.i32(0..20)),
        2 => libm::ldexp(1.0 + rng.f64(), rng.i32(-6..14)),
        _ => libm::ldexp(1.0 + rng.f64(), rng.i32(2 - largest..largest)),
    };
    if rng.bool() { magnitude } else { -magnitude }
}

fn arguments(single: bool) -> Vec<Arguments> {
    let mut rng = Rng::with_seed(1);
    let special: Vec<f64> = SPECIAL.iter().flat_map(|&x| [x, -x]).collect();
    let mut pairs = special.iter().flat_map(|&x| special.iter().map(move |&y| [x, y]));
    let next = |_| {
        let [x, y] = pairs.next().unwrap_or_else(|| [(); 2].map(|()| random_float(&mut rng, single)));
        let [x, y, z] = [x, y, random_float(&mut rng, single)].map(|float| rounded(float, single));
        Arguments { x, y, z, n: rng.i32(-8..8) << rng.u32(..24) >> rng.u32(..24), single }
    };
    (0..ARGUMENTS).map(next).collect()
}

/// The launch and the kernel for one type.
fn launch(&Function(call, ulp, reference): &Function, single: bool) -> Result<String> {
    let (name, scalar, tiny) =
        if single { ("float", "f32", f32::MIN_POSITIVE.into()) } else { ("double", "f64", f64::MIN_POSITIVE) };
    let show = |x: f64| if single { format!("{:#x}", (x as f32).to_bits()) } else { format!("{:#x}", x.to_bits()) };
    let arguments = arguments(single);
    let floats: Vec<_> = arguments.iter().flat_map(|a| [a.x, a.y, a.z].map(show)).collect();
    let integers: Vec<_> = arguments.iter().map(|a| a.n.to_string()).collect();

    let mut text = format!("// LAUNCH: on_{name} global={ARGUMENTS} local={WORKGROUP}\n");
    writeln!(text, "// BUFFER: {scalar} {}\n// BUFFER: i32 {}", floats.join(" "), integers.join(" "))?;
    writeln!(text, "// BUFFER: {scalar} 0*{ARGUMENTS}")?;
    for a in arguments {
        // A device may flush subnormals.
        let is_subnormal = |x: f64| x != 0.0 && x.abs() < tiny;
        let flushes = is_subnormal(reference(a)) || call.contains("x * y") && is_subnormal(a.x * a.y);
        let expected = if flushes { "_".into() } else { show(reference(a)) };
        writeln!(text, "// EXPECT: ulp={ulp} {expected} # {name} x={:e} y={:e} z={:e} n={}", a.x, a.y, a.z, a.n)?;
    }
    writeln!(text, "kernel void on_{name}(global {name} *floats, global int *integers, global {name} *results) {{")?;
    writeln!(text, "  int i = get_global_id(0), n = integers[i];")?;
    writeln!(text, "  {name} x = floats[3 * i], y = floats[3 * i + 1], z = floats[3 * i + 2];")?;
    writeln!(text, "  results[i] = {call};\n}}")?;
    Ok(text)
}
