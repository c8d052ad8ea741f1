//! Modules, with their functions and global variables.

use super::*;
use crate::{Error, Result, Workers};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use std::ops::Deref;
use std::sync::Arc;

/// A function.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "fn");

/// A global variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

/// A whole program. Nothing is ever taken out of its tables: what no root reaches is simply not written.
pub struct Module {
    /// The types and constants.
    pub cx: Context,
    /// The triple that the input names, or nothing.
    pub triple: String,
    /// The name of the source file that the input names, or nothing.
    pub source_name: String,
    /// The functions, whether defined or not.
    pub functions: PrimaryMap<FuncId, Function>,
    /// The code of the defined functions.
    pub bodies: SecondaryMap<FuncId, Option<Box<Body>>>,
    /// The global variables.
    pub globals: PrimaryMap<GlobalId, Global>,
    /// The metadata.
    pub metadata: Metadata,
    /// Constants that are written even if no code uses them.
    pub retained: Vec<Const>,
}

/// Who else may name a function or variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    /// Nobody, so it is dropped if unused.
    #[default]
    Internal,
    /// Other modules: a definition is exported, and a declaration imported.
    External,
    /// Other modules, which may hold the same definition.
    LinkOnce,
}

/// A decoration, without its target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decoration {
    /// Which one.
    pub kind: spirv::Decoration,
    /// Its literals or constants.
    pub operands: Vec<Value>,
}

impl Decoration {
    /// A decoration with these operands.
    pub fn new(kind: spirv::Decoration, operands: impl Into<Vec<Value>>) -> Self {
        Self { kind, operands: operands.into() }
    }
}

/// LLVM's string attributes, as keys and values. Most symbols have the same ones, so a clone shares them.
#[derive(Clone, Debug, Default)]
pub struct StringAttributes(Arc<[(String, String)]>);

impl StringAttributes {
    /// The value of an attribute.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}

impl FromIterator<(String, String)> for StringAttributes {
    fn from_iter<Pairs: IntoIterator<Item = (String, String)>>(pairs: Pairs) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl Deref for StringAttributes {
    type Target = [(String, String)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A global variable.
#[derive(Clone, Debug)]
pub struct Global {
    /// The symbol, which may be empty.
    pub name: String,
    /// The type of its contents.
    pub ty: Type,
    /// Where it lives.
    pub space: AddrSpace,
    /// Who may name it.
    pub linkage: Linkage,
    /// The first contents. An external variable without any is a declaration.
    pub initializer: Option<Const>,
    /// Whether nothing writes to it.
    pub constant: bool,
    /// Whether each invocation has its own copy.
    pub thread_local: bool,
    /// The alignment, if stated.
    pub align: Option<Align>,
    /// LLVM's string attributes.
    pub string_attributes: StringAttributes,
    /// Its metadata.
    pub attachments: Attachments,
    /// What is written about it.
    pub decorations: Vec<Decoration>,
}

impl Global {
    /// An internal, writable variable with no initializer.
    pub fn new(name: impl Into<String>, ty: Type, space: AddrSpace) -> Self {
        Self {
            name: name.into(),
            ty,
            space,
            linkage: Linkage::Internal,
            initializer: None,
            constant: false,
            thread_local: false,
            align: None,
            string_attributes: StringAttributes::default(),
            attachments: Attachments::default(),
            decorations: Vec::new(),
        }
    }
}

/// What callers know about a function.
#[derive(Clone, Debug)]
pub struct Function {
    /// The symbol, which may be empty.
    pub name: String,
    /// The return type and its attributes.
    pub result: Param,
    /// The fixed parameters. Their types are those of the entry block's parameters.
    pub params: Vec<Param>,
    /// Whether more arguments may follow.
    pub variadic: bool,
    /// Who may name it.
    pub linkage: Linkage,
    /// The attributes that the backend uses.
    pub attributes: FunctionAttributes,
    /// LLVM's string attributes.
    pub string_attributes: StringAttributes,
    /// Its metadata.
    pub attachments: Attachments,
    /// Where it is defined in the source.
    pub location: Option<Location>,
    /// What is written about it.
    pub decorations: Vec<Decoration>,
    /// How the host starts it, if it can.
    pub entry_point: Option<EntryPoint>,
}

bitflags::bitflags! {
    /// LLVM's attributes of a function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionAttributes: u8 {
        /// `noinline`.
        const NO_INLINE = 1 << 0;
        /// `alwaysinline`.
        const ALWAYS_INLINE = 1 << 1;
        /// `optnone`.
        const OPT_NONE = 1 << 2;
        /// `convergent`.
        const CONVERGENT = 1 << 3;
        /// `noreturn`.
        const NO_RETURN = 1 << 4;
        /// `memory(none)`.
        const NO_MEMORY = 1 << 5;
        /// It may read memory, but writes none.
        const READ_ONLY = 1 << 6;
    }
}

/// A parameter or return value.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its type.
    pub ty: Type,
    /// The attributes that the backend uses.
    pub attributes: ParamAttributes,
    /// What it points to, where `byval`, `sret` or a typed pointer says so.
    pub pointee: Option<Type>,
    /// The alignment of what it points to, if stated.
    pub align: Option<Align>,
    /// What is written about it.
    pub decorations: Vec<Decoration>,
}

impl Param {
    /// The type of the object that the callee gets its own copy of, if this parameter is `byval`.
    pub fn copied_type(&self) -> Option<Type> {
        self.pointee.filter(|_| self.attributes.contains(ParamAttributes::BY_VALUE))
    }
}

impl From<Type> for Param {
    fn from(ty: Type) -> Self {
        Self { ty, attributes: ParamAttributes::empty(), pointee: None, align: None, decorations: Vec::new() }
    }
}

bitflags::bitflags! {
    /// LLVM's attributes of a parameter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ParamAttributes: u8 {
        /// `zeroext`.
        const ZERO_EXTEND = 1 << 0;
        /// `signext`.
        const SIGN_EXTEND = 1 << 1;
        /// `byval`: the callee gets its own copy of the pointee.
        const BY_VALUE = 1 << 2;
        /// `sret`.
        const STRUCT_RETURN = 1 << 3;
        /// `noalias`.
        const NO_ALIAS = 1 << 4;
        /// `captures(none)`.
        const NO_CAPTURE = 1 << 5;
        /// `readonly` or `readnone`.
        const NO_WRITE = 1 << 6;
        /// `writeonly` or `readnone`.
        const NO_READ = 1 << 7;
    }
}

/// How the host starts a function. LLVM's `spir_kernel` convention gives the `Kernel` model.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryPoint {
    /// The stage.
    pub model: spirv::ExecutionModel,
    /// The execution modes, with their literals or constants.
    pub modes: Vec<(spirv::ExecutionMode, Vec<Value>)>,
}

