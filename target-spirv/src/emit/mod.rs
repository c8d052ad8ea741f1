//! Writes a selected module as words.
//!
//! 1. Each function lists the types, constants and functions that it [uses](uses), in parallel.
//! 2. Those are [declared](declarations) in the order of first use, starting from the entry points and exports. So
//!    nothing unused is written, and no id depends on which thread interned what.
//! 3. Each function gets a range of ids, and is [encoded](function), in parallel.
//! 4. What all those words [need](needs) decides the capabilities, extensions and version in the [header].

mod constants;
mod declarations;
mod function;
mod header;
mod needs;
mod placement;
mod section;
mod symbols;
mod typed_needs;
mod types;
mod uses;

pub(crate) use needs::{is_available, is_foreign};

use crate::Options;
use crate::reflection::Reflection;
use cranelift_entity::SecondaryMap;
use declarations::Declarations;
use function::FunctionEncoder;
use spirv_isel::Target;
use spirv_mc::Words;
use spirv_mir::{Error, FuncId, Module, Result, Workers};
use spirv_regalloc::{MAX_IDS, Registers};
use uses::Uses;

/// The word in the header that names the tool. Zero is for those that Khronos has not registered.
const GENERATOR: u32 = 0;

/// Gives the module's words. Each body is freed as soon as it is encoded, so the module is left without any.
pub(crate) fn emit(
    module: &mut Module,
    mut registers: SecondaryMap<FuncId, Option<Registers>>,
    target: &Target,
    options: &Options,
    workers: &Workers,
    reflection: &mut Reflection,
) -> Result<Vec<u32>> {
    // Full debug information has lines of its own.
    let lines = !options.debug_info;
    let mut uses = SecondaryMap::new();
    for (id, found) in workers.map(module.definitions().collect(), |(id, body)| (id, Uses::of(module, body, lines))) {
        uses[id] = found;
    }
    let mut declarations = Declarations::of(module, target, &uses)?;
    let preamble = header::preamble(module, target, &uses, &mut declarations)?;
    let mut bound = declarations.bound();
    let Declarations { ids, section: declared, strings, source, .. } = declarations;

    let mut jobs = Vec::new();
    for (id, body) in module.bodies.iter_mut().filter(|&(id, _)| ids.has_function(id)) {
        if let (Some(body), Some(registers)) = (body.take(), registers[id].take()) {
            let first_id = bound;
            bound = bound.saturating_add(registers.count());
            jobs.push((id, body, registers, first_id));
        }
    }
    if bound > MAX_IDS {
        return Err(Error::limit(format!("the module needs more ids than SPIR-V's limit of {MAX_IDS}")));
    }
    let functions = Error::collect(workers.map(jobs, |(id, body, registers, first_id)| {
        let encoder = FunctionEncoder::new(module, target, &ids, &body, &registers, first_id, lines);
        encoder.encode(id).map_err(|error| error.in_function(module, id))
    }))?;

    let sections = [&preamble, &declared].into_iter().chain(&functions);
    let features = needs::resolve(module, target, sections.clone().flat_map(|section| section.needs.iter()))?;
    features.describe(reflection);
    let mut header = Words::with_header(features.version, GENERATOR, bound);
    features.declare(&mut header)?;

    let mut parts: Vec<&[u32]> = vec![&header, &preamble.code, &strings, &source];
    parts.extend(sections.clone().map(|section| &*section.names));
    parts.extend(sections.clone().map(|section| &*section.annotations));
    parts.extend(sections.skip(1).map(|section| &*section.code));
    Ok(concatenate(parts, workers))
}

/// Touching new memory costs more than the copy does, and threads can share that.
fn concatenate(parts: Vec<&[u32]>, workers: &Workers) -> Vec<u32> {
    let mut words = vec![0; parts.iter().map(|part| part.len()).sum()];
    let mut rest = &mut words[..];
    let copies = parts.into_iter().filter(|part| !part.is_empty());
    let copies = copies.filter_map(|part| Some((rest.split_off_mut(..part.len())?, part)));
    workers.map(copies.collect(), |(place, part)| place.copy_from_slice(part));
    words
}
