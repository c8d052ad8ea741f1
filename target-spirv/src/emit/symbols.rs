//! Writes variables and imported functions, and the names and linkage of all symbols.

use super::declarations::{Declarations, Item};
use super::function::write_signature;
use super::placement::Subject;
use super::section::check_limit;
use rustc_hash::FxHashSet;
use spirv::{Decoration, LinkageType, Op};
use spirv_mir::{self as mir, Const, Error, FuncId, GlobalId, Linkage, Result, cfg, demangle};

const MAX_GLOBAL_VARIABLES: usize = 65_535;

fn is_visible(function: &mir::Function) -> bool {
    function.linkage != Linkage::Internal || function.entry_point.is_some()
}

/// The names that the host or other modules know symbols by.
pub(super) fn visible_names(module: &mir::Module) -> FxHashSet<&str> {
    let functions = module.functions.values().filter(|function| is_visible(function)).map(|function| &*function.name);
    let globals = module.globals.values().filter(|global| global.linkage != Linkage::Internal);
    functions.chain(globals.map(|global| &*global.name)).collect()
}

impl<'a> Declarations<'a> {
    /// Drivers take two symbols with one `OpName` for the same, so an internal one does without a name that is taken.
    fn name_symbol(&mut self, id: u32, name: &'a str, is_visible: bool) -> Result<()> {
        if self.taken_names.insert(name) || is_visible { self.section.name(id, name) } else { Ok(()) }
    }

    /// The initializer that is written: an undefined one is the same as none, and so is a null that SPIR-V lacks.
    pub(super) fn initializer(&self, id: GlobalId) -> Option<Const> {
        let global = &self.module.globals[id];
        let is_missing = |contents| self.cx.is_zero(contents) && !self.has_null(global.ty);
        global.initializer.filter(|&contents| !self.cx.is_undef(contents) && !is_missing(contents))
    }

    pub(super) fn global_parts(&self, id: GlobalId, add: &mut impl FnMut(Item)) {
        let global = &self.module.globals[id];
        add(Item::Type(self.cx.pointer_to(global.space, global.ty)));
        let operands = global.decorations.iter().flat_map(|decoration| &decoration.operands);
        operands.filter_map(|&operand| Item::of(operand)).chain(self.initializer(id).map(Item::Const)).for_each(add);
    }

    pub(super) fn write_global(&mut self, id: GlobalId) -> Result<u32> {
        let global = &self.module.globals[id];
        let class = self.storage_class(global.space)?;
        if matches!(class, spirv::StorageClass::Function | spirv::StorageClass::Generic) {
            return Err(Error::unsupported(format!(
                "the variable `{}` cannot live in the {class:?} storage class",
                global.name
            )));
        }
        if class == spirv::StorageClass::Input && self.initializer(id).is_some() {
            return Err(Error::unsupported(format!("the input variable `{}` cannot have an initializer", global.name)));
        }
        self.variable_count += 1;
        check_limit("global variables", self.variable_count, MAX_GLOBAL_VARIABLES)?;
        let initializer = self.initializer(id).map(|initializer| self.ids.constants[initializer]);
        let operands = [&[class as u32], initializer.as_slice()].concat();
        let variable = self.write_value(Op::Variable, self.cx.pointer_to(global.space, global.ty), &operands)?;
        self.name_symbol(variable, &global.name, global.linkage != Linkage::Internal)?;
        self.decorate_all(variable, Subject::VARIABLE, &global.decorations)
            .map_err(|error| error.note(format!("on the variable `{}`", global.name)))?;
        if !self.target.is_vulkan() {
            if global.constant {
                self.section.decorate(variable, Decoration::Constant, &[])?;
            }
            self.link(variable, &global.name, global.linkage, global.initializer.is_some())?;
        }
        Ok(variable)
    }

    /// OpenCL drivers know a built-in variable by the name that it is imported under, too.
    pub(super) fn describe_built_in(&mut self, id: u32, built_in: spirv::BuiltIn) -> Result<()> {
        self.section.decorate(id, Decoration::BuiltIn, &[built_in as u32])?;
        if self.target.is_vulkan() {
            return Ok(());
        }
        self.section.decorate(id, Decoration::Constant, &[])?;
        self.link(id, &format!("__spirv_BuiltIn{built_in:?}"), Linkage::External, false)
    }

    /// Names and links a function, and writes it if it is an import.
    pub(super) fn write_function_symbol(&mut self, id: FuncId) -> Result<()> {
        let (module, symbol) = (self.module, self.ids.functions[id]);
        let (function, is_defined) = (&module.functions[id], module.bodies[id].is_some());
        self.section.needs.function = Some(id);
        if !is_defined && self.target.is_vulkan() {
            let error = Error::unsupported(format!(
                "`{}` is not defined, and Vulkan cannot link to it",
                demangle(&function.name)
            ));
            return Err(cfg::CallGraph::new(module).note_chain(module, id, error));
        }
        self.name_symbol(symbol, &function.name, is_visible(function))?;
        self.decorate_all(symbol, Subject::FUNCTION, &function.decorations)
            .map_err(|error| error.in_function(module, id))?;
        self.link(symbol, &function.name, if is_defined { function.linkage } else { Linkage::External }, is_defined)?;
        if !is_defined {
            let params: Vec<u32> = function.params.iter().map(|_| self.new_id()).collect();
            write_signature(&mut self.section, module, self.target, &self.ids, id, params)?;
            self.section.emit(Op::FunctionEnd, &[])?;
        }
        Ok(())
    }

    fn decorate_all(&mut self, id: u32, subject: Subject, decorations: &[mir::Decoration]) -> Result<()> {
        decorations.iter().try_for_each(|each| {
            self.section.decorate_subject(id, subject, each.kind, &self.ids.words(self.cx, &each.operands))
        })
    }

    fn link(&mut self, id: u32, name: &str, linkage: Linkage, is_defined: bool) -> Result<()> {
        let kind = match linkage {
            Linkage::Internal => return Ok(()),
            _ if !is_defined => LinkageType::Import,
            Linkage::LinkOnce if self.target.has_extension("SPV_KHR_linkonce_odr") => LinkageType::LinkOnceODR,
            Linkage::LinkOnce | Linkage::External => LinkageType::Export,
        };
        let operands = self.ids.words(self.cx, &[self.cx.literal_string(name), self.cx.literal(kind as u32)]);
        self.section.decorate(id, Decoration::LinkageAttributes, &operands)
    }
}
