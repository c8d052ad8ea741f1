//! The bytes of a root signature: a header, a table of parameters, what each parameter points at, and the samplers.

use super::{Binding, DescriptorRange, RootConstants, RootDescriptor, RootParameter, RootSignature, StaticSampler};
use crate::codec::{Codec, Field, Pointer, fields};
use crate::fault::Result;
use crate::{RootParameterType, RootSignatureVersion as Version};

impl RootSignature {
    pub(crate) fn describe(&mut self, codec: &mut Codec) -> Result {
        fields!(codec, self, version);
        let version = self.version;
        if version.objection().is_some() {
            return Err(codec.last_objection());
        }
        codec.count("parameters", &mut self.parameters, u32::WIDTH)?;
        let parameters = codec.pointer("parameters_offset")?;
        codec.count("static_samplers", &mut self.static_samplers, u32::WIDTH)?;
        let samplers = codec.pointer("static_samplers_offset")?;
        fields!(codec, self, flags);

        let mut bindings = Vec::new();
        codec.follow(&parameters)?;
        codec.each("parameters", &mut self.parameters, |it, codec| {
            it.describe_header(codec).map(|it| bindings.push(it))
        })?;
        for (index, (parameter, pointer)) in self.parameters.iter_mut().zip(&bindings).enumerate() {
            codec.follow(pointer)?;
            codec
                .within(&format!("parameters[{index}].binding"), |codec| parameter.binding.describe(codec, version))?;
        }
        codec.follow(&samplers)?;
        codec.each("static_samplers", &mut self.static_samplers, |sampler, codec| sampler.describe(codec, version))
    }
}

impl RootParameter {
    fn describe_header(&mut self, codec: &mut Codec) -> Result<Pointer> {
        let mut kind = self.binding.kind();
        codec.field("type", &mut kind)?;
        if kind != self.binding.kind() {
            self.binding = match kind {
                RootParameterType::CONSTANTS32_BIT => Binding::Constants32Bit(RootConstants::default()),
                RootParameterType::CBV => Binding::CBV(RootDescriptor::default()),
                RootParameterType::SRV => Binding::SRV(RootDescriptor::default()),
                RootParameterType::UAV => Binding::UAV(RootDescriptor::default()),
                _ => return Err(codec.last_objection()),
            };
        }
        fields!(codec, self, visibility);
        codec.pointer("binding_offset")
    }
}

impl Binding {
    fn kind(&self) -> RootParameterType {
        match self {
            Self::DescriptorTable(_) => RootParameterType::DESCRIPTOR_TABLE,
            Self::Constants32Bit(_) => RootParameterType::CONSTANTS32_BIT,
            Self::CBV(_) => RootParameterType::CBV,
            Self::SRV(_) => RootParameterType::SRV,
            Self::UAV(_) => RootParameterType::UAV,
        }
    }

    fn describe(&mut self, codec: &mut Codec, version: Version) -> Result {
        match self {
            Self::DescriptorTable(ranges) => {
                codec.count("ranges", ranges, u32::WIDTH)?;
                let pointer = codec.pointer("ranges_offset")?;
                codec.follow(&pointer)?;
                codec.each("ranges", ranges, |range, codec| range.describe(codec, version))
            }
            Self::Constants32Bit(constants) => {
                fields!(codec, constants, register, space, count);
                Ok(())
            }
            Self::CBV(descriptor) | Self::SRV(descriptor) | Self::UAV(descriptor) => {
                fields!(codec, descriptor, register, space);
                codec.field_if(version >= Version::V1_1, "flags", &mut descriptor.flags)
            }
        }
    }
}

impl DescriptorRange {
    fn describe(&mut self, codec: &mut Codec, version: Version) -> Result {
        fields!(codec, self, range_type, count, register, space);
        codec.field_if(version >= Version::V1_1, "flags", &mut self.flags)?;
        codec.field("offset", &mut self.offset)
    }
}

impl StaticSampler {
    fn describe(&mut self, codec: &mut Codec, version: Version) -> Result {
        fields!(codec, self, filter, address_u, address_v, address_w, mip_lod_bias, max_anisotropy, comparison);
        fields!(codec, self, border_color, min_lod, max_lod, register, space, visibility);
        codec.field_if(version >= Version::V1_2, "flags", &mut self.flags)
    }
}
