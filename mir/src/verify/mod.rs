//! The verifier: all that stands between a damaged input and passes that index operands blindly.
//!
//! Types and constants are judged once, in the order of their handles, which puts each after its parts. That leaves
//! dense [`Tables`], so checking an instruction takes a few array reads. A faulty type or constant is an error only
//! where something uses it. Of SPIR-V instructions, only the operands' definitions are checked here.

mod body;
mod opaque;
mod signature;
mod tables;

use crate::*;
use tables::Tables;

/// Checks that a module keeps the rules of the IR. Reports the first fault of each function.
pub fn verify(module: &Module, workers: &Workers) -> Result<()> {
    let tables = Tables::new(module);
    verify_metadata(&tables)?;
    for global in module.globals.values() {
        verify_global(&tables, global).map_err(|error| error.note(format!("in the variable `{}`", global.name)))?;
    }
    module.retained.iter().try_for_each(|&constant| tables.constant(constant).map(drop))?;
    for (id, function) in module.functions.iter() {
        verify_function(&tables, function).map_err(|error| error.in_function(module, id))?;
    }
    let results = workers.map(module.definitions().collect(), |(id, body)| {
        let function = module.functions.get(id).ok_or_else(|| Error::invalid("a body belongs to no function"))?;
        body::verify_body(&tables, function, body).map_err(|error| error.in_function(module, id))
    });
    Error::collect(results).map(drop)
}

/// Fails with `message` unless `condition` holds.
#[inline]
fn require(condition: bool, message: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::invalid(message)) }
}

fn verify_metadata(tables: &Tables<'_>) -> Result<()> {
    let metadata = &tables.module.metadata;
    for node in metadata.nodes.keys() {
        metadata.tuple(node).iter().flatten().try_for_each(|&operand| tables.node(operand))?;
        metadata.debug(node).iter().flat_map(|debug| &debug.links).try_for_each(|&(_, link)| tables.node(link))?;
        metadata.value(node).map(|constant| tables.known_constant(constant)).transpose()?;
    }
    tables.attachments(&metadata.named)
}

fn verify_global(tables: &Tables<'_>, global: &Global) -> Result<()> {
    tables.memory_type(global.ty)?;
    if let Some(initializer) = global.initializer {
        tables.same_type("the initializer", tables.constant(initializer)?, global.ty)?;
    }
    tables.attachments(&global.attachments)?;
    verify_decorations(tables, &global.decorations)
}

fn verify_function(tables: &Tables<'_>, function: &Function) -> Result<()> {
    for param in &function.params {
        tables.value_type(param.ty)?;
    }
    for param in function.params.iter().chain([&function.result]) {
        if param.ty != Type::VOID {
            tables.value_type(param.ty)?;
        }
        param.pointee.map(|pointee| tables.ty(pointee)).transpose()?;
        if param.attributes.contains(ParamAttributes::BY_VALUE) {
            let is_pointer = tables.module.cx.space(param.ty).is_some();
            require(is_pointer && param.pointee.is_some(), "a `byval` parameter must be a pointer to a stated type")?;
        }
        verify_decorations(tables, &param.decorations)?;
    }
    for (_, operands) in function.entry_point.iter().flat_map(|entry| &entry.modes) {
        operands.iter().try_for_each(|&operand| tables.module_operand(operand).map(drop))?;
    }
    function.location.iter().try_for_each(|location| tables.location(location))?;
    tables.attachments(&function.attachments)?;
    verify_decorations(tables, &function.decorations)
}

fn verify_decorations(tables: &Tables<'_>, decorations: &[Decoration]) -> Result<()> {
    let mut operands = decorations.iter().flat_map(|decoration| &decoration.operands);
    operands.try_for_each(|&operand| tables.module_operand(operand).map(drop))
}
