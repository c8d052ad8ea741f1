//! Constants blocks.
//!
//! LLVM orders constants by how often they are used, so one may name another that follows it, and an alias names a
//! constant that follows all symbols. A [`Batch`] collects them, and then builds each after its operands.

use crate::codes::constant as code;
use crate::operations::{Computed, Operations};
use crate::stream::{BlockInfo, Fields, Span, lookup, signed, text};
use crate::types::{TypeTable, storable};
use crate::values::{Operand, Slot, ValueTable};
use crate::{damaged, try_map};
use smallvec::{SmallVec, smallvec};
use spirv_mir::*;
use std::ops::Range;
use std::sync::Arc;

/// About what a constant takes in a block, for reserving room.
const BYTES_PER_CONSTANT: usize = 3;

enum Pending {
    Built(Slot),
    Alias(u64),
    Record { code: u64, type_id: Option<u64>, fields: Range<usize> },
}

/// Values that are about to join a table.
#[derive(Default)]
pub struct Batch {
    pending: Vec<Pending>,
    fields: Vec<u64>,
}

type Ids = SmallVec<[u64; 4]>;

impl Batch {
    /// Adds a value that needs no other.
    pub fn push(&mut self, slot: Slot) {
        self.pending.push(Pending::Built(slot));
    }

    /// Adds another name for a value.
    pub fn push_alias(&mut self, id: u64) {
        self.pending.push(Pending::Alias(id));
    }

    /// Adds the constants of a block.
    pub fn read(&mut self, span: Span, info: &BlockInfo) -> Result<()> {
        let mut type_id = None;
        self.pending.reserve(span.size() / BYTES_PER_CONSTANT);
        self.fields.reserve(span.size() / BYTES_PER_CONSTANT);
        span.for_each(info, |record| {
            if record.code == code::SET_TYPE {
                type_id = Some(Fields(&record.fields).take()?);
            } else {
                let start = self.fields.len();
                self.fields.extend(&record.fields);
                self.pending.push(Pending::Record { code: record.code, type_id, fields: start..self.fields.len() });
            }
            Ok(())
        })
    }

    /// Builds every value, depth first, and appends them to `values`.
    pub fn finish(mut self, operations: Operations, types: &TypeTable, values: &mut ValueTable) {
        let (first, count) = (values.next_id(), self.pending.len());
        let mut entered = vec![false; count];
        let mut stack: Vec<usize> = (0..count).rev().collect();
        while let Some(&index) = stack.last() {
            let ids = self.operand_ids(index);
            let height = stack.len();
            if !std::mem::replace(&mut entered[index], true) {
                let inside = ids.iter().flatten().filter_map(|id| usize::try_from(id.checked_sub(first)?).ok());
                stack.extend(inside.filter(|&operand| entered.get(operand) == Some(&false)));
            }
            if stack.len() == height {
                stack.pop();
                if !matches!(self.pending[index], Pending::Built(_)) {
                    let slot = ids.map_err(Arc::new).and_then(|ids| self.build(index, &ids, operations, types, values));
                    self.pending[index] = Pending::Built(slot);
                }
            }
        }
        for pending in self.pending {
            if let Pending::Built(slot) = pending {
                values.push(slot);
            }
        }
    }

    fn operand_ids(&self, index: usize) -> Result<Ids> {
        match &self.pending[index] {
            Pending::Built(_) => Ok(Ids::new()),
            &Pending::Alias(id) => Ok(smallvec![id]),
            Pending::Record { code, fields, .. } => operand_ids(*code, Fields(&self.fields[fields.clone()])),
        }
    }

