//! Reads what the input says about itself, before lowering changes it: its target, its entry points, its decorations.

mod built;
mod constructors;
mod decorations;
mod entry_points;
mod execution_modes;
mod operands;
mod stack;

pub(crate) use built::Origin;

use crate::target::is_host_triple;
use crate::{Options, Profile, Target};
use spirv::{Capability, ExecutionModel};
use spirv_mc::Version;
use spirv_mir::{AddrSpace, Const, ConstData, Context, Error, FloatKind, Module, Result, Workers, passes};

/// Combines the options with the module's own triple.
pub(crate) fn resolve_target(module: &Module, options: &Options) -> Result<spirv_isel::Target> {
    let own_target = || match module.triple.as_str() {
        "" => Err(Error::invalid("the module names no target").help("pass -mtriple, for example -mtriple=spirv64")),
        triple => Target::from_triple(triple)
            .map_err(|error| error.note("this is the module's own triple; -mtriple overrides it")),
    };
    let is_kernel = |function: &spirv_mir::Function| {
        function.entry_point.as_ref().is_some_and(|entry| entry.model == ExecutionModel::Kernel)
    };
    let mut target = options.target.map_or_else(own_target, Ok)?.resolve(module.functions.values().any(is_kernel));
    target.extensions = options.extensions.names().collect();
    target.avoided_capabilities = options.avoided_capabilities.clone();
    target.allowed_intrinsics = options.allowed_intrinsics.clone();
    target.kernels = options.kernels.clone();
    target.host_input = is_host_triple(&module.triple);
    if options.debug_info {
        target.extensions.push("SPV_KHR_non_semantic_info");
    }
    // Nothing else keeps a driver from assuming that there are no NaNs.
    if target.is_vulkan() && target.version < Version::V1_4 {
        target.extensions.push("SPV_KHR_float_controls");
    }
    if options.profile == Some(Profile::Wgpu) {
        if !target.is_vulkan() {
            return Err(Error::invalid("the wgpu profile needs a Vulkan target"));
        }
        target.wgpu = true;
        target.avoided_capabilities.extend([Capability::Int8, Capability::Int16]);
        target.avoided_capabilities.extend((!computes_in_doubles(module)).then_some(Capability::Int64));
    }
    let own_bits = module.cx.data_layout().pointer_bits(AddrSpace::GLOBAL);
    if !target.is_vulkan() && own_bits != target.pointer_bits {
        let message =
            format!("the module's pointers have {own_bits} bits, but the target's have {}", target.pointer_bits);
        return Err(Error::unsupported(message).help(format!("compile it with -mtriple=spirv{own_bits}")));
    }
    Ok(target)
}

fn computes_in_doubles(module: &Module) -> bool {
    let is_double = |&ty| module.cx.float_kind(ty) == Some(FloatKind::Double);
    module.definitions().any(|(_, body)| body.vregs.values().any(is_double))
}

/// The symbol whose address is a member of `entry`, under any casts.
fn symbol_at(cx: &Context, entry: Const, index: u64) -> Option<&ConstData> {
    let inner = |&address: &Const| cx.const_data(address).operands().next();
    std::iter::successors(cx.const_member(entry, index), inner).last().map(|symbol| cx.const_data(symbol))
}

/// Settles the entry points, drops what nothing reaches, and turns metadata into modes and decorations.
pub(crate) fn prepare(
    module: &mut Module,
    origin: Origin,
    target: &spirv_isel::Target,
    options: &Options,
    workers: &Workers,
) -> Result<()> {
    decorations::of_symbols(module, target)?;
    if !target.is_vulkan() && options.entries.is_empty() {
        constructors::gather(module, target);
    }
    entry_points::choose(module, target, &options.entries)?;
    execution_modes::assign(module, target)?;
    let reach = passes::remove_unreachable(module);
    if origin == Origin::Mir {
        built::admit(module, target, &reach)?;
    }
    let prepare_body = |module: &Module, _, body: &mut spirv_mir::Body| {
        stack::check_variables_in_loops(module, body)?;
        decorations::of_instructions(module, target, body)
    };
    module.for_each_body(workers, prepare_body).map(drop)
}
