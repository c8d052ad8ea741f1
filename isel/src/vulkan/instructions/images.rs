//! Images and samplers.
//!
//! An OpenCL image says only how it may be accessed. Vulkan's type also says whether its texels are floats or integers,
//! so each use gets a copy of the handle with the type that the function's reads and writes imply. A read-only image
//! becomes a sampled image, and any other a storage image of unknown format.

use super::formula::{Num, Operand};
use rustc_hash::FxHashMap;
use spirv::{AccessQualifier, Dim, ImageFormat, ImageOperands, Op as Spirv};
use spirv_mir::*;

/// The values of an image type's `Sampled` operand.
const DECIDED_AT_RUN_TIME: u32 = 0;
const SAMPLED: u32 = 1;
const STORAGE: u32 = 2;

/// The operands of an OpenCL image type.
#[derive(Clone, Copy)]
struct Shape {
    dim: Dim,
    depth: u32,
    arrayed: bool,
    multisampled: bool,
    read_only: bool,
}

impl Shape {
    fn of(cx: &Context, ty: Type) -> Option<Self> {
        let image = cx.as_opaque(ty).filter(|opaque| &*opaque.name == "spirv.Image")?;
        let &[dim, depth, arrayed, multisampled, DECIDED_AT_RUN_TIME, _, ref access @ ..] = &*image.ints else {
            return None;
        };
        let read_only = access.first().is_none_or(|&access| access == AccessQualifier::ReadOnly as u32);
        Some(Self {
            dim: Dim::from_u32(dim)?,
            depth,
            arrayed: arrayed == 1,
            multisampled: multisampled == 1,
            read_only,
        })
    }

    /// The number of coordinates, without the layer.
    fn dimensions(self) -> usize {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D => 3,
            _ => 2,
        }
    }

    fn coordinates(self) -> usize {
        self.dimensions() + usize::from(self.arrayed)
    }

    fn has_levels(self) -> bool {
        self.read_only && !self.multisampled && self.dim != Dim::DimBuffer
    }

    fn vulkan_type(self, cx: &Context, name: &str, texel: Type) -> Type {
        let (sampled, format) = (if self.read_only { SAMPLED } else { STORAGE }, ImageFormat::Unknown as u32);
        let operands = [self.dim as u32, self.depth, self.arrayed.into(), self.multisampled.into(), sampled, format];
        cx.opaque_type(name, &[texel], &operands)
    }
}

/// Whether this lowers `op`, if its operand is an OpenCL image.
pub(super) fn handles(op: Spirv) -> bool {
    use Spirv::*;
    matches!(
        op,
        ImageRead
            | ImageWrite
            | ImageSampleExplicitLod
            | ImageQuerySize
            | ImageQuerySizeLod
            | ImageQueryLevels
            | ImageQuerySamples
    )
}

/// What a function does with its OpenCL images.
#[derive(Default)]
pub(super) struct Images {
    /// The image and the sampler of each sampled image.
    combined: FxHashMap<Value, (Value, Value)>,
    /// The type of the texels that are first read from each image or written to it.
    texels: FxHashMap<Value, Type>,
    /// The operands of each literal sampler that an instruction makes.
    literals: FxHashMap<Value, Args>,
}

impl Images {
    pub fn survey(cx: &Context, body: &Body) -> Self {
        let mut images = Self::default();
        for inst in body.insts() {
            let result = inst.result.expand().map(Value::from);
            let (image, texel) = match (inst.op, body.args(inst)) {
                (Op::Spirv(Spirv::ImageWrite), &[image, _, texel, ..]) => (image, body.type_of(cx, texel)),
                (Op::Spirv(Spirv::ImageRead | Spirv::ImageSampleExplicitLod), &[image, ..]) => {
                    (images.combined.get(&image).map_or(image, |&(image, _)| image), body.result_type(inst))
                }
                (Op::Spirv(Spirv::SampledImage), &[image, sampler]) => {
                    images.combined.extend(result.map(|result| (result, (image, sampler))));
                    continue;
                }
                (Op::Spirv(Spirv::ConstantSampler), operands) => {
                    images.literals.extend(result.map(|result| (result, operands.into())));
                    continue;
                }
                _ => continue,
            };
            images.texels.entry(image).or_insert(sampled_type(cx, texel));
        }
        images
    }

