//! The overload table that the build script generates, and the types of its rows.
//!
//! Rows name each other by index, so the table needs no relocations and costs nothing until it is read.

use super::call::Call;
use super::handlers::*;
use crate::Target;
use spirv_mc::Version;
use spirv_mir::{FloatPredicate, IntPredicate, Op, Reduction, Result, RmwOp, Value};

include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// An index of a [`Matcher`].
pub(super) type MatcherId = u16;
/// An index of a [`Node`].
pub(super) type NodeId = u16;

/// The start and length of a string in the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text(u16, u8);

/// The start and length of a list of indices in the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct List(u16, u8);

impl Text {
    pub fn get(self) -> &'static str {
        &TEXT[self.0.into()..][..self.1.into()]
    }
}

impl List {
    pub fn get(self) -> &'static [u16] {
        &LISTS[self.0.into()..][..self.1.into()]
    }
}

/// One signature of a builtin, and what a call to it becomes.
#[derive(Debug)]
pub(super) struct Overload {
    pub result: MatcherId,
    pub parameters: List,
    /// Whether more arguments may follow.
    pub variadic: bool,
    /// The sets of its template types, for messages.
    pub constraints: Text,
    /// The nodes that refuse a call for what its types do not show.
    pub conditions: List,
    pub lowering: NodeId,
    predicate: u8,
    needs_mangling: bool,
}

bitflags::bitflags! {
    /// Kinds of type. An integer of unknown sign is both the signed and the unsigned kind.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Scalars: u32 {
        const VOID = 1 << 0;
        const BOOL = 1 << 1;
        const S8 = 1 << 2;
        const U8 = 1 << 3;
        const S16 = 1 << 4;
        const U16 = 1 << 5;
        const S32 = 1 << 6;
        const U32 = 1 << 7;
        const S64 = 1 << 8;
        const U64 = 1 << 9;
        const ODD_INT = 1 << 10;
        const F16 = 1 << 11;
        const BF16 = 1 << 12;
        const F32 = 1 << 13;
        const F64 = 1 << 14;
        const WIDE_FLOAT = 1 << 15;
        const POINTER = 1 << 16;
        /// A target extension type.
        const OPAQUE = 1 << 17;
        /// Any other type that is no scalar.
        const OTHER = 1 << 18;
    }
}

bitflags::bitflags! {
    /// Shapes of image.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Shapes: u8 {
        const LINE = 1 << 0;
        const LINE_ARRAY = 1 << 1;
        const BUFFER = 1 << 2;
        const PLANE = 1 << 3;
        const PLANE_ARRAY = 1 << 4;
        const MULTISAMPLED = 1 << 5;
        const MULTISAMPLED_ARRAY = 1 << 6;
        const VOLUME = 1 << 7;
    }
}

/// A test of a type, which may bind template types and numbers.
#[derive(Clone, Copy, Debug)]
pub(super) enum Matcher {
    Set(Scalars),
    /// A template type by its index, and what it may be.
    Template(u8, Scalars),
    /// `size_t`.
    Size,
    /// A scalar or a vector, shaped like every other `Gen` of the overload.
    Gen(MatcherId),
    Vector(Lanes, MatcherId),
    /// A `Gen`, or a scalar.
    Each(MatcherId),
    /// A cooperative matrix of these elements, shaped like every other one of the overload.
    Matrix(MatcherId),
    /// An `OpTypeMatrix`: the template number of its columns, and their type.
    Columns(u8, MatcherId),
    /// A structure of two.
    Pair(MatcherId, MatcherId),
    /// A bit for each address space, and the pointee.
    Pointer(u16, Option<MatcherId>),
    Atomic(MatcherId),
    /// The shapes, and a bit for each access qualifier.
    Image(Shapes, u16),
    /// An opaque type by its name and first integer.
    Handle(Text, Option<u8>),
}

/// The lanes of a [`Matcher::Vector`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Lanes {
    Scalar,
    /// A scalar, or a vector of any length.
    Any,
    Exactly(u8),
    Template(u8),
}

/// A step of a lowering, which gives one value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    Argument(u8),
    /// Every argument from this one on. Only as an operand.
    ArgumentsFrom(u8),
    /// An `i32`.
    Constant(i32),
    /// A template number, as an `i32`.
    Number(u8),
    /// A pointer, as one to this pointee.
    PointTo(NodeId, MatcherId),
    /// The last of these nodes.
    Sequence(List),
    /// The instruction that the function is named after, with the arguments as its operands. Only a root is this.
    Named,
    Apply(Op, Typing, List),
    Handle(Handler, Typing, List),
}

/// Where a node's type comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Typing {
    /// It is that of the call.
    Call,
    Stated(MatcherId),
    /// It follows from the operation and the operands.
    Implied,
}

pub(super) fn matcher(id: MatcherId) -> Matcher {
    MATCHERS[usize::from(id)].0
}

/// A matcher as messages show it.
pub(super) fn matcher_text(id: MatcherId) -> &'static str {
    MATCHERS[usize::from(id)].1.get()
}

pub(super) fn node(id: NodeId) -> Node {
    NODES[usize::from(id)]
}

/// The overloads of a name that the target has, in the order in which they are tried.
pub(super) fn overloads(name: &str, is_mangled: bool, target: &Target) -> impl Iterator<Item = &'static Overload> {
    let found = NAMES.binary_search_by_key(&name, |(name, _)| name.get());
    let rows = found.map_or(&[][..], |index| NAMES[index].1.get());
    // No user's function has a name that starts with two underscores.
    let is_reserved = is_mangled || name.starts_with("__");
    rows.iter().map(|&row| &OVERLOADS[usize::from(row)]).filter(move |overload| {
        (is_reserved || !overload.needs_mangling) && predicate_holds(overload.predicate, target)
    })
}
