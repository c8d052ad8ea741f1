//! LLVM's metadata, as far as the backend reads it.

use super::Const;
use super::op::named;
use cranelift_entity::{PrimaryMap, entity_impl};
use smol_str::SmolStr;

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
    /// A description of something in the source.
    Debug(DebugNode),
    /// `!DIExpression(...)`: DWARF operations, each followed by its operands.
    Expression(Box<[u64]>),
}

/// One of LLVM's `DI` nodes. Like an entry of DWARF, it is a tag with whichever attributes apply.
#[derive(Clone, Debug, PartialEq)]
pub struct DebugNode {
    /// What it describes.
    pub tag: DebugTag,
    /// The attributes that are numbers. One that is left out is zero.
    pub numbers: Box<[(DebugNumber, u64)]>,
    /// The attributes that are other nodes.
    pub links: Box<[(DebugLink, Md)]>,
}

named! {
    /// What a [`DebugNode`] describes.
    DebugTag {
        File = "file", CompileUnit = "compile_unit", Namespace = "namespace", Subprogram = "subprogram",
        LexicalBlock = "lexical_block", LexicalBlockFile = "lexical_block_file",
        BasicType = "basic_type", Pointer = "pointer", Reference = "reference", RvalueReference = "rvalue_reference",
        PointerToMember = "pointer_to_member", Typedef = "typedef", FunctionType = "function_type",
        Const = "const", Volatile = "volatile", Restrict = "restrict", Atomic = "atomic",
        Array = "array", Subrange = "subrange", Enumeration = "enumeration", Enumerator = "enumerator",
        Class = "class", Structure = "structure", Union = "union", VariantPart = "variant_part",
        Member = "member", Inheritance = "inheritance",
        TypeParameter = "type_parameter", ValueParameter = "value_parameter",
        TemplateParameter = "template_parameter", ParameterPack = "parameter_pack",
        GlobalVariable = "global_variable", GlobalExpression = "global_expression", LocalVariable = "local_variable",
        ImportedModule = "imported_module", ImportedDeclaration = "imported_declaration",
        Define = "define", Undefine = "undefine", MacroFile = "macro_file",
    }
}

named! {
    /// An attribute that is a number, encoded as in LLVM. Sizes and offsets are in bits.
    DebugNumber {
        Line = "line", Column = "column", ScopeLine = "scope_line", Discriminator = "discriminator",
        Size = "size", Offset = "offset", Count = "count", Encoding = "encoding", Value = "value",
        Argument = "argument", AddressSpace = "address_space", Language = "language", BuildId = "build_id",
        Flags = "flags", SubprogramFlags = "subprogram_flags", IsLocal = "is_local", IsDefinition = "is_definition",
    }
}

named! {
    /// An attribute that is a string, a constant, a tuple or another [`DebugNode`].
    DebugLink {
        Name = "name", LinkageName = "linkage_name", File = "file", Scope = "scope", Unit = "unit", Type = "type",
        Elements = "elements", TemplateParameters = "template_parameters", Discriminant = "discriminant",
        Value = "value", Declaration = "declaration", Entity = "entity", Expression = "expression",
        Directory = "directory", Checksum = "checksum", Text = "text",
        Producer = "producer", CommandLine = "command_line", StoragePath = "storage_path",
        Enumerations = "enumerations", RetainedTypes = "retained_types", Globals = "globals", Imports = "imports",
        Macros = "macros",
    }
}

impl DebugNode {
    /// An attribute that is a number.
    pub fn number(&self, which: DebugNumber) -> u64 {
        self.numbers.iter().find(|&&(name, _)| name == which).map_or(0, |&(_, number)| number)
    }

    /// An attribute that is a node.
    pub fn link(&self, which: DebugLink) -> Option<Md> {
        self.links.iter().find(|&&(name, _)| name == which).map(|&(_, node)| node)
    }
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
pub struct Attachments(pub Vec<(SmolStr, Md)>);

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
    /// The named nodes that have no operands.
    pub empty_named: Vec<String>,
    /// The source files.
    pub files: PrimaryMap<FileId, SourceFile>,
}

impl Metadata {
    /// Whether there is a named node, even an empty one.
    pub fn has_named(&self, name: &str) -> bool {
        self.named.get(name).is_some() || self.empty_named.iter().any(|empty| empty == name)
    }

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

    /// The description, if the node is one.
    pub fn debug(&self, node: Md) -> Option<&DebugNode> {
        if let MdNode::Debug(description) = &self.nodes[node] { Some(description) } else { None }
    }

    /// The constant, if the node is one.
    pub fn value(&self, node: Md) -> Option<Const> {
        if let MdNode::Value(constant) = self.nodes[node] { Some(constant) } else { None }
    }
}
