//! `PSV0`: what the runtime needs in order to validate a pipeline without reading the shader's code.
//!
//! The part starts with a block whose size tells the version. Then come the resources and, from version 1, a table of
//! names, a table of semantic indices, the signature elements, and bit matrices of which outputs depend on what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::codec::{Codec, Field, fields};
use crate::fault::{Findings, Result};
use crate::signature::{COMPONENTS, STREAMS};
use crate::strings::Strings;
use crate::{
    ComponentType, InterpolationMode, RangeType, Resource, ResourceFlags, ResourceKind, ResourceType, RootSignature,
    SemanticKind, ShaderStage, ShaderVisibility,
};

/// The size of the first block in each version.
const INFO_BYTES: [u32; 4] = [24, 36, 48, 52];
/// Where the first block starts, after its size.
const INFO_START: usize = 4;
/// The first block starts with a union of this size, and from version 1 has the stage here, then a second union.
const STAGE_UNION_BYTES: usize = 16;
const STAGE_POSITION: usize = INFO_START + 24;
const SECOND_UNION_BYTES: usize = 2;
/// The size of a resource before version 2, and from it.
const RESOURCE_BYTES: [u32; 2] = [16, 24];
const ELEMENT_BYTES: u32 = 16;
const PATCH_VECTORS: &str = "patch_vectors";

/// Pipeline state validation data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PipelineState {
    /// From 0 to 3.
    pub version: u32,
    /// The stage. Version 0 does not hold it, and takes it from the `DXIL` part.
    pub stage: ShaderStage,
    /// The numbers that only this stage has, by name.
    pub stage_info: BTreeMap<String, u32>,
    /// The fewest lanes in a wave that the shader works with.
    pub min_wave_lanes: u32,
    /// The most lanes in a wave that the shader works with.
    pub max_wave_lanes: u32,
    /// The resources that the shader uses.
    pub resources: Vec<ResourceBinding>,
    /// Whether it reads `SV_ViewID`. This and what follows need version 1.
    pub uses_view_id: bool,
    /// The number of input registers.
    pub input_vectors: u8,
    /// The number of output registers in each stream.
    pub output_vectors: [u8; STREAMS],
    /// The inputs.
    pub inputs: Vec<PipelineElement>,
    /// The outputs.
    pub outputs: Vec<PipelineElement>,
    /// The values for each patch or primitive.
    pub patch_elements: Vec<PipelineElement>,
    /// For each stream, a bit for each output component that depends on the view.
    pub outputs_by_view: [Vec<u32>; STREAMS],
    /// A bit for each patch or primitive component that depends on the view.
    pub patch_by_view: Vec<u32>,
    /// For each stream and input component, a bit for each output component that depends on it.
    pub outputs_by_input: [Vec<u32>; STREAMS],
    /// For each input component of a hull shader, a bit for each patch component that depends on it.
    pub patch_by_input: Vec<u32>,
    /// For each patch component of a domain shader, a bit for each output component that depends on it.
    pub outputs_by_patch: Vec<u32>,
    /// The size of a thread group. Needs version 2.
    pub threads: [u32; 3],
    /// The entry point's name. Needs version 3.
    pub entry_name: String,
}

/// A range of registers that a shader uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ResourceBinding {
    /// How it is bound.
    pub resource_type: ResourceType,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub lower_bound: u32,
    /// The last register.
    pub upper_bound: u32,
    /// Its shape. Needs version 2.
    pub kind: ResourceKind,
    /// How it is used. Needs version 2.
    pub flags: ResourceFlags,
}

/// An input or output, which may span several registers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PipelineElement {
    /// The semantic; empty for a system value.
    pub name: String,
    /// The semantic's index for each register.
    pub indices: Vec<u32>,
    /// Its first register.
    pub start_row: u8,
    /// Its number of components.
    pub columns: u8,
    /// Its first component.
    pub start_column: u8,
    /// Whether it has been given registers.
    pub allocated: bool,
    /// The meaning of its semantic.
    pub kind: SemanticKind,
    /// The type of its components.
    pub component_type: ComponentType,
    /// How it varies across a primitive.
    pub interpolation: InterpolationMode,
    /// A bit for each component that is indexed dynamically.
    pub dynamic_mask: u8,
    /// The geometry shader's stream.
    pub stream: u8,
}

/// The name, offset and size in bytes of each member of a union.
type Members = &'static [(&'static str, usize, usize)];

