//! `RTS0`: how the arguments that an application sets reach a shader's registers.

mod coverage;
mod layout;
mod rules;

use serde::{Deserialize, Serialize};

use crate::{
    AddressMode, BorderColor, ComparisonFunction, Filter, Float, RangeFlags, RangeType, RootDescriptorFlags, RootFlags,
    RootSignatureVersion, ShaderVisibility, StaticSamplerFlags,
};
pub use coverage::{Coverage, Resource, Uncovered};
pub use rules::MAX_ROOT_WORDS;

/// A Direct3D 12 root signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RootSignature {
    /// Its version.
    pub version: RootSignatureVersion,
    /// Its options.
    pub flags: RootFlags,
    /// The arguments that the application sets, in the order of their indices.
    pub parameters: Vec<RootParameter>,
    /// The samplers that are fixed in the signature.
    pub static_samplers: Vec<StaticSampler>,
}

impl Default for RootSignature {
    /// An empty signature of version 1.1, which is what compilers write unless told otherwise.
    fn default() -> Self {
        let (parameters, static_samplers) = (Vec::new(), Vec::new());
        Self { version: RootSignatureVersion::V1_1, flags: RootFlags::default(), parameters, static_samplers }
    }
}

/// One argument that the application sets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RootParameter {
    /// The stage that sees it.
    #[serde(default)]
    pub visibility: ShaderVisibility,
    /// What it is.
    pub binding: Binding,
}

/// What a [`RootParameter`] is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Binding {
    /// A place in a descriptor heap, where these ranges lie.
    DescriptorTable(Vec<DescriptorRange>),
    /// The contents of a constant buffer.
    Constants32Bit(RootConstants),
    /// The address of a constant buffer.
    CBV(RootDescriptor),
    /// The address of a buffer that the shader reads.
    SRV(RootDescriptor),
    /// The address of a buffer that the shader may write.
    UAV(RootDescriptor),
}

impl Default for Binding {
    fn default() -> Self {
        Self::DescriptorTable(Vec::new())
    }
}

/// A constant buffer whose contents are in the signature's own memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RootConstants {
    /// The `b` register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// The number of 32-bit values.
    pub count: u32,
}

/// A buffer that is bound by its address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RootDescriptor {
    /// The register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// When its data may change. Needs version 1.1.
    pub flags: RootDescriptorFlags,
}

/// Consecutive registers that are bound to consecutive descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DescriptorRange {
    /// The class of the registers.
    pub range_type: RangeType,
    /// The number of registers, or [`UNBOUNDED`](Self::UNBOUNDED).
    pub count: u32,
    /// The first register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// When the descriptors and their data may change. Needs version 1.1.
    pub flags: RangeFlags,
    /// The index of the first descriptor in the table, or [`APPEND`](Self::APPEND).
    pub offset: u32,
}

impl DescriptorRange {
    /// The count of a range that takes all the registers from its first.
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The offset of a range that follows the one before it.
    pub const APPEND: u32 = u32::MAX;
}

impl Default for DescriptorRange {
    fn default() -> Self {
        Self { range_type: RangeType::SRV, count: 1, register: 0, space: 0, flags: RangeFlags(0), offset: Self::APPEND }
    }
}

/// A sampler that is fixed in the signature.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StaticSampler {
    /// How it combines texels.
    pub filter: Filter,
    /// What it does past the edge in the first dimension.
    pub address_u: AddressMode,
    /// What it does past the edge in the second dimension.
    pub address_v: AddressMode,
    /// What it does past the edge in the third dimension.
    pub address_w: AddressMode,
    /// What it adds to the level of detail.
    pub mip_lod_bias: Float,
    /// The limit for an anisotropic filter.
    pub max_anisotropy: u32,
    /// The test for a comparison filter.
    pub comparison: ComparisonFunction,
    /// The colour for [`AddressMode::BORDER`].
    pub border_color: BorderColor,
    /// The lowest level of detail.
    pub min_lod: Float,
    /// The highest level of detail.
    pub max_lod: Float,
    /// The `s` register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// The stage that sees it.
    pub visibility: ShaderVisibility,
    /// Its options. Needs version 1.2.
    pub flags: StaticSamplerFlags,
}

impl Default for StaticSampler {
    /// What HLSL's `StaticSampler(s0)` means.
    fn default() -> Self {
        Self {
            filter: Filter::ANISOTROPIC,
            address_u: AddressMode::WRAP,
            address_v: AddressMode::WRAP,
            address_w: AddressMode::WRAP,
            mip_lod_bias: Float(0.0),
            max_anisotropy: rules::MAX_ANISOTROPY,
            comparison: ComparisonFunction::LESS_EQUAL,
            border_color: BorderColor::OPAQUE_WHITE,
            min_lod: Float(0.0),
            max_lod: Float(f32::MAX),
            register: 0,
            space: 0,
            visibility: ShaderVisibility::ALL,
            flags: StaticSamplerFlags(0),
        }
    }
}
