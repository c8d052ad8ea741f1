//! Atomic accesses and fences.
//!
//! SPIR-V has the common updates of whole words. Every other update is a loop that computes the new value and tries to
//! exchange it for the old one, in the word that holds it. Private and constant memory need none of this.

use super::{Operation, no_result};
use crate::legalize::arithmetic::Arithmetic;
use crate::legalize::legality::Legality;
use crate::legalize::{scope, semantics, storage_semantics};
use spirv::Op as Spirv;
use spirv_mir::IntPredicate::*;
use spirv_mir::{
    AddrSpace, Args, Atomicity, Builder, Context, Error, Op, Ordering, Result, RmwOp, SyncScope, Type, Value,
};

const WORD_BYTES: u32 = 4;

fn total_bits(cx: &Context, ty: Type) -> u32 {
    cx.bits(ty) * cx.lanes(ty).unwrap_or(1)
}

/// Refuses a type that no atomic instruction covers.
pub(super) fn check(legality: &Legality<'_>, ty: Type) -> Result<()> {
    let (bits, widest) = (total_bits(legality.cx, ty), legality.widest());
    if bits.is_power_of_two() && (8..=widest).contains(&bits) {
        return Ok(());
    }
    let ty = legality.cx.show(ty);
    Err(Error::unsupported(format!(
        "atomic operations on `{ty}` do not exist: the target has them up to {widest} bits"
    )))
}

/// The memory that an atomic instruction works on, and how it is ordered.
#[derive(Clone, Copy)]
struct Cell<'a> {
    legality: &'a Legality<'a>,
    pointer: Value,
    space: AddrSpace,
    atomicity: Atomicity,
}

impl Cell<'_> {
    fn semantics(self, ordering: Ordering) -> Value {
        let Legality { cx, target, .. } = *self.legality;
        // LLVM's orderings cover all shared memory, wherever the atomic itself lies.
        let space = if ordering == Ordering::Relaxed { self.space } else { AddrSpace::GENERIC };
        semantics(cx, target, Atomicity { ordering, ..self.atomicity }, storage_semantics(target, space))
    }

    /// One instruction on a `ty`, with a semantics operand for each ordering.
    fn emit(self, b: &mut Builder<'_>, opcode: Spirv, ty: Type, orderings: &[Ordering], operands: &[Value]) -> Value {
        let mut args = Args::from_elem(b.as_pointer_to(self.pointer, ty), 1);
        args.push(scope(b.cx, self.legality.target, self.atomicity.scope));
        args.extend(orderings.iter().map(|&ordering| self.semantics(ordering)).chain(operands.iter().copied()));
        b.emit(opcode, if opcode == Spirv::AtomicStore { Type::VOID } else { ty }, &args)
    }

    /// The ordering for an access that only reads or only writes, on which Vulkan takes only that half.
    fn one_sided(self, ordering: Ordering, half: Ordering) -> Ordering {
        if ordering == Ordering::SeqCst && self.legality.target.is_vulkan() { half } else { ordering }
    }

    fn load(self, b: &mut Builder<'_>, ty: Type, ordering: Ordering) -> Value {
        self.emit(b, Spirv::AtomicLoad, ty, &[self.one_sided(ordering, Ordering::Acquire)], &[])
    }

    fn compare_exchange(self, b: &mut Builder<'_>, on_failure: Ordering, expected: Value, new: Value) -> Value {
        let orderings = [self.atomicity.ordering, self.one_sided(on_failure, Ordering::Acquire)];
        self.emit(b, Spirv::AtomicCompareExchange, b.ty(new), &orderings, &[new, expected])
    }

    /// Replaces an integer by what `change` makes of it, and gives the old one.
    fn update(self, b: &mut Builder<'_>, ty: Type, change: impl FnOnce(&mut Builder<'_>, Value) -> Value) -> Value {
        let (attempt, done) = (b.body.add_block([ty]), b.body.add_block([]));
        let first = self.load(b, ty, Ordering::Relaxed);
        b.jump(attempt, &[first]);
        let old = b.start_block(attempt)[0];
        let new = change(b, old);
        let seen = self.compare_exchange(b, Ordering::Relaxed, old, new);
        let succeeded = b.icmp(Eq, seen, old);
        b.branch(succeeded, (done, &[]), (attempt, &[seen]));
        b.start_block(done);
        old
    }

    /// The word that holds a narrower value, and the bit at which the value starts.
    fn containing_word(self, b: &mut Builder<'_>, it: &Operation<'_>) -> (Self, Value) {
        if it.align.bytes() >= WORD_BYTES {
            return (self, b.u32(0));
        }
        let address = b.cast(Op::PtrToInt, self.pointer, Type::I32);
        let offset = b.apply_int(Op::And, address, WORD_BYTES - 1);
        let back = b.neg(offset);
        (Self { pointer: b.ptr_add(self.pointer, 0, &[(back, Type::I8)]), ..self }, b.apply_int(Op::Mul, offset, 8))
    }
}