    fn build(&self, index: usize, ids: &[u64], operations: Operations, types: &TypeTable, values: &ValueTable) -> Slot {
        let operand = |&id: &u64| match id.checked_sub(values.next_id()).map(|inside| lookup(&self.pending, inside)) {
            Some(Some(Pending::Built(slot))) => slot.clone(),
            Some(Some(_)) => Err(Arc::new(damaged("a constant is made from itself"))),
            _ => values.get(id).map_err(Arc::new),
        };
        let operands: SmallVec<[Operand; 4]> = ids.iter().map(operand).collect::<Result<_, _>>()?;
        let Pending::Record { code, type_id, fields } = &self.pending[index] else { return Ok(operands[0]) };
        let ty = type_id.map_or(Ok(Type::I32), |id| types.get(id))?;
        let builder = ConstantBuilder { cx: operations.cx, operations, types, ty };
        let constant = builder.build(*code, Fields(&self.fields[fields.clone()]), &operands)?;
        if operations.cx.const_type(constant) != ty {
            return Err(Arc::new(builder.misfit()));
        }
        if operations.cx.const_depth(constant) > MAX_CONST_DEPTH {
            return Err(Arc::new(Error::limit(format!("a constant nests more than {MAX_CONST_DEPTH} deep"))));
        }
        Ok(Operand { value: constant.into(), ty })
    }
}

/// The values that a record is made from. Some stand after the number of their type, which we do not need.
fn operand_ids(code: u64, mut fields: Fields) -> Result<Ids> {
    let positions: &[u64] = match code {
        code::AGGREGATE => return Ok(fields.0.into()),
        code::PLAIN_GEP | code::INBOUNDS_GEP | code::GEP_WITH_INRANGE_INDEX | code::GEP | code::GEP_WITH_INRANGE => {
            fields.slice(if matches!(code, code::PLAIN_GEP | code::INBOUNDS_GEP) { 1 } else { 2 })?;
            if code == code::GEP_WITH_INRANGE {
                let bits = fields.take()?;
                fields.skip_range(bits)?;
            }
            return Ok(fields.0.iter().copied().skip(1).step_by(2).collect());
        }
        code::UNARY | code::DSO_LOCAL_EQUIVALENT | code::NO_CFI => &[1],
        code::CAST => &[2],
        code::BINARY | code::COMPARE => &[1, 2],
        code::EXTRACT_ELEMENT => &[1, 3],
        code::INSERT_ELEMENT => &[0, 1, 3],
        code::SELECT | code::SHUFFLE => &[0, 1, 2],
        code::RESIZING_SHUFFLE => &[1, 2, 3],
        _ => &[],
    };
    let fields = fields.slice(positions.last().map_or(0, |last| last + 1))?;
    Ok(positions.iter().map(|&position| fields[position as usize]).collect())
}

/// The number that stands for the address of a block. It is never null.
pub fn block_address(cx: &Context, block: u64) -> Const {
    cx.int(Type::I32, block.wrapping_add(1) as i64)
}

/// Builds one constant of type `ty`.
struct ConstantBuilder<'a> {
    cx: &'a Context,
    operations: Operations<'a>,
    types: &'a TypeTable,
    ty: Type,
}

