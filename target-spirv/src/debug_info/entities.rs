//! Scopes, functions, variables and imports.

use super::expressions;
use super::graph::Node;
use super::translator::{DebugOp, Role, Translator};
use super::types::Nesting;
use rustc_hash::FxHashMap;
use spirv_mc::debug_info::{flags, imported_entity};
use spirv_mir::cfg::Reach;
use spirv_mir::{Const, DebugLink, DebugNumber, DebugTag, GlobalId, Md, Module, Type, Value};

/// The source variables that a global variable holds.
fn variables_in(module: &Module, id: GlobalId) -> impl Iterator<Item = Node<'_>> {
    module.globals[id].attachments.all("dbg").filter_map(|node| Node::new(&module.metadata, node))
}

/// For each global of the source that still exists: the variable that holds all of it, or else its constant value.
pub fn global_values(module: &Module, reach: &Reach) -> FxHashMap<Md, Const> {
    let folded = Node::all(&module.metadata).filter_map(|node| {
        let value = expressions::constant(node.expression())?;
        Some((node.node(DebugLink::Entity)?.id, module.cx.u32(value)))
    });
    let stored = reach.globals.iter().flat_map(|&id| {
        let whole = variables_in(module, id).filter(|node| expressions::is_identity(node.expression()));
        whole.filter_map(move |node| Some((node.node(DebugLink::Entity)?.id, module.variable(id))))
    });
    folded.chain(stored).collect()
}

impl<'a> Translator<'a> {
    /// The scope that a node is in.
    pub fn parent(&mut self, node: Node<'a>) -> Value {
        let parent = node.node(DebugLink::Scope).and_then(|scope| match (scope.tag, node.tag) {
            (DebugTag::File, _) => None,
            (_, DebugTag::Subprogram) if scope.is_composite() => self.need(scope, Role::Type(Nesting::InComposite)),
            _ => self.need(scope, Role::Scope),
        });
        parent.unwrap_or_else(|| self.need_unit(self.unit_of(node)))
    }

    /// A unit needs nothing else, so it is in no cycle.
    fn need_unit(&mut self, unit: Node<'a>) -> Value {
        self.need(unit, Role::Entity).unwrap_or(self.none)
    }

    pub fn describe_scope(&mut self, node: Node<'a>) -> Value {
        let scope = match node.tag {
            DebugTag::CompileUnit => Some(self.need_unit(node)),
            DebugTag::LexicalBlock | DebugTag::Namespace => Some(self.lexical_block(node)),
            DebugTag::LexicalBlockFile => Some(self.discriminated(node)),
            _ if node.is_function_definition() => self.need(node, Role::Entity),
            // The composite's members may need what is in its scope.
            _ if node.is_composite() => self.need(node, Role::Declaration),
            _ => None,
        };
        scope.unwrap_or_else(|| self.parent(node))
    }

    /// A namespace is a block with a name.
    fn lexical_block(&mut self, node: Node<'a>) -> Value {
        let mut operands = self.place(node).to_vec();
        operands.push(self.parent(node));
        operands.extend((node.tag == DebugTag::Namespace).then(|| self.string(node.name())));
        self.inst(DebugOp::DebugLexicalBlock, &operands)
    }

    /// The validator refuses a discriminator as a scope, so it stands alone. Every line names its own file anyway.
    fn discriminated(&mut self, node: Node<'a>) -> Value {
        let (parent, [source, ..]) = (self.parent(node), self.place(node));
        let operands = [source, self.number(node, DebugNumber::Discriminator), parent];
        self.retain(self.inst(DebugOp::DebugLexicalBlockDiscriminator, &operands));
        parent
    }

