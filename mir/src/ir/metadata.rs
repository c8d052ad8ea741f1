//! LLVM's metadata, as far as the backend reads it.

use super::Const;
use cranelift_entity::{PrimaryMap, entity_impl};

/// A metadata node.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Md(u32);
entity_impl!(Md, "!");

/// A source file that locations name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// The contents of an [`Md`]. Nodes may form cycles.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum MdNode {
    /// A node that the backend has no use for.
    #[default]
    Skipped,
    /// `!"text"`.
    String(Box<str>),
    /// A constant.
    Value(Const),
    /// `!{...}`, where an operand may be null.
    Tuple(Box<[Option<Md>]>),
}

/// The name of a source file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// The path, which may be relative to the directory.
    pub path: String,
    /// Where the front end ran.
    pub directory: String,
}

/// Metadata attached to something, by the name of its kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attachments(pub Vec<(Box<str>, Md)>);

impl Attachments {
    /// Every node of this kind.
    pub fn all(&self, kind: &str) -> impl Iterator<Item = Md> {
        self.0.iter().filter(move |(name, _)| **name == *kind).map(|&(_, node)| node)
    }

    /// The first node of this kind.
    pub fn get(&self, kind: &str) -> Option<Md> {
        self.all(kind).next()
    }
}

/// All the metadata of a module.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// The nodes.
    pub nodes: PrimaryMap<Md, MdNode>,
    /// The operands of the named nodes, such as `!opencl.ocl.version`.
    pub named: Attachments,
    /// The source files.
    pub files: PrimaryMap<FileId, SourceFile>,
}

impl Metadata {
    /// The operands of a tuple; none for any other node.
    pub fn tuple(&self, node: Md) -> &[Option<Md>] {
        if let MdNode::Tuple(operands) = &self.nodes[node] { operands } else { &[] }
    }

    /// An operand of a tuple, unless it is missing or null.
    pub fn operand(&self, node: Md, index: usize) -> Option<Md> {
        *self.tuple(node).get(index)?
    }

    /// The text, if the node is a string.
    pub fn string(&self, node: Md) -> Option<&str> {
        if let MdNode::String(text) = &self.nodes[node] { Some(text) } else { None }
    }

    /// The constant, if the node is one.
    pub fn value(&self, node: Md) -> Option<Const> {
        if let MdNode::Value(constant) = self.nodes[node] { Some(constant) } else { None }
    }
}
