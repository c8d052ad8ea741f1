//! Execution modes, from the metadata and attributes of entry points.

use super::operands;
use crate::emit::is_available;
use spirv::{ExecutionMode, ExecutionModel};
use spirv_isel::Target;
use spirv_mc::OperandKind;
use spirv_mir::*;

type Modes = Vec<(ExecutionMode, Vec<Value>)>;

/// Metadata that lists a mode's literals, and how many that mode has.
const LISTED: [(&str, ExecutionMode, usize); 4] = [
    ("reqd_work_group_size", ExecutionMode::LocalSize, 3),
    ("work_group_size_hint", ExecutionMode::LocalSizeHint, 3),
    ("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize, 1),
    ("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL, 3),
];

pub(super) fn assign(module: &mut Module, target: &Target) -> Result<()> {
    let mut stated = stated_modes(module)?;
    let may_contract =
        ["spirv.ExecutionMode", "opencl.enable.FP_CONTRACT"].iter().any(|name| module.metadata.has_named(name));
    for id in module.functions.keys() {
        let Some(EntryPoint { model, mut modes }) = module.functions[id].entry_point.clone() else { continue };
        let mut wanted = std::mem::take(&mut stated[id]);
        wanted.extend(implied_modes(module, id, model).map_err(|error| error.in_function(module, id))?);
        if !target.is_vulkan() {
            let size = target.kernels.workgroup_size.map(|size| size.map(|count| module.cx.literal(count)).into());
            wanted.extend(size.map(|size| (ExecutionMode::LocalSize, size)));
            wanted.extend((!may_contract).then_some((ExecutionMode::ContractionOff, Vec::new())));
        }
        settle_fast_math(target, &mut wanted);
        for (mode, operands) in wanted.into_iter().filter(|&(mode, _)| is_kept(target, mode)) {
            if !is_repeat(&modes, mode, &operands) {
                modes.push((mode, operands));
            }
        }
        module.functions[id].entry_point = Some(EntryPoint { model, modes });
    }
    Ok(())
}

/// Modes for floats are stated once for each width or type, which is their first operand, and others once.
pub(super) fn is_repeat(earlier: &[(ExecutionMode, Vec<Value>)], mode: ExecutionMode, operands: &[Value]) -> bool {
    earlier.iter().any(|(other, others)| *other == mode && (!is_per_width(mode) || others.first() == operands.first()))
}

/// `FPFastMathDefault` cannot stand beside the two modes that it replaces. Kernels keep signed zeros, infinities and
/// NaNs unless it says otherwise, so `ContractionOff` is a safe stand-in for any default.
fn settle_fast_math(target: &Target, modes: &mut Modes) {
    use ExecutionMode::{ContractionOff, FPFastMathDefault, SignedZeroInfNanPreserve};
    let has = |wanted| modes.iter().any(|&(mode, _)| mode == wanted);
    let is_lacking = || !is_available(target, OperandKind::ExecutionMode, FPFastMathDefault as u32);
    if has(FPFastMathDefault) && (has(ContractionOff) || has(SignedZeroInfNanPreserve) || is_lacking()) {
        modes.retain(|&(mode, _)| mode != FPFastMathDefault);
        modes.push((ContractionOff, Vec::new()));
    }
}

/// Hints are dropped where the target lacks them. Any other mode stays, and is refused by name if it cannot be had.
fn is_kept(target: &Target, mode: ExecutionMode) -> bool {
    !is_hint(mode) || is_available(target, OperandKind::ExecutionMode, mode as u32)
}

fn is_hint(mode: ExecutionMode) -> bool {
    use ExecutionMode::{ContractionOff, LocalSizeHint, MaxWorkgroupSizeINTEL, MaximallyReconvergesKHR, VecTypeHint};
    matches!(mode, LocalSizeHint | VecTypeHint | MaxWorkgroupSizeINTEL | ContractionOff | MaximallyReconvergesKHR)
}

fn is_per_width(mode: ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(
        mode,
        FPFastMathDefault
            | DenormPreserve
            | DenormFlushToZero
            | SignedZeroInfNanPreserve
            | RoundingModeRTE
            | RoundingModeRTZ
            | RoundingModeRTPINTEL
            | RoundingModeRTNINTEL
            | FloatingPointModeALTINTEL
            | FloatingPointModeIEEEINTEL
    )
}

/// Reads `!spirv.ExecutionMode`, whose nodes are `{function, mode, operands...}`.
fn stated_modes(module: &Module) -> Result<cranelift_entity::SecondaryMap<FuncId, Modes>> {
    let mut stated = cranelift_entity::SecondaryMap::<FuncId, Modes>::new();
    for node in module.metadata.named.all("spirv.ExecutionMode") {
        let function = module.metadata.operand(node, 0).and_then(|function| module.metadata.value(function));
        if let Some(&ConstData::Function(id)) = function.map(|function| module.cx.const_data(function)) {
            let (mode, operands) =
                operands::enumerant(module, OperandKind::ExecutionMode, &module.metadata.tuple(node)[1..])?;
            if mode == ExecutionMode::LocalSize as u32 && operands.contains(&Value::literal(0)) {
                return Err(Error::invalid("`LocalSize` must list positive numbers").in_function(module, id));
            }
            stated[id].extend(ExecutionMode::from_u32(mode).map(|mode| (mode, operands)));
        }
    }
    Ok(stated)
}

fn implied_modes(module: &Module, id: FuncId, model: ExecutionModel) -> Result<Modes> {
    let (cx, function) = (&module.cx, &module.functions[id]);
    let sizes = |name: &str, counts: Vec<Option<u64>>, length: usize| {
        let literal = |count: Option<u64>| Some(cx.literal(u32::try_from(count?).ok().filter(|&count| count > 0)?));
        let padded = counts.into_iter().chain(std::iter::repeat(Some(1))).take(length).map(literal);
        padded
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| Error::invalid(format!("`{name}` must list positive 32-bit numbers")))
    };
    let mut modes = Modes::new();
    for (name, mode, length) in LISTED {
        if let Some(node) = function.attachments.get(name) {
            let counts = (0..module.metadata.tuple(node).len()).map(|index| module.metadata_int(node, index));
            match sizes(name, counts.collect(), length) {
                Err(_) if is_hint(mode) => {}
                literals => modes.push((mode, literals?)),
            }
        }
    }
    if let Some(threads) = function.string_attribute("hlsl.numthreads") {
        let counts = threads.split(',').map(|count| count.trim().parse().ok());
        modes.push((ExecutionMode::LocalSize, sizes("hlsl.numthreads", counts.collect(), 3)?));
    }
    if function.string_attribute("enable-maximal-reconvergence") == Some("true") {
        modes.push((ExecutionMode::MaximallyReconvergesKHR, Vec::new()));
    }
    if model == ExecutionModel::Fragment {
        modes.push((ExecutionMode::OriginUpperLeft, Vec::new()));
    }
    let hint = function.attachments.get("vec_type_hint").and_then(|node| vector_hint(module, node));
    modes.extend(hint.map(|hint| (ExecutionMode::VecTypeHint, vec![cx.literal(hint)])));
    Ok(modes)
}

/// The literal of `VecTypeHint`: the lane count above the number of the scalar type.
fn vector_hint(module: &Module, node: Md) -> Option<u32> {
    const SCALARS: [Type; 7] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::F32, Type::F64];
    let ty = module.cx.const_type(module.metadata.value(module.metadata.operand(node, 0)?)?);
    let scalar = SCALARS.iter().position(|&scalar| scalar == module.cx.scalar(ty))?;
    Some(module.cx.lanes(ty).unwrap_or(0) << 16 | scalar as u32)
}
