//! Writes types, constants and operands.
//!
//! Types and constants share their parts, so all but the smallest are written once, as definitions. These are numbered
//! as they are met, never by their handles.

use super::lexer::{is_word_char, quoted};
use crate::*;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::Display;

const INLINE_TYPE_DEPTH: u32 = 3;
const INLINE_TYPE_MEMBERS: usize = 4;
const INLINE_CONSTANT_MEMBERS: usize = 16;

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn symbol(name: &str) -> String {
    if name.chars().all(is_word_char) { format!("@{name}") } else { format!("@{}", quoted(name)) }
}

/// A different label for each function and variable. Most have their own names.
pub(super) struct Labels {
    pub functions: SecondaryMap<FuncId, String>,
    pub globals: SecondaryMap<GlobalId, String>,
}

impl Labels {
    pub fn new(module: &Module) -> Self {
        let mut taken = FxHashSet::from_iter([String::new()]);
        let mut label = |name: &str, handle: &dyn Display| {
            let mut label = name.to_owned();
            while !taken.insert(label.clone()) {
                label = format!("{label}.{handle}");
            }
            label
        };
        let functions = module.functions.iter().map(|(id, function)| (id, label(&function.name, &id))).collect();
        Self { functions, globals: module.globals.iter().map(|(id, global)| (id, label(&global.name, &id))).collect() }
    }
}

pub(super) struct ValuePrinter<'a> {
    cx: &'a Context,
    /// Without these, the text is for a message: symbols go by number, and what is long is left out.
    labels: Option<&'a Labels>,
    types: FxHashMap<Type, String>,
    constants: FxHashMap<Const, usize>,
    type_definitions: usize,
    pub definitions: Vec<String>,
}

impl<'a> ValuePrinter<'a> {
    pub fn new(cx: &'a Context, labels: Option<&'a Labels>) -> Self {
        Self {
            cx,
            labels,
            types: <_>::default(),
            constants: <_>::default(),
            type_definitions: 0,
            definitions: Vec::new(),
        }
    }

    pub fn function(&self, id: FuncId) -> String {
        self.labels.map_or_else(|| format!("@{id}"), |labels| symbol(&labels.functions[id]))
    }

    pub fn global(&self, id: GlobalId) -> String {
        self.labels.map_or_else(|| format!("@{id}"), |labels| symbol(&labels.globals[id]))
    }

    pub fn ty(&mut self, ty: Type) -> String {
        if ty.index() >= self.cx.type_count() {
            return ty.to_string();
        } else if self.labels.is_none() {
            return self.cx.show(ty).to_string();
        } else if let Some(text) = self.types.get(&ty) {
            return text.clone();
        }
        let mut text = self.spell_type(ty);
        let data = self.cx.type_data(ty);
        let is_named = matches!(data, TypeData::Struct(StructType { name: Some(_), .. }));
        if is_named || self.cx.type_depth(ty) > INLINE_TYPE_DEPTH || data.mentions().count() > INLINE_TYPE_MEMBERS {
            let name = format!("${}", self.type_definitions);
            self.type_definitions += 1;
            self.definitions.push(format!("{name} = {text}"));
            text = name;
        }
        self.types.insert(ty, text.clone());
        text
    }

