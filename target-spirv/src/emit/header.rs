//! The instructions that introduce a module: imports, the memory model, entry points with their modes, the source.

use super::declarations::Declarations;
use super::needs::brought_by;
use super::section::{Section, takes_ids, too_long};
use super::uses::Uses;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use spirv::{AddressingModel, Capability, MemoryModel, Op, SourceLanguage};
use spirv_isel::Target;
use spirv_mc::{Availability, ExtSet, OperandKind, Version};
use spirv_mir::{AddrSpace, Const, ConstData, EntryPoint, FuncId, Module, Result};

/// What an instruction set whose name starts with `NonSemantic.` needs.
static NON_SEMANTIC: Availability = brought_by(&["SPV_KHR_non_semantic_info"], Some(Version::V1_6));

pub(super) fn preamble(
    module: &Module,
    target: &Target,
    uses: &SecondaryMap<FuncId, Uses>,
    declarations: &mut Declarations<'_>,
) -> Result<Section> {
    let mut section = Section::default();
    for (set, id) in ExtSet::ALL.into_iter().zip(declarations.ids.sets).filter(|&(_, id)| id != 0) {
        if set.import_name().starts_with("NonSemantic.") {
            section.needs.add_listed(set.import_name(), &NON_SEMANTIC);
        }
        section.code.begin(Op::ExtInstImport);
        section.code.push(id);
        section.code.push_str(set.import_name());
        section.end()?;
    }
    let (addressing, memory) = match target.pointer_bits {
        _ if target.is_vulkan() => (AddressingModel::Logical, MemoryModel::GLSL450),
        32 => (AddressingModel::Physical32, MemoryModel::OpenCL),
        _ => (AddressingModel::Physical64, MemoryModel::OpenCL),
    };
    section.emit(Op::MemoryModel, &[addressing as u32, memory as u32])?;

    let entries = module.definitions().filter_map(|(id, _)| Some((id, module.functions[id].entry_point.as_ref()?)));
    let entries: Vec<(FuncId, &EntryPoint)> = entries.collect();
    if entries.is_empty() {
        section.needs.add_capability("a module with no entry point", Capability::Linkage);
    }
    for &(id, entry) in &entries {
        section.code.begin(Op::EntryPoint);
        section.code.extend_from_slice(&[entry.model as u32, declarations.ids.functions[id]]);
        section.code.push_str(&module.functions[id].name);
        section.code.extend_from_slice(&interface(declarations, uses, id));
        section.end().map_err(|error| error.in_function(module, id))?;
    }
    for &(id, entry) in &entries {
        section.needs.function = Some(id);
        for &(mode, ref operands) in &entry.modes {
            section.code.begin(if takes_ids(OperandKind::ExecutionMode, mode as u32) {
                Op::ExecutionModeId
            } else {
                Op::ExecutionMode
            });
            section.code.extend_from_slice(&[declarations.ids.functions[id], mode as u32]);
            section.code.extend_from_slice(&declarations.ids.words(&module.cx, operands));
            section.end()?;
        }
    }
    if !target.is_vulkan() {
        let (language, version) = opencl_source(module);
        declarations.source.emit(Op::Source, &[language as u32, version]).map_err(too_long)?;
    }
    Ok(section)
}

/// The language and its version, which some drivers choose their builtins by.
fn opencl_source(module: &Module) -> (SourceLanguage, u32) {
    let version = module.metadata.named.get("opencl.ocl.version").and_then(|node| {
        let part = |index| u32::from(module.metadata_int(node, index).unwrap_or(0) as u8);
        Some(part(0) * 100_000 + part(1) * 1_000 + part(2)).filter(|&version| version > 0)
    });
    version.map_or((SourceLanguage::OpenCL_CPP, 100_000), |version| (SourceLanguage::OpenCL_C, version))
}

/// The variables that an entry point reaches through calls and initializers: before SPIR-V 1.4, its inputs and outputs.
fn interface(declarations: &Declarations<'_>, uses: &SecondaryMap<FuncId, Uses>, entry: FuncId) -> Vec<u32> {
    let Declarations { cx, ids, target, with_addresses, .. } = declarations;
    let (mut functions, mut seen_functions) = (vec![entry], EntitySet::new());
    let (mut constants, mut seen_constants) = (Vec::<Const>::new(), FxHashSet::default());
    let mut variables = Vec::new();
    while let Some(function) = functions.pop() {
        if seen_functions.insert(function) {
            functions.extend(&uses[function].callees);
            constants.extend(uses[function].values.iter().filter_map(|value| value.as_const()));
        }
        while let Some(constant) = constants.pop() {
            if !with_addresses.contains(constant) || !seen_constants.insert(constant) {
                continue;
            }
            let space = match *cx.const_data(constant) {
                ConstData::Global(global) => {
                    constants.extend(declarations.initializer(global));
                    declarations.module.globals[global].space
                }
                ConstData::BuiltIn(_) => AddrSpace::INPUT,
                ConstData::Function(function) => {
                    functions.push(function);
                    continue;
                }
                ref data => {
                    constants.extend(data.operands());
                    continue;
                }
            };
            if target.version >= Version::V1_4 || matches!(space, AddrSpace::INPUT | AddrSpace::OUTPUT) {
                variables.push(ids.constants[constant]);
            }
        }
    }
    variables.sort_unstable();
    variables.dedup();
    variables
}
