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
use spirv_mir::{Align, Args, Body, Builder, Error, Flags, Op, Outcome, Result, Rewriter, Type, Value};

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
        for walk in 0..MAX_WALKS {
            if !has_work(&rules, body) {
                return Ok(());
            }
            if walk == 0 {
                freeze::resolve(&module.cx, target, &module.functions[id], body)?;
            }
            large_values::keep_in_memory(&rules, body)?;
            apply_rules(&rules, body)?;
        }
        Err(Error::internal("the legalization rules go round in a circle"))
    })
}

fn has_work(rules: &Rules<'_>, body: &Body) -> bool {
    body.insts().any(|inst| !matches!(rules.pick(body, inst), Ok(None)))
        || body
            .order
            .iter()
            .any(|&block| integers::is_odd_switch(&rules.legality, body, &body.blocks[block].terminator))
}

fn apply_rules(rules: &Rules<'_>, body: &mut Body) -> Result<()> {
    let legality = &rules.legality;
    let mut errors = Vec::new();
    let mut rewriter = Rewriter::new(legality.cx, body);
    while rewriter.next_block().is_some() {
        while let Some(inst) = rewriter.next_inst() {
            let rule = rules.pick(rewriter.body, &inst).unwrap_or_else(|error| {
                errors.push(error.at_inst(legality.cx, rewriter.body, &inst));
                None
            });
            let outcome = rule.map_or(Outcome::Keep, |rule| {
                let (ty, args) = (rewriter.body.result_type(&inst), rewriter.args(&inst));
                let operation =
                    Operation { op: inst.op, ty, args, flags: inst.flags, align: inst.align, rules, legality };
                rewriter.with_flags(inst.flags & Flags::FAST, |b| rule(b, &operation)).into()
            });
            rewriter.settle(inst, outcome);
        }
        rewriter.edit_terminator(|b, terminator| {
            if integers::is_odd_switch(legality, b.body, terminator) {
                integers::switch_on_case_number(b, terminator);
            }
        });
    }
    Error::all(errors)
}
