//! What an instruction needs because of the types that it works on, which the grammar does not show.

use super::needs::{Needs, brought_by};
use super::types::Image;
use spirv::Capability::{self, *};
use spirv::{Op, OpenclStd100Op};
use spirv_isel::Target;
use spirv_mc::Availability;
use spirv_mir::{self as mir, AddrSpace, Body, Contents, Context, FloatKind, Inst, Type, Value};

static RELAXED_PRINTF: Availability = brought_by(&["SPV_EXT_relaxed_printf_string_address_space"], None);

#[inline]
pub(super) fn add(needs: &mut Needs, cx: &Context, target: &Target, body: &Body, inst: &Inst) {
    match inst.op {
        mir::Op::Spirv(opcode) => add_for_core(needs, cx, target, body, opcode, inst),
        mir::Op::OpenCl(OpenclStd100Op::printf)
            if cx.space(body.type_of(cx, body.args(inst)[0])) != Some(AddrSpace::CONSTANT) =>
        {
            needs.add_listed("a format outside constant memory", &RELAXED_PRINTF);
        }
        _ => {}
    }
}

#[inline]
fn add_for_core(needs: &mut Needs, cx: &Context, target: &Target, body: &Body, opcode: Op, inst: &Inst) {
    let (result, args) = (body.result_type(inst), body.args(inst));
    let arg_type = |index: usize| args.get(index).map_or(Type::VOID, |&arg| body.type_of(cx, arg));
    let by_width = |[half, single, double]: [Capability; 3]| match cx.bits(result) {
        16 => half,
        32 => single,
        _ => double,
    };
    let capability = match opcode {
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT | Op::AtomicExchange
            if cx.lanes(result).is_some() =>
        {
            Some(AtomicFloat16VectorNV)
        }
        Op::AtomicFAddEXT => Some(by_width([AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT])),
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
            Some(by_width([AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]))
        }
        _ if (Op::AtomicLoad..=Op::AtomicXor).contains(&opcode) => {
            cx.pointee(arg_type(0)).filter(|&pointee| cx.bits(pointee) == 64).map(|_| Int64Atomics)
        }
        Op::Dot => (cx.float_kind(result) == Some(FloatKind::BFloat)).then_some(BFloat16DotProductKHR),
        Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
            match cx.lanes(arg_type(0)) {
                None => Some(DotProductInput4x8BitPacked),
                Some(4) if cx.contents(arg_type(0)).contains(Contents::I8) => Some(DotProductInput4x8Bit),
                Some(_) => Some(DotProductInputAll),
            }
        }
        Op::ImageRead | Op::ImageWrite if target.is_vulkan() => {
            let image =
                cx.as_opaque(arg_type(0)).and_then(Image::of).filter(|image| image.is_storage && !image.has_format);
            image.map(|_| {
                if opcode == Op::ImageRead { StorageImageReadWithoutFormat } else { StorageImageWriteWithoutFormat }
            })
        }
        Op::ImageSampleExplicitLod | Op::ImageRead | Op::ImageWrite if !target.is_vulkan() => {
            let operands = &args[args.len().min(if opcode == Op::ImageWrite { 3 } else { 2 })..];
            names_a_level(cx, operands).then_some(ImageMipmap)
        }
        Op::ImageQueryLevels if !target.is_vulkan() => Some(ImageMipmap),
        _ => return,
    };
    capability.into_iter().for_each(|capability| needs.add_capability(spirv_mc::describe(opcode).name, capability));
}

/// Whether image operands choose any level of detail but the first.
fn names_a_level(cx: &Context, operands: &[Value]) -> bool {
    use spirv::ImageOperands;
    let Some((mask, parameters)) = operands.split_first() else { return false };
    let mask = ImageOperands::from_bits_truncate(mask.as_literal().unwrap_or(0) as u32);
    let is_first_level = parameters.first().is_some_and(|&level| cx.is_zero(level));
    mask.contains(ImageOperands::GRAD) || (mask.contains(ImageOperands::LOD) && !is_first_level)
}
