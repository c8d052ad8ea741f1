//! Images, samplers and the other opaque handles: their types, and their recovery from older front ends.

mod classes;
mod names;
mod retype;

pub(super) use names::named;
pub(super) use retype::retype;

use super::table::Shapes;
use spirv::{Dim, SamplerAddressingMode};
use spirv_mir::{Const, Context, Error, Result, Type, Value};

pub(super) const IMAGE: &str = "spirv.Image";
pub(super) const SIGNED_IMAGE: &str = "spirv.SignedImage";
pub(super) const SAMPLED_IMAGE: &str = "spirv.SampledImage";
pub(super) const SAMPLER: &str = "spirv.Sampler";

/// The values of an image type's `Sampled` operand.
pub(super) const DECIDED_AT_RUN_TIME: u32 = 0;
pub(super) const SAMPLED: u32 = 1;
pub(super) const STORAGE: u32 = 2;

/// What OpenCL can vary in an image type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Image {
    pub dim: Dim,
    pub is_depth: bool,
    pub is_array: bool,
    pub is_multisampled: bool,
    /// An `AccessQualifier`.
    pub access: u32,
}

impl Image {
    /// Nothing if `ty` is no image.
    pub fn new(cx: &Context, ty: Type) -> Option<Self> {
        let opaque = cx.as_opaque(ty).filter(|opaque| [IMAGE, SIGNED_IMAGE].contains(&&*opaque.name))?;
        let [dim, depth, arrayed, multisampled, _sampled, _format, ref access @ ..] = *opaque.ints else { return None };
        Some(Self {
            dim: Dim::from_u32(dim)?,
            is_depth: depth == 1,
            is_array: arrayed == 1,
            is_multisampled: multisampled == 1,
            access: access.first().copied().unwrap_or(spirv::AccessQualifier::ReadWrite as u32),
        })
    }

    /// The type that clang gives such an image.
    pub fn ty(self, cx: &Context) -> Type {
        let flags = [self.is_depth, self.is_array, self.is_multisampled].map(u32::from);
        cx.opaque_type(IMAGE, &[Type::VOID], &[self.dim as u32, flags[0], flags[1], flags[2], 0, 0, self.access])
    }

    pub fn shape(self) -> Shapes {
        match (self.dim, self.is_array, self.is_multisampled) {
            (Dim::Dim1D, false, _) => Shapes::LINE,
            (Dim::Dim1D, true, _) => Shapes::LINE_ARRAY,
            (Dim::DimBuffer, ..) => Shapes::BUFFER,
            (Dim::Dim2D, false, false) => Shapes::PLANE,
            (Dim::Dim2D, true, false) => Shapes::PLANE_ARRAY,
            (Dim::Dim2D, false, true) => Shapes::MULTISAMPLED,
            (Dim::Dim2D, true, true) => Shapes::MULTISAMPLED_ARRAY,
            (Dim::Dim3D, ..) => Shapes::VOLUME,
            _ => Shapes::empty(),
        }
    }

    /// The number of its axes, without that of the layers.
    pub fn axes(self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D => 3,
            _ => 2,
        }
    }
}

/// The type of `image` together with a sampler.
pub(super) fn sampled(cx: &Context, image: Type) -> Option<Type> {
    cx.as_opaque(image).map(|image| cx.opaque_type(SAMPLED_IMAGE, &image.types, &image.ints))
}

/// The sampler that a `sampler_t` constant of OpenCL C describes.
pub(super) fn literal_sampler(cx: &Context, bits: u64) -> Result<Const> {
    const NORMALIZED: u64 = 0x01;
    const ADDRESSING: u64 = 0x0e;
    const LINEAR: u64 = 0x20;
    let addressing = SamplerAddressingMode::from_u32((bits & ADDRESSING) as u32 >> 1);
    let addressing = addressing.ok_or_else(|| Error::invalid(format!("{bits:#x} is not the state of a sampler")))?;
    let operands = [addressing as u64, bits & NORMALIZED, (bits & LINEAR != 0).into()];
    let operands = operands.map(|operand| Value::literal(operand as i32));
    Ok(cx.const_inst(spirv::Op::ConstantSampler, cx.opaque_type(SAMPLER, &[], &[]), &operands))
}