impl ConstantBuilder<'_> {
    fn build(&self, code: u64, mut fields: Fields, operands: &[Operand]) -> Result<Const> {
        let Self { cx, ty, .. } = *self;
        let members = try_map(operands, |operand| operand.expect_constant())?;
        Ok(match code {
            code::NULL | code::UNDEF | code::POISON if *cx.type_data(ty) == TypeData::Token => cx.zero(ty),
            code::NULL => cx.zero(storable(cx, ty)?),
            code::UNDEF | code::POISON => cx.undef(storable(cx, ty)?),
            code::INTEGER if cx.is_int(ty) => cx.int(ty, signed(fields.take()?)),
            code::WIDE_INTEGER if cx.is_int(ty) => {
                cx.from_words(ty, &fields.0.iter().map(|&word| signed(word) as u64).collect::<Vec<_>>())
            }
            code::FLOAT if cx.float_kind(ty) == Some(FloatKind::X87) => {
                // The sign and exponent come first, with the top of the significand.
                let [high, low] = fields.array()?;
                cx.from_words(ty, &[high << 16 | low & 0xffff, high >> 48])
            }
            code::FLOAT if cx.is_float(ty) => cx.from_words(ty, fields.0),
            code::INTEGER | code::WIDE_INTEGER | code::FLOAT => return Err(self.misfit()),
            code::AGGREGATE => self.aggregate(members)?,
            code::STRING | code::DATA => self.numbers(fields.0.iter().copied())?,
            code::C_STRING => self.numbers(fields.0.iter().copied().chain([0]))?,
            code::DSO_LOCAL_EQUIVALENT | code::NO_CFI => members[0],
            code::BLOCK_ADDRESS => {
                let [_type, _function, block] = fields.array()?;
                cx.const_inst(Op::IntToPtr, ty, &[block_address(cx, block).into()])
            }
            code::INLINE_ASM => self.inline_asm(fields)?,
            _ => match self.expression(code, fields, operands)? {
                Computed::Known(operand) => operand.expect_constant()?,
                Computed::Inst { op: Op::PtrAdd(_), ty, args }
                    if ty == operands[0].ty && args[1..] == [Value::literal(0)] =>
                {
                    members[0]
                }
                Computed::Inst { op, ty, args } => cx.const_inst(op, ty, &args),
            },
        })
    }

    fn expression(&self, code: u64, mut fields: Fields, operands: &[Operand]) -> Result<Computed> {
        let operations = self.operations;
        match (code, operands) {
            (code::UNARY, &[operand]) => operations.unary(fields.take()?, operand),
            (code::BINARY, &[left, right]) => operations.binary(fields.take()?, left, right.value),
            (code::CAST, &[operand]) => operations.cast(fields.take()?, operand, self.ty),
            (code::COMPARE, &[left, right]) => {
                let [_type, _left, _right, predicate] = fields.array()?;
                operations.compare(predicate, left, right.value)
            }
            (code::SELECT, &[condition, if_true, if_false]) => {
                Ok(Computed::new(Op::Select, if_true.ty, &[condition.value, if_true.value, if_false.value]))
            }
            (code::EXTRACT_ELEMENT, &[vector, index]) => operations.extract_element(vector, index.value),
            (code::INSERT_ELEMENT, &[vector, lane, index]) => {
                operations.insert_element(vector, lane.value, index.value)
            }
            (code::SHUFFLE | code::RESIZING_SHUFFLE, &[first, second, mask]) => {
                operations.shuffle(first, second.value, mask)
            }
            // Of the records that have operands, only the forms of `getelementptr` are left.
            (_, [base, indices @ ..]) => operations.element_address(self.types.get(fields.take()?)?, *base, indices),
            _ => Err(operations.producer.unknown("constant", code)),
        }
    }

    /// An array or vector of integers or floats, from their bits.
    fn numbers(&self, bits: impl Iterator<Item = u64>) -> Result<Const> {
        let is_number = |&ty: &Type| matches!(self.cx.type_data(ty), TypeData::Int(..=64) | TypeData::Float(_));
        let element = self.cx.member(self.ty, 0).filter(is_number).ok_or_else(|| self.misfit())?;
        self.aggregate(bits.map(|bits| self.cx.int(element, bits as i64)).collect())
    }

    fn aggregate(&self, members: Vec<Const>) -> Result<Const> {
        let Self { cx, ty, .. } = *self;
        let expected = cx.type_data(ty).members().iter().cycle();
        let types_fit = members.iter().zip(expected).all(|(&member, &ty)| cx.const_type(member) == ty);
        if members.is_empty() || cx.member_count(ty) != members.len() as u64 || !types_fit {
            return Err(self.misfit());
        }
        Ok(cx.aggregate(ty, members))
    }

    fn inline_asm(&self, mut fields: Fields) -> Result<Const> {
        let [_type, _flags] = fields.array()?;
        let mut string = || fields.take().and_then(|length| fields.slice(length)).map(|bytes| text(bytes).into());
        Ok(self.cx.intern_const(self.ty, ConstData::InlineAsm { text: string()?, constraints: string()? }))
    }

    fn misfit(&self) -> Error {
        damaged(format_args!("a constant does not fit its type, `{}`", self.cx.show(self.ty)))
    }
}
