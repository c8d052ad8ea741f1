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

include!(concat!(env!("OUT_DIR"), "/equivalents.rs"));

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
    let result = vectors::function(op, ty, args)
        .or_else(|| with_second_result(op, args))
        .or_else(|| by_device(op, ty, args, accuracy))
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
