//! Images and samplers.

use super::super::handles::{self, Image};
use super::Call;
use spirv::{Dim, ImageOperands, Op};
use spirv_mc::Version;
use spirv_mir::{Args, Error, Result, Type, Value};

fn image_of(call: &Call, image: Value) -> Result<Image> {
    Image::new(call.cx, call.ty(image)).ok_or_else(|| not_an_image(call, image))
}

fn not_an_image(call: &Call, value: Value) -> Error {
    Error::invalid(format!("a `{}` is used as an image", call.cx.show(call.ty(value))))
}

/// The sampler that a `sampler_t` constant describes.
pub fn constant_sampler(call: &mut Call, bits: Value) -> Result<Value> {
    Ok(handles::literal_sampler(call.cx, call.constant(bits, "the state of a sampler")?)?.into())
}

/// An image with a sampler, in the type that follows from the image's.
pub fn sampled_image(call: &mut Call, image: Value, sampler: Value) -> Result<Value> {
    let ty = handles::sampled(call.cx, call.ty(image)).ok_or_else(|| not_an_image(call, image))?;
    Ok(call.emit(Op::SampledImage, ty, &[image, sampler]))
}

/// An `i32` for each axis of an image, then one for its layers if it has any.
pub fn image_size(call: &mut Call, image: Value) -> Result<Value> {
    let shape = image_of(call, image)?;
    let ty = match shape.axes() + u32::from(shape.is_array) {
        1 => Type::I32,
        lanes => call.cx.vector_type(Type::I32, lanes),
    };
    let base_level = call.u32(0);
    Ok(match shape.dim == Dim::DimBuffer || shape.is_multisampled {
        true => call.emit(Op::ImageQuerySize, ty, &[image]),
        false => call.emit(Op::ImageQuerySizeLod, ty, &[image, base_level]),
    })
}

/// A gradient with one lane for each axis of an image. OpenCL C has four for a volume.
pub fn gradient(call: &mut Call, image: Value, gradient: Value) -> Result<Value> {
    let (axes, ty) = (image_of(call, image)?.axes(), call.ty(gradient));
    if axes == 1 || call.cx.lanes(ty).is_none_or(|lanes| lanes <= axes) {
        return Ok(gradient);
    }
    let (lanes, ty) = (call.members(gradient), call.cx.vector_type(call.cx.scalar(ty), axes));
    Ok(call.construct(ty, &lanes[..axes as usize]))
}

/// The image operands `mask`, with how integer texels are extended if it does not say so and the version can.
pub fn image_operands(call: &mut Call, mask: Value, extension: Value) -> Result<Value> {
    let stated = call.constant(mask, "the image operands")? as u32;
    let is_stated = stated & (ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND).bits() != 0;
    let can_say = call.target.is_vulkan() || call.target.version >= Version::V1_4;
    Ok(if can_say && !is_stated { call.or(mask, extension) } else { mask })
}

/// The access whose opcode comes first, with the extension that comes second among its image operands. A name
/// that states no signs leaves that to the image.
pub fn texel_access(call: &mut Call, operands: &[Value]) -> Result<Value> {
    let op = Op::from_u32(call.constant(operands[0], "an opcode")? as u32).unwrap_or(Op::ImageRead);
    let signature = &call.builtin.signature;
    let states_signs = signature.parameters.iter().chain([&signature.result]).any(|each| each.is_signed.is_some());
    let extension = if states_signs { operands[1] } else { call.u32(0) };
    let mut operands = Args::from_slice(&operands[2..]);
    let mask_index = spirv_mc::describe(op).operands.len() - 1;
    if operands.len() == mask_index {
        operands.push(call.u32(0));
    }
    if let Some(mask) = operands.get_mut(mask_index).filter(|mask| call.ty(**mask) == Type::I32) {
        *mask = image_operands(call, *mask, extension)?;
    }
    call.apply_wanted(op, &operands)
}
