//! Descriptors of the core and extended instructions.

use spirv::Op;

use crate::availability::Needs;
use crate::{Availability, ClassSet, OperandDesc, tables};

/// All that is known about one core or extended instruction.
#[derive(Debug)]
pub struct InstrDesc {
    /// Its name in assembly: `OpIAdd`, or `acos` in an extended set.
    pub name: &'static str,
    /// Its opcode, or its number in its extended set.
    pub opcode: u32,
    /// Whether it defines an id. Every extended instruction does.
    pub has_result: bool,
    /// Whether the id of a type comes before that of the result.
    pub has_result_type: bool,
    /// The classes that its result may have.
    pub result_classes: ClassSet,
    /// Its operands, without the result type and the result.
    pub operands: &'static [OperandDesc],
    /// What a module needs in order to use it.
    pub availability: &'static Availability,
    /// Whether it touches no writable memory, and can be removed if its result is unused.
    pub is_pure: bool,
    /// Whether it communicates with other invocations, so that control flow around it matters.
    pub is_convergent: bool,
    /// Whether on vectors it does to each lane what it does to a scalar.
    pub is_lanewise: bool,
    pub(crate) needs: Needs,
}

impl InstrDesc {
    /// The index of the word in which the operands of a core instruction start.
    #[inline]
    pub fn first_operand_word(&self) -> usize {
        1 + usize::from(self.has_result_type) + usize::from(self.has_result)
    }
}

/// The descriptors of one instruction set.
pub(crate) struct InstrTable {
    pub by_name: &'static [InstrDesc],
    /// An index into `by_name` for each opcode; out of its range for an unassigned one.
    pub by_opcode: &'static [u16],
}

impl InstrTable {
    #[inline]
    fn numbered(&self, opcode: u32) -> Option<&'static InstrDesc> {
        self.by_name.get(usize::from(*self.by_opcode.get(opcode as usize)?))
    }

    fn named(&self, name: &str) -> Option<&'static InstrDesc> {
        self.by_name.binary_search_by_key(&name, |desc| desc.name).ok().map(|index| &self.by_name[index])
    }
}

/// An extended instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ExtSet {
    /// OpenCL.std, numbered by [`spirv::OpenclStd100Op`].
    OpenCl,
    /// GLSL.std.450, numbered by [`spirv::GlslStd450Op`].
    Glsl,
    /// NonSemantic.Shader.DebugInfo.100, numbered by [`spirv::NonsemanticShaderDebuginfo100Op`].
    DebugInfo,
    /// NonSemantic.DebugPrintf, numbered by [`spirv::NonsemanticDebugprintfOp`].
    DebugPrintf,
}

impl ExtSet {
    /// Every set.
    pub const ALL: [Self; 4] = [Self::OpenCl, Self::Glsl, Self::DebugInfo, Self::DebugPrintf];

    /// The name that `OpExtInstImport` takes.
    pub fn import_name(self) -> &'static str {
        match self {
            Self::OpenCl => "OpenCL.std",
            Self::Glsl => "GLSL.std.450",
            Self::DebugInfo => "NonSemantic.Shader.DebugInfo.100",
            Self::DebugPrintf => "NonSemantic.DebugPrintf",
        }
    }

    /// The set with the given [`import_name`](Self::import_name).
    pub fn from_import_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.import_name() == name)
    }

    /// Its instructions, in the order of their names.
    pub fn instructions(self) -> &'static [InstrDesc] {
        self.table().by_name
    }

    #[inline]
    fn table(self) -> &'static InstrTable {
        match self {
            Self::OpenCl => &tables::OPEN_CL,
            Self::Glsl => &tables::GLSL,
            Self::DebugInfo => &tables::DEBUG_INFO,
            Self::DebugPrintf => &tables::DEBUG_PRINTF,
        }
    }
}

/// The descriptor of a core instruction.
#[inline]
pub fn describe(op: Op) -> &'static InstrDesc {
    describe_opcode(op as u32).expect("the table is generated from the grammar that `Op` is")
}

/// The descriptor of the core instruction with this opcode.
#[inline]
pub fn describe_opcode(opcode: u32) -> Option<&'static InstrDesc> {
    tables::CORE.numbered(opcode)
}

/// The descriptor of the instruction with this number in `set`.
#[inline]
pub fn describe_ext(set: ExtSet, number: u32) -> Option<&'static InstrDesc> {
    set.table().numbered(number)
}

/// The descriptor of the instruction with this name in `set`, such as `acos`.
pub fn describe_ext_named(set: ExtSet, name: &str) -> Option<&'static InstrDesc> {
    set.table().named(name)
}

/// The core instruction with this name in assembly, such as `OpIAdd`.
pub fn op_named(name: &str) -> Option<Op> {
    Op::from_u32(tables::CORE.named(name)?.opcode)
}