/// Any atomic load, store, update or exchange.
pub(super) fn access(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let atomicity = match it.op {
        Op::CmpXchg(success, failure) => Atomicity { ordering: stronger(success.ordering, failure), ..success },
        Op::AtomicLoad(atomicity) | Op::AtomicStore(atomicity) | Op::AtomicRmw(_, atomicity) => atomicity,
        _ => return no_result(),
    };
    let (pointer, ty) = (it.args[0], it.args.get(1).map_or(it.ty, |&value| b.ty(value)));
    let space = b.cx.space(b.ty(pointer)).unwrap_or(AddrSpace::GENERIC);
    let cell = Cell { legality: it.legality, pointer, space, atomicity };
    let old = match space {
        AddrSpace::FUNCTION | AddrSpace::PRIVATE | AddrSpace::CONSTANT => unshared(b, it, ty),
        _ if let Some(old) = single_instruction(b, it, cell, ty) => old,
        _ => by_exchange(b, it, cell, ty),
    };
    if !matches!(it.op, Op::CmpXchg(..)) {
        return old;
    }
    let succeeded = b.icmp(Eq, old, it.args[1]);
    b.construct(it.ty, &[old, succeeded])
}

/// SPIR-V does not let a failed exchange order more than one that succeeds.
fn stronger(success: Ordering, failure: Ordering) -> Ordering {
    match (success, failure) {
        (Ordering::Relaxed, _) | (_, Ordering::SeqCst) => failure,
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        _ => success,
    }
}

fn unshared(b: &mut Builder<'_>, it: &Operation<'_>, ty: Type) -> Value {
    let old = b.load(ty, it.args[0], it.align);
    if !matches!(it.op, Op::AtomicLoad(_)) {
        let new = new_value(b, it, old);
        b.store(it.args[0], new, it.align);
    }
    old
}

/// Does the access with one instruction, if there is one, and gives the old value.
fn single_instruction(b: &mut Builder<'_>, it: &Operation<'_>, cell: Cell<'_>, ty: Type) -> Option<Value> {
    let ordering = cell.atomicity.ordering;
    if let Op::AtomicRmw(update, _) = it.op
        && let Some(opcode) = float_opcode(it.legality, update, ty)
    {
        let operand = if update == RmwOp::FSub { b.apply(Op::FNeg, &it.args[1..]) } else { it.args[1] };
        return Some(cell.emit(b, opcode, ty, &[ordering], &[operand]));
    }
    let word = Some(total_bits(b.cx, ty)).filter(|&bits| bits >= 32).map(|bits| b.cx.int_type(bits))?;
    let operands =
        |b: &mut Builder<'_>| -> Args { it.args[1..].iter().map(|&arg| reinterpret(b, arg, word)).collect() };
    let old = match it.op {
        Op::AtomicLoad(_) => cell.load(b, word, ordering),
        Op::CmpXchg(_, on_failure) => {
            let operands = operands(b);
            cell.compare_exchange(b, on_failure, operands[0], operands[1])
        }
        Op::AtomicRmw(update, _) => {
            let opcode = integer_opcode(update).filter(|_| update == RmwOp::Xchg || ty == word)?;
            let operands = operands(b);
            cell.emit(b, opcode, word, &[ordering], &operands)
        }
        _ => {
            let (operands, ordering) = (operands(b), cell.one_sided(ordering, Ordering::Release));
            return Some(cell.emit(b, Spirv::AtomicStore, word, &[ordering], &operands));
        }
    };
    Some(reinterpret(b, old, ty))
}

fn integer_opcode(update: RmwOp) -> Option<Spirv> {
    Some(match update {
        RmwOp::Xchg => Spirv::AtomicExchange,
        RmwOp::Add => Spirv::AtomicIAdd,
        RmwOp::Sub => Spirv::AtomicISub,
        RmwOp::And => Spirv::AtomicAnd,
        RmwOp::Or => Spirv::AtomicOr,
        RmwOp::Xor => Spirv::AtomicXor,
        RmwOp::Max => Spirv::AtomicSMax,
        RmwOp::Min => Spirv::AtomicSMin,
        RmwOp::UMax => Spirv::AtomicUMax,
        RmwOp::UMin => Spirv::AtomicUMin,
        _ => return None,
    })
}

/// The instruction for a float update, if its extension is enabled.
fn float_opcode(legality: &Legality<'_>, update: RmwOp, ty: Type) -> Option<Spirv> {
    let has = |extension| legality.target.has_extension(extension) && !legality.target.wgpu;
    let adds = has("SPV_EXT_shader_atomic_float_add") && (ty != Type::F16 || has("SPV_EXT_shader_atomic_float16_add"));
    match update {
        _ if ![Type::F16, Type::F32, Type::F64].contains(&ty) => None,
        RmwOp::FAdd | RmwOp::FSub if adds => Some(Spirv::AtomicFAddEXT),
        RmwOp::FMin if has("SPV_EXT_shader_atomic_float_min_max") => Some(Spirv::AtomicFMinEXT),
        RmwOp::FMax if has("SPV_EXT_shader_atomic_float_min_max") => Some(Spirv::AtomicFMaxEXT),
        _ => None,
    }
}

