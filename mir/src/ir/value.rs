//! Handles, and the operands made from them.

use cranelift_entity::packed_option::ReservedValue;
use cranelift_entity::{EntityList, EntityRef, entity_impl};
use std::fmt;

/// A virtual register: an instruction's result or a block's parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VReg(u32);
entity_impl!(VReg, "%");

/// An interned type.
///
/// Threads intern in any order, so the number behind a handle differs from run to run. It may index a table, but must
/// never decide an order: that is why handles do not compare, and why no pass iterates over a map keyed by them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);
entity_impl!(Type, "type");

/// An interned constant, or any other value that lives at module level. Like a [`Type`], it has no order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Const(pub(super) u32);
entity_impl!(Const, "const");

/// An operand: a [`ValueKind`] in the low two bits, and its payload above them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(u32);

/// What a [`Value`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// A virtual register of the same function.
    VReg(VReg),
    /// A constant.
    Const(Const),
    /// A number that is part of the instruction, such as a member index or an enumerant.
    Literal(i32),
    /// A type.
    Type(Type),
}

/// Operands, stored in their body's pool.
pub type ValueList = EntityList<Value>;

const TAG_BITS: u32 = 2;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;
const TAG_VREG: u32 = 0;
const TAG_CONST: u32 = 1;
const TAG_LITERAL: u32 = 2;
const TAG_TYPE: u32 = 3;

impl Value {
    /// The literals that fit in an operand. [`Context::literal`](crate::Context::literal) takes any word.
    pub const LITERALS: std::ops::Range<i64> = -(1 << (31 - TAG_BITS))..1 << (31 - TAG_BITS);

    /// A literal within [`Self::LITERALS`].
    #[inline]
    pub fn literal(number: i32) -> Self {
        debug_assert!(Self::LITERALS.contains(&number.into()));
        Self((number as u32) << TAG_BITS | TAG_LITERAL)
    }

    /// Unpacks the operand.
    #[inline]
    pub fn kind(self) -> ValueKind {
        let index = self.0 >> TAG_BITS;
        match self.0 & TAG_MASK {
            TAG_VREG => ValueKind::VReg(VReg(index)),
            TAG_CONST => ValueKind::Const(Const(index)),
            TAG_LITERAL => ValueKind::Literal(self.0 as i32 >> TAG_BITS),
            _ => ValueKind::Type(Type(index)),
        }
    }

    /// The virtual register, if this is one.
    #[inline]
    pub fn as_vreg(self) -> Option<VReg> {
        if let ValueKind::VReg(vreg) = self.kind() { Some(vreg) } else { None }
    }

    /// The constant, if this is one.
    #[inline]
    pub fn as_const(self) -> Option<Const> {
        if let ValueKind::Const(constant) = self.kind() { Some(constant) } else { None }
    }

    /// The literal, if this is one.
    #[inline]
    pub fn as_literal(self) -> Option<i32> {
        if let ValueKind::Literal(number) = self.kind() { Some(number) } else { None }
    }

    /// The type, if this operand names one.
    #[inline]
    pub fn as_type(self) -> Option<Type> {
        if let ValueKind::Type(ty) = self.kind() { Some(ty) } else { None }
    }
}

impl From<VReg> for Value {
    #[inline]
    fn from(vreg: VReg) -> Self {
        Self(vreg.0 << TAG_BITS | TAG_VREG)
    }
}

impl From<Const> for Value {
    #[inline]
    fn from(constant: Const) -> Self {
        Self(constant.0 << TAG_BITS | TAG_CONST)
    }
}

impl From<Type> for Value {
    #[inline]
    fn from(ty: Type) -> Self {
        Self(ty.0 << TAG_BITS | TAG_TYPE)
    }
}

// The list pool keeps its lengths and free lists in the same words as its elements.
impl EntityRef for Value {
    #[inline]
    fn new(bits: usize) -> Self {
        Self(bits as u32)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl ReservedValue for Value {
    #[inline]
    fn reserved_value() -> Self {
        Self(u32::MAX)
    }

    #[inline]
    fn is_reserved_value(&self) -> bool {
        self.0 == u32::MAX
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
