//! Reads `!dx.rootsignatures`, where clang leaves each `[RootSignature]` as `{entry point or null, elements, version}`.
//!
//! An element is a tuple that starts with its name. The metadata is the same for every version: for 1.0, which has no
//! flags on descriptors, it spells out the flags that mean what 1.0 does.

use crate::reflection::Reflection;
use spirv_dxcontainer::{
    AddressMode, Binding, BorderColor, ComparisonFunction, DescriptorRange, Filter, Float, MAX_DECODED_BYTES,
    RangeFlags, RangeType, RootConstants, RootDescriptor, RootDescriptorFlags, RootFlags, RootParameter, RootSignature,
    RootSignatureVersion, ShaderVisibility, StaticSampler, StaticSamplerFlags,
};
use spirv_mir::{ConstData, Error, Md, Module, Result};

/// Elements may share nodes, so their number is not bounded by the input's size. This many could not be written anyway.
const MAX_ELEMENTS: usize = MAX_DECODED_BYTES / size_of::<DescriptorRange>();

/// The one signature that the entry points in `reflection` state, if they state any.
pub(super) fn read(module: &Module, reflection: &Reflection) -> Result<Option<RootSignature>> {
    let mut reader = Reader { module, signature: RootSignature::default(), elements: 0 };
    let mut found = None;
    for node in module.metadata.named.all("dx.rootsignatures") {
        if entry_name(module, node).is_some_and(|name| reflection.entry_point(name).is_none()) {
            continue;
        }
        let signature = reader.signature(node)?;
        if *found.get_or_insert_with(|| signature.clone()) != signature {
            let error = Error::unsupported("the entry points state different root signatures");
            return Err(error.help("choose one entry point with `--entry`"));
        }
    }
    Ok(found)
}

fn entry_name(module: &Module, node: Md) -> Option<&str> {
    let function = module.metadata.value(module.metadata.operand(node, 0)?)?;
    if let &ConstData::Function(id) = module.cx.data_of(function)? { Some(&module.functions[id].name) } else { None }
}

fn malformed(what: &str) -> Error {
    Error::invalid(format!("`!dx.rootsignatures` has a malformed {what}"))
}

struct Reader<'a> {
    module: &'a Module,
    signature: RootSignature,
    elements: usize,
}

impl<'a> Reader<'a> {
    fn signature(&mut self, node: Md) -> Result<RootSignature> {
        let metadata = &self.module.metadata;
        let (elements, version) =
            metadata.operand(node, 1).zip(self.number(node, 2)).ok_or_else(|| malformed("entry"))?;
        self.signature.version = RootSignatureVersion(version);
        metadata.tuple(elements).iter().try_for_each(|&element| self.element(element))?;
        Ok(std::mem::take(&mut self.signature))
    }

    /// An integer, or the bits of a float.
    fn number(&self, node: Md, index: usize) -> Option<u32> {
        self.module.metadata_int(node, index)?.try_into().ok()
    }

    /// All that follows an element's name.
    fn numbers<const COUNT: usize>(&self, name: &str, node: Md) -> Result<[u32; COUNT]> {
        let indices = 1..self.module.metadata.tuple(node).len();
        let numbers: Option<Vec<_>> = indices.map(|index| self.number(node, index)).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| malformed(&format!("`{name}`")))
    }

    fn named(&mut self, node: Option<Md>) -> Result<(&'a str, Md)> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            return Err(Error::limit(format!("the root signatures have more than {MAX_ELEMENTS} elements")));
        }
        let metadata = &self.module.metadata;
        node.and_then(|node| metadata.string(metadata.operand(node, 0)?)).zip(node).ok_or_else(|| malformed("element"))
    }

    fn element(&mut self, node: Option<Md>) -> Result<()> {
        match self.named(node)? {
            (name @ "RootFlags", node) => self.signature.flags = RootFlags(self.numbers::<1>(name, node)?[0]),
            (name @ "StaticSampler", node) => self.signature.static_samplers.push(sampler(self.numbers(name, node)?)),
            (name, node) => {
                let binding = self.binding(name, node)?;
                let visibility = ShaderVisibility(self.number(node, 1).ok_or_else(|| malformed("visibility"))?);
                self.signature.parameters.push(RootParameter { visibility, binding });
            }
        }
        Ok(())
    }

    fn binding(&mut self, name: &str, node: Md) -> Result<Binding> {
        match name {
            "RootCBV" => self.descriptor(name, node).map(Binding::CBV),
            "RootSRV" => self.descriptor(name, node).map(Binding::SRV),
            "RootUAV" => self.descriptor(name, node).map(Binding::UAV),
            "RootConstants" => {
                let [_visibility, register, space, count] = self.numbers(name, node)?;
                Ok(Binding::Constants32Bit(RootConstants { register, space, count }))
            }
            "DescriptorTable" => {
                let ranges = self.module.metadata.tuple(node).iter().skip(2);
                ranges.map(|&range| self.range(range)).collect::<Result<_>>().map(Binding::DescriptorTable)
            }
            _ => Err(Error::invalid(format!("`!dx.rootsignatures` has an unknown element `{name}`"))),
        }
    }

    fn descriptor(&self, name: &str, node: Md) -> Result<RootDescriptor> {
        let [_visibility, register, space, flags] = self.numbers(name, node)?;
        let flags = self.unless_implied(RootDescriptorFlags(flags), RootDescriptorFlags::DATA_VOLATILE);
        Ok(RootDescriptor { register, space, flags })
    }

    fn range(&mut self, node: Option<Md>) -> Result<DescriptorRange> {
        let (name, node) = self.named(node)?;
        let range_type = RangeType::from_name(name).ok_or_else(|| malformed("range"))?;
        let [count, register, space, offset, flags] = self.numbers(name, node)?;
        let flags = self.unless_implied(RangeFlags(flags), range_type.volatile_flags());
        Ok(DescriptorRange { range_type, count, register, space, flags, offset })
    }

    /// Drops the flags that version 1.0 implies. Any others stay, and make such a signature illegal.
    fn unless_implied<Flags: Default + PartialEq>(&self, flags: Flags, implied: Flags) -> Flags {
        if self.signature.version == RootSignatureVersion::V1_0 && flags == implied { Flags::default() } else { flags }
    }
}

fn sampler(numbers: [u32; 14]) -> StaticSampler {
    let [
        filter,
        u,
        v,
        w,
        bias,
        max_anisotropy,
        comparison,
        border,
        min_lod,
        max_lod,
        register,
        space,
        visibility,
        flags,
    ] = numbers;
    let float = |bits| Float(f32::from_bits(bits));
    StaticSampler {
        filter: Filter(filter),
        address_u: AddressMode(u),
        address_v: AddressMode(v),
        address_w: AddressMode(w),
        mip_lod_bias: float(bias),
        max_anisotropy,
        comparison: ComparisonFunction(comparison),
        border_color: BorderColor(border),
        min_lod: float(min_lod),
        max_lod: float(max_lod),
        register,
        space,
        visibility: ShaderVisibility(visibility),
        flags: StaticSamplerFlags(flags),
    }
}