/// The same bits in another type, where one of the two is an integer.
fn reinterpret(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let (cx, from) = (b.cx, b.ty(value));
    let addresses =
        |pointers| cx.space(cx.scalar(pointers)).map(|space| cx.with_scalar(pointers, cx.address_type(space)));
    let numbers = b.cast(Op::PtrToInt, value, addresses(from).unwrap_or(from));
    let numbers = b.bitcast(numbers, addresses(ty).unwrap_or(ty));
    b.cast(Op::IntToPtr, numbers, ty)
}

/// Does the access on the whole word, in a loop if it writes, and gives the old value.
fn by_exchange(b: &mut Builder<'_>, it: &Operation<'_>, cell: Cell<'_>, ty: Type) -> Value {
    let bits = total_bits(b.cx, ty);
    let (cell, start) = if bits < 32 { cell.containing_word(b, it) } else { (cell, b.zero(b.cx.int_type(bits))) };
    let word_type = b.ty(start);
    let take_out = |b: &mut Builder<'_>, word| {
        let shifted = b.lshr(word, start);
        let field = b.with_width(shifted, bits);
        reinterpret(b, field, ty)
    };
    let old_word = match it.op {
        Op::AtomicLoad(Atomicity { ordering, .. }) => cell.load(b, word_type, ordering),
        _ => cell.update(b, word_type, |b, word| {
            let old = take_out(b, word);
            let new = new_value(b, it, old);
            let new = reinterpret(b, new, b.cx.int_type(bits));
            let new = b.resize_unsigned(new, word_type);
            let (placed, field) = (b.shl(new, start), b.shl(b.mask(word_type, 0..bits), start));
            let others = b.not(field);
            let neighbours = b.and(word, others);
            b.or(neighbours, placed)
        }),
    };
    take_out(b, old_word)
}

/// What an access leaves where `old` was.
fn new_value(b: &mut Builder<'_>, it: &Operation<'_>, old: Value) -> Value {
    let operand = it.args[1];
    let (condition, if_true, if_false) = match it.op {
        Op::CmpXchg(..) => (b.icmp(Eq, old, operand), it.args[2], old),
        Op::AtomicRmw(RmwOp::UIncWrap, _) => {
            (b.icmp(Uge, old, operand), b.int_like(old, 0), b.apply_int(Op::Add, old, 1))
        }
        Op::AtomicRmw(RmwOp::UDecWrap, _) => {
            // Zero wraps round to the greatest number, so one comparison also finds it.
            let less = b.apply_int(Op::Sub, old, 1);
            (b.icmp(Uge, less, operand), operand, less)
        }
        Op::AtomicRmw(RmwOp::USubCond, _) => (b.icmp(Uge, old, operand), b.sub(old, operand), old),
        Op::AtomicRmw(RmwOp::Nand, _) => {
            let both = b.and(old, operand);
            return b.not(both);
        }
        Op::AtomicRmw(update, _) if let Some(op) = plain_operation(update) => return b.apply(op, &[old, operand]),
        _ => return operand,
    };
    b.select(condition, if_true, if_false)
}

fn plain_operation(update: RmwOp) -> Option<Op> {
    Some(match update {
        RmwOp::Add => Op::Add,
        RmwOp::Sub => Op::Sub,
        RmwOp::And => Op::And,
        RmwOp::Or => Op::Or,
        RmwOp::Xor => Op::Xor,
        RmwOp::Max => Op::SMax,
        RmwOp::Min => Op::SMin,
        RmwOp::UMax => Op::UMax,
        RmwOp::UMin => Op::UMin,
        RmwOp::USubSat => Op::USubSat,
        RmwOp::FAdd => Op::FAdd,
        RmwOp::FSub => Op::FSub,
        RmwOp::FMax => Op::MaxNum,
        RmwOp::FMin => Op::MinNum,
        RmwOp::FMaximum => Op::Maximum,
        RmwOp::FMinimum => Op::Minimum,
        RmwOp::Xchg | RmwOp::Nand | RmwOp::UIncWrap | RmwOp::UDecWrap | RmwOp::USubCond => return None,
    })
}

pub(super) fn fence(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let target = it.legality.target;
    match it.op {
        // An invocation sees its own accesses in order, and Vulkan has no barrier that orders nothing.
        Op::Fence(atomicity) if !(target.is_vulkan() && atomicity.scope == SyncScope::Invocation) => {
            let ordered = semantics(b.cx, target, atomicity, storage_semantics(target, AddrSpace::GENERIC));
            b.emit(Spirv::MemoryBarrier, Type::VOID, &[scope(b.cx, target, atomicity.scope), ordered])
        }
        _ => no_result(),
    }
}
