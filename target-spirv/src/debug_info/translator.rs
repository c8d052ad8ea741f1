//! Translates each node once, without recursion.
//!
//! The rule for a node asks for the nodes that it needs. If some are not translated yet, its result is thrown away,
//! they go on a stack above it, and it is tried again after them. So rules read as if they recursed, and a chain of
//! any length takes no stack. A rule that asks for a node which is waiting on it has found a cycle, and gets nothing.

use super::graph::{Node, recursive_types};
use super::sources::Sources;
use super::types::Nesting;
use super::units::Dialect;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_isel::Target;
use spirv_mc::MAX_INSTRUCTION_WORDS;
use spirv_mir::cfg::Reach;
pub use spirv_mir::spirv::NonsemanticShaderDebuginfo100Op as DebugOp;
use spirv_mir::{Const, ConstData, Context, DebugLink, DebugNumber, DebugTag, Md, Module, Op, Type, Value};
use std::cell::OnceCell;

/// What is left of an instruction after its opcode, type, result, set and number.
pub const MAX_OPERANDS: usize = MAX_INSTRUCTION_WORDS - 5;
/// What is left of an `OpString` after its opcode, result and final NUL.
pub const MAX_STRING_BYTES: usize = (MAX_INSTRUCTION_WORDS - 2) * 4 - 1;

/// What a node is wanted as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Type(Nesting),
    /// A composite type without its members.
    Declaration,
    /// Something that may be the parent of other things.
    Scope,
    /// A unit, function, variable, static member or import.
    Entity,
    /// The parameters of a composite type or a function.
    Template,
}

