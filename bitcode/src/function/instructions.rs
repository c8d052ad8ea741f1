//! The dispatch on an instruction's code, and the instructions that only compute.

use super::{FunctionReader, Place};
use crate::codes::function as code;
use crate::operations::Computed;
use crate::stream::Fields;
use crate::types::storable;
use crate::values::Operand;
use smallvec::{SmallVec, smallvec};
use spirv_mir::*;

/// The fast-math flags of a field. Its lowest bit is the old way to set them all.
pub fn fast_math(field: u64) -> Flags {
    if field & 1 != 0 { Flags::FAST } else { Flags::from_bits_truncate(field as u16) & Flags::FAST }
}

/// The flags in the optional last field of an operation.
#[inline]
fn flags(computed: &Computed, field: Option<u64>) -> Flags {
    let (Computed::Inst { op, .. }, Some(field)) = (computed, field) else { return Flags::empty() };
    let if_set = |bit: u32, flag| if field >> bit & 1 != 0 { flag } else { Flags::empty() };
    match op {
        Op::Add | Op::Sub | Op::Mul | Op::Shl => if_set(0, Flags::NUW) | if_set(1, Flags::NSW),
        Op::PtrAdd(_) => if_set(0, Flags::IN_BOUNDS),
        Op::FNeg | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem => fast_math(field),
        Op::FCmp(_) | Op::FpTrunc | Op::FpExt | Op::Select => fast_math(field),
        _ => Flags::empty(),
    }
}

impl FunctionReader<'_, '_> {
    #[inline(always)]
    pub(super) fn instruction(&mut self, code: u64, fields: Fields) -> Result<Place> {
        match code {
            code::LOAD | code::ATOMIC_LOAD => self.load(fields, code == code::ATOMIC_LOAD),
            code::STORE | code::ATOMIC_STORE => self.store(fields, code == code::ATOMIC_STORE),
            code::GEP => self.element_address(fields),
            code::ALLOCA => self.alloca(fields),
            code::ATOMIC_RMW => self.atomic_update(fields),
            code::CMPXCHG => self.compare_exchange(fields),
            code::FENCE => self.fence(fields),
            code::CALL => self.call(fields),
            code::INVOKE => self.invoke(fields),
            code::CALL_BRANCH => self.call_branch(fields),
            code::PHI => self.phi(fields),
            code::RETURN => self.leave(fields),
            code::BRANCH => self.branch(fields),
            code::SWITCH => self.switch(fields),
            code::INDIRECT_BRANCH => self.indirect_branch(fields),
            code::UNREACHABLE => Ok(self.unreachable()),
            code::LANDING_PAD | code::CATCH_PAD | code::CLEANUP_PAD | code::CATCH_SWITCH => self.handler(code, fields),
            code::RESUME | code::CATCH_RETURN | code::CLEANUP_RETURN => Ok(self.unreachable()),
            _ => self.computation(code, fields),
        }
    }

    fn computation(&mut self, code: u64, mut fields: Fields) -> Result<Place> {
        let computed = self.compute(code, &mut fields)?;
        let flags = flags(&computed, fields.optional());
        Ok(self.define(computed, flags))
    }

    #[inline(always)]
    fn compute(&mut self, code: u64, fields: &mut Fields) -> Result<Computed> {
        let operations = self.operations;
        match code {
            code::BINARY => {
                let (left, right) = self.operand_pair(fields)?;
                operations.binary(fields.take()?, left, right)
            }
            code::COMPARE => {
                let (left, right) = self.operand_pair(fields)?;
                operations.compare(fields.take()?, left, right)
            }
            code::UNARY => {
                let operand = self.operand(fields)?;
                operations.unary(fields.take()?, operand)
            }
            code::CAST => {
                let (operand, ty) = (self.operand(fields)?, self.ty(fields)?);
                operations.cast(fields.take()?, operand, ty)
            }
            code::SELECT => {
                let (if_true, if_false) = self.operand_pair(fields)?;
                Ok(Computed::new(Op::Select, if_true.ty, &[self.operand(fields)?.value, if_true.value, if_false]))
            }
            code::FREEZE => self.operand(fields).map(|operand| Computed::new(Op::Freeze, operand.ty, &[operand.value])),
            code::EXTRACT_ELEMENT => operations.extract_element(self.operand(fields)?, self.operand(fields)?.value),
            code::INSERT_ELEMENT => {
                let vector = self.operand(fields)?;
                let lane = self.operand_of(self.cx.scalar(vector.ty), fields)?;
                operations.insert_element(vector, lane, self.operand(fields)?.value)
            }
            code::SHUFFLE => {
                let (first, second) = self.operand_pair(fields)?;
                operations.shuffle(first, second, self.operand(fields)?)
            }
            code::EXTRACT_VALUE => {
                let aggregate = self.operand(fields)?;
                let mut args = smallvec![aggregate.value];
                let ty = operations.member_path(aggregate.ty, fields.0, &mut args)?;
                Ok(Computed::Inst { op: Op::Extract, ty, args })
            }
            code::INSERT_VALUE => {
                let aggregate = self.operand(fields)?;
                let mut args = smallvec![aggregate.value, self.operand(fields)?.value];
                operations.member_path(aggregate.ty, fields.0, &mut args)?;
                Ok(Computed::Inst { op: Op::Insert, ty: aggregate.ty, args })
            }
            code::VA_ARG => {
                let list_type = self.ty(fields)?;
                let list = self.operand_of(list_type, fields)?;
                Ok(Computed::new(Op::VaArg, storable(self.cx, self.ty(fields)?)?, &[list]))
            }
            _ => Err(operations.producer.unknown("instruction", code)),
        }
    }

    /// Two operands of one type.
    #[inline]
    pub(super) fn operand_pair(&mut self, fields: &mut Fields) -> Result<(Operand, Value)> {
        let first = self.operand(fields)?;
        Ok((first, self.operand_of(first.ty, fields)?))
    }

    fn element_address(&mut self, mut fields: Fields) -> Result<Place> {
        let (flag_bits, source, base) = (fields.take()?, self.ty(&mut fields)?, self.operand(&mut fields)?);
        let mut indices = SmallVec::<[Operand; 4]>::new();
        while !fields.0.is_empty() {
            indices.push(self.operand(&mut fields)?);
        }
        let computed = self.operations.element_address(source, base, &indices)?;
        let flags = flags(&computed, Some(flag_bits));
        Ok(self.define(computed, flags))
    }
}
