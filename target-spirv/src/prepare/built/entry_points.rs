//! The stages and execution modes of entry points, and what each stage may reach.

use super::super::execution_modes::is_repeat;
use super::{built_ins, grammar, require};
use spirv::ExecutionMode::{self, *};
use spirv::ExecutionModel::{self, Fragment, GLCompute, Kernel, Vertex};
use spirv::{Capability, Decoration};
use spirv_isel::Target;
use spirv_mc::OperandKind;
use spirv_mir::cfg::Reach;
use spirv_mir::{AddrSpace, Context, EntryPoint, Error, FuncId, Module, Result, TerminatorKind, Value};

pub(super) fn check(module: &Module, target: &Target) -> Result<()> {
    Error::all(module.functions.iter().filter_map(|(id, function)| {
        let entry = function.entry_point.as_ref()?;
        let checked =
            check_modes(&module.cx, target, entry).and_then(|()| check_reach(module, target, id, entry.model));
        checked.err().map(|error| error.in_function(module, id))
    }))
}

fn check_modes(cx: &Context, target: &Target, entry: &EntryPoint) -> Result<()> {
    let model = entry.model;
    if !matches!(model, Kernel | GLCompute | Vertex | Fragment) {
        return Err(Error::unsupported(format!("the execution model {model:?} is not supported")));
    }
    for (index, &(mode, ref operands)) in entry.modes.iter().enumerate() {
        check_operands(cx, mode, operands)?;
        require(suits(target, model, mode), format_args!("the mode `{mode:?}` does not suit the model {model:?}"))?;
        require(
            !is_repeat(&entry.modes[..index], mode, operands),
            format_args!("the mode `{mode:?}` is stated twice"),
        )?;
    }
    for choice in [&[LocalSize, LocalSizeId][..], &[DepthGreater, DepthLess, DepthUnchanged]] {
        let stated = entry.modes.iter().filter(|(mode, _)| choice.contains(mode));
        require(stated.count() <= 1, format_args!("only one of the modes {choice:?} can be stated"))?;
    }
    Ok(())
}

fn check_operands(cx: &Context, mode: ExecutionMode, operands: &[Value]) -> Result<()> {
    match (mode, operands) {
        // The only mode with a type among its operands.
        (FPFastMathDefault, &[ty, flags]) => {
            let is_float = ty.as_type().is_some_and(|ty| cx.is_float(ty) && cx.lanes(ty).is_none());
            require(is_float, "`FPFastMathDefault` needs a type of float")?;
            grammar::check_enumerant(cx, OperandKind::ExecutionMode, mode as u32, &[flags, flags])
        }
        (LocalSize | LocalSizeId, _) if operands.iter().any(|&size| size == Value::literal(0) || cx.is_zero(size)) => {
            Err(Error::invalid(format!("`{mode:?}` must list positive numbers")))
        }
        _ => grammar::check_enumerant(cx, OperandKind::ExecutionMode, mode as u32, operands),
    }
}

fn suits(target: &Target, model: ExecutionModel, mode: ExecutionMode) -> bool {
    use Capability::{Geometry, MeshShadingEXT, Tessellation, TransformFeedback};
    let needed = OperandKind::ExecutionMode.enumerant(mode as u32).map_or(&[][..], |it| it.availability.capabilities);
    match mode {
        // The kernel ABI makes the specialization constants for a size itself.
        LocalSizeId if model == Kernel => !target.is_vulkan(),
        LocalSize | LocalSizeId => matches!(model, Kernel | GLCompute),
        OriginUpperLeft | EarlyFragmentTests | PostDepthCoverage => model == Fragment,
        _ if needed.contains(&Capability::StencilExportEXT) => model == Fragment,
        DepthReplacing | DepthGreater | DepthLess | DepthUnchanged => model == Fragment,
        _ if (PixelInterlockOrderedEXT..=ShadingRateInterlockUnorderedEXT).contains(&mode) => model == Fragment,
        // Vulkan has neither.
        OriginLowerLeft | PixelCenterInteger => false,
        _ => !needed.iter().any(|it| matches!(it, Geometry | Tessellation | MeshShadingEXT | TransformFeedback)),
    }
}

fn check_reach(module: &Module, target: &Target, entry: FuncId, model: ExecutionModel) -> Result<()> {
    let (reach, computes) = (Reach::of_functions(module, [entry]), matches!(model, Kernel | GLCompute));
    for body in reach.functions.iter().filter_map(|&id| module.bodies[id].as_deref()) {
        let kills = body.order.iter().any(|&block| body.blocks[block].terminator.kind == TerminatorKind::Kill);
        require(!kills || model == Fragment, "only a pixel shader can reach a `kill`")?;
        if target.is_vulkan() {
            built_ins::check_in_body(&module.cx, model, body)?;
        }
    }
    for global in reach.globals.iter().map(|&id| &module.globals[id]).filter(|_| target.is_vulkan()) {
        let stated = |kind| global.decorations.iter().find(|decoration| decoration.kind == kind);
        let built_in = stated(Decoration::BuiltIn).and_then(|it| grammar::word(&module.cx, it.operands[0]));
        let built_in = built_in.and_then(spirv::BuiltIn::from_u32);
        built_in.map_or(Ok(()), |built_in| built_ins::check(&module.cx, model, built_in, global.ty))?;
        let is_placed = built_in.is_some() || (!computes && stated(Decoration::Location).is_some());
        let (fits, rule) = match global.space {
            AddrSpace::WORKGROUP => (computes, "a stage with workgroups"),
            AddrSpace::INPUT if global.name.starts_with("__spirv_BuiltIn") => continue,
            AddrSpace::INPUT => (is_placed, "a `BuiltIn`, or a `Location` in a stage that draws"),
            AddrSpace::OUTPUT => (is_placed && !computes, "a `BuiltIn` or a `Location`, in a stage that draws"),
            _ => continue,
        };
        require(fits, format_args!("the variable `{}` needs {rule}", global.name))?;
    }
    Ok(())
}
