//! What a module must declare in order to use an instruction or an enumerant.

use std::fmt;

use spirv::Capability;

use crate::decode::{Operand, Operands, opcode_of};
use crate::{InstrDesc, OperandKind, describe_opcode};

/// A version of SPIR-V. Displays as `1.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after the dot.
    pub minor: u8,
}

impl Version {
    /// SPIR-V 1.0.
    pub const V1_0: Self = Self { major: 1, minor: 0 };
    /// SPIR-V 1.1.
    pub const V1_1: Self = Self { major: 1, minor: 1 };
    /// SPIR-V 1.2.
    pub const V1_2: Self = Self { major: 1, minor: 2 };
    /// SPIR-V 1.3.
    pub const V1_3: Self = Self { major: 1, minor: 3 };
    /// SPIR-V 1.4.
    pub const V1_4: Self = Self { major: 1, minor: 4 };
    /// SPIR-V 1.5.
    pub const V1_5: Self = Self { major: 1, minor: 5 };
    /// SPIR-V 1.6.
    pub const V1_6: Self = Self { major: 1, minor: 6 };

    /// The version as a module's header holds it.
    pub const fn word(self) -> u32 {
        u32::from_be_bytes([0, self.major, self.minor, 0])
    }

    /// The version that a module's header states.
    pub const fn from_word(word: u32) -> Self {
        let [_, major, minor, _] = word.to_be_bytes();
        Self { major, minor }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// The conditions under which an instruction or enumerant may be used.
///
/// A module needs one of the capabilities, if any are listed. If its version is before `since`, it also needs one of
/// the extensions. The grammar often lists none for what an extension adds, and leaves that to the capability's own
/// availability; so `since: None` with no extensions asks for nothing but the capability.
#[derive(Debug, PartialEq, Eq)]
pub struct Availability {
    /// Any one of these enables it. For a capability, these are the ones that it implies.
    pub capabilities: &'static [Capability],
    /// Any one of these brings it to a version that lacks it.
    pub extensions: &'static [&'static str],
    /// The first version that has it; `None` if none does.
    pub since: Option<Version>,
    /// The last version that has it; `None` if it has not been removed.
    pub until: Option<Version>,
    /// Whether all the above asks nothing of any module.
    pub is_trivial: bool,
}

/// A quick test of whether an encoded instruction can need anything.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Needs {
    Never,
    /// Only if the mask in this word has one of these bits.
    ForBits {
        word: u8,
        bits: u32,
    },
    Possibly,
}

/// What a module needs in order to declare `capability`.
pub fn capability_availability(capability: Capability) -> &'static Availability {
    let enumerant = OperandKind::Capability.enumerant(capability as u32);
    enumerant.expect("the table is generated from the grammar that `Capability` is").availability
}

/// The capabilities that declaring `capability` also declares. Each of them may imply more.
pub fn implied_capabilities(capability: Capability) -> &'static [Capability] {
    capability_availability(capability).capabilities
}

/// Calls `visit` with the name and availability of an encoded instruction and of each enumerant and mask bit in it,
/// leaving out those that are [trivial](Availability::is_trivial).
///
/// Scopes and memory semantics are ids of constants, so their values are not seen here. Nor is the set of an
/// `OpExtInst`. A malformed instruction is visited as far as it can be read.
#[inline]
pub fn for_each_need(instruction: &[u32], mut visit: impl FnMut(&'static str, &'static Availability)) {
    let Some(desc) = instruction.first().and_then(|&first| describe_opcode(opcode_of(first))) else { return };
    let may_need = match desc.needs {
        Needs::Never => false,
        Needs::ForBits { word, bits } => instruction.get(usize::from(word)).is_some_and(|mask| mask & bits != 0),
        Needs::Possibly => true,
    };
    if may_need {
        visit_needs(desc, instruction, &mut visit);
    }
}

fn visit_needs(desc: &InstrDesc, instruction: &[u32], visit: &mut dyn FnMut(&'static str, &'static Availability)) {
    let mut report = |name, availability: &'static Availability| {
        if !availability.is_trivial {
            visit(name, availability);
        }
    };
    report(desc.name, desc.availability);
    let words = instruction.get(desc.first_operand_word()..).unwrap_or_default();
    _ = Operands::new(words).read_all(desc.operands, &mut |operand| match operand {
        Operand::Enumerant(enumerant) => report(enumerant.name, enumerant.availability),
        Operand::Mask(kind, mask) => kind.bits(mask).for_each(|bit| report(bit.name, bit.availability)),
        Operand::Opcode(inner) => report(inner.name, inner.availability),
        _ => {}
    });
}
