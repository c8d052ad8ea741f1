//! The records of debug information, as a table of what each field means.
//!
//! LLVM only ever appends fields, so one table serves every version. Field zero holds flags about the record itself.

use super::import::Session;
use crate::codes::metadata as code;
use crate::stream::signed;
use spirv_mir::{DebugLink as L, DebugNode, DebugNumber as N, DebugTag, MdNode, Result};

/// The meaning of one field.
#[derive(Clone, Copy)]
enum Field {
    Ignored,
    Link(L),
    Number(N),
    Signed(N),
    /// A number in a node of its own. If that is no constant, as for an array of variable length, it is left out.
    Wrapped(N),
    /// A number, which is wrapped if the record has this bit among its flags, as from LLVM 21 on.
    Extent(N, u64),
}

use Field::{Extent, Ignored, Link, Number, Signed, Wrapped};

const NAME: Field = Link(L::Name);
const FILE: Field = Link(L::File);
const SCOPE: Field = Link(L::Scope);
const TYPE: Field = Link(L::Type);
const ELEMENTS: Field = Link(L::Elements);
const LINE: Field = Number(N::Line);
const FLAGS: Field = Number(N::Flags);
/// DWARF's tag, which decides ours.
const TAG: Field = Ignored;

/// The tag of a record, unless its first field decides that, and its fields from there on.
#[rustfmt::skip]
fn layout(code: u64) -> Option<(Option<DebugTag>, &'static [Field])> {
    use DebugTag::*;
    Some(match code {
        code::FILE => (Some(File), &[NAME, Link(L::Directory), Ignored, Link(L::Checksum), Link(L::Text)]),
        code::COMPILE_UNIT => (Some(CompileUnit), &[
            Number(N::Language), FILE, Link(L::Producer), Ignored, Link(L::CommandLine), Ignored, Link(L::StoragePath),
            Ignored, Link(L::Enumerations), Link(L::RetainedTypes), Ignored, Link(L::Globals), Link(L::Imports),
            Number(N::BuildId), Link(L::Macros),
        ]),
        code::NAMESPACE => (Some(Namespace), &[SCOPE, NAME]),
        code::MODULE => (Some(Namespace), &[FILE, SCOPE, NAME]),
        code::SUBPROGRAM => (Some(Subprogram), &[
            SCOPE, NAME, Link(L::LinkageName), FILE, LINE, TYPE, Number(N::ScopeLine), Ignored,
            Number(N::SubprogramFlags), Ignored, FLAGS, Link(L::Unit), Link(L::TemplateParameters),
            Link(L::Declaration), ELEMENTS,
        ]),
        code::LEXICAL_BLOCK => (Some(LexicalBlock), &[SCOPE, FILE, LINE, Number(N::Column)]),
        code::LEXICAL_BLOCK_FILE => (Some(LexicalBlockFile), &[SCOPE, FILE, Number(N::Discriminator)]),
        code::BASIC_TYPE => (Some(BasicType), &[TAG, NAME, Extent(N::Size, 2), Ignored, Number(N::Encoding)]),
        code::DERIVED_TYPE => (None, &[
            TAG, NAME, FILE, LINE, SCOPE, TYPE, Extent(N::Size, 2), Ignored, Extent(N::Offset, 2), FLAGS,
            Link(L::Value), Number(N::AddressSpace),
        ]),
        code::COMPOSITE_TYPE => (None, &[
            TAG, NAME, FILE, LINE, SCOPE, TYPE, Extent(N::Size, 4), Ignored, Extent(N::Offset, 4), FLAGS, ELEMENTS,
            Ignored, Ignored, Link(L::TemplateParameters), Link(L::LinkageName), Link(L::Discriminant),
        ]),
        code::FUNCTION_TYPE => (Some(FunctionType), &[FLAGS, ELEMENTS]),
        code::SUBRANGE => (Some(Subrange), &[Wrapped(N::Count)]),
        code::ENUMERATOR => (Some(Enumerator), &[Number(N::Size), NAME, Signed(N::Value)]),
        code::TEMPLATE_TYPE => (Some(TypeParameter), &[NAME, TYPE]),
        code::TEMPLATE_VALUE => (None, &[TAG, NAME, TYPE, Ignored, Link(L::Value)]),
        code::GLOBAL_VARIABLE => (Some(GlobalVariable), &[
            SCOPE, NAME, Link(L::LinkageName), FILE, LINE, TYPE, Number(N::IsLocal), Number(N::IsDefinition),
            Link(L::Declaration),
        ]),
        code::GLOBAL_EXPRESSION => (Some(GlobalExpression), &[Link(L::Entity), Link(L::Expression)]),
        code::LOCAL_VARIABLE => (Some(LocalVariable), &[SCOPE, NAME, FILE, LINE, TYPE, Number(N::Argument), FLAGS]),
        code::IMPORTED_ENTITY => (None, &[TAG, SCOPE, Link(L::Entity), LINE, NAME, FILE]),
        code::MACRO => (None, &[TAG, LINE, NAME, Link(L::Value)]),
        code::MACRO_FILE => (Some(MacroFile), &[TAG, LINE, FILE, ELEMENTS]),
        _ => return None,
    })
}

