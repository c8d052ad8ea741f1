//! Chooses how each instruction of OpenCL.std is computed.

use super::formula::{Format, Num, Operand};
use super::lanes::{are_native, lanewise};
use super::{geometry, integer, maths, vectors};
use spirv::{GlslStd450Op as Glsl, OpenclStd100Op as OpenCl};
use spirv_mir::{Error, Outcome, Result, Type};

/// An instruction of GLSL.std.450 that takes the same operands; see `Equivalents.td`.
struct Equivalent {
    op: Glsl,
    faithful: bool,
    doubles: bool,
}

fn equivalent(op: spirv::OpenclStd100Op) -> Option<Equivalent> {
    match op {
        spirv::OpenclStd100Op::fabs => {
            Some(Equivalent { op: spirv::GlslStd450Op::FAbs, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::ceil => {
            Some(Equivalent { op: spirv::GlslStd450Op::Ceil, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::floor => {
            Some(Equivalent { op: spirv::GlslStd450Op::Floor, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::trunc => {
            Some(Equivalent { op: spirv::GlslStd450Op::Trunc, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::rint => {
            Some(Equivalent { op: spirv::GlslStd450Op::RoundEven, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fmin => {
            Some(Equivalent { op: spirv::GlslStd450Op::NMin, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fmax => {
            Some(Equivalent { op: spirv::GlslStd450Op::NMax, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fmin_common => {
            Some(Equivalent { op: spirv::GlslStd450Op::FMin, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fmax_common => {
            Some(Equivalent { op: spirv::GlslStd450Op::FMax, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fclamp => {
            Some(Equivalent { op: spirv::GlslStd450Op::NClamp, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::step => {
            Some(Equivalent { op: spirv::GlslStd450Op::Step, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::cross => {
            Some(Equivalent { op: spirv::GlslStd450Op::Cross, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fast_length => {
            Some(Equivalent { op: spirv::GlslStd450Op::Length, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::fast_distance => {
            Some(Equivalent { op: spirv::GlslStd450Op::Distance, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::sqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::rsqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::InverseSqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::half_sqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::half_rsqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::InverseSqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::native_sqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::native_rsqrt => {
            Some(Equivalent { op: spirv::GlslStd450Op::InverseSqrt, faithful: true, doubles: true })
        }
        spirv::OpenclStd100Op::sin => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sin, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::cos => {
            Some(Equivalent { op: spirv::GlslStd450Op::Cos, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::tan => {
            Some(Equivalent { op: spirv::GlslStd450Op::Tan, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::exp => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::exp2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp2, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::log => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::log2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log2, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::powr => {
            Some(Equivalent { op: spirv::GlslStd450Op::Pow, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::half_sin => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sin, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_cos => {
            Some(Equivalent { op: spirv::GlslStd450Op::Cos, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_tan => {
            Some(Equivalent { op: spirv::GlslStd450Op::Tan, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_exp => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_exp2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp2, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_log => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_log2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log2, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::half_powr => {
            Some(Equivalent { op: spirv::GlslStd450Op::Pow, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_sin => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sin, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_cos => {
            Some(Equivalent { op: spirv::GlslStd450Op::Cos, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_tan => {
            Some(Equivalent { op: spirv::GlslStd450Op::Tan, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_exp => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_exp2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Exp2, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_log => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_log2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Log2, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::native_powr => {
            Some(Equivalent { op: spirv::GlslStd450Op::Pow, faithful: true, doubles: false })
        }
        spirv::OpenclStd100Op::fma => Some(Equivalent { op: spirv::GlslStd450Op::Fma, faithful: false, doubles: true }),
        spirv::OpenclStd100Op::ldexp => {
            Some(Equivalent { op: spirv::GlslStd450Op::Ldexp, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::mix => {
            Some(Equivalent { op: spirv::GlslStd450Op::FMix, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::smoothstep => {
            Some(Equivalent { op: spirv::GlslStd450Op::SmoothStep, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::sign => {
            Some(Equivalent { op: spirv::GlslStd450Op::FSign, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::length => {
            Some(Equivalent { op: spirv::GlslStd450Op::Length, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::distance => {
            Some(Equivalent { op: spirv::GlslStd450Op::Distance, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::normalize => {
            Some(Equivalent { op: spirv::GlslStd450Op::Normalize, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::fast_normalize => {
            Some(Equivalent { op: spirv::GlslStd450Op::Normalize, faithful: false, doubles: true })
        }
        spirv::OpenclStd100Op::asin => {
            Some(Equivalent { op: spirv::GlslStd450Op::Asin, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::acos => {
            Some(Equivalent { op: spirv::GlslStd450Op::Acos, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::atan => {
            Some(Equivalent { op: spirv::GlslStd450Op::Atan, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::atan2 => {
            Some(Equivalent { op: spirv::GlslStd450Op::Atan2, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::sinh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Sinh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::cosh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Cosh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::tanh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Tanh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::asinh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Asinh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::acosh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Acosh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::atanh => {
            Some(Equivalent { op: spirv::GlslStd450Op::Atanh, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::degrees => {
            Some(Equivalent { op: spirv::GlslStd450Op::Degrees, faithful: false, doubles: false })
        }
        spirv::OpenclStd100Op::radians => {
            Some(Equivalent { op: spirv::GlslStd450Op::Radians, faithful: false, doubles: false })
        }
        _ => None,
    }
}

/// What a call promises about its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Accuracy {
    /// OpenCL's bounds and special values.
    Full,
    /// The device's accuracy, over the function's whole domain.
    Approximate,
    /// What the shading languages promise, which is what GLSL.std.450 gives.
    Shader,
}

/// Replaces an instruction that gives a `ty`.
pub(super) fn lower(op: OpenCl, ty: Type, args: &[Num<'_>], accuracy: Accuracy) -> Result<Outcome> {
    if let Some(wide) = args.iter().find(|arg| arg.is_float() && arg.width() > Format::DOUBLE.width) {
        return Err(Error::unsupported(format!("Vulkan has no `{op:?}` on {}", wide.code.cx.show(wide.ty()))));
    }
    if op == OpenCl::prefetch || vectors::store(op, args) {
        return Ok(Outcome::Remove);
    }
    let result = by_device(op, ty, args, accuracy)
        .or_else(|| with_second_result(op, args))
        .or_else(|| vectors::function(op, ty, args))
        .or_else(|| geometry::function(op, args))
        .or_else(|| maths::function(op, args))
        .or_else(|| lanewise(args, |args| integer::function(op, args)))
        .or_else(|| args.first().filter(|_| op == OpenCl::nan).map(|&payload| quiet_nan(payload, ty)));
    result.map(|result| result.value.into()).ok_or_else(|| Error::invalid(format!("`{op:?}` has no such operands")))
}

/// With the device's own functions, where they are good enough.
fn by_device<'a>(op: OpenCl, ty: Type, args: &[Num<'a>], accuracy: Accuracy) -> Option<Num<'a>> {
    let first = *args.first()?;
    let (code, is_double) = (first.code, first.width() == Format::DOUBLE.width);
    let Some(equivalent) = equivalent(op) else {
        let is_loose =
            matches!(op, OpenCl::half_exp10 | OpenCl::native_exp10 | OpenCl::half_log10 | OpenCl::native_log10);
        let may = (is_loose || accuracy != Accuracy::Full) && !is_double;
        return may.then(|| maths::approximation(op, args, accuracy == Accuracy::Shader))?;
    };
    if !equivalent.faithful && accuracy == Accuracy::Full || is_double && !equivalent.doubles {
        return None;
    }
    match equivalent.op {
        Glsl::Cross if code.cx.lanes(ty) != Some(3) => None,
        // OpenCL's zero vector has a direction, which is itself.
        Glsl::Normalize if accuracy != Accuracy::Shader => None,
        Glsl::Cross | Glsl::Normalize | Glsl::Length | Glsl::Distance => {
            are_native(args).then(|| code.op(equivalent.op, ty, args))
        }
        _ => lanewise(args, |args| Some(code.op(equivalent.op, args[0].ty(), args))),
    }
}

fn with_second_result<'a>(op: OpenCl, args: &[Num<'a>]) -> Option<Num<'a>> {
    let (pointer, args) = args.split_last()?;
    let [first, second] = maths::function_with_two_results(op, args)?;
    pointer.untyped().store(second);
    Some(first)
}

fn quiet_nan(payload: Num<'_>, ty: Type) -> Num<'_> {
    let nan = f64::NAN.like(payload.code.num(payload.code.cx.zero(ty)));
    (nan.bits() | payload).reinterpret(nan.scalar())
}
