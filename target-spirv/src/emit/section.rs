//! Words that are written together, with what they need and what is said about them elsewhere in the module.

use super::needs::Needs;
use super::placement::Subject;
use rustc_hash::FxHashSet;
use spirv::{Decoration, Op};
use spirv_mc::{OperandKind, TooLong, Words};
use spirv_mir::{Error, Result};

#[derive(Default)]
pub(super) struct Section {
    pub code: Words,
    pub names: Words,
    pub annotations: Words,
    pub needs: Needs,
    decorated: FxHashSet<(u32, Decoration, Option<u32>)>,
}

pub(super) fn too_long(error: TooLong) -> Error {
    Error::limit(error.to_string())
}

/// Fails if there are more of something than one of SPIR-V's universal limits allows.
pub(super) fn check_limit(what: &str, count: usize, limit: usize) -> Result<()> {
    match count <= limit {
        true => Ok(()),
        false => Err(Error::limit(format!("there are {count} {what}, but SPIR-V's limit is {limit}"))),
    }
}

impl Section {
    /// Completes the instruction that was begun in `code`.
    #[inline]
    pub fn end(&mut self) -> Result<()> {
        self.code.end().map_err(too_long)?;
        self.needs.add_instruction(self.code.last_instruction());
        Ok(())
    }

    /// Adds a whole instruction to `code`.
    #[inline]
    pub fn emit(&mut self, op: Op, operands: &[u32]) -> Result<()> {
        self.code.begin(op);
        self.code.extend_from_slice(operands);
        self.end()
    }

    /// Adds an `OpName`, unless the name is empty. Names mean nothing, so an overlong one is cut.
    pub fn name(&mut self, id: u32, name: &str) -> Result<()> {
        const MAX_NAME_BYTES: usize = 4096;
        if name.is_empty() {
            return Ok(());
        }
        self.names.begin(Op::Name);
        self.names.push(id);
        self.names.push_str(&name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
        self.names.end().map_err(too_long)
    }

    /// Adds a decoration. Of two that may not stand together on one id, the first counts.
    pub fn decorate(&mut self, id: u32, kind: Decoration, operands: &[u32]) -> Result<()> {
        let key = match kind {
            Decoration::FuncParamAttr => (id, kind, operands.first().copied()),
            Decoration::Aliased => (id, Decoration::Restrict, None),
            _ => (id, kind, None),
        };
        if kind != Decoration::UserSemantic && !self.decorated.insert(key) {
            return Ok(());
        }
        let op = if takes_ids(OperandKind::Decoration, kind as u32) { Op::DecorateId } else { Op::Decorate };
        self.annotate(op, &[id, kind as u32], operands)
    }

    /// As [`Self::decorate`], for a decoration that may not suit its subject.
    pub fn decorate_subject(&mut self, id: u32, subject: Subject, kind: Decoration, operands: &[u32]) -> Result<()> {
        if subject.takes(kind)? { self.decorate(id, kind, operands) } else { Ok(()) }
    }

    /// Adds any instruction to `annotations`.
    pub fn annotate(&mut self, op: Op, subject: &[u32], operands: &[u32]) -> Result<()> {
        self.annotations.begin(op);
        self.annotations.extend_from_slice(subject);
        self.annotations.extend_from_slice(operands);
        self.annotations.end().map_err(too_long)?;
        self.needs.add_instruction(self.annotations.last_instruction());
        Ok(())
    }
}

/// Whether a decoration or execution mode has ids as its parameters, and so needs the `Id` form of its instruction.
pub(super) fn takes_ids(kind: OperandKind, value: u32) -> bool {
    kind.enumerant(value).is_some_and(|enumerant| enumerant.parameters.iter().any(|parameter| parameter.kind.is_id()))
}
