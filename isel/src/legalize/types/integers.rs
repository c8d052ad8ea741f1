//! Integers that the target lacks become the next wider one, or an array of the widest, lowest limb first.
//!
//! The bits above the integer's own are always zero. So unsigned operations read the limbs as they are, signed ones
//! extend the sign first, and whatever may set those bits clears them again.

use super::limbs::{self, Limbs};
use super::retype::{Representation, Retyped};
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::{Legality, only_moves};
use spirv::{GlslStd450Op as Glsl, Op as Spirv};
use spirv_mir::{Args, Builder, Const, ConstData, Contents, Flags, Op, Result, Type, TypeData, Value};

pub(super) struct Integers<'a>(pub Legality<'a>);

impl Representation for Integers<'_> {
    fn suspects(&self) -> Contents {
        self.0.suspect_ints()
    }

    fn replace_type(&self, ty: Type) -> Option<Type> {
        let (cx, widest) = (self.0.cx, self.0.widest());
        let bits = match *cx.type_data(ty) {
            TypeData::Int(bits) if !self.0.has_int(bits) => bits,
            _ => return None,
        };
        Some(match (bits..=widest).find(|&wider| self.0.is_native(wider)) {
            Some(wider) => cx.int_type(wider),
            None => cx.array_type(cx.int_type(widest), bits.div_ceil(widest).into()),
        })
    }

    fn replace_constant(&self, constant: Const, new: Type) -> Option<Const> {
        let cx = self.0.cx;
        let words = match cx.const_data(constant) {
            ConstData::Bits(word) => std::slice::from_ref(word),
            ConstData::WideBits(words) => words,
            _ => return None,
        };
        let Some(limb) = cx.member(new, 0) else { return Some(cx.from_words(new, words)) };
        let starts = (0..cx.member_count(new) as usize).map(|index| index * cx.bits(limb) as usize);
        Some(cx.aggregate(
            new,
            starts.map(|start| cx.from_words(limb, &[words[start / 64] >> (start % 64)])).collect::<Vec<_>>(),
        ))
    }

    fn accept(&self, b: &mut Builder<'_>, value: Value, old: Type) -> Value {
        if self.replace_type(old).is_none() {
            return value;
        }
        let limbs = unpack(b, value);
        pack_masked(b, limbs, old, b.ty(value))
    }

    fn lower(&self, b: &mut Builder<'_>, it: &Retyped) -> Result<Option<Value>> {
        // Nothing is known about overflow in the new width.
        b.flags.remove(Flags::NSW | Flags::NUW);
        if only_moves(it.op) {
            return Ok(None);
        }
        it.old_args.iter().chain([&it.old_result]).try_for_each(|&ty| self.0.check_size(ty))?;
        match self.arithmetic(b, it).or_else(|| self.cast(b, it)).or_else(|| other_use(b, it)) {
            Some(value) => Ok(Some(value)),
            None => it.pass_or_refuse(b),
        }
    }
}

impl Integers<'_> {
    fn arithmetic(&self, b: &mut Builder<'_>, it: &Retyped) -> Option<Value> {
        use Op::*;
        let both = |b: &mut Builder<'_>, read: fn(&mut Builder<'_>, &Retyped, usize) -> Limbs| {
            [0, 1].map(|index| read(b, it, index))
        };
        let (limbs, may_overflow) = match it.op {
            And | Or | Xor | UDiv | URem | SDiv | SRem => {
                let is_signed = matches!(it.op, SDiv | SRem);
                let [left, right] = both(b, if is_signed { signed } else { unsigned });
                (left.into_iter().zip(right).map(|(left, right)| b.apply(it.op, &[left, right])).collect(), is_signed)
            }
            Add | Sub | Mul => {
                let [left, right] = both(b, unsigned);
                let is_product = it.op == Mul;
                (
                    if is_product {
                        limbs::multiply(b, self.0.target, &left, &right)
                    } else {
                        limbs::sum(b, it.op, &left, &right)
                    },
                    true,
                )
            }
            Shl | LShr | AShr => {
                let value = if it.op == AShr { signed(b, it, 0) } else { unsigned(b, it, 0) };
                let amount = lowest(b, it.args[1]);
                (limbs::shift(b, it.op, value, amount), it.op != LShr)
            }
            Select => {
                let pairs = unsigned(b, it, 1).into_iter().zip(unsigned(b, it, 2));
                (pairs.map(|(if_true, if_false)| b.select(it.args[0], if_true, if_false)).collect(), false)
            }
            ICmp(predicate) => {
                let [left, right] = both(b, if predicate.is_signed() { signed } else { unsigned });
                return Some(limbs::compare(b, predicate, &left, &right));
            }
            _ => return None,
        };
        Some(if may_overflow { pack_masked(b, limbs, it.old_result, it.result) } else { pack(b, &limbs, it.result) })
    }

    fn cast(&self, b: &mut Builder<'_>, it: &Retyped) -> Option<Value> {
        use Op::*;
        let limb = b.cx.member(it.result, 0).unwrap_or(it.result);
        let limbs = match it.op {
            Trunc | ZExt => unsigned(b, it, 0),
            SExt => signed(b, it, 0),
            FpToUi | FpToSi | PtrToInt => Limbs::from_elem(b.emit(it.op, limb, &it.args), 1),
            Bitcast if b.cx.is_float(it.old_args[0]) => self.float_to_limbs(b, it.args[0]),
            Bitcast if b.cx.is_float(it.result) => return Some(self.limbs_to_float(b, it.args[0], it.result)),
            UiToFp | SiToFp | IntToPtr => {
                let value = if it.op == SiToFp { signed(b, it, 0)[0] } else { lowest(b, it.args[0]) };
                return Some(b.emit(it.op, it.result, &[value]));
            }
            _ => return None,
        };
        let limbs = limbs::resize(b, limbs, it.op == SExt, limb, b.cx.member_count(it.result).max(1) as usize);
        let is_clean = matches!(it.op, ZExt | Bitcast);
        Some(if is_clean { pack(b, &limbs, it.result) } else { pack_masked(b, limbs, it.old_result, it.result) })
    }

    /// The bits of a `double`, or of a `half`. naga casts only between types of one width, so there a `half` is packed.
    fn float_to_limbs(&self, b: &mut Builder<'_>, value: Value) -> Limbs {
        if b.ty(value) == Type::F64 {
            let words = b.bitcast(value, b.cx.vector_type(Type::I32, 2));
            return b.members(words);
        }
        let (op, lane) =
            if self.0.target.wgpu { (Glsl::PackHalf2x16.into(), Type::F32) } else { (Op::Bitcast, b.ty(value)) };
        let first = b.cast(Op::FpExt, value, lane);
        let pair = b.construct(b.cx.vector_type(lane, 2), &[first, b.zero(lane)]);
        Limbs::from_elem(b.emit(op, Type::I32, &[pair]), 1)
    }

    /// The reverse of [`Self::float_to_limbs`].
    fn limbs_to_float(&self, b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
        if ty == Type::F64 {
            let words = b.members(value);
            let pair = b.construct(b.cx.vector_type(Type::I32, 2), &words);
            return b.bitcast(pair, ty);
        }
        let (op, lane) = if self.0.target.wgpu { (Glsl::UnpackHalf2x16.into(), Type::F32) } else { (Op::Bitcast, ty) };
        let pair = b.emit(op, b.cx.vector_type(lane, 2), &[value]);
        let first = b.extract(pair, 0);
        b.cast(Op::FpTrunc, first, ty)
    }
}

