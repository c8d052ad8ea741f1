//! What instructions and constant expressions have in common: from LLVM's operation to ours, and its result type.

use crate::damaged;
use crate::file::Producer;
use crate::stream::lookup;
use crate::types::storable;
use crate::values::Operand;
use smallvec::{SmallVec, smallvec};
use spirv_mir::*;

/// What an operation comes to.
pub enum Computed {
    /// One instruction.
    Inst { op: Op, ty: Type, args: Args },
    /// A value that exists already.
    Known(Operand),
}

impl Computed {
    #[inline]
    pub fn new(op: Op, ty: Type, args: &[Value]) -> Self {
        Self::Inst { op, ty, args: Args::from_slice(args) }
    }
}

const INT_OPS: [Op; 13] = {
    use Op::*;
    [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor]
};
/// Floats share the codes of the signed operations.
const FLOAT_OPS: [Option<Op>; 7] =
    [Some(Op::FAdd), Some(Op::FSub), Some(Op::FMul), None, Some(Op::FDiv), None, Some(Op::FRem)];
/// The last is `ptrtoaddr`.
const CASTS: [Op; 14] = {
    use Op::*;
    [
        Trunc,
        ZExt,
        SExt,
        FpToUi,
        FpToSi,
        UiToFp,
        SiToFp,
        FpTrunc,
        FpExt,
        PtrToInt,
        IntToPtr,
        Bitcast,
        AddrSpaceCast,
        PtrToInt,
    ]
};
const FIRST_INT_PREDICATE: u64 = 32;

/// Translates operations.
#[derive(Clone, Copy)]
pub struct Operations<'a> {
    pub cx: &'a Context,
    pub producer: &'a Producer,
}

