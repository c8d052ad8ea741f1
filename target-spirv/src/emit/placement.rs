//! Where each decoration may stand.
//!
//! Metadata can ask for any decoration anywhere, and lowering may put another instruction in place of the one that was
//! meant. So the check is made last, on what is really written.

use spirv::Decoration::{self, *};
use spirv::Op;
use spirv_mir::{Error, Result};

/// What a decoration is to stand on.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    /// The instruction that defines it.
    pub opcode: Op,
    pub is_pointer: bool,
}

impl Subject {
    pub const VARIABLE: Self = Self { opcode: Op::Variable, is_pointer: true };
    pub const FUNCTION: Self = Self { opcode: Op::Function, is_pointer: false };

    /// Whether to write the decoration. A promise that cannot stand here is dropped, and anything else refused.
    pub fn takes(self, kind: Decoration) -> Result<bool> {
        let is_promise = matches!(kind, NoSignedWrap | NoUnsignedWrap | Restrict | Constant | FuncParamAttr)
            || matches!(kind, Alignment | AlignmentId | MaxByteOffset | MaxByteOffsetId);
        match self.admits(kind) {
            false if !is_promise => {
                let name = spirv_mc::describe(self.opcode).name;
                Err(Error::invalid(format!("the decoration `{kind:?}` cannot stand on this {name}")))
            }
            admitted => Ok(admitted),
        }
    }

    fn admits(self, kind: Decoration) -> bool {
        let Self { opcode, is_pointer } = self;
        match kind {
            NoSignedWrap | NoUnsignedWrap => {
                matches!(opcode, Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical | Op::SNegate | Op::ExtInst)
            }
            FPRoundingMode => (Op::ConvertFToU..=Op::ConvertUToF).contains(&opcode) || opcode == Op::FConvert,
            SaturatedConversion => matches!(opcode, Op::ConvertFToU | Op::ConvertFToS | Op::UConvert | Op::SConvert),
            Alignment | AlignmentId | MaxByteOffset | MaxByteOffsetId => is_pointer,
            Restrict | Aliased | Volatile | Coherent | NonWritable | NonReadable => {
                is_pointer && matches!(opcode, Op::Variable | Op::FunctionParameter)
            }
            BuiltIn | Constant | Invariant | Location | Index | Binding | DescriptorSet => opcode == Op::Variable,
            FuncParamAttr => matches!(opcode, Op::Function | Op::FunctionParameter),
            // These are for types and specialization constants.
            SpecId | Block | BufferBlock | RowMajor | ColMajor | ArrayStride | MatrixStride | CPacked => false,
            _ => true,
        }
    }
}
