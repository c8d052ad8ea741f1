//! Rewrites each generic operation that selection has no pattern for.
//!
//! [`rules`] picks a rule for an instruction. A rule knows one identity, and writes it on the instruction's own types,
//! whatever their width and lane count. What it writes may need other rules, which the next walk applies: a saturating
//! sum becomes an overflow check, and that a comparison. No rule leads back to itself, so a few walks are enough.

mod accesses;
mod atomics;
mod bit_counts;
mod booleans;
mod conversions;
mod floats;
mod freeze;
mod integers;
mod large_values;
mod masked;
mod rules;
mod transfers;
mod vectors;

use super::legality::Legality;
use crate::Pipeline;
use rules::Rules;
use spirv_mir::{Align, Args, Body, Builder, Error, Flags, Op, Result, Rewriter, Type, Value};

/// More walks than the longest chain of rules takes, even through the deepest type.
const MAX_WALKS: u32 = 2 * spirv_mir::MAX_TYPE_DEPTH;

/// The instruction that a rule replaces.
struct Operation<'a> {
    op: Op,
    /// The type of its result.
    ty: Type,
    args: Args,
    flags: Flags,
    align: Align,
    rules: &'a Rules<'a>,
    legality: &'a Legality<'a>,
}

impl Operation<'_> {
    /// The first operands.
    fn operands<const N: usize>(&self) -> [Value; N] {
        std::array::from_fn(|index| self.args[index])
    }

    /// The flags that the loads and stores made from this one keep.
    fn access_flags(&self) -> Flags {
        self.flags & (Flags::VOLATILE | Flags::NONTEMPORAL)
    }
}

/// Writes what an instruction does, and gives its result.
type Rule = fn(&mut Builder<'_>, &Operation<'_>) -> Value;

/// What a rule gives for an instruction with no result.
fn no_result() -> Value {
    Type::VOID.into()
}

/// Leaves only operations that selection or pointer lowering knows, and only loads and stores of types that lie in
/// memory as SPIR-V's do.
pub(crate) fn operations(pipeline: &mut Pipeline<'_>) -> Result<()> {
    pipeline.body_pass("legalize-operations", |module, target, id, body| {
        let rules = Rules::new(Legality::new(&module.cx, target));
        if !rules.apply_from(body, Position::default()) && !has_odd_switch(&rules.legality, body) {
            return Ok(());
        }
        freeze::resolve(&module.cx, target, &module.functions[id], body);
        for _ in 0..MAX_WALKS {
            large_values::keep_in_memory(&rules, body)?;
            if !walk(&rules, body)? {
                return Ok(());
            }
        }
        Err(Error::internal("the legalization rules go round in a circle"))
    })
}

fn has_odd_switch(legality: &Legality<'_>, body: &Body) -> bool {
    body.order.iter().any(|&block| integers::is_odd_switch(legality, body, &body.blocks[block].terminator))
}

/// A place in a body: how many blocks come before it, and how many instructions in its own.
#[derive(Clone, Copy, Default)]
struct Position {
    blocks: usize,
    insts: usize,
}

impl Position {
    /// Where the next instruction goes.
    fn of(b: &Builder<'_>) -> Self {
        Self { blocks: b.body.order.len() - 1, insts: b.body.blocks[b.block()].insts.len() }
    }
}

/// Applies a rule to each instruction that needs one. Gives whether the code that they wrote needs another walk.
fn walk(rules: &Rules<'_>, body: &mut Body) -> Result<bool> {
    let legality = &rules.legality;
    let (mut errors, mut is_unfinished) = (Vec::new(), false);
    let mut rewriter = Rewriter::new(legality.cx, body);
    while rewriter.next_block().is_some() {
        while let Some(inst) = rewriter.next_inst() {
            match rules.pick(rewriter.body, &inst) {
                Ok(None) => rewriter.push(inst),
                Ok(Some(rule)) => {
                    let start = Position::of(&rewriter);
                    let (op, ty, args) = (inst.op, rewriter.body.result_type(&inst), rewriter.args(&inst));
                    let operation = Operation { op, ty, args, flags: inst.flags, align: inst.align, rules, legality };
                    let result = rewriter.with_flags(inst.flags & Flags::FAST, |b| rule(b, &operation));
                    rewriter.settle(inst, result.into());
                    is_unfinished = is_unfinished || rules.apply_from(rewriter.body, start);
                }
                Err(error) => errors.push(error.at_inst(legality.cx, rewriter.body, &inst)),
            }
        }
        rewriter.edit_terminator(|b, terminator| {
            if integers::is_odd_switch(legality, b.body, terminator) {
                integers::switch_on_case_number(b, terminator);
            }
        });
    }
    Error::all(errors).map(|()| is_unfinished)
}