/// The `DW_MACINFO_*` number of a macro, or the `DW_TAG_*` number of anything else.
fn dwarf_tag(code: u64, number: u64) -> Option<DebugTag> {
    use DebugTag::*;
    Some(match (code, number) {
        (code::MACRO, 1) => Define,
        (code::MACRO, _) => Undefine,
        (_, 0x01) => Array,
        (_, 0x02) => Class,
        (_, 0x04) => Enumeration,
        (_, 0x08) => ImportedDeclaration,
        // A static member is a `DW_TAG_variable` from DWARF 5 on.
        (_, 0x0d | 0x34) => Member,
        (_, 0x0f) => Pointer,
        (_, 0x10) => Reference,
        (_, 0x13) => Structure,
        // The second is `DW_TAG_template_alias`.
        (_, 0x16 | 0x43) => Typedef,
        (_, 0x17) => Union,
        (_, 0x1c) => Inheritance,
        (_, 0x1f) => PointerToMember,
        (_, 0x26) => Const,
        (_, 0x30) => ValueParameter,
        (_, 0x33) => VariantPart,
        (_, 0x35) => Volatile,
        (_, 0x37) => Restrict,
        (_, 0x3a) => ImportedModule,
        (_, 0x42) => RvalueReference,
        (_, 0x47) => Atomic,
        (_, 0x4106) => TemplateParameter,
        (_, 0x4107) => ParameterPack,
        _ => return None,
    })
}

impl Session<'_, '_> {
    pub(super) fn debug_node(&mut self, code: u64, fields: &[u64]) -> Result<MdNode> {
        let Some((&record_flags, fields)) = fields.split_first() else { return Ok(MdNode::Skipped) };
        if code == code::EXPRESSION {
            return Ok(MdNode::Expression(fields.into()));
        }
        let described =
            layout(code).and_then(|(tag, meanings)| Some((tag.or(dwarf_tag(code, *fields.first()?))?, meanings)));
        let Some((tag, meanings)) = described else { return Ok(MdNode::Skipped) };
        let (mut numbers, mut links) = (Vec::new(), Vec::new());
        for (&meaning, &field) in meanings.iter().zip(fields).filter(|&(_, &field)| field != 0) {
            match meaning {
                Ignored => {}
                Link(name) => links.extend(self.optional_node(field)?.map(|node| (name, node))),
                Number(name) => numbers.push((name, field)),
                Signed(name) => numbers.push((name, signed(field) as u64)),
                Extent(name, wrapped) if record_flags & wrapped == 0 => numbers.push((name, field)),
                Wrapped(name) | Extent(name, _) => {
                    numbers.extend(self.integer(field).and_then(|number| Some((name, u64::try_from(number).ok()?))));
                }
            }
        }
        Ok(MdNode::Debug(DebugNode { tag, numbers: numbers.into(), links: links.into() }))
    }
}
