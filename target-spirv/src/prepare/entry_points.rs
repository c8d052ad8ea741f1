//! Decides which functions the host may start, and which symbols other modules may see.

use cranelift_entity::SecondaryMap;
use spirv::ExecutionModel;
use spirv_isel::Target;
use spirv_mir::*;

pub(super) fn choose(module: &mut Module, target: &Target, entries: &[String]) -> Result<()> {
    let is_defined = |id: FuncId| module.bodies[id].is_some();
    Error::all(entries.iter().filter_map(|name| {
        let is_found = module.functions.iter().any(|(id, function)| function.name == *name && is_defined(id));
        (!is_found).then(|| Error::invalid(format!("the module defines no function `{name}` to be an entry point")))
    }))?;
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
        if entries.contains(&function.name) {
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

/// SPIR-V lets nothing call an entry point. So one that is called hands its code to a plain function, and calls that.
pub(super) fn wrap_called(module: &mut Module, workers: &Workers) -> Result<()> {
    let called = module.for_each_body(workers, |module, _, body| {
        let callee = |inst: &Inst| if let Op::Call(callee) = inst.op { Some(callee) } else { None };
        Ok(body.insts().filter_map(callee).filter(|&id| module.functions[id].entry_point.is_some()).collect::<Vec<_>>())
    })?;
    let mut inner: SecondaryMap<FuncId, Option<FuncId>> = SecondaryMap::new();
    for entry in called.into_iter().flat_map(|(_, callees)| callees) {
        if inner[entry].is_none() {
            inner[entry] = Some(wrap(module, entry));
        }
    }
    if inner.is_empty() {
        return Ok(());
    }
    module.for_each_body(workers, |_, _, body| {
        for inst in body.blocks.values_mut().flat_map(|block| &mut block.insts) {
            if let Op::Call(callee) = &mut inst.op {
                *callee = inner[*callee].unwrap_or(*callee);
            }
        }
        Ok(())
    })?;
    Ok(())
}

fn wrap(module: &mut Module, entry: FuncId) -> FuncId {
    let function = &mut module.functions[entry];
    let plain = Function { name: format!("{}.body", function.name), entry_point: None, ..function.clone() };
    // The source function is the one with the code.
    function.attachments.0.retain(|(kind, _)| &**kind != "dbg");
    let inner = module.functions.push(plain);
    let wrapper = Body::build(&module.cx, &module.functions[entry], |b, params| b.call(inner, Type::VOID, params));
    module.bodies[inner] = module.bodies[entry].replace(Box::new(wrapper));
    inner
}
