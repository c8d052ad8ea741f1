//! The operands and result that each generic operation takes.

use super::tables::{Class, Tables};
use crate::*;

/// Whether an instruction keeps its operation's rule, and that rule in words.
type Verdict = (bool, &'static str);

impl Tables<'_> {
    /// Checks an operation on `args`, whose `types` and `result` are known to be sound.
    #[inline]
    pub fn check_operation(&self, op: Op, result: Type, args: &[Value], types: &[Type]) -> Result<()> {
        let operation = Operation { tables: self, op, result, args, types };
        match operation.verdict()? {
            (true, _) => Ok(()),
            (false, rule) => Err(operation.mismatch(rule)),
        }
    }
}

struct Operation<'a> {
    tables: &'a Tables<'a>,
    op: Op,
    result: Type,
    args: &'a [Value],
    types: &'a [Type],
}

impl Operation<'_> {
    #[cold]
    fn mismatch(&self, rule: &str) -> Error {
        const SHOWN_OPERANDS: usize = 16;
        let cx = &self.tables.module.cx;
        let types: Vec<_> = self.types.iter().take(SHOWN_OPERANDS).map(|&ty| cx.show(ty).to_string()).collect();
        let found = format!("it takes ({}) and gives {}", types.join(", "), cx.show(self.result));
        Error::invalid(format!("`{}` needs {rule}", self.op)).note(found)
    }

    #[inline]
    fn verdict(&self) -> Result<Verdict> {
        use Op::*;
        Ok(match self.op {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor | SMin | SMax | UMin
            | UMax | UMulHigh | SMulHigh | SAddSat | UAddSat | SSubSat | USubSat | SShlSat | UShlSat => {
                (self.uniform(Class::Int, 2), "two integers of its result's type")
            }
            Abs | Ctlz | Cttz | Ctpop | BitReverse => (self.uniform(Class::Int, 1), "an integer of its result's type"),
            Bswap => {
                (self.uniform(Class::Int, 1) && self.bits(self.result).is_multiple_of(16), "an even number of bytes")
            }
            Fshl | Fshr => (self.uniform(Class::Int, 3), "three integers of its result's type"),
            FNeg => (self.uniform(Class::Float, 1), "a float of its result's type"),
            FAdd | FSub | FMul | FDiv | FRem | MinNum | MaxNum | Minimum | Maximum | MinimumNum | MaximumNum => {
                (self.uniform(Class::Float, 2), "two floats of its result's type")
            }
            FMulAdd => (self.uniform(Class::Float, 3), "three floats of its result's type"),
            Freeze => (self.types == [self.result] && self.is_data(self.result), "a value of its result's type"),
            Select => (self.select(), "a condition and two values of its result's type"),
            ICmp(_) | FCmp(_) | SCmp | UCmp | IsFpClass => {
                (self.comparison(), "like operands, with a result for each lane")
            }
            SAddOverflow | UAddOverflow | SSubOverflow | USubOverflow | SMulOverflow | UMulOverflow => {
                let valid = matches!(*self.types, [left, right] if left == right && self.class(left) == Class::Int
                    && self.gives_with_flag(left, self.lanes(left)));
                (valid, "two integers of one type, and that type and a flag as its result")
            }
            Trunc | ZExt | SExt | FpTrunc | FpExt | FpToUi | FpToSi | UiToFp | SiToFp | FpToSiSat | FpToUiSat
            | PtrToInt | IntToPtr | AddrSpaceCast | Convert(_) | Bitcast => {
                (matches!(*self.types, [from] if self.cast(from, self.result)), "types that it can convert between")
            }
            Extract | Insert | Construct | ExtractLane | InsertLane | Shuffle | Reduce(_) => {
                (self.composite(), "members and indices that its composite has")
            }
            Alloca(ty) => {
                self.tables.memory_type(ty)?;
                let counted = matches!(*self.types, [count] if self.is_scalar_int(count));
                (
                    self.is_pointer(self.result) && (counted || self.types.is_empty()),
                    "at most a count, and a pointer as its result",
                )
            }
            PtrAdd(hint) => {
                self.tables.ty(hint)?;
                (self.ptr_add(), "a pointer, a literal offset, and pairs of an index and a type")
            }
            Load | Store | MemCopy | MemMove | MemSet | LifetimeStart | LifetimeEnd | StackSave | StackRestore
            | PtrMask | VaStart | VaCopy | VaArg => (self.memory(), "a pointer, and operands that fit the access"),
            MaskedLoad | MaskedStore | Gather | Scatter | ExpandLoad | CompressStore => {
                (self.masked(), "an address, a vector, and a mask with as many lanes")
            }
            AtomicLoad(_) | AtomicStore(_) | AtomicRmw(..) | CmpXchg(..) | Fence(_) => {
                (self.atomic(), "a pointer, and values that it can work on")
            }
            DebugValue | DebugDeclare => {
                let valid = matches!(self.args, [_, variable, expression] if variable.as_const().and(expression.as_const()).is_some());
                (valid && self.result == Type::VOID, "a value, a variable and an expression")
            }
            LoopToken => (self.types.is_empty() && self.result != Type::VOID, "a result and no operands"),
            InIteration => (self.types.len() == 1 && self.result == Type::VOID, "a token and no result"),
            Trap => (self.result == Type::VOID, "no result"),
            Call(callee) => {
                let valid = self.tables.module.functions.get(callee).is_some_and(|callee| {
                    self.call(self.types, callee.param_types(), callee.variadic, callee.result.ty)
                });
                (valid, "arguments and a result that fit the function")
            }
            CallIndirect(signature) => {
                self.tables.ty(signature)?;
                (self.indirect_call(signature), "a pointer, then arguments and a result that fit its signature")
            }
            Spirv(_) | OpenCl(_) | Glsl(_) | DebugInfo(_) => (true, ""),
        })
    }

    fn class(&self, ty: Type) -> Class {
        self.tables.shapes[ty].class
    }

    fn lanes(&self, ty: Type) -> u32 {
        self.tables.shapes[ty].lanes
    }

    fn bits(&self, ty: Type) -> u32 {
        self.tables.shapes[ty].bits
    }

    fn is_data(&self, ty: Type) -> bool {
        self.tables.shapes[ty].is_data()
    }

    fn has_pointer_lanes(&self, ty: Type) -> bool {
        matches!(self.class(ty), Class::Pointer(_))
    }

    fn is_pointer(&self, ty: Type) -> bool {
        self.has_pointer_lanes(ty) && self.lanes(ty) == 0
    }

    fn is_scalar_int(&self, ty: Type) -> bool {
        self.class(ty) == Class::Int && self.lanes(ty) == 0
    }

    fn is_mask(&self, ty: Type, lanes: u32) -> bool {
        self.tables.shapes[ty].scalar == Type::BOOL && self.lanes(ty) == lanes
    }

    fn is_lane_of(&self, lane: Type, vector: Type) -> bool {
        self.lanes(vector) > 0 && self.tables.shapes[vector].scalar == lane
    }

    #[inline]
    fn uniform(&self, class: Class, count: usize) -> bool {
        self.types.len() == count && self.types.iter().all(|&ty| ty == self.result) && self.class(self.result) == class
    }

    fn gives_with_flag(&self, ty: Type, lanes: u32) -> bool {
        matches!(*self.tables.module.cx.type_data(self.result).members(), [value, flag] if value == ty && self.is_mask(flag, lanes))
    }

    fn select(&self) -> bool {
        let &[condition, if_true, if_false] = self.types else { return false };
        let chooses = condition == Type::BOOL || self.is_mask(condition, self.lanes(self.result));
        chooses && [if_true, if_false] == [self.result; 2] && self.is_data(self.result)
    }

    fn comparison(&self) -> bool {
        let &[left, right] = self.types else { return false };
        let gives_mask = self.is_mask(self.result, self.lanes(left));
        match (self.op, self.class(left)) {
            (Op::ICmp(_), Class::Int | Class::Pointer(_)) | (Op::FCmp(_), Class::Float) => left == right && gives_mask,
            (Op::IsFpClass, Class::Float) => self.args[1].as_literal().is_some() && gives_mask,
            (Op::SCmp | Op::UCmp, Class::Int) => {
                let gives_order = self.class(self.result) == Class::Int && self.bits(self.result) > 1;
                left == right && gives_order && self.lanes(left) == self.lanes(self.result)
            }
            _ => false,
        }
    }

    fn cast(&self, from_type: Type, to_type: Type) -> bool {
        use Class::{Float, Int, Pointer};
        let (from, to) = (self.tables.shapes[from_type], self.tables.shapes[to_type]);
        let lanes_convert = match (self.op, from.class, to.class) {
            (Op::Bitcast, Int | Float, Int | Float) => {
                let [from, to] = [from, to].map(|shape| u64::from(shape.bits) * u64::from(shape.lanes.max(1)));
                return from == to;
            }
            (Op::Bitcast, Pointer(_), _) => return from.class == to.class && from.lanes.max(1) == to.lanes.max(1),
            (Op::Bitcast, Class::OtherData, _) => from_type == to_type,
            (Op::Trunc, Int, Int) | (Op::FpTrunc, Float, Float) => from.bits > to.bits,
            (Op::ZExt | Op::SExt, Int, Int) | (Op::FpExt, Float, Float) => from.bits < to.bits,
            (Op::FpToUi | Op::FpToSi | Op::FpToUiSat | Op::FpToSiSat, Float, Int)
            | (Op::UiToFp | Op::SiToFp, Int, Float)
            | (Op::PtrToInt, Pointer(_), Int)
            | (Op::IntToPtr, Int, Pointer(_))
            | (Op::AddrSpaceCast, Pointer(_), Pointer(_))
            | (Op::Convert(_), Int | Float, Int | Float) => true,
            _ => false,
        };
        lanes_convert && from.lanes == to.lanes
    }

    /// The type that literal indices lead to.
    fn member_at(&self, composite: Type, path: &[Value]) -> Option<Type> {
        let member = |outer, index: &Value| self.tables.module.cx.member(outer, index.as_literal()?.try_into().ok()?);
        path.iter().try_fold(composite, member).filter(|_| !path.is_empty())
    }

    fn composite(&self) -> bool {
        let result = self.result;
        match (self.op, self.types) {
            (Op::Extract, &[composite, ..]) => self.member_at(composite, &self.args[1..]) == Some(result),
            (Op::Insert, &[composite, member, ..]) => {
                composite == result && self.member_at(composite, &self.args[2..]) == Some(member)
            }
            (Op::Construct, members) => self.tables.are_members(result, members),
            (Op::ExtractLane, &[vector, index]) => self.is_lane_of(result, vector) && self.is_scalar_int(index),
            (Op::InsertLane, &[vector, lane, index]) => {
                vector == result && self.is_lane_of(lane, vector) && self.is_scalar_int(index)
            }
            (Op::Shuffle, &[first, second, ..]) => {
                let (picks, choices) = (&self.args[2..], -1..2 * i64::from(self.lanes(first)));
                first == second
                    && self.is_lane_of(self.tables.shapes[result].scalar, first)
                    && picks.len() == self.lanes(result) as usize
                    && !picks.is_empty()
                    && picks.iter().all(|pick| pick.as_literal().is_some_and(|lane| choices.contains(&lane.into())))
            }
            (Op::Reduce(reduction), &[ref start @ .., vector]) => {
                use Reduction::*;
                let (class, expected_start): (_, &[Type]) = match reduction {
                    FAdd | FMul => (Class::Float, &[result]),
                    FMin | FMax | FMinimum | FMaximum => (Class::Float, &[]),
                    Add | Mul | And | Or | Xor | SMin | SMax | UMin | UMax => (Class::Int, &[]),
                };
                start == expected_start && self.class(vector) == class && self.is_lane_of(result, vector)
            }
            _ => false,
        }
    }

    fn ptr_add(&self) -> bool {
        let ([base, _, index_types @ ..], [_, offset, terms @ ..]) = (self.types, self.args) else { return false };
        let fits_lanes = |ty| self.lanes(ty) == 0 || self.lanes(ty) == self.lanes(self.result);
        let is_term = |(term, types): (&[Value], &[Type])| {
            let stride = term.get(1).and_then(|stride| stride.as_type());
            self.class(types[0]) == Class::Int && fits_lanes(types[0]) && stride.is_some_and(|ty| self.is_data(ty))
        };
        self.has_pointer_lanes(*base)
            && self.class(*base) == self.class(self.result)
            && fits_lanes(*base)
            && offset.as_literal().is_some()
            && terms.chunks(2).zip(index_types.chunks(2)).all(is_term)
    }

    fn memory(&self) -> bool {
        let result = self.result;
        let (pointer, rest) = match (self.op, self.types) {
            (Op::StackSave, []) => return self.is_pointer(result),
            (Op::PtrMask, &[pointer, mask]) => {
                let masks_each_lane = self.class(mask) == Class::Int && self.lanes(mask) == self.lanes(pointer);
                return pointer == result && self.has_pointer_lanes(pointer) && masks_each_lane;
            }
            (Op::Load | Op::VaArg, &[pointer]) => return self.is_pointer(pointer) && self.is_data(result),
            (_, &[pointer, ref rest @ ..]) => (pointer, rest),
            _ => return false,
        };
        let rest_fits = match (self.op, rest) {
            (Op::Store, &[value]) => self.is_data(value),
            (Op::MemCopy | Op::MemMove, &[source, bytes]) => self.is_pointer(source) && self.is_scalar_int(bytes),
            (Op::MemSet, &[Type::I8, bytes]) => self.is_scalar_int(bytes),
            (Op::VaCopy, &[source]) => self.is_pointer(source),
            (Op::LifetimeStart | Op::LifetimeEnd | Op::StackRestore | Op::VaStart, []) => true,
            _ => false,
        };
        rest_fits && self.is_pointer(pointer) && result == Type::VOID
    }

    fn masked(&self) -> bool {
        let &[address, second, third] = self.types else { return false };
        let (vector, mask, result) = match self.op {
            Op::MaskedLoad | Op::Gather | Op::ExpandLoad => (third, second, third),
            _ => (second, third, Type::VOID),
        };
        let lanes = self.lanes(vector);
        let address_lanes = if matches!(self.op, Op::Gather | Op::Scatter) { lanes } else { 0 };
        let addressed = self.has_pointer_lanes(address) && self.lanes(address) == address_lanes;
        addressed && lanes > 0 && self.is_mask(mask, lanes) && self.result == result
    }

    fn atomic(&self) -> bool {
        use RmwOp::*;
        let result = self.result;
        let is_atom = |ty| self.is_data(ty) && self.class(ty) != Class::OtherData;
        let Some((&pointer, values)) = self.types.split_first() else {
            return matches!(self.op, Op::Fence(_)) && result == Type::VOID;
        };
        let values_fit = match (self.op, values) {
            (Op::AtomicLoad(_), []) => is_atom(result),
            (Op::AtomicStore(_), &[value]) => is_atom(value) && result == Type::VOID,
            (Op::AtomicRmw(update, _), &[value]) if value == result => match update {
                Xchg => is_atom(value),
                FAdd | FSub | FMax | FMin | FMaximum | FMinimum => self.class(value) == Class::Float,
                _ => self.is_scalar_int(value),
            },
            (Op::CmpXchg(..), &[expected, new]) => expected == new && is_atom(new) && self.gives_with_flag(new, 0),
            _ => false,
        };
        values_fit && self.is_pointer(pointer)
    }

    fn call(&self, args: &[Type], params: impl ExactSizeIterator<Item = Type>, variadic: bool, result: Type) -> bool {
        let Some((fixed, extra)) = args.split_at_checked(params.len()) else { return false };
        let extra_fit = extra.iter().all(|&ty| variadic && self.class(ty) != Class::NoValue);
        fixed.iter().copied().eq(params) && extra_fit && self.result == result
    }

    fn indirect_call(&self, signature: Type) -> bool {
        match (self.tables.module.cx.type_data(signature), self.types) {
            (TypeData::Function(function), [callee, args @ ..]) if self.is_pointer(*callee) => {
                self.call(args, function.params.iter().copied(), function.variadic, function.result)
            }
            _ => false,
        }
    }
}