impl EntryPoint {
    /// An entry point with no modes.
    pub fn new(model: spirv::ExecutionModel) -> Self {
        Self { model, modes: Vec::new() }
    }
}

impl Function {
    /// An internal function with no attributes.
    pub fn new(name: impl Into<String>, result: Type, params: impl IntoIterator<Item = Type>) -> Self {
        Self {
            name: name.into(),
            result: result.into(),
            params: params.into_iter().map(Param::from).collect(),
            variadic: false,
            linkage: Linkage::Internal,
            attributes: FunctionAttributes::empty(),
            string_attributes: StringAttributes::default(),
            attachments: Attachments::default(),
            location: None,
            decorations: Vec::new(),
            entry_point: None,
        }
    }

    /// Whether something outside the module may call it.
    pub fn is_root(&self) -> bool {
        self.entry_point.is_some() || self.linkage != Linkage::Internal
    }

    /// The types of the parameters.
    pub fn param_types(&self) -> impl ExactSizeIterator<Item = Type> {
        self.params.iter().map(|param| param.ty)
    }

    /// The signature as a type.
    pub fn ty(&self, cx: &Context) -> Type {
        let params = self.param_types().collect();
        cx.intern_type(TypeData::Function(FunctionType { result: self.result.ty, params, variadic: self.variadic }))
    }

    /// The value of a string attribute.
    pub fn string_attribute(&self, key: &str) -> Option<&str> {
        self.string_attributes.get(key)
    }
}

impl Module {
    /// An empty module.
    pub fn new(data_layout: DataLayout) -> Self {
        Self {
            cx: Context::new(data_layout),
            triple: String::new(),
            source_name: String::new(),
            functions: PrimaryMap::new(),
            bodies: SecondaryMap::new(),
            globals: PrimaryMap::new(),
            metadata: Metadata::default(),
            retained: Vec::new(),
        }
    }

    /// Adds a function with its code.
    pub fn define(&mut self, function: Function, body: Body) -> FuncId {
        let id = self.functions.push(function);
        self.bodies[id] = Some(Box::new(body));
        id
    }

    /// The defined functions, with their code.
    pub fn definitions(&self) -> impl Iterator<Item = (FuncId, &Body)> {
        self.bodies.iter().filter_map(|(id, body)| Some((id, body.as_deref()?)))
    }

    /// Whether the entry points are a shading language's, which state their own bindings.
    pub fn has_shaders(&self) -> bool {
        let mut entries = self.functions.values().filter_map(|function| function.entry_point.as_ref());
        entries.any(|entry| entry.model != spirv::ExecutionModel::Kernel)
    }

    /// The address of a variable, as a pointer with no pointee.
    pub fn global_address(&self, id: GlobalId) -> Const {
        self.cx.address_of(id, self.globals[id].space)
    }

    /// The address of a variable, as a pointer to its type.
    pub fn variable(&self, id: GlobalId) -> Const {
        let global = &self.globals[id];
        self.cx.intern_const(self.cx.pointer_to(global.space, global.ty), ConstData::Global(id))
    }

    /// Has an instruction written although no code uses it, unless it is retained already.
    pub fn retain(&mut self, op: spirv::Op, args: &[Value]) {
        let instruction = self.cx.const_inst(op, Type::VOID, args);
        if !self.retained.contains(&instruction) {
            self.retained.push(instruction);
        }
    }

    /// The integer that an operand of a metadata tuple holds.
    pub fn metadata_int(&self, node: Md, index: usize) -> Option<u64> {
        self.cx.as_u64(self.metadata.value(self.metadata.operand(node, index)?)?)
    }

    /// Runs `pass` on every body, in parallel if `workers` are several, and gives what it returned in the functions'
    /// order, or the errors of all of them. The module that `pass` sees has no bodies.
    pub fn for_each_body<T: Send>(
        &mut self,
        workers: &Workers,
        pass: impl Fn(&Module, FuncId, &mut Body) -> Result<T> + Sync,
    ) -> Result<Vec<(FuncId, T)>> {
        let mut bodies = std::mem::take(&mut self.bodies);
        let defined = bodies.iter_mut().filter_map(|(id, body)| Some((id, body.as_deref_mut()?))).collect();
        let results = workers.map(defined, |(id, body)| match pass(self, id, body) {
            Ok(value) => Ok((id, value)),
            Err(error) => Err(error.in_function(self, id)),
        });
        self.bodies = bodies;
        Error::collect(results)
    }
}