impl Operations<'_> {
    pub fn unary(self, code: u64, operand: Operand) -> Result<Computed> {
        match code {
            0 => Ok(Computed::new(Op::FNeg, operand.ty, &[operand.value])),
            _ => Err(self.producer.unknown("unary operation", code)),
        }
    }

    #[inline]
    pub fn binary(self, code: u64, left: Operand, right: Value) -> Result<Computed> {
        let op = match self.cx.is_float(left.ty) {
            true => lookup(&FLOAT_OPS, code).copied().flatten(),
            false => lookup(&INT_OPS, code).copied(),
        };
        let op = op.ok_or_else(|| self.producer.unknown("binary operation", code))?;
        Ok(Computed::new(op, left.ty, &[left.value, right]))
    }

    pub fn cast(self, code: u64, operand: Operand, ty: Type) -> Result<Computed> {
        Ok(match *lookup(&CASTS, code).ok_or_else(|| self.producer.unknown("cast", code))? {
            Op::Bitcast | Op::AddrSpaceCast if operand.ty == ty => Computed::Known(operand),
            op => Computed::new(op, storable(self.cx, ty)?, &[operand.value]),
        })
    }

    pub fn compare(self, code: u64, left: Operand, right: Value) -> Result<Computed> {
        let op = match code.checked_sub(FIRST_INT_PREDICATE) {
            Some(index) => lookup(IntPredicate::ALL, index).copied().map(Op::ICmp),
            None => lookup(FloatPredicate::ALL, code).copied().map(Op::FCmp),
        };
        let op = op.ok_or_else(|| self.producer.unknown("comparison", code))?;
        Ok(Computed::new(op, self.cx.with_scalar(left.ty, Type::BOOL), &[left.value, right]))
    }

    pub fn extract_element(self, vector: Operand, index: Value) -> Result<Computed> {
        self.at_lane([Op::Extract, Op::ExtractLane], self.cx.scalar(vector.ty), vector, None, index)
    }

    pub fn insert_element(self, vector: Operand, element: Value, index: Value) -> Result<Computed> {
        self.at_lane([Op::Insert, Op::InsertLane], vector.ty, vector, Some(element), index)
    }

    /// `ops` are for a constant index and for a computed one.
    fn at_lane(self, ops: [Op; 2], ty: Type, vector: Operand, new: Option<Value>, index: Value) -> Result<Computed> {
        let lanes = self.lanes(vector.ty)?;
        let (op, index) = match self.cx.as_u64(index) {
            Some(lane) if lane < lanes.into() => (ops[0], Value::literal(lane as i32)),
            None if !self.cx.is_undef(index) => (ops[1], index),
            _ => return Ok(Computed::Known(Operand::constant(self.cx, self.cx.undef(ty)))),
        };
        Ok(Computed::Inst { op, ty, args: [vector.value].into_iter().chain(new).chain([index]).collect() })
    }

    pub fn shuffle(self, first: Operand, second: Value, mask: Operand) -> Result<Computed> {
        let (cx, lanes, available) = (self.cx, self.lanes(mask.ty)?, 2 * u64::from(self.lanes(first.ty)?));
        let mask = mask.expect_constant()?;
        let mut args: Args = smallvec![first.value, second];
        for lane in 0..lanes {
            let source = cx.const_member(mask, lane.into()).and_then(|source| match cx.is_undef(source) {
                true => Some(-1),
                false => cx.as_u64(source).filter(|&source| source < available).map(|source| source as i32),
            });
            args.push(Value::literal(source.ok_or_else(|| damaged("a shuffle names no lane"))?));
        }
        Ok(Computed::Inst { op: Op::Shuffle, ty: cx.vector_type(cx.scalar(first.ty), lanes), args })
    }

    fn lanes(self, ty: Type) -> Result<u32> {
        self.cx.lanes(ty).ok_or_else(|| damaged(format_args!("`{}` is used as a vector", self.cx.show(ty))))
    }

    /// Appends the indices of a member to `args`, and gives its type.
    pub fn member_path(self, aggregate: Type, indices: &[u64], args: &mut Args) -> Result<Type> {
        indices.iter().try_fold(aggregate, |outer, &index| {
            let member = self.cx.member(outer, index).ok_or_else(|| no_such_member(self.cx, outer))?;
            if index >= Value::LITERALS.end as u64 {
                return Err(Error::limit(format!("a member's index is {} or more", Value::LITERALS.end)));
            }
            args.push(Value::literal(index as i32));
            Ok(member)
        })
    }

    /// A `getelementptr`: constant indices add up to one offset, and the others become terms.
    #[inline]
    pub fn element_address(self, source: Type, base: Operand, indices: &[Operand]) -> Result<Computed> {
        let cx = self.cx;
        let (mut ty, mut element, mut offset) = (base.ty, source, 0u64);
        let mut terms = SmallVec::<[(Value, Type); 4]>::new();
        for (position, index) in indices.iter().enumerate() {
            if let Some(lanes) = cx.lanes(index.ty) {
                ty = cx.vector_type(self.single_pointer(base)?, lanes);
            }
            match (position, cx.type_data(element)) {
                (0, _) => {}
                (_, &TypeData::Array { element: inner, .. } | &TypeData::Vector { element: inner, .. }) => {
                    element = inner;
                }
                (_, TypeData::Struct(structure)) => {
                    let field = self.field_index(index.value).filter(|&field| field < structure.fields.len() as u64);
                    let field = field.ok_or_else(|| no_such_member(cx, element))? as usize;
                    offset = offset.wrapping_add(cx.layout(element).offsets[field]);
                    element = structure.fields[field];
                    continue;
                }
                _ => return Err(no_such_member(cx, element)),
            }
            match cx.as_i64(index.value) {
                Some(0) => {}
                Some(known) => offset = offset.wrapping_add(cx.size(element).wrapping_mul(known as u64)),
                None => terms.push((index.value, element)),
            }
        }
        // Addresses wrap at the pointer's width, which leaves an offset that fits any pointer as it is.
        let offset = match i16::try_from(offset as i64) {
            Ok(small) => small.into(),
            Err(_) => sign_extend(offset, cx.bits(base.ty)),
        };
        Ok(Computed::Inst { op: Op::PtrAdd(source), ty, args: PtrAdd::operands(cx, base.value, offset, &terms) })
    }

    fn single_pointer(self, base: Operand) -> Result<Type> {
        let pointer = self.cx.scalar(base.ty);
        self.cx.space(pointer).map(|_| pointer).ok_or_else(|| damaged("an address is computed from no pointer"))
    }

    /// A vector index into a structure has the same number in every lane.
    #[inline]
    fn field_index(self, index: Value) -> Option<u64> {
        self.cx.as_u64(index).or_else(|| self.cx.as_u64(self.cx.const_member(index.as_const()?, 0)?))
    }
}

#[cold]
fn no_such_member(cx: &Context, ty: Type) -> Error {
    damaged(format_args!("an index names no member of `{}`", cx.show(ty)))
}
