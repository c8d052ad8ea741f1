//! What an image's type asks of the coordinates, texels and image operands that go with it.

use super::super::handles::{DECIDED_AT_RUN_TIME, IMAGE, SAMPLED, SAMPLED_IMAGE, SIGNED_IMAGE, STORAGE};
use super::Call;
use spirv::{AccessQualifier, Dim, ImageFormat, ImageOperands as Mask, Op};
use spirv_mc::OperandKind;
use spirv_mir::{ConstData, Result, Type, Value};

/// What an instruction does with its image.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    ImplicitSample,
    ExplicitSample,
    Gather,
    Fetch,
    Read,
    Write,
    Query,
}

impl Use {
    fn of(op: Op) -> Option<Self> {
        use Op::*;
        Some(match op {
            ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageQueryLod => Self::ImplicitSample,
            ImageSampleProjImplicitLod | ImageSampleProjDrefImplicitLod => Self::ImplicitSample,
            ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod => Self::ImplicitSample,
            ImageSampleExplicitLod | ImageSampleDrefExplicitLod => Self::ExplicitSample,
            ImageSampleProjExplicitLod | ImageSampleProjDrefExplicitLod => Self::ExplicitSample,
            ImageSparseSampleExplicitLod | ImageSparseSampleDrefExplicitLod => Self::ExplicitSample,
            ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather => Self::Gather,
            ImageFetch | ImageSparseFetch => Self::Fetch,
            ImageRead | ImageSparseRead => Self::Read,
            ImageWrite => Self::Write,
            Image | ImageQueryFormat | ImageQueryOrder | ImageQuerySizeLod | ImageQuerySize => Self::Query,
            ImageQueryLevels | ImageQuerySamples => Self::Query,
            _ => return None,
        })
    }

    fn samples(self) -> bool {
        matches!(self, Self::ImplicitSample | Self::ExplicitSample | Self::Gather)
    }
}

/// One instruction, with the operands of its image's type.
struct Access<'r, 'a, 'cx> {
    call: &'r Call<'a, 'cx>,
    op: Op,
    usage: Use,
    channel: Type,
    dim: Dim,
    is_array: bool,
    is_multisampled: bool,
    sampled: u32,
    is_read_only: bool,
}

/// Checks an instruction that takes an image as its first operand. Any other passes.
pub fn check(call: &Call, op: Op, operands: &[Value]) -> Result<()> {
    let Some(usage) = Use::of(op) else { return Ok(()) };
    let (cx, handle) = (call.cx, call.ty(operands[0]));
    let (names, what): (&[_], _) = match usage.samples() || op == Op::Image {
        true => (&[SAMPLED_IMAGE], "a sampled image"),
        false => (&[IMAGE, SIGNED_IMAGE], "an image"),
    };
    let no_image = || call.broken(format_args!("{what}, and not a `{}`", cx.show(handle)));
    let image = cx.as_opaque(handle).filter(|opaque| names.contains(&&*opaque.name)).ok_or_else(no_image)?;
    let (&[channel], &[dim, _, arrayed, multisampled, sampled, format, ref access @ ..]) =
        (&*image.types, &*image.ints)
    else {
        return Err(no_image());
    };
    let (dim, is_array, is_multisampled) = (Dim::from_u32(dim).ok_or_else(no_image)?, arrayed == 1, multisampled == 1);
    let is_read_only = access.first().is_none_or(|&access| access == AccessQualifier::ReadOnly as u32);
    let access = Access { call, op, usage, channel, dim, is_array, is_multisampled, sampled, is_read_only };
    let is_bound = !access.is_translated() || operands[0].as_const().is_none();
    call.require(is_bound, "an image that the host binds")?;
    access.check_kind()?;
    call.require(
        op != Op::ImageSparseRead || format != ImageFormat::Unknown as u32,
        "an image that states its format",
    )?;
    if op == Op::Image {
        return call.require(
            call.wanted == cx.opaque_type(IMAGE, &image.types, &image.ints),
            "its image's type as its result",
        );
    }
    if usage == Use::Query {
        return access.check_query();
    }
    access.check_coordinate(call.ty(operands[1]))?;
    let kinds = spirv_mc::describe(op).operands;
    let Some(mask) = kinds.iter().position(|operand| operand.kind == OperandKind::ImageOperands) else { return Ok(()) };
    let is_sparse = spirv_mc::describe(op).name.contains("Sparse");
    let texel = match usage {
        Use::Write => call.ty(operands[2]),
        _ => cx.member(call.wanted, 1).filter(|_| is_sparse).unwrap_or(call.wanted),
    };
    access.check_texel(texel)?;
    access.check_operands(texel, &operands[mask..])
}