    pub fn describe_entity(&mut self, node: Node<'a>) -> Value {
        match node.tag {
            DebugTag::CompileUnit => self.describe_unit(node),
            DebugTag::Subprogram => self.function(node),
            DebugTag::LocalVariable => self.local_variable(node),
            DebugTag::GlobalVariable => self.global_variable(node),
            DebugTag::GlobalExpression => self.linked_entity(node, DebugLink::Entity).unwrap_or(self.none),
            DebugTag::Member => self.describe_member(node),
            DebugTag::ImportedModule => self.import(node, imported_entity::IMPORTED_MODULE),
            DebugTag::ImportedDeclaration => self.import(node, imported_entity::IMPORTED_DECLARATION),
            DebugTag::Namespace => self.need(node, Role::Scope).unwrap_or(self.none),
            _ => self.need_type(Some(node), Nesting::Outside),
        }
    }

    fn linked_entity(&mut self, node: Node<'a>, link: DebugLink) -> Option<Value> {
        self.need(node.node(link)?, Role::Entity)
    }

    /// The declaration that a definition links to, if it is of this kind.
    fn declaration(&mut self, node: Node<'a>, kind: DebugOp) -> Option<Value> {
        self.linked_entity(node, DebugLink::Declaration).filter(|&found| self.operands_of(found, kind).is_some())
    }

    /// The operands that functions and variables start with.
    fn named_and_placed(&mut self, node: Node<'a>) -> Vec<Value> {
        let (mut ty, parent) = (self.type_of(node, Nesting::Outside), self.parent(node));
        // LLVM lets a function go without a signature.
        if node.tag == DebugTag::Subprogram && self.operands_of(ty, DebugOp::DebugTypeFunction).is_none() {
            ty = self.inst(DebugOp::DebugTypeFunction, &[self.int(flags::NONE), Type::VOID.into()]);
        }
        let [source, line, column] = self.place(node);
        vec![self.string(node.name()), ty, source, line, column, parent]
    }

    fn linkage_name(&self, node: Node<'a>) -> Value {
        self.string(Some(node.text(DebugLink::LinkageName)).filter(|name| !name.is_empty()).unwrap_or(node.name()))
    }

    fn function(&mut self, node: Node<'a>) -> Value {
        let mut operands = self.named_and_placed(node);
        operands.extend([self.linkage_name(node), self.int(node.flags())]);
        if !node.is_function_definition() {
            return self.inst(DebugOp::DebugFunctionDeclaration, &operands);
        }
        operands.push(self.number(node, DebugNumber::ScopeLine));
        operands.extend(self.declaration(node, DebugOp::DebugFunctionDeclaration));
        // Its elements are the variables that were optimized away, and its imports.
        self.postpone(node.node(DebugLink::Unit).into_iter().chain(node.list(DebugLink::Elements)), Role::Entity);
        self.postpone([node], Role::Template);
        self.inst(DebugOp::DebugFunction, &operands)
    }

    fn local_variable(&mut self, node: Node<'a>) -> Value {
        let mut operands = self.named_and_placed(node);
        operands.push(self.int(node.flags()));
        operands.extend(Some(node.number(DebugNumber::Argument)).filter(|&at| at != 0).map(|at| self.int(at)));
        self.inst(DebugOp::DebugLocalVariable, &operands)
    }

    fn global_variable(&mut self, node: Node<'a>) -> Value {
        let mut operands = self.named_and_placed(node);
        let value = self.global_values.get(&node.id).map_or(self.none, |&value| value.into());
        operands.extend([self.linkage_name(node), value, self.int(node.flags())]);
        operands.extend(self.declaration(node, DebugOp::DebugTypeMember));
        self.inst(DebugOp::DebugGlobalVariable, &operands)
    }

    fn import(&mut self, node: Node<'a>, kind: u32) -> Value {
        let Some(entity) = self.linked_entity(node, DebugLink::Entity) else { return self.none };
        let (parent, [source, line, column]) = (self.parent(node), self.place(node));
        let operands = [self.string(node.name()), self.int(kind), source, entity, line, column, parent];
        self.inst(DebugOp::DebugImportedEntity, &operands)
    }

    /// Describes the variables of the module, even if their units have no code in it.
    pub fn describe_globals(&mut self) {
        let module = self.module;
        self.postpone(self.reach.globals.iter().flat_map(|&id| variables_in(module, id)), Role::Entity);
        self.postpone([self.main_unit], Role::Entity);
    }
}
