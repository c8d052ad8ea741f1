//! Compilation units, with their macros, build identifiers and entry points.

use super::graph::Node;
use super::translator::{DebugOp, Role, Translator};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_mir::spirv::SourceLanguage;
use spirv_mir::{DebugLink, DebugNumber, DebugTag, Module, Value};

/// The version of the instruction set.
const SET_VERSION: u32 = 100;
/// What LLVM assumes if no module flag says otherwise.
const DEFAULT_DWARF_VERSION: u64 = 4;

/// What the whole module says about the source of its units.
pub struct Dialect {
    dwarf_version: u64,
    is_opencl: bool,
    is_hlsl: bool,
}

impl Dialect {
    pub fn of(module: &Module) -> Self {
        let metadata = &module.metadata;
        let key = |flag| metadata.string(metadata.operand(flag, 1)?);
        let flag = metadata.named.all("llvm.module.flags").find(|&flag| key(flag) == Some("Dwarf Version"));
        Self {
            dwarf_version: flag.and_then(|flag| module.metadata_int(flag, 2)).unwrap_or(DEFAULT_DWARF_VERSION),
            is_opencl: metadata.named.get("opencl.ocl.version").is_some(),
            is_hlsl: module.functions.values().any(|function| function.string_attribute("hlsl.shader").is_some()),
        }
    }

    /// From a `DW_LANG_*` number. clang calls HLSL and C++ for OpenCL plain C++.
    fn language(&self, dwarf: u64) -> SourceLanguage {
        const CPP: [u64; 6] = [0x04, 0x19, 0x1a, 0x21, 0x2a, 0x2b];
        match dwarf {
            0x1c => SourceLanguage::Rust,
            0x27 => SourceLanguage::Zig,
            _ if self.is_hlsl => SourceLanguage::HLSL,
            _ if self.is_opencl && CPP.contains(&dwarf) => SourceLanguage::CPP_for_OpenCL,
            _ if self.is_opencl => SourceLanguage::OpenCL_C,
            _ => SourceLanguage::Unknown,
        }
    }
}

impl<'a> Translator<'a> {
    pub fn describe_unit(&mut self, unit: Node<'a>) -> Value {
        for list in [DebugLink::Enumerations, DebugLink::RetainedTypes, DebugLink::Globals, DebugLink::Imports] {
            self.postpone(unit.list(list), Role::Entity);
        }
        self.describe_macros(unit);
        if let id @ 1.. = unit.number(DebugNumber::BuildId) {
            self.retain(
                self.inst(DebugOp::DebugBuildIdentifier, &[self.string(&format!("{id:016x}")), self.int(0u32)]),
            );
        }
        if let Some(path) = Some(unit.text(DebugLink::StoragePath)).filter(|path| !path.is_empty()) {
            self.retain(self.inst(DebugOp::DebugStoragePath, &[self.string(path)]));
        }
        let [source, ..] = self.place(unit);
        let [version, dwarf_version] = [SET_VERSION.into(), self.dialect.dwarf_version].map(|number| self.int(number));
        let language = self.dialect.language(unit.number(DebugNumber::Language));
        self.inst(DebugOp::DebugCompilationUnit, &[version, dwarf_version, source, self.int(language as u32)])
    }

    /// Macros are a tree of included files, which is walked in the preprocessor's order.
    fn describe_macros(&mut self, unit: Node<'a>) {
        let file = unit.node(DebugLink::File);
        let mut stack: Vec<_> = unit.list(DebugLink::Macros).rev().map(|entry| (file, entry)).collect();
        let (mut definitions, mut entered) = (FxHashMap::default(), FxHashSet::default());
        while let Some((file, entry)) = stack.pop() {
            let [source, line, _] = self.place_in(file, entry);
            // The name of a macro with parameters goes on with their list.
            let name = entry.name().split('(').next().unwrap_or_default();
            match entry.tag {
                DebugTag::Define => {
                    let operands = [source, line, self.string(entry.name()), self.string(entry.text(DebugLink::Value))];
                    let definition = self.inst(DebugOp::DebugMacroDef, &operands);
                    definitions.insert(name, definition);
                    self.retain(definition);
                }
                DebugTag::Undefine if let Some(definition) = definitions.remove(name) => {
                    self.retain(self.inst(DebugOp::DebugMacroUndef, &[source, line, definition]));
                }
                DebugTag::MacroFile if entered.insert(entry.id) => {
                    stack.extend(
                        entry.list(DebugLink::Elements).rev().map(|inner| (entry.node(DebugLink::File), inner)),
                    );
                }
                _ => {}
            }
        }
    }

    /// The unit that a node names, or else the main one.
    pub fn unit_of(&self, node: Node<'a>) -> Node<'a> {
        node.node(DebugLink::Unit).filter(|unit| unit.tag == DebugTag::CompileUnit).unwrap_or(self.main_unit)
    }

    /// Marks a function of the source as an entry point.
    pub fn describe_entry_point(&mut self, function: Node<'a>) {
        let unit = self.unit_of(function);
        let [producer, command_line] =
            [DebugLink::Producer, DebugLink::CommandLine].map(|link| self.string(unit.text(link)));
        let [function, unit] = [function, unit].map(|node| self.translate(node, Role::Entity));
        self.retain(self.inst(DebugOp::DebugEntryPoint, &[function, unit, producer, command_line]));
    }
}
