//! Questions about debug metadata. Nothing has verified it, so a link may lead anywhere: what is not of the expected
//! kind counts as missing.

use rustc_hash::FxHashSet;
use spirv_mc::debug_info::flags;
use spirv_mir::cfg::{Groups, strongly_connected_components};
use spirv_mir::{Const, DebugLink, DebugNode, DebugNumber, DebugTag, Md, MdNode, Metadata};

/// LLVM's `DIFlags`.
pub mod llvm_flags {
    pub const ACCESS: u64 = 3;
    pub const FORWARD_DECLARATION: u64 = 1 << 2;
    pub const ARTIFICIAL: u64 = 1 << 6;
    pub const EXPLICIT: u64 = 1 << 7;
    pub const PROTOTYPED: u64 = 1 << 8;
    pub const OBJECT_POINTER: u64 = 1 << 10;
    pub const VECTOR: u64 = 1 << 11;
    pub const STATIC_MEMBER: u64 = 1 << 12;
    pub const LVALUE_REFERENCE: u64 = 1 << 13;
    pub const RVALUE_REFERENCE: u64 = 1 << 14;
    pub const PASS_BY_VALUE: u64 = 1 << 22;
    pub const PASS_BY_REFERENCE: u64 = 1 << 23;
    pub const ENUM_CLASS: u64 = 1 << 24;
}

/// LLVM's `DISPFlags`.
pub mod subprogram_flags {
    pub const LOCAL: u64 = 1 << 2;
    pub const DEFINITION: u64 = 1 << 3;
    pub const OPTIMIZED: u64 = 1 << 4;
}

const FLAGS: [(u64, u32); 11] = [
    (llvm_flags::FORWARD_DECLARATION, flags::FWD_DECL),
    (llvm_flags::ARTIFICIAL, flags::ARTIFICIAL),
    (llvm_flags::EXPLICIT, flags::EXPLICIT),
    (llvm_flags::PROTOTYPED, flags::PROTOTYPED),
    (llvm_flags::OBJECT_POINTER, flags::OBJECT_POINTER),
    (llvm_flags::STATIC_MEMBER, flags::STATIC_MEMBER),
    (llvm_flags::LVALUE_REFERENCE, flags::L_VALUE_REFERENCE),
    (llvm_flags::RVALUE_REFERENCE, flags::R_VALUE_REFERENCE),
    (llvm_flags::PASS_BY_VALUE, flags::TYPE_PASS_BY_VALUE),
    (llvm_flags::PASS_BY_REFERENCE, flags::TYPE_PASS_BY_REFERENCE),
    (llvm_flags::ENUM_CLASS, flags::IS_ENUM_CLASS),
];
const SUBPROGRAM_FLAGS: [(u64, u32); 3] = [
    (subprogram_flags::LOCAL, flags::IS_LOCAL),
    (subprogram_flags::DEFINITION, flags::IS_DEFINITION),
    (subprogram_flags::OPTIMIZED, flags::IS_OPTIMIZED),
];
/// In LLVM's order, which is not the set's.
const ACCESS: [u32; 4] = [flags::NONE, flags::IS_PRIVATE, flags::IS_PROTECTED, flags::IS_PUBLIC];

/// A debug node, with the way to those that it links to.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub id: Md,
    pub tag: DebugTag,
    data: &'a DebugNode,
    metadata: &'a Metadata,
}

impl<'a> Node<'a> {
    pub fn new(metadata: &'a Metadata, id: Md) -> Option<Self> {
        metadata.debug(id).map(|data| Self { id, tag: data.tag, data, metadata })
    }

    /// Every debug node of a module.
    pub fn all(metadata: &'a Metadata) -> impl DoubleEndedIterator<Item = Self> {
        metadata.nodes.keys().filter_map(|id| Self::new(metadata, id))
    }

    pub fn number(self, which: DebugNumber) -> u64 {
        self.data.number(which)
    }

    pub fn node(self, link: DebugLink) -> Option<Self> {
        Self::new(self.metadata, self.data.link(link)?)
    }

    /// A string attribute, or nothing.
    pub fn text(self, link: DebugLink) -> &'a str {
        self.data.link(link).and_then(|node| self.metadata.string(node)).unwrap_or("")
    }

    pub fn name(self) -> &'a str {
        self.text(DebugLink::Name)
    }

    pub fn constant(self) -> Option<Const> {
        self.metadata.value(self.data.link(DebugLink::Value)?)
    }

    pub fn expression(self) -> &'a [u64] {
        self.data.link(DebugLink::Expression).map_or(&[], |node| expression(self.metadata, node))
    }

    /// The entries of a list, with its nulls.
    pub fn entries(self, link: DebugLink) -> impl DoubleEndedIterator<Item = Option<Self>> {
        let entries = self.data.link(link).map_or(&[][..], |list| self.metadata.tuple(list));
        entries.iter().map(move |&entry| Self::new(self.metadata, entry?))
    }

    pub fn list(self, link: DebugLink) -> impl DoubleEndedIterator<Item = Self> {
        self.entries(link).flatten()
    }

    pub fn has_flag(self, flag: u64) -> bool {
        self.number(DebugNumber::Flags) & flag != 0
    }

    pub fn is_composite(self) -> bool {
        matches!(self.tag, DebugTag::Class | DebugTag::Structure | DebugTag::Union)
    }

    pub fn is_function_definition(self) -> bool {
        self.tag == DebugTag::Subprogram
            && self.number(DebugNumber::SubprogramFlags) & subprogram_flags::DEFINITION != 0
    }

    /// Its `DebugInfoFlags`.
    pub fn flags(self) -> u32 {
        let translate = |table: &[(u64, u32)], which| {
            let bits = self.number(which);
            table.iter().filter(|&&(theirs, _)| bits & theirs != 0).fold(0, |all, &(_, ours)| all | ours)
        };
        let if_set = |which, flag| if self.number(which) != 0 { flag } else { flags::NONE };
        ACCESS[(self.number(DebugNumber::Flags) & llvm_flags::ACCESS) as usize]
            | translate(&FLAGS, DebugNumber::Flags)
            | translate(&SUBPROGRAM_FLAGS, DebugNumber::SubprogramFlags)
            | if_set(DebugNumber::IsLocal, flags::IS_LOCAL)
            | if_set(DebugNumber::IsDefinition, flags::IS_DEFINITION)
    }
}

/// The elements of an expression; none for any other node.
pub fn expression(metadata: &Metadata, node: Md) -> &[u64] {
    if let MdNode::Expression(elements) = &metadata.nodes[node] { elements } else { &[] }
}

/// The types that lead back to themselves through their members.
pub fn recursive_types(metadata: &Metadata) -> FxHashSet<Md> {
    let parts = Node::all(metadata).filter(|node| node.tag != DebugTag::Subprogram).flat_map(|node| {
        let parts = node.node(DebugLink::Type).into_iter().chain(node.list(DebugLink::Elements));
        parts.map(move |part| (node.id, part.id))
    });
    let cycles = strongly_connected_components(&Groups::new(metadata.nodes.len(), parts));
    cycles.into_iter().filter(|cycle| cycle.len() > 1).flatten().collect()
}
