//! Core instructions that only OpenCL has, or has on longer vectors.

use super::convert::convert;
use super::formula::Num;
use super::geometry::dot;
use super::lanes::{are_native, lanewise};
use spirv::Op as Spirv;
use spirv_mir::{Conversion, Error, FloatPredicate, Op, Reduction, Result, Type};

/// The result of `op`, unless Vulkan has the instruction as it is.
pub(super) fn lower<'a>(op: Spirv, ty: Type, args: &[Num<'a>], shader: bool) -> Option<Num<'a>> {
    let code = args.first()?.code;
    let saturate = |x, from_signed: bool| {
        let how = Conversion { from_signed, to_signed: !from_signed, saturate: true, rounding: None };
        convert(x, code.cx.scalar(ty), how)
    };
    let test = |test: fn(Num<'a>) -> Num<'a>| lanewise(args, |args| Some(test(args[0])));
    Some(match (op, args) {
        (Spirv::IsNan, _) if !shader => test(Num::is_nan)?,
        (Spirv::IsInf, _) if !shader => test(Num::is_infinite)?,
        (Spirv::IsFinite, _) => test(Num::is_finite)?,
        (Spirv::IsNormal, _) => test(Num::is_normal)?,
        (Spirv::SignBitSet, _) => test(Num::is_negative)?,
        (Spirv::LessOrGreater, &[x, y]) => x.compare(Op::FCmp(FloatPredicate::One), y),
        (Spirv::Ordered, &[x, y]) => x.compare(Op::FCmp(FloatPredicate::Ord), y),
        (Spirv::Unordered, &[x, y]) => x.compare(Op::FCmp(FloatPredicate::Uno), y),
        (Spirv::Any, _) if !are_native(args) => code.op(Op::Reduce(Reduction::Or), ty, args),
        (Spirv::All, _) if !are_native(args) => code.op(Op::Reduce(Reduction::And), ty, args),
        (Spirv::Dot, &[p, q]) if !are_native(args) => dot(&p.lanes(), &q.lanes()),
        (Spirv::SatConvertSToU, &[x]) => saturate(x, true),
        (Spirv::SatConvertUToS, &[x]) => saturate(x, false),
        (Spirv::AtomicCompareExchangeWeak, _) => code.op(Spirv::AtomicCompareExchange, ty, args),
        (Spirv::AtomicFlagTestAndSet, _) => {
            code.op(Spirv::AtomicExchange, Type::I32, &[args, &[code.u32(1)]].concat()).differs(0)
        }
        (Spirv::AtomicFlagClear, _) => code.op(Spirv::AtomicStore, Type::VOID, &[args, &[code.u32(0)]].concat()),
        _ => return None,
    })
}

/// Refuses the instructions for which Vulkan has nothing.
pub(super) fn check(op: Spirv) -> Result<()> {
    use spirv::Capability::{DeviceEnqueue, NamedBarrier, PipeStorage, Pipes, SubgroupDispatch};
    let needs =
        |wanted: &[_]| spirv_mc::describe(op).availability.capabilities.iter().any(|each| wanted.contains(each));
    let feature = match op {
        Spirv::ImageQueryFormat | Spirv::ImageQueryOrder => "way to ask for an image's format",
        _ if needs(&[Pipes, PipeStorage]) => "pipes",
        _ if needs(&[DeviceEnqueue, SubgroupDispatch]) => "device-side enqueue",
        _ if needs(&[NamedBarrier]) => "named barriers",
        _ => return Ok(()),
    };
    Err(Error::unsupported(format!("Vulkan has no {feature}, so `Op{op:?}` cannot be compiled")))
}
