//! Operands, their kinds, and the enumerants of those kinds.

use crate::tables::KINDS;
use crate::{Availability, ClassSet, OperandKind};

/// One operand of an instruction, or one parameter of an enumerant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandDesc {
    /// What it holds.
    pub kind: OperandKind,
    /// How often it appears.
    pub quantifier: Quantifier,
    /// The classes that an id here may have.
    pub classes: ClassSet,
    /// For the id of a constant that holds an enumerant of the debug-info set, the enumerant's kind.
    pub constant_kind: Option<OperandKind>,
}

impl OperandDesc {
    pub(crate) const fn new(
        kind: OperandKind,
        quantifier: Quantifier,
        classes: ClassSet,
        constant_kind: Option<OperandKind>,
    ) -> Self {
        Self { kind, quantifier, classes, constant_kind }
    }
}

/// How often an operand appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// Exactly once.
    One,
    /// Once, unless the instruction ends first.
    ZeroOrOne,
    /// Until the instruction ends.
    ZeroOrMore,
}

/// The families of [`OperandKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// One id.
    Id,
    /// A number or a string.
    Literal,
    /// Two operands that repeat together.
    Pair,
    /// One enumerant, then its parameters.
    Value,
    /// A set of bits, then the parameters of each, from the lowest bit up.
    Mask,
}

/// A named value of an operand kind, or a named bit of a mask.
#[derive(Debug)]
pub struct Enumerant {
    /// Its name in assembly.
    pub name: &'static str,
    /// Its value; for a bit, the mask with only that bit.
    pub value: u32,
    /// The operands that it brings with it.
    pub parameters: &'static [OperandDesc],
    /// What a module needs in order to use it.
    pub availability: &'static Availability,
}

pub(crate) struct KindInfo {
    pub kind: OperandKind,
    pub name: &'static str,
    pub category: Category,
    pub enumerants: &'static [Enumerant],
}

impl OperandKind {
    #[inline]
    fn info(self) -> &'static KindInfo {
        &KINDS[self as usize]
    }

    /// Its name in the grammar.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The kind with the given [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        KINDS.iter().find(|info| info.name == name).map(|info| info.kind)
    }

    /// Its family.
    #[inline]
    pub fn category(self) -> Category {
        self.info().category
    }

    /// Whether an operand of this kind is one id.
    #[inline]
    pub fn is_id(self) -> bool {
        matches!(self, Self::IdRef | Self::IdScope | Self::IdMemorySemantics)
    }

    /// Its enumerants, in the order of their values.
    pub fn enumerants(self) -> &'static [Enumerant] {
        self.info().enumerants
    }

    /// The enumerant, or the one bit of a mask, that has this value.
    pub fn enumerant(self, value: u32) -> Option<&'static Enumerant> {
        let enumerants = self.enumerants();
        enumerants.binary_search_by_key(&value, |enumerant| enumerant.value).ok().map(|index| &enumerants[index])
    }

    /// The enumerant with this name in assembly.
    pub fn enumerant_named(self, name: &str) -> Option<&'static Enumerant> {
        self.enumerants().iter().find(|enumerant| enumerant.name == name)
    }

    /// The known bits of `mask`, from the lowest up.
    pub fn bits(self, mask: u32) -> impl Iterator<Item = &'static Enumerant> {
        self.enumerants().iter().filter(move |bit| bit.value.is_power_of_two() && mask & bit.value != 0)
    }
}
