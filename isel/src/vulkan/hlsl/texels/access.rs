//! Loads and stores of a texel, or of some of its channels.

use spirv::{ImageFormat, Op as Spirv};
use spirv_mir::*;

/// Every read gives this many channels.
const CHANNELS: u32 = 4;
/// The `Sampled` operand of an image that is only read.
const READ_ONLY: u32 = 1;

/// The image behind a `Buffer` or `RWBuffer`.
#[derive(Clone, Copy)]
pub struct TexelBuffer {
    /// Its type in Vulkan, whose channels have at least 32 bits.
    pub ty: Type,
    /// The type of a channel in the shader.
    channel: Type,
    /// The type of a channel in Vulkan.
    wide_channel: Type,
    is_signed: bool,
    is_read_only: bool,
    /// How many channels its format has, or may have.
    stored_channels: u32,
}

/// Where an access starts.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub handle: Value,
    pub index: Value,
    /// In bytes, from the texel's first channel.
    pub offset: Value,
}

impl TexelBuffer {
    /// Nothing if `handle` is no image.
    pub fn new(cx: &Context, handle: Type) -> Result<Option<Self>> {
        let Some(image) = cx.as_opaque(handle).filter(|it| ["spirv.Image", "spirv.SignedImage"].contains(&&*it.name))
        else {
            return Ok(None);
        };
        let unsupported = || Error::unsupported(format!("Vulkan has no typed buffer like `{}`", cx.show(handle)));
        let (&[channel], &[_, _, _, _, sampled, format, ..]) = (&*image.types, &*image.ints) else {
            return Err(unsupported());
        };
        let wide_channel = match channel {
            Type::F16 | Type::F32 => Type::F32,
            Type::I16 | Type::I32 => Type::I32,
            Type::I64 => Type::I64,
            _ => return Err(unsupported()),
        };
        Ok(Some(Self {
            ty: cx.opaque_type(&image.name, &[wide_channel], &image.ints),
            channel,
            wide_channel,
            is_signed: &*image.name == "spirv.SignedImage",
            is_read_only: sampled == READ_ONLY,
            stored_channels: channels_of(ImageFormat::from_u32(format).ok_or_else(unsupported)?),
        }))
    }

    /// A handle as the image that Vulkan has.
    pub fn cast(self, builder: &mut Builder<'_>, handle: Value) -> Value {
        if builder.ty(handle) == self.ty { handle } else { builder.emit(Spirv::CopyObject, self.ty, &[handle]) }
    }

    pub(super) fn load(self, builder: &mut Builder<'_>, place: Place, ty: Type) -> Result<Value> {
        let (count, shape) = self.channels_in(builder.cx, ty)?;
        let texel = self.read(builder, place);
        let lanes: Args = (0..count)
            .map(|lane| {
                let channel = self.channel_number(builder, place, lane);
                let wide = match builder.cx.as_u64(channel).filter(|&channel| channel < CHANNELS.into()) {
                    Some(channel) => builder.extract(texel, channel as u32),
                    None => builder.op(Op::ExtractLane, self.wide_channel, &[texel, channel]),
                };
                builder.cast(if self.channel == Type::F16 { Op::FpTrunc } else { Op::Trunc }, wide, self.channel)
            })
            .collect();
        let value = if shape == self.channel { lanes[0] } else { builder.construct(shape, &lanes) };
        Ok(builder.bitcast(value, ty))
    }

    /// A store that may leave channels out reads the texel first, since an image is only written whole.
    pub(super) fn store(self, builder: &mut Builder<'_>, place: Place, value: Value) -> Result<()> {
        let cx = builder.cx;
        let (count, shape) = self.channels_in(cx, builder.ty(value))?;
        let value = builder.bitcast(value, shape);
        let mut texel = match count >= self.stored_channels {
            true => builder.zero(cx.vector_type(self.wide_channel, CHANNELS)),
            false => self.read(builder, place),
        };
        let extend = match (self.channel, self.is_signed) {
            (Type::F16, _) => Op::FpExt,
            (_, true) => Op::SExt,
            (_, false) => Op::ZExt,
        };
        for lane in 0..count {
            let narrow = if shape == self.channel { value } else { builder.extract(value, lane) };
            let (wide, channel) =
                (builder.cast(extend, narrow, self.wide_channel), self.channel_number(builder, place, lane));
            texel = match cx.as_u64(channel).filter(|&channel| channel < CHANNELS.into()) {
                Some(channel) => builder.insert(texel, wide, channel as u32),
                None => builder.apply(Op::InsertLane, &[texel, wide, channel]),
            };
        }
        let (image, texel) = (self.cast(builder, place.handle), self.reinterpret(builder, texel, self.texel_type(cx)));
        builder.emit(Spirv::ImageWrite, Type::VOID, &[image, place.index, texel]);
        Ok(())
    }

    fn read(self, builder: &mut Builder<'_>, place: Place) -> Value {
        let op = if self.is_read_only { Spirv::ImageFetch } else { Spirv::ImageRead };
        let (cx, image) = (builder.cx, self.cast(builder, place.handle));
        let texel = builder.emit(op, self.texel_type(cx), &[image, place.index]);
        self.reinterpret(builder, texel, cx.vector_type(self.wide_channel, CHANNELS))
    }

    /// The type that the image's instructions take and give. The IR has no signed integers, so those are spelled out.
    fn texel_type(self, cx: &Context) -> Type {
        if !self.is_signed {
            return cx.vector_type(self.wide_channel, CHANNELS);
        }
        let literal = |word| cx.opaque_type("spirv.Literal", &[], &[word]);
        let spelled = |op: Spirv, operands: &[Type]| cx.opaque_type("spirv.Type", operands, &[op as u32, 0, 0]);
        let channel = spelled(Spirv::TypeInt, &[literal(cx.bits(self.wide_channel)), literal(1)]);
        spelled(Spirv::TypeVector, &[channel, literal(CHANNELS)])
    }

    fn reinterpret(self, builder: &mut Builder<'_>, texel: Value, ty: Type) -> Value {
        if self.is_signed { builder.emit(Spirv::Bitcast, ty, &[texel]) } else { texel }
    }

    /// How many channels an access of `ty` covers, and the type of just those.
    fn channels_in(self, cx: &Context, ty: Type) -> Result<(u32, Type)> {
        let (bits, channel_bits) =
            (u64::from(cx.bits(ty)) * u64::from(cx.lanes(ty).unwrap_or(1)), u64::from(cx.bits(self.channel)));
        match (bits / channel_bits) as u32 {
            count @ 1..=CHANNELS if bits == u64::from(count) * channel_bits => {
                Ok((count, if count == 1 { self.channel } else { cx.vector_type(self.channel, count) }))
            }
            _ => {
                Err(Error::unsupported(format!("a `{}` is not made of the channels of its typed buffer", cx.show(ty))))
            }
        }
    }

    fn channel_number(self, builder: &mut Builder<'_>, place: Place, lane: u32) -> Value {
        let first = builder.udiv(place.offset, builder.u32(builder.cx.size(self.channel) as u32));
        builder.add(first, builder.u32(lane))
    }
}

fn channels_of(format: ImageFormat) -> u32 {
    use ImageFormat::*;
    match format {
        R32f | R16f | R32i | R16i | R32ui | R16ui | R64i | R64ui => 1,
        Rg32f | Rg16f | Rg32i | Rg16i | Rg32ui | Rg16ui => 2,
        _ => CHANNELS,
    }
}