/// What a stage keeps in each of the two unions.
fn stage_members(stage: ShaderStage) -> [Members; 2] {
    match stage {
        ShaderStage::VERTEX => [&[("output_position_present", 0, 1)], &[]],
        ShaderStage::PIXEL => [&[("depth_output", 0, 1), ("sample_frequency", 1, 1)], &[]],
        ShaderStage::AMPLIFICATION => [&[("payload_bytes", 0, 4)], &[]],
        ShaderStage::HULL => [
            &[
                ("input_control_points", 0, 4),
                ("output_control_points", 4, 4),
                ("tessellator_domain", 8, 4),
                ("tessellator_output_primitive", 12, 4),
            ],
            &[(PATCH_VECTORS, 0, 1)],
        ],
        ShaderStage::DOMAIN => [
            &[("input_control_points", 0, 4), ("output_position_present", 4, 1), ("tessellator_domain", 8, 4)],
            &[(PATCH_VECTORS, 0, 1)],
        ],
        ShaderStage::GEOMETRY => [
            &[
                ("input_primitive", 0, 4),
                ("output_topology", 4, 4),
                ("output_stream_mask", 8, 4),
                ("output_position_present", 12, 1),
            ],
            &[("max_vertices", 0, 2)],
        ],
        ShaderStage::MESH => [
            &[
                ("group_shared_bytes", 0, 4),
                ("group_shared_bytes_by_view", 4, 4),
                ("payload_bytes", 8, 4),
                ("max_vertices", 12, 2),
                ("max_primitives", 14, 2),
            ],
            &[(PATCH_VECTORS, 0, 1), ("output_topology", 1, 1)],
        ],
        _ => [&[], &[]],
    }
}

/// The tables that elements refer to.
#[derive(Default)]
struct Tables {
    names: Strings,
    indices: Vec<u32>,
}

impl Tables {
    /// Where `wanted` is among the indices, to which it is added unless it is there.
    fn place(&mut self, wanted: &[u32]) -> u32 {
        let found = (0..self.indices.len()).find(|&start| self.indices[start..].starts_with(wanted));
        found.unwrap_or_else(|| {
            self.indices.extend(wanted);
            self.indices.len() - wanted.len()
        }) as u32
    }
}

impl PipelineState {
    pub(crate) fn describe(&mut self, codec: &mut Codec) -> Result {
        let mut tables = self.tables();
        let mut entry_name = if self.version >= 3 { tables.names.add(&self.entry_name) } else { 0 };
        tables.names.align();
        self.describe_info(codec, &mut entry_name)?;
        self.describe_resources(codec)?;
        if self.version == 0 {
            return self.refuse_newer_fields(codec);
        }
        codec.count("names", &mut tables.names.bytes, u32::WIDTH)?;
        codec.array("names", &mut tables.names.bytes)?;
        codec.count("indices", &mut tables.indices, u32::WIDTH)?;
        codec.array("indices", &mut tables.indices)?;
        match self.version {
            3 => tables.names.resolve(codec, "entry_name", entry_name, &mut self.entry_name)?,
            _ => codec.absent("entry_name", &self.entry_name)?,
        }
        self.describe_elements(codec, &mut tables)?;
        self.describe_dependencies(codec)
    }

