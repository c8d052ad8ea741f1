//! Decides which functions the host may start, and which symbols other modules may see.

use rustc_hash::FxHashSet;
use spirv::ExecutionModel;
use spirv_isel::Target;
use spirv_mir::*;

pub(super) fn choose(module: &mut Module, target: &Target, entries: &[String]) -> Result<()> {
    let is_defined = |id: FuncId| module.bodies[id].is_some();
    let named: FxHashSet<&String> = entries.iter().collect();
    let mut missing = named.clone();
    module.definitions().for_each(|(id, _)| _ = missing.remove(&module.functions[id].name));
    let faults = entries.iter().filter(|name| missing.contains(name));
    Error::all(
        faults.map(|name| Error::invalid(format!("the module defines no function `{name}` to be an entry point"))),
    )?;
    // Named entry points are all that is wanted. Vulkan links nothing, so only a library without any has exports.
    let is_entry =
        |function: &Function| function.entry_point.is_some() || function.string_attribute("hlsl.shader").is_some();
    let has_entry = module.functions.iter().any(|(id, function)| is_defined(id) && is_entry(function));
    let exports = entries.is_empty() && !(target.is_vulkan() && has_entry);
    for (id, function) in &mut module.functions {
        if !is_defined(id) {
            function.entry_point = None;
            continue;
        }
        if let Some(stage) = function.string_attribute("hlsl.shader") {
            function.entry_point = Some(EntryPoint::new(shader_model(stage, target)?));
        }
        if named.contains(&function.name) {
            function.entry_point.get_or_insert(EntryPoint::new(ExecutionModel::Kernel));
        } else if !entries.is_empty() {
            function.entry_point = None;
        }
        if function.entry_point.is_some() && function.name.is_empty() {
            function.name = format!("__unnamed_{}", id.as_u32());
        }
        if !exports || function.entry_point.is_some() || function.name.is_empty() {
            function.linkage = Linkage::Internal;
        }
    }
    for global in module.globals.values_mut().filter(|global| global.initializer.is_some()) {
        if !exports || global.name.is_empty() || global.name.starts_with("llvm.") {
            global.linkage = Linkage::Internal;
        }
    }
    check(module, target, entries)
}

fn shader_model(stage: &str, target: &Target) -> Result<ExecutionModel> {
    match stage {
        _ if !target.is_vulkan() => Err(Error::unsupported("a shader needs a Vulkan target")),
        "compute" => Ok(ExecutionModel::GLCompute),
        "vertex" => Ok(ExecutionModel::Vertex),
        "pixel" => Ok(ExecutionModel::Fragment),
        _ => Err(Error::unsupported(format!("the shader stage `{stage}` is not supported"))),
    }
}

fn check(module: &Module, target: &Target, entries: &[String]) -> Result<()> {
    let mut entry_points = module.functions.iter().filter(|(_, function)| function.entry_point.is_some()).peekable();
    if entry_points.peek().is_none() && entries.is_empty() && target.host_input {
        return Err(Error::invalid("the module has no entry point").help("name its kernels with --entry"));
    }
    let faulty = entry_points.filter(|(_, function)| function.result.ty != Type::VOID || function.variadic);
    Error::all(faulty.map(|(id, _)| {
        Error::invalid("an entry point must return nothing, and take a fixed number of arguments")
            .in_function(module, id)
    }))
}
