//! Atomic instructions on memory that Vulkan has none for: private variables, and parts of cells.

use super::access::Variable;
use super::address::Address;
use super::cells::{Span, mask};
use super::survey::Action;
use spirv::{MemorySemantics, Op as Spirv};
use spirv_mir::*;

/// An atomic instruction, whose operands are the pointer, the scope, the semantics and then any others.
pub struct Atomic {
    opcode: Spirv,
    /// The type in memory.
    pub ty: Type,
    result: Type,
    args: Args,
}

/// The generic operation that combines the old value with the operand.
fn combiner(opcode: Spirv) -> Option<Op> {
    Some(match opcode {
        Spirv::AtomicIAdd | Spirv::AtomicIIncrement => Op::Add,
        Spirv::AtomicISub | Spirv::AtomicIDecrement => Op::Sub,
        Spirv::AtomicSMin => Op::SMin,
        Spirv::AtomicUMin => Op::UMin,
        Spirv::AtomicSMax => Op::SMax,
        Spirv::AtomicUMax => Op::UMax,
        Spirv::AtomicAnd => Op::And,
        Spirv::AtomicOr => Op::Or,
        Spirv::AtomicXor => Op::Xor,
        Spirv::AtomicFAddEXT => Op::FAdd,
        Spirv::AtomicFMinEXT => Op::MinNum,
        Spirv::AtomicFMaxEXT => Op::MaxNum,
        _ => return None,
    })
}

impl Atomic {
    /// Reads an instruction, if it is atomic.
    pub fn of(cx: &Context, body: &Body, inst: &Inst) -> Option<Self> {
        let (Op::Spirv(opcode), args, result) = (inst.op, body.args(inst), body.result_type(inst)) else { return None };
        let ty = match opcode {
            Spirv::AtomicStore => body.type_of(cx, *args.last()?),
            Spirv::AtomicLoad | Spirv::AtomicExchange | Spirv::AtomicCompareExchange => result,
            _ => combiner(opcode).map(|_| result)?,
        };
        Some(Self { opcode, ty, result, args: args.into() })
    }

    pub fn action(&self) -> Action {
        if self.opcode == Spirv::AtomicLoad { Action::AtomicLoad } else { Action::AtomicUpdate }
    }

    /// Carries the instruction out on a variable.
    pub fn emit(&self, builder: &mut Builder<'_>, variable: &Variable<'_>, address: &Address) -> Result<Value> {
        let bytes = builder.cx.size(self.ty);
        let align = Align::of(bytes);
        if !variable.is_shared() {
            let old = variable.load(builder, address, self.ty, align)?;
            if self.action().writes() {
                let new = self.updated(builder, old);
                variable.store(builder, address, self.ty, new, align)?;
            }
            return Ok(old);
        }
        let address = variable.aligned(builder, address, align);
        let pointer = match variable.cells() {
            Some(layout) => {
                let span = variable.span(builder, layout, &address, bytes as u32);
                if layout.fields[0].ty != self.ty {
                    return Ok(self.emit_on_cell(builder, &span, layout.fields[0].ty));
                }
                Some(span.first)
            }
            None => variable.member(builder, &address, self.ty),
        };
        let Some(pointer) = pointer else { return Ok(builder.undef(self.ty)) };
        let args: Args = [pointer].into_iter().chain(self.args[1..].iter().copied()).collect();
        Ok(builder.emit(self.opcode, self.result, &args))
    }

    /// What memory holds afterwards.
    fn updated(&self, builder: &mut Builder<'_>, old: Value) -> Value {
        match (combiner(self.opcode), &self.args[3..]) {
            (Some(op), &[operand]) => builder.apply(op, &[old, operand]),
            (Some(op), _) => builder.apply(op, &[old, builder.int(self.ty, 1)]),
            (None, &[_unequal_semantics, new, expected]) => {
                let matches = builder.icmp(IntPredicate::Eq, old, expected);
                builder.select(matches, new, old)
            }
            (None, others) => others.first().copied().unwrap_or(old),
        }
    }

    /// Swaps the whole cell for one with the new value in it, again and again until no other invocation came between.
    fn emit_on_cell(&self, builder: &mut Builder<'_>, span: &Span, cell: Type) -> Value {
        let (scope, semantics, relaxed) = (self.args[1], self.args[2], builder.u32(MemorySemantics::RELAXED.bits()));
        let integer = builder.cx.int_type(builder.cx.bits(self.ty));
        let value_in = |builder: &mut Builder<'_>, bits| {
            let shifted = builder.lshr(bits, span.shift);
            let bits = builder.resize_unsigned(shifted, integer);
            builder.bitcast(bits, self.ty)
        };
        let first_semantics = if self.action().writes() { relaxed } else { semantics };
        let mut seen = builder.emit(Spirv::AtomicLoad, cell, &[span.first, scope, first_semantics]);
        if self.action().writes() {
            let own = builder.shl(mask(builder, cell, builder.cx.size(self.ty) as u32), span.shift);
            let others = builder.not(own);
            let attempt = |builder: &mut Builder<'_>, [expected, _]: [Value; 2]| {
                let old = value_in(builder, expected);
                let new = self.updated(builder, old);
                let new = builder.bitcast(new, integer);
                let new = builder.resize_unsigned(new, cell);
                let (new, kept) = (builder.shl(new, span.shift), builder.and(expected, others));
                let args = [span.first, scope, semantics, relaxed, builder.or(kept, new), expected];
                let found = builder.emit(Spirv::AtomicCompareExchange, cell, &args);
                [found, builder.icmp(IntPredicate::Ne, found, expected)]
            };
            [seen, _] = builder.while_loop([seen, builder.int(Type::BOOL, 1)], |_, [_, again]| again, attempt);
        }
        value_in(builder, seen)
    }
}