    /// Replaces an instruction that gives a `ty`, unless its image is already Vulkan's.
    pub fn lower<'a>(&self, op: Spirv, ty: Type, args: &[Num<'a>]) -> Option<Num<'a>> {
        let (code, cx) = (args.first()?.code, args[0].code.cx);
        let combined = self.combined.get(&args[0].value);
        let handle = combined.map_or(args[0], |&(image, _)| code.num(image));
        let shape = Shape::of(cx, handle.ty())?;
        let texel = match op {
            Spirv::ImageRead | Spirv::ImageSampleExplicitLod => sampled_type(cx, ty),
            Spirv::ImageWrite => sampled_type(cx, args.get(2)?.ty()),
            _ => self.texels.get(&handle.value).copied().unwrap_or(Type::F32),
        };
        let handle = code.op(Spirv::CopyObject, shape.vulkan_type(cx, "spirv.Image", texel), &[handle]);
        let image = Image { handle, shape, texel };
        // The texels' type is unsigned, so this needs no saying, and before SPIR-V 1.4 it cannot be said.
        let implied = |mask| code.num(Value::literal(mask & !(ImageOperands::ZERO_EXTEND.bits() as i32)));
        let args: Vec<_> = args[1..].iter().map(|&arg| arg.value.as_literal().map_or(arg, implied)).collect();
        let result = match (op, &*args) {
            (Spirv::ImageRead, [at, operands @ ..]) => image.read(*at, operands),
            (Spirv::ImageWrite, [at, color, operands @ ..]) => return Some(image.write(*at, *color, operands)),
            (Spirv::ImageSampleExplicitLod, [at, operands @ ..]) => {
                let sampler = code.num(combined?.1);
                image.sample(sampler, self.literal(cx, sampler.value), *at, operands)
            }
            (Spirv::ImageQuerySize | Spirv::ImageQuerySizeLod, level) => image.size(level.first().copied()),
            _ => code.op(op, Type::I32, &[handle]),
        };
        let lanes = cx.lanes(ty).unwrap_or(1) as usize;
        Some(if result.ty() == ty { result } else { first_lanes(result, lanes).unsigned(cx.scalar(ty)) })
    }

    fn literal<'a>(&'a self, cx: &'a Context, sampler: Value) -> Option<&'a [Value]> {
        match cx.data_of(sampler) {
            Some(ConstData::Inst { op: Op::Spirv(Spirv::ConstantSampler), args }) => Some(args),
            _ => self.literals.get(&sampler).map(|operands| &operands[..]),
        }
    }
}

/// Vulkan's texels have 32 bits. Whether integers are signed is said at each access.
fn sampled_type(cx: &Context, texel: Type) -> Type {
    if cx.is_float(texel) { Type::F32 } else { Type::I32 }
}

/// Cuts a vector, or fills it with zeros.
fn first_lanes(x: Num<'_>, count: usize) -> Num<'_> {
    let mut lanes = x.lanes();
    lanes.resize(count, 0.like(lanes[0]));
    x.code.vector(lanes)
}

/// An image with its Vulkan type.
struct Image<'a> {
    handle: Num<'a>,
    shape: Shape,
    texel: Type,
}

impl<'a> Image<'a> {
    const CHANNELS: u32 = 4;

    fn color_type(&self) -> Type {
        self.handle.code.cx.vector_type(self.texel, Self::CHANNELS)
    }

    fn position(&self, at: Num<'a>) -> Num<'a> {
        first_lanes(at, self.shape.coordinates())
    }

    fn read(&self, at: Num<'a>, operands: &[Num<'a>]) -> Num<'a> {
        let code = at.code;
        let op = if self.shape.read_only { Spirv::ImageFetch } else { Spirv::ImageRead };
        let mut args = vec![self.handle, self.position(at)];
        let mask = operands.first().and_then(|mask| mask.value.as_literal()).unwrap_or(0);
        let level = ImageOperands::LOD.bits() as i32;
        if self.shape.has_levels() && mask & level == 0 {
            args.extend([code.num(Value::literal(mask | level)), code.u32(0)]);
            args.extend(operands.iter().skip(1));
        } else {
            args.extend(operands);
        }
        code.op(op, self.color_type(), &args)
    }

    fn write(&self, at: Num<'a>, color: Num<'a>, operands: &[Num<'a>]) -> Num<'a> {
        let color = color.unsigned(self.texel).spread(self.color_type());
        at.code.op(Spirv::ImageWrite, Type::VOID, &[&[self.handle, self.position(at), color], operands].concat())
    }

    fn size(&self, level: Option<Num<'a>>) -> Num<'a> {
        let code = self.handle.code;
        let ty = code.vector(vec![code.u32(0); self.shape.coordinates()]).ty();
        match self.shape.has_levels() {
            true => code.op(Spirv::ImageQuerySizeLod, ty, &[self.handle, level.unwrap_or(code.u32(0))]),
            false => code.op(Spirv::ImageQuerySize, ty, &[self.handle]),
        }
    }

    /// `literal` has the sampler's addressing mode, whether it is normalized, and its filter, if these are known.
    fn sample(&self, mut sampler: Num<'a>, literal: Option<&[Value]>, at: Num<'a>, operands: &[Num<'a>]) -> Num<'a> {
        let (code, dimensions) = (at.code, self.shape.dimensions());
        let mut lanes = self.position(at).signed(Type::F32).lanes();
        if !at.is_float() {
            lanes[..dimensions].iter_mut().for_each(|lane| *lane = *lane + 0.5);
        }
        // Vulkan's unnormalized samplers serve neither arrays nor volumes.
        if let Some(&[addressing, normalized, filter]) = literal
            && normalized == Value::literal(0)
            && (self.shape.arrayed || self.shape.dim == Dim::Dim3D)
        {
            let operands = [addressing, Value::literal(1), filter];
            sampler = code.num(code.cx.const_inst(Spirv::ConstantSampler, sampler.ty(), &operands));
            let size = self.size(None).unsigned(Type::F32).lanes();
            lanes[..dimensions].iter_mut().zip(size).for_each(|(lane, size)| *lane = *lane / size);
        }
        let position = code.vector(lanes);
        let ty = self.shape.vulkan_type(code.cx, "spirv.SampledImage", self.texel);
        let combined = code.op(Spirv::SampledImage, ty, &[self.handle, sampler]);
        code.op(Spirv::ImageSampleExplicitLod, self.color_type(), &[&[combined, position], operands].concat())
    }
}
