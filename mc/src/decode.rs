//! Splits words into instructions, and an instruction into operands, by their descriptors.

use crate::encode::OPCODE_BITS;
use crate::{Category, Enumerant, InstrDesc, MAX_ID_BOUND, OperandDesc, OperandKind, Quantifier, describe_opcode};

/// Words that are not a SPIR-V module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed SPIR-V at word {offset}: {fault}")]
pub struct Malformed {
    /// The index of the word at which the faulty instruction starts.
    pub offset: usize,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a [`Malformed`] module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The header is cut, or has the wrong magic number.
    #[error("there is no SPIR-V header")]
    Header,
    /// The header's bound is above [`MAX_ID_BOUND`].
    #[error("the bound on ids is above {MAX_ID_BOUND}")]
    Bound,
    /// An instruction's length is 0, or runs past the end.
    #[error("the instruction's length is 0, or runs past the end")]
    Length,
    /// No instruction has this opcode, or none that may stand here.
    #[error("the opcode {0} is unknown here")]
    Opcode(u32),
    /// An operand has a value or a bit that its kind lacks.
    #[error("{1:#x} is not a known {kind}", kind = .0.name())]
    Enumerant(OperandKind, u32),
    /// A result is not below the header's bound.
    #[error("the id {0} is not below the bound")]
    Id(u32),
    /// A string is not UTF-8.
    #[error("a string is not UTF-8")]
    String,
    /// The instruction ends before its operands do.
    #[error("an operand is missing")]
    MissingOperand,
    /// Words are left after the last operand.
    #[error("there are words after the last operand")]
    ExtraWords,
}

#[inline]
pub(crate) fn opcode_of(first_word: u32) -> u32 {
    first_word & ((1 << OPCODE_BITS) - 1)
}

/// The instructions in `words`, which has no header. Stops early at one whose length is impossible.
pub fn instructions(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    std::iter::from_fn(move || {
        let length = (words.first()? >> OPCODE_BITS) as usize;
        words.split_off(..length).filter(|instruction| !instruction.is_empty())
    })
}

pub(crate) enum Operand<'a> {
    /// An id, with the kind of enumerant that it is a constant of, if any.
    Id(u32, Option<OperandKind>),
    Integer(u32),
    Float(&'a [u32]),
    /// A number whose type the instruction gives.
    Number(&'a [u32]),
    String(&'a [u32]),
    Enumerant(&'static Enumerant),
    Mask(OperandKind, u32),
    /// The operation of an `OpSpecConstantOp`.
    Opcode(&'static InstrDesc),
}

/// The words of an instruction that are still to be read.
pub(crate) struct Operands<'a> {
    rest: &'a [u32],
    /// The length of each literal of an `OpSwitch`.
    pub case_words: usize,
}

impl<'a> Operands<'a> {
    pub fn new(words: &'a [u32]) -> Self {
        Self { rest: words, case_words: 1 }
    }

    pub fn word(&mut self) -> Result<u32, Fault> {
        self.rest.split_off_first().copied().ok_or(Fault::MissingOperand)
    }

    pub fn remaining(&self) -> &'a [u32] {
        self.rest
    }

    fn words(&mut self, count: usize) -> Result<&'a [u32], Fault> {
        self.rest.split_off(..count.max(1)).ok_or(Fault::MissingOperand)
    }

    pub fn read_all(&mut self, descs: &[OperandDesc], visit: &mut impl FnMut(Operand<'a>)) -> Result<(), Fault> {
        for desc in descs {
            if desc.quantifier == Quantifier::One || !self.rest.is_empty() {
                self.read(desc, visit)?;
            }
            while desc.quantifier == Quantifier::ZeroOrMore && !self.rest.is_empty() {
                self.read(desc, visit)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, desc: &OperandDesc, visit: &mut impl FnMut(Operand<'a>)) -> Result<(), Fault> {
        match desc.kind {
            kind if kind.is_id() => visit(Operand::Id(self.word()?, desc.constant_kind)),
            OperandKind::LiteralInteger | OperandKind::LiteralExtInstInteger => visit(Operand::Integer(self.word()?)),
            OperandKind::LiteralFloat => visit(Operand::Float(self.words(1)?)),
            OperandKind::LiteralContextDependentNumber => visit(Operand::Number(self.words(self.rest.len())?)),
            OperandKind::LiteralString => {
                let last = self.rest.iter().position(|word| word.to_le_bytes().contains(&0));
                visit(Operand::String(self.words(last.ok_or(Fault::MissingOperand)? + 1)?));
            }
            OperandKind::LiteralSpecConstantOpInteger => self.read_operation(visit)?,
            OperandKind::PairLiteralIntegerIdRef => {
                visit(Operand::Number(self.words(self.case_words)?));
                visit(Operand::Id(self.word()?, None));
            }
            OperandKind::PairIdRefLiteralInteger => {
                visit(Operand::Id(self.word()?, None));
                visit(Operand::Integer(self.word()?));
            }
            OperandKind::PairIdRefIdRef => self.words(2)?.iter().for_each(|&id| visit(Operand::Id(id, None))),
            kind => self.read_enumerated(kind, visit)?,
        }
        Ok(())
    }

    fn read_operation(&mut self, visit: &mut impl FnMut(Operand<'a>)) -> Result<(), Fault> {
        let opcode = self.word()?;
        // Refusing one inside another bounds the recursion.
        let operation = describe_opcode(opcode).filter(|_| opcode != spirv::Op::SpecConstantOp as u32);
        let operation = operation.ok_or(Fault::Opcode(opcode))?;
        visit(Operand::Opcode(operation));
        self.read_all(operation.operands, visit)
    }

    fn read_enumerated(&mut self, kind: OperandKind, visit: &mut impl FnMut(Operand<'a>)) -> Result<(), Fault> {
        let value = self.word()?;
        if kind.category() == Category::Value {
            let enumerant = kind.enumerant(value).ok_or(Fault::Enumerant(kind, value))?;
            visit(Operand::Enumerant(enumerant));
            return self.read_all(enumerant.parameters, visit);
        }
        if kind.bits(value).count() != value.count_ones() as usize {
            return Err(Fault::Enumerant(kind, value));
        }
        visit(Operand::Mask(kind, value));
        kind.bits(value).try_for_each(|bit| self.read_all(bit.parameters, visit))
    }
}
