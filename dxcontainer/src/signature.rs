//! `ISG1`, `OSG1` and `PSG1`: the values that a stage takes from the one before and hands to the next.

use serde::{Deserialize, Serialize};

use crate::codec::{Codec, Field, fields};
use crate::fault::{Findings, Result};
use crate::strings::Strings;
use crate::{ComponentType, MinPrecision, SystemValue};

/// The number of elements, and their offset.
const HEADER_BYTES: usize = 8;
const ELEMENT_BYTES: usize = 32;
/// The outputs of a geometry shader go to this many streams.
pub(crate) const STREAMS: usize = 4;
/// The components in a register.
pub(crate) const COMPONENTS: usize = 4;

/// An input, output or patch signature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Signature {
    /// The elements, in the order of their streams.
    pub elements: Vec<SignatureElement>,
}

/// One register's worth of a [`Signature`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SignatureElement {
    /// The geometry shader's stream.
    pub stream: u32,
    /// The semantic, such as `TEXCOORD`.
    pub name: String,
    /// The number after the semantic.
    pub index: u32,
    /// What the pipeline takes it to be.
    pub system_value: SystemValue,
    /// The type of its components.
    pub component_type: ComponentType,
    /// Its register.
    pub register: u32,
    /// A bit for each component that it occupies.
    pub mask: u8,
    /// The components that an input always reads, or that an output never writes.
    pub exclusive_mask: u8,
    /// The least precision that it needs.
    pub min_precision: MinPrecision,
}

impl Signature {
    pub(crate) fn describe(&mut self, codec: &mut Codec) -> Result {
        codec.count("elements", &mut self.elements, u32::WIDTH)?;
        let elements = codec.pointer("elements_offset")?;
        codec.follow(&elements)?;
        // Names are found by their offset in the part, and are written after the elements.
        let names_start = HEADER_BYTES + self.elements.len() * ELEMENT_BYTES;
        let mut names = Strings::new(codec.input().map_or_else(|| vec![0; names_start], <[u8]>::to_vec));
        codec.each("elements", &mut self.elements, |element, codec| {
            fields!(codec, element, stream);
            names.reference(codec, "name", &mut element.name)?;
            fields!(codec, element, index, system_value, component_type, register, mask, exclusive_mask);
            codec.field("unused", &mut 0u16)?;
            fields!(codec, element, min_precision);
            Ok(())
        })?;
        if codec.input().is_none() {
            names.align();
            codec.output.extend(&names.bytes[names_start..]);
        }
        Ok(())
    }

    pub(crate) fn apply_rules(&self, findings: &mut Findings) {
        let mut last_stream = 0;
        for (index, element) in self.elements.iter().enumerate() {
            let owner = format!("elements[{index}]");
            let is_in_order = (last_stream..STREAMS as u32).contains(&element.stream);
            findings.require(is_in_order, &owner, "stream", "streams must be below 4, and in order");
            for (field, mask) in [("mask", element.mask), ("exclusive_mask", element.exclusive_mask)] {
                findings.require(mask >> COMPONENTS == 0, &owner, field, "a register has only four components");
            }
            last_stream = element.stream;
        }
    }
}