/// Integers as indices and lengths, for which the lowest limb is enough, and those that invocations hand each other.
fn other_use(b: &mut Builder<'_>, it: &Retyped) -> Option<Value> {
    use Spirv::*;
    let is_signed = match it.op {
        Op::PtrAdd(_) | Op::Spirv(AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain) => true,
        Op::ExtractLane | Op::InsertLane | Op::Alloca(_) | Op::MemCopy => false,
        Op::Spirv(GroupBroadcast | GroupNonUniformBroadcast | GroupNonUniformBroadcastFirst)
        | Op::Spirv(GroupNonUniformShuffle | GroupNonUniformShuffleXor | GroupNonUniformRotateKHR)
        | Op::Spirv(GroupNonUniformShuffleUp | GroupNonUniformShuffleDown)
        | Op::Spirv(GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap)
            if it.result != it.old_result =>
        {
            return Some(exchange_limbs(b, it));
        }
        _ => return None,
    };
    let narrow = |(index, &arg): (usize, &Value)| match b.ty(arg) == it.old_args[index] {
        true => arg,
        false if is_signed => signed(b, it, index)[0],
        false => lowest(b, arg),
    };
    let args: Args = it.args.iter().enumerate().map(narrow).collect();
    Some(b.emit_aligned(it.op, it.result, &args, it.align))
}

/// A group operation `(scope, value, ...)` that only moves its value.
fn exchange_limbs(b: &mut Builder<'_>, it: &Retyped) -> Value {
    let mut args = it.args.clone();
    let mut limbs = unsigned(b, it, 1);
    for limb in &mut limbs {
        args[1] = *limb;
        *limb = b.emit(it.op, b.ty(*limb), &args);
    }
    pack(b, &limbs, it.result)
}

fn unpack(b: &mut Builder<'_>, value: Value) -> Limbs {
    if b.cx.is_aggregate(b.ty(value)) { b.members(value) } else { Limbs::from_elem(value, 1) }
}

fn lowest(b: &mut Builder<'_>, value: Value) -> Value {
    if b.cx.is_aggregate(b.ty(value)) { b.extract(value, 0) } else { value }
}

fn unsigned(b: &mut Builder<'_>, it: &Retyped, operand: usize) -> Limbs {
    unpack(b, it.args[operand])
}

/// The limbs of an operand, with its sign in the bits above its own.
fn signed(b: &mut Builder<'_>, it: &Retyped, operand: usize) -> Limbs {
    let mut limbs = unsigned(b, it, operand);
    let spare = b.width(limbs[0]) * limbs.len() as u32 - b.cx.bits(it.old_args[operand]);
    if let Some(top) = limbs.last_mut() {
        let raised = b.apply_int(Op::Shl, *top, spare);
        *top = b.apply_int(Op::AShr, raised, spare);
    }
    limbs
}

fn pack(b: &mut Builder<'_>, limbs: &[Value], ty: Type) -> Value {
    if let [only] = *limbs { only } else { b.construct(ty, limbs) }
}

/// Packs limbs whose bits above those of `old` may be set.
fn pack_masked(b: &mut Builder<'_>, mut limbs: Limbs, old: Type, ty: Type) -> Value {
    let used = b.cx.bits(old) - b.width(limbs[0]) * (limbs.len() as u32 - 1);
    if let Some(top) = limbs.last_mut().filter(|top| used < b.width(**top)) {
        *top = b.and(*top, b.mask(b.ty(*top), 0..used));
    }
    pack(b, &limbs, ty)
}