impl Access<'_, '_, '_> {
    /// Whether it is an image of OpenCL, for which Vulkan's lowering finds a type and other instructions.
    fn is_translated(&self) -> bool {
        self.call.target.is_vulkan() && self.sampled == DECIDED_AT_RUN_TIME
    }

    fn has_levels(&self) -> bool {
        matches!(self.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimCube) && !self.is_multisampled
    }

    /// The lanes of an offset or a gradient.
    fn axes(&self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }

    fn lanes(&self, ty: Type) -> u32 {
        self.call.cx.lanes(ty).unwrap_or(1)
    }

    fn has_word(&self, word: &str) -> bool {
        spirv_mc::describe(self.op).name.contains(word)
    }

    fn check_kind(&self) -> Result<()> {
        let call = self.call;
        let has_translation = matches!(self.op, Op::ImageRead | Op::ImageWrite | Op::ImageSampleExplicitLod)
            || (self.usage == Use::Query && self.op != Op::Image);
        call.require(!self.is_translated() || has_translation, "an image that says whether it is sampled")?;
        let (fits, rule) = match self.usage {
            Use::Write if self.is_translated() => (!self.is_read_only, "an image that can be written"),
            Use::Read | Use::Write => (self.sampled != SAMPLED, "a storage image"),
            Use::Fetch => {
                (self.sampled == SAMPLED && self.dim != Dim::DimCube, "an image for sampling that is no cube")
            }
            Use::Query => (true, ""),
            _ if self.is_translated() && !self.is_read_only => (false, "an image that is only read"),
            _ if self.sampled == STORAGE || self.is_multisampled || self.dim == Dim::DimBuffer => {
                (false, "an image that can be sampled")
            }
            Use::Gather => (matches!(self.dim, Dim::Dim2D | Dim::DimCube | Dim::DimRect), "a plane or a cube"),
            _ if self.has_word("Proj") && (self.is_array || self.dim == Dim::DimCube) => (false, "no array or cube"),
            _ => (!self.has_word("Dref") || self.dim != Dim::Dim3D, "an image that is no volume"),
        };
        call.require(fits, rule)
    }

    fn check_query(&self) -> Result<()> {
        let call = self.call;
        let becomes_storage = self.is_translated() && !self.is_read_only && self.op == Op::ImageQueryLevels;
        let is_storage = call.target.is_vulkan() && (self.sampled == STORAGE || becomes_storage);
        let may_have_levels = self.has_levels() && !is_storage;
        let (fits, rule) = match self.op {
            Op::ImageQuerySizeLod | Op::ImageQueryLevels => (may_have_levels, "an image that can have mipmap levels"),
            Op::ImageQuerySize => (!self.has_levels() || self.sampled != SAMPLED, "an image with no mipmap levels"),
            Op::ImageQuerySamples => (self.is_multisampled, "a multisampled image"),
            _ => (true, ""),
        };
        call.require(fits, rule)?;
        let sizes = self.axes() - u32::from(self.dim == Dim::DimCube) + u32::from(self.is_array);
        let fits = !self.has_word("Size") || self.lanes(call.wanted) == sizes;
        call.require(fits, format_args!("a result of {sizes} lanes for this image"))
    }

    fn check_coordinate(&self, ty: Type) -> Result<()> {
        let has_layer =
            self.is_array && self.op != Op::ImageQueryLod && (self.usage.samples() || self.dim != Dim::DimCube);
        let needed = self.axes() + u32::from(has_layer) + u32::from(self.has_word("Proj"));
        self.call.require(self.lanes(ty) >= needed, format_args!("{needed} coordinates for this image"))?;
        let takes_either = !self.call.target.is_vulkan() || (self.is_translated() && self.usage.samples());
        let fits = takes_either || self.call.cx.is_float(ty) == self.usage.samples();
        self.call.require(fits, "floats as the coordinates of a sample, and integers as those of a texel")
    }

    fn check_texel(&self, ty: Type) -> Result<()> {
        let (call, cx) = (self.call, self.call.cx);
        if self.is_translated() {
            return call.require(self.lanes(ty) <= 4, "a texel of at most four channels");
        }
        let fits = self.channel == Type::VOID || self.channel == cx.scalar(ty);
        call.require(fits, format_args!("texels of its image's type, `{}`", cx.show(self.channel)))?;
        let is_whole = match self.usage {
            Use::Write => true,
            Use::Read => self.lanes(ty) == 4 || !call.target.is_vulkan(),
            _ => self.lanes(ty) == 4 || cx.lanes(ty).is_none(),
        };
        call.require(is_whole, "a texel of four channels")
    }

    /// `operands` are the mask, if there is one, and its parameters.
    fn check_operands(&self, texel: Type, mut operands: &[Value]) -> Result<()> {
        let call = self.call;
        let mask =
            Mask::from_bits_retain(operands.split_off_first().and_then(|mask| mask.as_literal()).unwrap_or(0) as u32);
        let level = mask.intersects(Mask::LOD | Mask::GRAD);
        call.require(level || self.usage != Use::ExplicitSample, "the image operand Lod or Grad")?;
        let names_sample = mask.contains(Mask::SAMPLE);
        call.require(
            names_sample == self.is_multisampled,
            "the image operand Sample just if its image is multisampled",
        )?;
        let extensions = Mask::SIGN_EXTEND | Mask::ZERO_EXTEND;
        call.require(!mask.intersects(extensions) || call.cx.is_int(texel), "integer texels if it extends them")?;
        let offsets = Mask::CONST_OFFSET | Mask::OFFSET | Mask::CONST_OFFSETS;
        for choice in [Mask::LOD | Mask::GRAD, offsets, extensions] {
            call.require((mask & choice).bits().count_ones() <= 1, "image operands that do not exclude each other")?;
        }
        for bit in OperandKind::ImageOperands.bits(mask.bits()) {
            let (flag, name) = (Mask::from_bits_retain(bit.value), bit.name);
            call.require(self.takes(flag, mask), format_args!("no image operand {name} with this image and target"))?;
            for &parameter in operands.split_off(..bit.parameters.len()).unwrap_or_default() {
                let is_constant = call.cx.data_of(parameter).is_some_and(|data| *data != ConstData::Undef);
                let may_vary = !flag.intersects(Mask::CONST_OFFSET | Mask::CONST_OFFSETS);
                call.require(is_constant || may_vary, format_args!("a constant for the image operand {name}"))?;
                let wanted = self.parameter_type(flag);
                let rule = format_args!("a `{}` for the image operand {name}", call.cx.show(wanted));
                call.require(call.ty(parameter) == wanted, rule)?;
            }
        }
        Ok(())
    }

    /// Whether one bit of `mask` may stand here.
    fn takes(&self, flag: Mask, mask: Mask) -> bool {
        let (usage, is_vulkan) = (self.usage, self.call.target.is_vulkan());
        match flag {
            Mask::BIAS => usage == Use::ImplicitSample && self.has_levels(),
            // Only OpenCL lets a read or a write name its level.
            Mask::LOD if matches!(usage, Use::Read | Use::Write) => self.has_levels() && !is_vulkan,
            Mask::LOD => matches!(usage, Use::ExplicitSample | Use::Fetch) && self.has_levels(),
            Mask::GRAD => usage == Use::ExplicitSample,
            Mask::CONST_OFFSET => is_vulkan && self.dim != Dim::DimCube,
            Mask::OFFSET | Mask::CONST_OFFSETS => usage == Use::Gather && self.dim != Dim::DimCube,
            Mask::MIN_LOD => (usage == Use::ImplicitSample || mask.contains(Mask::GRAD)) && self.has_levels(),
            _ => (Mask::SAMPLE | Mask::SIGN_EXTEND | Mask::ZERO_EXTEND | Mask::NONTEMPORAL).contains(flag),
        }
    }

    fn parameter_type(&self, flag: Mask) -> Type {
        let cx = self.call.cx;
        let per_axis = |lane| if self.axes() == 1 { lane } else { cx.vector_type(lane, self.axes()) };
        match flag {
            Mask::GRAD => per_axis(Type::F32),
            Mask::CONST_OFFSET | Mask::OFFSET => per_axis(Type::I32),
            Mask::CONST_OFFSETS => cx.array_type(per_axis(Type::I32), 4),
            _ if self.usage.samples() => Type::F32,
            _ => Type::I32,
        }
    }
}
