//! The source's hints on branches and loops.

use spirv::{LoopControl, SelectionControl};
use spirv_mir::{Body, Module, Site};

/// The values of `!hlsl.controlflow.hint`.
const BRANCH: u64 = 1;
const FLATTEN: u64 = 2;

pub(crate) fn selection_control(module: &Module, body: &Body, site: Site) -> SelectionControl {
    match body.sites[site].attachments.get("hlsl.controlflow.hint").and_then(|hint| module.metadata_int(hint, 1)) {
        Some(BRANCH) => SelectionControl::DONT_FLATTEN,
        Some(FLATTEN) => SelectionControl::FLATTEN,
        _ => SelectionControl::NONE,
    }
}

/// The first hint on any of a loop's back edges.
pub(crate) fn loop_control(module: &Module, body: &Body, back_sites: &[Site]) -> LoopControl {
    let metadata = &module.metadata;
    let loops = back_sites.iter().filter_map(|&site| body.sites[site].attachments.get("llvm.loop"));
    let hint = loops.flat_map(|properties| metadata.tuple(properties)).flatten().find_map(|&property| {
        let name = metadata.string(metadata.operand(property, 0)?)?.strip_prefix("llvm.loop.unroll.")?;
        match (name, module.metadata_int(property, 1)) {
            ("disable", _) | ("count", Some(1)) => Some(LoopControl::DONT_UNROLL),
            ("enable" | "full" | "count", _) => Some(LoopControl::UNROLL),
            _ => None,
        }
    });
    hint.unwrap_or(LoopControl::NONE)
}
