//! Binds a kernel as a host would that knows only the JSON of `--reflect`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Json;

use super::{Constants, word_constant};
use crate::execute::script::{Addressing, Argument, Kind, Launch, Sampler, Work, three_dimensions};

const PRINTF_BUFFER_BYTES: usize = 4096;

/// The reflection of a module.
pub struct Reflection(Json);

impl Reflection {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(serde_json::from_slice(&fs::read(path)?)?))
    }

    /// Places the launch's arguments, and adds after them whatever else the kernel needs.
    pub fn bind(&self, launch: &mut Launch) -> Result<Constants> {
        let entry = items(&self.0["entry_points"]).iter().find(|entry| entry["name"] == launch.entry.as_str());
        let entry = entry.context("the reflection has no such entry point")?;
        let mut specializations = launch.specializations.clone();
        specializations.extend(self.workgroup_size(launch)?);
        let mut values = Vec::new();
        ensure!(items(&entry["arguments"]).len() == launch.arguments.len(), "the reflection has other arguments");
        for (argument, described) in launch.arguments.iter_mut().zip(items(&entry["arguments"])) {
            match argument.kind {
                Kind::Value { .. } => {
                    let (offset, size) = (number(&described["offset"])?, number(&described["size"])?);
                    ensure!(size == argument.bytes.len(), "the value has another size than {described}");
                    values.resize(offset, 0);
                    values.extend(&argument.bytes);
                }
                Kind::Local { size } => {
                    specializations.push(word_constant(number(&described["specialization_id"])?, size))
                }
                _ => argument.binding = Some(number(&described["binding"])? as u32),
            }
        }
        for binding in items(&entry["bindings"]).iter().filter(|binding| binding["role"] != "argument") {
            launch.arguments.push(hidden_argument(binding, &values)?);
        }
        values.resize(number(&entry["push_constant_bytes"])?, 0);
        Ok(Constants { push: values, specializations })
    }

    fn workgroup_size(&self, launch: &Launch) -> Result<Vec<(u32, Vec<u8>)>> {
        let Work::Compute { local: Some(local), .. } = &launch.work else { return Ok(Vec::new()) };
        let constants = items(&self.0["specialization_constants"]).iter();
        let ids = constants
            .filter(|constant| constant["meaning"] == "workgroup_size")
            .map(|constant| number(&constant["id"]));
        ids.map(|id| id.map(|id| word_constant(id, three_dimensions(local)[id]))).collect()
    }

    /// Prints a line for each record that the launch left: its format as a JSON string, then its words.
    pub fn print_records(&self, launch: &Launch) -> Result<()> {
        let Some(buffer) = launch.arguments.iter().find(|argument| matches!(argument.kind, Kind::Printf)) else {
            return Ok(());
        };
        let mut words = buffer.bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let used = words.next().unwrap_or(0);
        let mut words = words.take(used as usize);
        while let Some(index) = words.next() {
            let format = &self.0["printf_formats"][index as usize];
            let size = |argument: &Json| {
                Ok(number(&argument["lanes"])? * number(&argument["bytes"])?.div_ceil(size_of::<u32>()))
            };
            let length = items(&format["arguments"]).iter().map(size).sum::<Result<usize>>()?;
            let arguments: String = words.by_ref().take(length).map(|word| format!(" {word:#x}")).collect();
            println!("{}{arguments}", format["format"]);
        }
        Ok(())
    }
}

fn hidden_argument(binding: &Json, values: &[u8]) -> Result<Argument> {
    let (kind, bytes) = match binding["role"].as_str() {
        Some("values") => {
            let mut bytes = values.to_vec();
            bytes.resize(number(&binding["size"])?, 0);
            (if binding["descriptor"] == "uniform_buffer" { Kind::UniformBuffer } else { Kind::Buffer }, bytes)
        }
        Some("globals") => (Kind::Buffer, serde_json::from_value(binding["initial_bytes"].clone())?),
        Some("sampler") => (Kind::Sampler(sampler(&binding["sampler"])?), Vec::new()),
        Some("printf") => (Kind::Printf, vec![0; PRINTF_BUFFER_BYTES]),
        _ => bail!("nothing is known to go at {binding}"),
    };
    let (set, binding) = (number(&binding["set"])? as u32, Some(number(&binding["binding"])? as u32));
    Ok(Argument { kind, bytes, expectations: Vec::new(), set, binding })
}

fn sampler(state: &Json) -> Result<Sampler> {
    let addressing = match state["address_mode"].as_str() {
        Some("clamp_to_edge") => Addressing::Edge,
        Some("clamp_to_border") => Addressing::Border,
        Some("repeat") => Addressing::Repeat,
        Some("mirrored_repeat") => Addressing::Mirror,
        _ => bail!("unknown address mode in {state}"),
    };
    Ok(Sampler { normalized: state["normalized_coordinates"] == true, linear: state["filter"] == "linear", addressing })
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn number(json: &Json) -> Result<usize> {
    Ok(json.as_u64().with_context(|| format!("the reflection has {json} where a number belongs"))? as usize)
}
