//! Registers, their classes, and the sets of classes that operands accept.

use std::fmt;

include!(concat!(env!("OUT_DIR"), "/registers.rs"));

struct RegInfo {
    name: &'static str,
    units: &'static [u8],
}

struct ClassInfo {
    name: &'static str,
    members: &'static [Reg],
    size_in_bits: u16,
    first_register: Reg,
    member_bitset: u32,
    subclass_mask: u32,
    superclasses: &'static [RegClass],
}

impl Reg {
    fn info(self) -> &'static RegInfo {
        &REGISTERS[self as usize - 1]
    }

    /// Its number. As in LLVM, 0 is no register.
    pub fn number(self) -> u32 {
        self as u32
    }

    /// Its name in the target description.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Its register units. Two registers overlap if they share one.
    pub fn units(self) -> &'static [u8] {
        self.info().units
    }

    /// The smallest class that holds it.
    pub fn minimal_class(self) -> RegClass {
        RegClass::ALL.into_iter().rfind(|class| class.contains(self)).unwrap_or(RegClass::Any)
    }
}

impl RegClass {
    fn info(self) -> &'static ClassInfo {
        &CLASSES[self as usize]
    }

    /// Its index in [`ALL`](Self::ALL), and its bit in masks. A class has a lower id than its subclasses.
    pub fn id(self) -> u32 {
        self as u32
    }

    /// Its name in the target description.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The class with the given [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }

    /// Its registers, in allocation order.
    pub fn members(self) -> &'static [Reg] {
        self.info().members
    }

    /// The nominal size of its registers.
    pub fn size_in_bits(self) -> u16 {
        self.info().size_in_bits
    }

    /// Its member with the lowest number.
    pub fn first_register(self) -> Reg {
        self.info().first_register
    }

    /// Its members as bits, with bit 0 for [`first_register`](Self::first_register).
    pub fn member_bitset(self) -> u32 {
        self.info().member_bitset
    }

    /// A bit for the id of each subclass, itself included.
    pub fn subclass_mask(self) -> u32 {
        self.info().subclass_mask
    }

    /// The other classes that it is a subclass of, largest first.
    pub fn superclasses(self) -> &'static [Self] {
        self.info().superclasses
    }

    /// Whether `register` is a member.
    pub fn contains(self, register: Reg) -> bool {
        let offset = register.number().checked_sub(self.first_register().number());
        offset.is_some_and(|offset| self.member_bitset() >> offset & 1 == 1)
    }

    /// Whether `other` is a subclass, and not this class itself.
    pub fn has_subclass(self, other: Self) -> bool {
        self != other && self.has_subclass_eq(other)
    }

    /// Whether `other` is this class or a subclass.
    pub fn has_subclass_eq(self, other: Self) -> bool {
        ClassSet(self.subclass_mask()).accepts(other)
    }

    /// The largest class that is a subclass of both.
    pub fn common_subclass(self, other: Self) -> Option<Self> {
        ClassSet(self.subclass_mask() & other.subclass_mask()).iter().next()
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for RegClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The classes that an operand or result may have. Displays as `iID or viID`.
///
/// The set is exact. [`RegClass::Id`] in it admits the values that have no narrower class, such as aggregates and
/// images, and does not admit the subclasses of `Id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassSet(pub(crate) u32);

impl ClassSet {
    /// No constraint.
    pub const ALL: Self = Self((1 << RegClass::ALL.len()) - 1);

    /// Whether a register of `class` will do.
    #[inline]
    pub fn accepts(self, class: RegClass) -> bool {
        self.0 >> class as u32 & 1 == 1
    }

    /// The classes, in the order of their ids.
    pub fn iter(self) -> impl Iterator<Item = RegClass> {
        RegClass::ALL.into_iter().filter(move |&class| self.accepts(class))
    }
}

impl fmt::Display for ClassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ALL {
            return f.write_str("any class");
        }
        f.write_str(&self.iter().map(RegClass::name).collect::<Vec<_>>().join(" or "))
    }
}
