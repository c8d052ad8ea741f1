//! Decorations, from metadata and from `llvm.global.annotations`.

use super::operands;
use crate::emit::{is_available, is_foreign};
use spirv::Decoration::{
    FPMaxErrorDecorationINTEL, LinkageAttributes, NonReadable, NonWritable, ReferencedIndirectlyINTEL, UserSemantic,
};
use spirv_isel::Target;
use spirv_mc::OperandKind;
use spirv_mir::*;

const DECORATIONS: &str = "spirv.Decorations";
const CACHE_CONTROLS: &str = "spirv.DecorationCacheControlINTEL";

/// Decorates globals, functions and parameters.
pub(super) fn of_symbols(module: &mut Module, target: &Target) -> Result<()> {
    for id in module.globals.keys() {
        let global = &module.globals[id];
        let in_global = |error: Error| error.note(format!("on the variable `{}`", global.name));
        let decorations = list(module, target, global.attachments.get(DECORATIONS)).map_err(in_global)?;
        module.globals[id].decorations.extend(decorations);
    }
    for id in module.functions.keys() {
        let function = &module.functions[id];
        let lists = function
            .attachments
            .get("spirv.ParameterDecorations")
            .map_or(&[][..], |lists| module.metadata.tuple(lists));
        let lists = [function.attachments.get(DECORATIONS)].into_iter().chain(lists.iter().copied());
        let lists = Error::collect(lists.map(|node| list(module, target, node)))
            .map_err(|error| error.in_function(module, id))?;
        let is_referenced = function.string_attribute("referenced-indirectly").is_some()
            && is_available(target, OperandKind::Decoration, ReferencedIndirectlyINTEL as u32);
        let Function { decorations, params, .. } = &mut module.functions[id];
        decorations.extend(is_referenced.then(|| Decoration::new(ReferencedIndirectlyINTEL, [])));
        let owners = [decorations].into_iter().chain(params.iter_mut().map(|param| &mut param.decorations));
        owners.zip(lists).for_each(|(owner, list)| owner.extend(list));
    }
    if !target.is_vulkan() && is_available(target, OperandKind::Decoration, UserSemantic as u32) {
        annotate(module);
    }
    Ok(())
}

/// Reads a list of `{decoration, operands...}`.
fn list(module: &Module, target: &Target, node: Option<Md>) -> Result<Vec<Decoration>> {
    let nodes = node.map_or(&[][..], |node| module.metadata.tuple(node)).iter().flatten();
    let mut decorations = Error::collect(nodes.map(|&node| decoration(module, module.metadata.tuple(node))))?;
    decorations.retain(|decoration| is_kept(target, decoration.kind));
    Ok(decorations)
}

/// Linkage is left out, as it follows from the symbol, and so is what has no meaning on the target.
pub(super) fn is_kept(target: &Target, kind: spirv::Decoration) -> bool {
    match kind {
        LinkageAttributes => false,
        NonWritable | NonReadable => target.is_vulkan(),
        UserSemantic => is_available(target, OperandKind::Decoration, UserSemantic as u32),
        kind => !is_foreign(target, kind),
    }
}

fn decoration(module: &Module, nodes: &[Option<Md>]) -> Result<Decoration> {
    let (kind, mut operands) = operands::enumerant(module, OperandKind::Decoration, nodes)?;
    let kind =
        spirv::Decoration::from_u32(kind).ok_or_else(|| Error::invalid("metadata names an unknown decoration"))?;
    if let (spirv::Decoration::FPFastMathMode, [mode]) = (kind, &mut operands[..]) {
        *mode = mode.as_literal().map_or(*mode, |bits| Value::literal(consistent_fast_math(bits as u32) as i32));
    }
    Ok(Decoration { kind, operands })
}