pub struct Translator<'a> {
    pub module: &'a Module,
    pub cx: &'a Context,
    pub target: &'a Target,
    pub reach: &'a Reach,
    pub sources: Sources<'a>,
    /// The unit of all that names none.
    pub main_unit: Node<'a>,
    pub dialect: Dialect,
    pub recursive_types: FxHashSet<Md>,
    /// The name that a `typedef` gives to a type that has none.
    pub borrowed_names: FxHashMap<Md, &'a str>,
    /// What each global variable of the source became.
    pub global_values: FxHashMap<Md, Const>,
    pub none: Value,
    /// The functions that the source defines, once one is looked for by its name.
    functions: OnceCell<FxHashMap<&'a str, Node<'a>>>,
    /// `None` while the rule waits.
    results: FxHashMap<(Md, Role), Option<Value>>,
    missing: Vec<(Node<'a>, Role)>,
    /// What is to be retained once the current rules are done.
    postponed: Vec<(Node<'a>, Role)>,
    retained: Vec<Const>,
}

impl<'a> Translator<'a> {
    /// Gives nothing for a module without debug information.
    pub fn new(module: &'a Module, target: &'a Target, reach: &'a Reach) -> Option<Self> {
        let (metadata, cx) = (&module.metadata, &module.cx);
        let main_unit = Node::all(metadata).find(|node| node.tag == DebugTag::CompileUnit)?;
        let typedefs = Node::all(metadata).filter(|node| node.tag == DebugTag::Typedef);
        let aliased = typedefs.filter_map(|typedef| Some((typedef.node(DebugLink::Type)?, typedef.name())));
        Some(Self {
            module,
            cx,
            target,
            reach,
            sources: Sources::new(cx, metadata),
            main_unit,
            dialect: Dialect::of(module),
            recursive_types: recursive_types(metadata),
            borrowed_names: aliased.filter(|(ty, _)| ty.name().is_empty()).map(|(ty, name)| (ty.id, name)).collect(),
            global_values: super::entities::global_values(module, reach),
            none: cx.const_inst(DebugOp::DebugInfoNone, Type::VOID, &[]).into(),
            functions: OnceCell::new(),
            results: FxHashMap::default(),
            missing: Vec::new(),
            postponed: Vec::new(),
            retained: Vec::new(),
        })
    }

    /// Describes what no code refers to, and gives all that must be written, in order.
    pub fn finish(mut self) -> Vec<Const> {
        self.describe_globals();
        while !self.postponed.is_empty() {
            for (node, role) in std::mem::take(&mut self.postponed) {
                let value = self.translate(node, role);
                self.retain(value);
            }
        }
        // Continuations must follow their source, so the sources come before anything that would pull one in.
        [self.sources.into_instructions(), self.retained].concat()
    }

    /// Translates a node with all that it needs. Rules use [`Self::need`] instead.
    pub fn translate(&mut self, node: Node<'a>, role: Role) -> Value {
        if let Some(&Some(known)) = self.results.get(&(node.id, role)) {
            return known;
        }
        let (mut stack, mut result) = (vec![(node, role)], self.none);
        while let Some(&(node, role)) = stack.last() {
            if self.results.entry((node.id, role)).or_default().is_none() {
                result = self.apply_rule(node, role);
                if !self.missing.is_empty() {
                    stack.extend(self.missing.drain(..).rev());
                    continue;
                }
                self.results.insert((node.id, role), Some(result));
            }
            stack.pop();
        }
        result
    }

    fn apply_rule(&mut self, node: Node<'a>, role: Role) -> Value {
        match role {
            Role::Type(nesting) => self.describe_type(node, nesting),
            Role::Declaration => self.declare_composite(node),
            Role::Scope => self.describe_scope(node),
            Role::Entity => self.describe_entity(node),
            Role::Template => self.describe_template(node),
        }
    }

    /// The translation of another node, unless that would close a cycle.
    pub fn need(&mut self, node: Node<'a>, role: Role) -> Option<Value> {
        self.results.get(&(node.id, role)).copied().unwrap_or_else(|| {
            self.missing.push((node, role));
            Some(self.none)
        })
    }

    /// The first function of the source that has this name and a body.
    pub fn function_named(&self, name: &str) -> Option<Node<'a>> {
        let index = || {
            let definitions = Node::all(&self.module.metadata).rev().filter(|node| node.is_function_definition());
            definitions.map(|node| (node.name(), node)).collect()
        };
        self.functions.get_or_init(index).get(name).copied()
    }

    /// Has a node translated and written, though the current rule does not refer to it.
    pub fn postpone(&mut self, nodes: impl IntoIterator<Item = Node<'a>>, role: Role) {
        if self.missing.is_empty() {
            self.postponed.extend(nodes.into_iter().map(|node| (node, role)));
        }
    }

    /// Has an instruction written even if nothing refers to it.
    pub fn retain(&mut self, instruction: Value) {
        self.retained.extend(instruction.as_const().filter(|_| instruction != self.none));
    }

    /// An instruction at module level. A list that is too long for one loses its end.
    pub fn inst(&self, op: DebugOp, operands: &[Value]) -> Value {
        if !self.missing.is_empty() {
            return self.none;
        }
        self.cx.const_inst(op, Type::VOID, &operands[..operands.len().min(MAX_OPERANDS)]).into()
    }

    /// The operands of `value`, if it is an instruction of this kind.
    pub fn operands_of(&self, value: Value, kind: DebugOp) -> Option<&'a [Value]> {
        match self.cx.data_of(value)? {
            ConstData::Inst { op, args } if *op == Op::DebugInfo(kind) => Some(args),
            _ => None,
        }
    }

    /// Every number is the id of a 32-bit constant. A larger one stops at the limit.
    pub fn int(&self, number: impl Into<u64>) -> Value {
        self.cx.u32(u32::try_from(number.into()).unwrap_or(u32::MAX)).into()
    }

    pub fn number(&self, node: Node, which: DebugNumber) -> Value {
        self.int(node.number(which))
    }

    pub fn string(&self, text: &str) -> Value {
        string(self.cx, text)
    }

    /// The source, line and column of a node.
    pub fn place(&mut self, node: Node<'a>) -> [Value; 3] {
        self.place_in(node.node(DebugLink::File), node)
    }

    /// As [`Self::place`], for a node whose file is known from elsewhere. With none, it is the main unit's.
    pub fn place_in(&mut self, file: Option<Node<'a>>, node: Node<'a>) -> [Value; 3] {
        let source = self.sources.of_node(file.or(self.main_unit.node(DebugLink::File)));
        let (line, column) = source.clamp(node.number(DebugNumber::Line), node.number(DebugNumber::Column));
        [source.instruction, self.int(line), self.int(column)]
    }
}

/// An `OpString`, which cannot hold a NUL or be of any length.
pub fn string(cx: &Context, text: &str) -> Value {
    let text = text.split('\0').next().unwrap_or(text);
    cx.string(&text[..text.floor_char_boundary(MAX_STRING_BYTES)]).into()
}