    fn types(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    fn spell_type(&mut self, ty: Type) -> String {
        match self.cx.type_data(ty) {
            &TypeData::Pointer { space, pointee: Some(pointee) } => {
                let space = (space != AddrSpace::FUNCTION).then(|| format!(" addrspace({})", space.0));
                format!("ptr<{}>{}", self.ty(pointee), space.unwrap_or_default())
            }
            &TypeData::Vector { element, lanes } => format!("<{lanes} x {}>", self.ty(element)),
            &TypeData::Array { element, length } => format!("[{length} x {}]", self.ty(element)),
            &TypeData::TargetArray { element, length, stride } => {
                let length = length.map(|length| format!(" length({})", self.constant(length))).unwrap_or_default();
                let stride = stride.map(|stride| format!(" stride({stride})")).unwrap_or_default();
                format!("array({}{length}{stride})", self.ty(element))
            }
            TypeData::Struct(StructType { name, fields, layout }) => {
                let name = name.as_ref().map(|name| format!("{} ", quoted(name))).unwrap_or_default();
                let layout = match layout {
                    StructLayout::Natural => String::new(),
                    StructLayout::Packed => "packed ".into(),
                    StructLayout::Explicit { offsets, block } => {
                        format!("{}({}) ", if *block { "block" } else { "offsets" }, list(offsets))
                    }
                };
                format!("{name}{layout}{{{}}}", list(self.types(fields)))
            }
            TypeData::Function(FunctionType { result, params, variadic }) => {
                let params = self.types(params).into_iter().chain(variadic.then(|| "...".into()));
                format!("fn({}) -> {}", list(params), self.ty(*result))
            }
            TypeData::Opaque(OpaqueType { name, types, ints }) => {
                let parameters = self.types(types).into_iter().chain(ints.iter().map(u32::to_string));
                format!("target({})", list([quoted(name).to_string()].into_iter().chain(parameters)))
            }
            _ => self.cx.show(ty).to_string(),
        }
    }

    pub fn constant(&mut self, constant: Const) -> String {
        if constant.index() >= self.cx.const_count() {
            return constant.to_string();
        } else if let Some(number) = self.constants.get(&constant) {
            return format!("#{number}");
        }
        if self.is_short(constant) {
            return self.typed_constant(constant);
        } else if self.labels.is_none() {
            return format!("{} ...", self.ty(self.cx.const_type(constant)));
        }
        self.define(constant);
        format!("#{}", self.constants[&constant])
    }

    fn is_short(&self, constant: Const) -> bool {
        self.cx.const_depth(constant) <= 1
            && self.cx.const_data(constant).operands().nth(INLINE_CONSTANT_MEMBERS).is_none()
    }

    /// Defines a constant after its parts, without recursion: debug information has no limit on its depth.
    fn define(&mut self, root: Const) {
        let cx = self.cx;
        let mut path = vec![(root, cx.const_data(root).operands())];
        while let Some((constant, parts)) = path.last_mut() {
            if let Some(part) = parts.find(|&part| !self.is_short(part) && !self.constants.contains_key(&part)) {
                path.push((part, cx.const_data(part).operands()));
                continue;
            }
            let text = self.typed_constant(*constant);
            self.definitions.push(format!("#{} = {text}", self.constants.len()));
            self.constants.insert(*constant, self.constants.len());
            path.pop();
        }
    }

    fn typed_constant(&mut self, constant: Const) -> String {
        format!("{} {}", self.ty(self.cx.const_type(constant)), self.spell_constant(constant))
    }

    fn spell_constant(&mut self, constant: Const) -> String {
        match self.cx.const_data(constant) {
            &ConstData::Bits(bits) => self.spell_number(self.cx.const_type(constant), bits),
            ConstData::WideBits(words) => format!("wide({})", list(words)),
            ConstData::Null => "null".into(),
            ConstData::Undef => "undef".into(),
            ConstData::Aggregate(members) => format!("[{}]", list(members.iter().map(|&member| self.constant(member)))),
            &ConstData::Global(id) => self.global(id),
            &ConstData::Function(id) => self.function(id),
            ConstData::BuiltIn(built_in) => format!("built_in({built_in:?})"),
            ConstData::Spec { id, default } => format!("spec({id}, {default})"),
            ConstData::Inst { op, args } => {
                format!("({})", format!("{} {}", self.op(*op), self.values(args)).trim_end())
            }
            ConstData::Words(words) => format!("words({})", list(words)),
            ConstData::String(text) => quoted(text).to_string(),
            ConstData::Metadata(node) => node.to_string(),
            ConstData::InlineAsm { text, constraints } => format!("asm({}, {})", quoted(text), quoted(constraints)),
        }
    }

    fn spell_number(&self, ty: Type, bits: u64) -> String {
        match ty {
            Type::BOOL => bits.to_string(),
            Type::F32 if f32::from_bits(bits as u32).is_finite() => format!("{:?}", f32::from_bits(bits as u32)),
            Type::F64 if f64::from_bits(bits).is_finite() => format!("{:?}", f64::from_bits(bits)),
            _ if self.cx.is_float(ty) => format!("{bits:#x}"),
            _ => sign_extend(bits, self.cx.bits(ty)).to_string(),
        }
    }

    pub fn value(&mut self, value: Value) -> String {
        match value.kind() {
            ValueKind::VReg(vreg) => vreg.to_string(),
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Literal(number) => number.to_string(),
            ValueKind::Type(ty) => format!("type {}", self.ty(ty)),
        }
    }

    pub fn values(&mut self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    pub fn op(&mut self, op: Op) -> String {
        match op {
            Op::Alloca(ty) | Op::PtrAdd(ty) | Op::CallIndirect(ty) => format!("{op}({})", self.ty(ty)),
            Op::Call(callee) => format!("{op} {}", self.function(callee)),
            _ => op.to_string(),
        }
    }
}
