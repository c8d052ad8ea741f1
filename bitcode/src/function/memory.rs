//! Instructions that reserve, access and order memory.

use super::{FunctionReader, Place};
use crate::damaged;
use crate::stream::{Fields, lookup};
use crate::symbols::alignment;
use crate::types::{pointer_type, storable};
use spirv_mir::*;

/// By their codes, from one: `unordered` and `monotonic` are the first two.
const ORDERINGS: [Ordering; 6] =
    [Ordering::Relaxed, Ordering::Relaxed, Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst];

fn ordering(field: u64) -> Result<Ordering> {
    lookup(&ORDERINGS, field.wrapping_sub(1)).copied().ok_or_else(|| damaged("an atomic operation has no ordering"))
}

#[inline]
fn volatility(field: u64) -> Flags {
    if field & 1 == 0 { Flags::empty() } else { Flags::VOLATILE }
}

impl FunctionReader<'_, '_> {
    #[inline]
    fn alignment_or_natural(&self, field: u64, ty: Type) -> Align {
        alignment(field).unwrap_or_else(|| self.cx.align(ty))
    }

    fn atomicity(&self, fields: &mut Fields) -> Result<Atomicity> {
        let [order, scope] = fields.array()?;
        let scope = lookup(&self.tables.sync_scopes, scope).ok_or_else(|| damaged("a sync scope has no name"))?;
        Ok(Atomicity { ordering: ordering(order)?, scope: *scope })
    }

    pub(super) fn alloca(&mut self, mut fields: Fields) -> Result<Place> {
        let (ty, count_type) = (storable(self.cx, self.ty(&mut fields)?)?, self.ty(&mut fields)?);
        let [count, packed] = fields.array()?;
        let count = self.value(count, count_type)?;
        // Three flags lie between the low five bits of the alignment and its high three.
        let align = self.alignment_or_natural(packed & 0x1f | (packed >> 8 & 0x7) << 5, ty);
        let pointer = pointer_type(self.cx, fields.optional().unwrap_or(self.tables.stack_space))?;
        let (ty, count) = match self.cx.as_u64(count) {
            Some(1) => (ty, None),
            Some(length) if self.cx.type_depth(ty) < MAX_TYPE_DEPTH => (self.cx.array_type(ty, length), None),
            _ => (ty, Some(count)),
        };
        Ok(self.emit(Op::Alloca(ty), pointer, count.as_slice(), Flags::empty(), align))
    }

    #[inline]
    pub(super) fn load(&mut self, mut fields: Fields, is_atomic: bool) -> Result<Place> {
        let (pointer, ty) = (self.operand(&mut fields)?, self.ty(&mut fields)?);
        let [align, volatile] = fields.array()?;
        let op = if is_atomic { Op::AtomicLoad(self.atomicity(&mut fields)?) } else { Op::Load };
        Ok(self.emit(op, ty, &[pointer.value], volatility(volatile), self.alignment_or_natural(align, ty)))
    }

    #[inline]
    pub(super) fn store(&mut self, mut fields: Fields, is_atomic: bool) -> Result<Place> {
        let (pointer, stored) = (self.operand(&mut fields)?, self.operand(&mut fields)?);
        let [align, volatile] = fields.array()?;
        let op = if is_atomic { Op::AtomicStore(self.atomicity(&mut fields)?) } else { Op::Store };
        let align = self.alignment_or_natural(align, stored.ty);
        Ok(self.emit(op, Type::VOID, &[pointer.value, stored.value], volatility(volatile), align))
    }

    pub(super) fn atomic_update(&mut self, mut fields: Fields) -> Result<Place> {
        let (pointer, operand) = (self.operand(&mut fields)?, self.operand(&mut fields)?);
        let [code, volatile] = fields.array()?;
        let update = lookup(RmwOp::ALL, code).ok_or_else(|| self.tables.producer.unknown("atomic operation", code))?;
        let op = Op::AtomicRmw(*update, self.atomicity(&mut fields)?);
        let align = self.alignment_or_natural(fields.take()?, operand.ty);
        Ok(self.emit(op, operand.ty, &[pointer.value, operand.value], volatility(volatile), align))
    }

    pub(super) fn compare_exchange(&mut self, mut fields: Fields) -> Result<Place> {
        let (pointer, (expected, new)) = (self.operand(&mut fields)?, self.operand_pair(&mut fields)?);
        let (volatile, atomicity) = (fields.take()?, self.atomicity(&mut fields)?);
        let [on_failure, _weak, align] = fields.array()?;
        if self.cx.bits(expected.ty) == 0 {
            return Err(damaged("a `cmpxchg` compares no integer or pointer"));
        }
        let (op, ty) = (Op::CmpXchg(atomicity, ordering(on_failure)?), self.cx.struct_type([expected.ty, Type::BOOL]));
        let align = self.alignment_or_natural(align, expected.ty);
        Ok(self.emit(op, ty, &[pointer.value, expected.value, new], volatility(volatile), align))
    }

    pub(super) fn fence(&mut self, mut fields: Fields) -> Result<Place> {
        Ok(self.emit(Op::Fence(self.atomicity(&mut fields)?), Type::VOID, &[], Flags::empty(), Align::ONE))
    }
}
