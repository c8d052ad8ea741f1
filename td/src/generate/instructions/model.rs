//! What the generator knows about SPIR-V, between reading and writing.

/// The set that `OpExtInst` is not needed for.
pub const CORE: &str = "Core";
pub const SPIRV_1_0: Version = (1, 0);
/// The classes of an operand that no record constrains.
pub const ALL_CLASSES: u32 = u32::MAX;

pub type Version = (u8, u8);

pub struct Machine {
    pub sets: Vec<InstructionSet>,
    pub kinds: Vec<Kind>,
}

pub struct InstructionSet {
    /// The name of its record.
    pub name: &'static str,
    pub instructions: Vec<Instruction>,
}

pub struct Instruction {
    /// Without the `Op` of a core instruction.
    pub name: &'static str,
    pub opcode: u32,
    pub has_result: bool,
    pub has_result_type: bool,
    pub result_classes: u32,
    pub operands: Vec<Operand>,
    pub availability: Availability,
    pub is_pure: bool,
    pub is_convergent: bool,
    pub is_lanewise: bool,
}

pub struct Operand {
    pub kind: String,
    pub quantifier: rspirv::grammar::OperandQuantifier,
    pub classes: u32,
    /// For the id of a constant, the kind that gives its value a name.
    pub constant_kind: Option<String>,
}

impl Operand {
    pub fn holds_id(&self) -> bool {
        self.kind.starts_with("Id") || self.kind.starts_with("Pair")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Id,
    Literal,
    Pair,
    Value,
    Mask,
}

pub struct Kind {
    pub name: String,
    pub category: Category,
    /// In the order of their values.
    pub enumerants: Vec<Enumerant>,
    /// For a kind that the `spirv` crate lacks, the module that gets a constant for each enumerant.
    pub module: Option<String>,
}

pub struct Enumerant {
    pub name: String,
    pub value: u32,
    pub parameters: Vec<Operand>,
    pub availability: Availability,
}

#[derive(PartialEq)]
pub struct Availability {
    pub capabilities: Vec<rspirv::spirv::Capability>,
    pub extensions: Vec<&'static str>,
    pub since: Option<Version>,
    pub until: Option<Version>,
}

impl Availability {
    pub const ALWAYS: Self =
        Self { capabilities: Vec::new(), extensions: Vec::new(), since: Some(SPIRV_1_0), until: None };

    /// Whether a module needs nothing for it.
    pub fn is_trivial(&self) -> bool {
        let is_in_every_version = self.since.map_or(self.extensions.is_empty(), |since| since == SPIRV_1_0);
        is_in_every_version && self.until.is_none() && self.capabilities.is_empty()
    }
}