    fn element_lists(&self) -> [(&'static str, &Vec<PipelineElement>); 3] {
        [("inputs", &self.inputs), ("outputs", &self.outputs), ("patch_elements", &self.patch_elements)]
    }

    fn element_lists_mut(&mut self) -> [(&'static str, &mut Vec<PipelineElement>); 3] {
        [("inputs", &mut self.inputs), ("outputs", &mut self.outputs), ("patch_elements", &mut self.patch_elements)]
    }

    /// The tables that writing needs. Reading overwrites them.
    fn tables(&self) -> Tables {
        let mut tables = Tables::default();
        tables.names.add("");
        // Longer lists are refused when their counts are written.
        for element in self.element_lists().iter().flat_map(|(_, list)| list.iter().take(u8::MAX.into())) {
            tables.names.add(&element.name);
            tables.place(&element.indices);
        }
        tables
    }

    fn describe_info(&mut self, codec: &mut Codec, entry_name: &mut u32) -> Result {
        let mut size =
            *INFO_BYTES.get(self.version as usize).ok_or_else(|| codec.fault("version", "must be 0 to 3"))?;
        codec.field("version", &mut size)?;
        let version = INFO_BYTES.iter().rposition(|&known| known <= size);
        self.version = version.ok_or_else(|| codec.fault("version", format!("no version has {size} bytes")))? as u32;
        if let Some(&stage) = codec.input().filter(|_| self.version >= 1).and_then(|input| input.get(STAGE_POSITION)) {
            self.stage = ShaderStage(stage.into());
        }
        let [first_union, second_union] = stage_members(self.stage);
        let mut unused = std::mem::take(&mut self.stage_info);
        self.describe_union(codec, first_union, STAGE_UNION_BYTES, &mut unused)?;
        fields!(codec, self, min_wave_lanes, max_wave_lanes);
        if self.version >= 1 {
            fields!(codec, self, stage: 8, uses_view_id);
            self.describe_union(codec, second_union, SECOND_UNION_BYTES, &mut unused)?;
            self.element_lists_mut().into_iter().try_for_each(|(name, list)| codec.count(name, list, u8::WIDTH))?;
            fields!(codec, self, input_vectors);
            codec.array("output_vectors", &mut self.output_vectors)?;
        }
        if let Some(name) = unused.keys().next() {
            return Err(codec.fault("stage_info", format!("this stage and version have no `{name}`")));
        }
        if self.version >= 2 {
            codec.array("threads", &mut self.threads)
        } else {
            codec.absent("threads", &self.threads)
        }?;
        codec.field_if(self.version >= 3, "entry_name", entry_name)?;
        codec.pad_to(INFO_START.saturating_add(size as usize));
        Ok(())
    }

    /// Moves each member from `given` to `stage_info`.
    fn describe_union(
        &mut self,
        codec: &mut Codec,
        members: Members,
        size: usize,
        given: &mut BTreeMap<String, u32>,
    ) -> Result {
        let start = codec.position();
        for &(name, offset, bytes) in members {
            let mut value = given.remove(name).unwrap_or(0);
            codec.pad_to(start + offset);
            codec.narrow(&format!("stage_info.{name}"), &mut value, bytes * u8::WIDTH)?;
            self.stage_info.insert(name.to_owned(), value);
        }
        codec.pad_to(start + size);
        Ok(())
    }

    fn refuse_newer_fields(&self, codec: &Codec) -> Result {
        let Self { version, stage, min_wave_lanes, max_wave_lanes, .. } = *self;
        let (stage_info, resources) = (self.stage_info.clone(), self.resources.clone());
        let oldest = Self { version, stage, stage_info, min_wave_lanes, max_wave_lanes, resources, ..Self::default() };
        if *self == oldest { Ok(()) } else { Err(codec.fault("version", "0 has no fields after the resources")) }
    }

    fn describe_resources(&mut self, codec: &mut Codec) -> Result {
        codec.count("resources", &mut self.resources, u32::WIDTH)?;
        if self.resources.is_empty() {
            return Ok(());
        }
        let [short, long] = RESOURCE_BYTES;
        let stride = stride(codec, "resource_stride", if self.version >= 2 { long } else { short }, short)?;
        codec.each("resources", &mut self.resources, |resource, codec| {
            let end = codec.position().saturating_add(stride as usize);
            fields!(codec, resource, resource_type, space, lower_bound, upper_bound);
            codec.field_if(stride >= long, "kind", &mut resource.kind)?;
            codec.field_if(stride >= long, "flags", &mut resource.flags)?;
            codec.pad_to(end);
            Ok(())
        })
    }

    fn describe_elements(&mut self, codec: &mut Codec, tables: &mut Tables) -> Result {
        if self.element_lists().iter().all(|(_, list)| list.is_empty()) {
            return Ok(());
        }
        let stride = stride(codec, "element_stride", ELEMENT_BYTES, ELEMENT_BYTES)?;
        self.element_lists_mut().into_iter().try_for_each(|(name, list)| {
            codec.each(name, list, |element, codec| {
                let end = codec.position().saturating_add(stride as usize);
                element.describe(codec, tables).map(|()| codec.pad_to(end))
            })
        })
    }

    fn describe_dependencies(&mut self, codec: &mut Codec) -> Result {
        let mask_words = |vectors: usize| (vectors * COMPONENTS).div_ceil(u32::WIDTH);
        let matrix_words = |from: usize, to: usize| from * COMPONENTS * mask_words(to);
        let (inputs, outputs) = (usize::from(self.input_vectors), self.output_vectors.map(usize::from));
        let patch = self.stage_info.get(PATCH_VECTORS).map_or(0, |&vectors| vectors as usize);
        let patch_of = |stages: &[ShaderStage]| if stages.contains(&self.stage) { patch } else { 0 };
        let by_view = |vectors| if self.uses_view_id { mask_words(vectors) } else { 0 };
        let mut table = |name: &str, words: &mut Vec<u32>, count| {
            codec.resize(name, words, count)?;
            codec.array(name, words)
        };
        for (stream, words) in self.outputs_by_view.iter_mut().enumerate() {
            table(&format!("outputs_by_view[{stream}]"), words, by_view(outputs[stream]))?;
        }
        table("patch_by_view", &mut self.patch_by_view, by_view(patch_of(&[ShaderStage::HULL, ShaderStage::MESH])))?;
        for (stream, words) in self.outputs_by_input.iter_mut().enumerate() {
            table(&format!("outputs_by_input[{stream}]"), words, matrix_words(inputs, outputs[stream]))?;
        }
        table("patch_by_input", &mut self.patch_by_input, matrix_words(inputs, patch_of(&[ShaderStage::HULL])))?;
        table(
            "outputs_by_patch",
            &mut self.outputs_by_patch,
            matrix_words(patch_of(&[ShaderStage::DOMAIN]), outputs[0]),
        )
    }

    pub(crate) fn apply_rules(&self, root_signature: Option<&RootSignature>, findings: &mut Findings) {
        findings.require(self.min_wave_lanes <= self.max_wave_lanes, "", "min_wave_lanes", "is above max_wave_lanes");
        // A stage that no visibility names, such as compute, sees what all stages do.
        let visibility = ShaderVisibility::from_name(&self.stage.to_string()).unwrap_or(ShaderVisibility::ALL);
        let coverage = root_signature.map(|signature| signature.coverage(visibility));
        for (index, binding) in self.resources.iter().enumerate() {
            let owner = format!("resources[{index}]");
            findings.require(binding.lower_bound <= binding.upper_bound, &owner, "lower_bound", "is above upper_bound");
            let Some(resource) = binding.resource() else {
                findings.require(binding.resource_type != ResourceType::INVALID, &owner, "resource_type", "is Invalid");
                continue;
            };
            if let Some(Err(reason)) = coverage.as_ref().map(|coverage| coverage.covers(&resource)) {
                findings.require(
                    false,
                    &owner,
                    "",
                    format_args!("the root signature does not cover {resource}: {reason}"),
                );
            }
        }
        for (name, list) in self.element_lists() {
            for (index, element) in list.iter().enumerate() {
                let fits = usize::from(element.start_column + element.columns) <= COMPONENTS;
                findings.require(fits, &format!("{name}[{index}]"), "columns", "a register has only four components");
            }
        }
    }
}

/// A field that holds the size of each item of a list. A newer producer may make items longer.
fn stride(codec: &mut Codec, name: &str, mut stride: u32, least: u32) -> Result<u32> {
    codec.field(name, &mut stride)?;
    if stride < least {
        Err(codec.fault(name, format!("is {stride}, but an item has {least} bytes")))
    } else {
        Ok(stride)
    }
}

impl ResourceBinding {
    fn resource(&self) -> Option<Resource> {
        let (range_type, needs_table) = match self.resource_type {
            ResourceType::SAMPLER => (RangeType::SAMPLER, false),
            ResourceType::CBV => (RangeType::CBV, false),
            ResourceType::SRV_RAW | ResourceType::SRV_STRUCTURED => (RangeType::SRV, false),
            ResourceType::UAV_RAW | ResourceType::UAV_STRUCTURED => (RangeType::UAV, false),
            ResourceType::SRV_TYPED => (RangeType::SRV, true),
            ResourceType::UAV_TYPED | ResourceType::UAV_STRUCTURED_WITH_COUNTER => (RangeType::UAV, true),
            _ => return None,
        };
        Some(Resource { range_type, space: self.space, first: self.lower_bound, last: self.upper_bound, needs_table })
    }
}

impl PipelineElement {
    fn describe(&mut self, codec: &mut Codec, tables: &mut Tables) -> Result {
        tables.names.reference(codec, "name", &mut self.name)?;
        let (mut start, mut rows) = (tables.place(&self.indices), self.indices.len() as u64);
        codec.field("indices", &mut start)?;
        codec.narrow("rows", &mut rows, u8::WIDTH)?;
        let indices = tables.indices.get(start as usize..).and_then(|rest| rest.get(..rows as usize));
        self.indices =
            indices.ok_or_else(|| codec.fault("indices", "lie past the end of the table of indices"))?.to_vec();
        fields!(codec, self, start_row, columns: 4, start_column: 2, allocated: 1);
        codec.narrow("unused", &mut 0u8, 1)?;
        fields!(codec, self, kind: 8, component_type: 8, interpolation: 8, dynamic_mask: 4, stream: 2);
        codec.narrow("unused", &mut 0u16, 10)
    }
}
