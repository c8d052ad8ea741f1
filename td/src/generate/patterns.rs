//! Generates the table of selection patterns: one function from an operation to the patterns that may select it.

use crate::{Dag, DagArgument, Record, Records, Result};
use std::fmt::Write;

/// A checked `Pat` record, with its parts as Rust.
struct Pattern<'a> {
    record: &'a Record,
    source: &'a str,
    when: Option<&'a str>,
    /// The name of each fixed operand's test, if it has one.
    tests: Vec<Option<&'a str>>,
    result: String,
    /// For each fixed operand of the result, its position in the source.
    order: Vec<usize>,
}

/// The table of selection patterns, as Rust.
pub fn generate(records: &Records) -> Result<String> {
    let mut groups: Vec<Vec<Pattern<'_>>> = Vec::new();
    for record in records.of_class("Pat") {
        let pattern = Pattern::read(record)?;
        let Some(group) = groups.iter_mut().find(|group| group[0].source == pattern.source) else {
            groups.push(vec![pattern]);
            continue;
        };
        if let Some(earlier) = group.iter().find(|earlier| earlier.hides(&pattern)) {
            let error = record.error("this pattern can never be chosen");
            return Err(error.with_note(earlier.record.location(), "this one takes all that it would"));
        }
        group.push(pattern);
    }
    let mut rust = String::from("/// The patterns for `op`, in the order in which they are tried.\n");
    rust += "#[inline]\nfn patterns(op: Op) -> &'static [Pattern] {\n    match op {\n";
    for group in &groups {
        _ = writeln!(rust, "        Op::{} => &[", group[0].source);
        group.iter().for_each(|pattern| _ = writeln!(rust, "            {},", pattern.to_rust()));
        rust += "        ],\n";
    }
    Ok(rust + "        _ => &[],\n    }\n}\n")
}

impl<'a> Pattern<'a> {
    fn read(record: &'a Record) -> Result<Self> {
        let (source, result) = (record.dag("Source")?, record.dag("Result")?);
        let (generic, instruction) = (operator(record, source, "GenericOp")?, operator(record, result, "Instruction")?);
        let ((operands, is_variadic), (uses, passes_rest)) = (fixed_operands(source), fixed_operands(result));
        if is_variadic != passes_rest || operands.len() != uses.len() {
            return Err(record.error("the result must list each operand of the source once"));
        }
        if !is_variadic && generic.int("Arity")? != operands.len() as i64 {
            return Err(record.error(format!("{} does not take {} operands", generic.name(), operands.len())));
        }
        let signature = &instruction.dag("Signature")?.arguments;
        let mut order = Vec::new();
        for (position, used) in uses.iter().enumerate() {
            let found = operands.iter().position(|operand| operand.name.is_some() && operand.name == used.name);
            let index = found.filter(|index| !order.contains(index));
            let index =
                index.ok_or_else(|| record.error(format!("operand {position} of the result is not a new name")))?;
            let too_many = || record.error(format!("{} has no operand {position}", instruction.name()));
            check_classes(record, &operands[index], signature.get(position).ok_or_else(too_many)?)?;
            order.push(index);
        }
        let when = record.get("When").and_then(|when| when.as_record());
        Ok(Self {
            record,
            source: generic.string("Rust")?,
            when: when.map(|when| when.string("Rust")).transpose()?,
            tests: operands.iter().map(|operand| operand.value.as_record().map(Record::name)).collect(),
            result: instruction_as_op(instruction)?,
            order,
        })
    }

    fn hides(&self, later: &Self) -> bool {
        let is_as_wide = |(own, other): (&Option<&str>, &Option<&str>)| own.is_none() || own == other;
        (self.when.is_none() || self.when == later.when) && self.tests.iter().zip(&later.tests).all(is_as_wide)
    }

    fn to_rust(&self) -> String {
        let when = self.when.map_or("None".into(), |when| format!("Some(|target| {when})"));
        let tests = self
            .tests
            .iter()
            .enumerate()
            .filter_map(|(at, test)| Some(format!("({at}, TypeTest::{})", (*test)?.strip_prefix("Is")?)));
        let tests = tests.collect::<Vec<_>>().join(", ");
        let order = if self.order.is_sorted() { &[] } else { &self.order[..] };
        format!("Pattern {{ when: {when}, tests: &[{tests}], op: {}, order: &{order:?} }}", self.result)
    }
}

/// The MIR operation for an `Instruction` record, as Rust.
pub(super) fn instruction_as_op(instruction: &Record) -> Result<String> {
    let (variant, opcodes) = match instruction.record("Set")?.name() {
        "Core" => ("Spirv", "Op"),
        "OpenCl" => ("OpenCl", "OpenclStd100Op"),
        "Glsl" => ("Glsl", "GlslStd450Op"),
        set => return Err(instruction.error(format!("nothing is selected to the set {set}"))),
    };
    Ok(format!("Op::{variant}(spirv::{opcodes}::{})", instruction.string("Name")?))
}

fn operator<'a>(pattern: &Record, dag: &'a Dag, class: &str) -> Result<&'a Record> {
    let operator = dag.operator.as_record().filter(|operator| operator.is_a(class));
    operator.ok_or_else(|| pattern.error(format!("expected an operator of class {class}")))
}

/// The operands before a final `variable_ops`, and whether there is one.
fn fixed_operands(dag: &Dag) -> (&[DagArgument], bool) {
    match dag.arguments.split_last() {
        Some((last, fixed)) if last.value.as_record().is_some_and(|last| last.name() == "variable_ops") => {
            (fixed, true)
        }
        _ => (&dag.arguments, false),
    }
}

/// Fails unless the instruction takes some class of value that passes the operand's test.
fn check_classes(pattern: &Record, operand: &DagArgument, taken: &DagArgument) -> Result<()> {
    let (Some(test), Some(taken)) = (operand.value.as_record(), taken.value.as_record()) else { return Ok(()) };
    if !test.is_a("TypeTest") {
        return Err(pattern.error(format!("{} is not a TypeTest", test.name())));
    }
    let accepted = taken.records("Classes")?;
    match test.record("Class")?.records("Classes")?.iter().any(|class| accepted.contains(class)) {
        true => Ok(()),
        false => Err(pattern.error(format!("no value that passes {} is a {}", test.name(), taken.name()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generate_with(pattern: &str) -> Result<String> {
        generate(&Records::parse("test.td", &format!("include \"Patterns.td\"\ndef : {pattern};"))?)
    }

    #[test]
    fn a_pattern_may_reorder_its_operands() {
        let table = generate_with("Pat<(G_SCmp IsInt:$a, $b), (OpISub $b, $a)>").unwrap();
        assert!(table.contains("tests: &[(0, TypeTest::Int)], op: Op::Spirv(spirv::Op::ISub), order: &[1, 0]"));
    }

    #[test]
    fn faulty_patterns_are_refused() {
        for (pattern, message) in [
            ("BinaryPat<G_Add, IsInt, OpISub>", "never be chosen"),
            ("BinaryPat<G_SCmp, IsFloat, OpISub>", "no value that passes IsFloat"),
            ("UnaryPat<G_SCmp, IsInt, OpNot>", "does not take 1 operands"),
            ("Pat<(G_SCmp $a, $b), (OpISub $a, $a)>", "not a new name"),
            ("Pat<(G_SCmp $a, $b), (OpNot $a, $b)>", "has no operand 1"),
        ] {
            let error = generate_with(pattern).unwrap_err();
            assert!(error.message().contains(message), "{pattern}: {error}");
        }
    }
}