/// `AllowTransform` needs the two permissions that it builds on. Allowing less is always right.
fn consistent_fast_math(bits: u32) -> u32 {
    use spirv::FPFastMathMode as Mode;
    let mode = Mode::from_bits_retain(bits);
    if mode.contains(Mode::ALLOW_CONTRACT | Mode::ALLOW_REASSOC) { bits } else { bits & !Mode::ALLOW_TRANSFORM.bits() }
}

/// Each entry of `llvm.global.annotations` starts with a symbol and a string, which becomes its `UserSemantic`.
fn annotate(module: &mut Module) {
    let Module { cx, globals, functions, .. } = module;
    let table =
        globals.values().find(|global| global.name == "llvm.global.annotations").and_then(|global| global.initializer);
    for entry in table.into_iter().flat_map(|table| cx.const_data(table).operands()) {
        let symbol = |index| super::symbol_at(cx, entry, index);
        let Some(&ConstData::Global(text)) = symbol(1) else { continue };
        let Some(text) = globals[text].initializer.and_then(|text| cx.as_c_string(text)) else { continue };
        let semantic = Decoration::new(UserSemantic, [cx.literal_string(&String::from_utf8_lossy(&text))]);
        match symbol(0) {
            Some(&ConstData::Global(id)) => globals[id].decorations.push(semantic),
            Some(&ConstData::Function(id)) => functions[id].decorations.push(semantic),
            _ => {}
        }
    }
}

/// Decorates results and pointer operands, while each instruction of the input is still one instruction.
pub(super) fn of_instructions(module: &Module, target: &Target, body: &mut Body) -> Result<()> {
    let states_error = target.has_extension("SPV_INTEL_fp_max_error") && !target.is_vulkan();
    let is_read = |kind: &str| kind == DECORATIONS || kind == CACHE_CONTROLS || (states_error && kind == "fpmath");
    if !body.sites.values().flat_map(|site| &site.attachments.0).any(|(kind, _)| is_read(kind)) {
        return Ok(());
    }
    rewrite(&module.cx, body, |b, inst| {
        let attachments = b.body.sites[inst.site].attachments.clone();
        if target.has_extension("SPV_INTEL_cache_controls") {
            let controls = attachments.get(CACHE_CONTROLS).map_or(&[][..], |list| module.metadata.tuple(list));
            control_caches(module, b, inst, controls)?;
        }
        let mut decorations = list(module, target, attachments.get(DECORATIONS))?;
        let error = attachments.get("fpmath").filter(|_| states_error).and_then(|node| module.metadata_int(node, 0));
        decorations.extend(error.map(|bits| Decoration::new(FPMaxErrorDecorationINTEL, [b.cx.literal(bits as u32)])));
        b.push(*inst);
        for (result, decoration) in inst.result.expand().into_iter().cycle().zip(&decorations) {
            b.decorate(result.into(), decoration.kind, &decoration.operands);
        }
        Ok(Outcome::Remove)
    })
}

/// Each control is a decoration followed by the position of a pointer operand. It applies to this use alone, so the
/// instruction gets a copy of the pointer to carry it.
fn control_caches(module: &Module, b: &mut Builder<'_>, inst: &mut Inst, controls: &[Option<Md>]) -> Result<()> {
    for &control in controls.iter().flatten() {
        let Some((_, nodes)) = module.metadata.tuple(control).split_last() else { continue };
        let Decoration { kind, operands } = decoration(module, nodes)?;
        // LLVM counts a store's value first.
        let position = if inst.op == Op::Store { Some(0) } else { module.metadata_int(control, nodes.len()) };
        let operand =
            position.and_then(|position| Some((position as usize, *b.body.args(inst).get(position as usize)?)));
        let Some((position, pointer)) = operand.filter(|&(_, pointer)| b.cx.space(b.ty(pointer)).is_some()) else {
            return Err(Error::invalid("a cache control names an operand that is no pointer"));
        };
        let copy = b.emit(spirv::Op::CopyObject, b.ty(pointer), &[pointer]);
        inst.args.as_mut_slice(&mut b.body.lists)[position] = copy;
        b.decorate(copy, kind, &operands);
    }
    Ok(())
}
