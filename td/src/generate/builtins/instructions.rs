//! Checks a lowering's use of an instruction against the grammar and the instruction's record.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rspirv::grammar::{self, LogicalOperand, OperandKind, OperandQuantifier};

use super::matchers::Matcher;
use crate::{Record, Result, Value};

/// How many operands each instruction takes, by its set and name.
pub struct Arities<'a>(HashMap<(&'a str, &'a str), RangeInclusive<usize>>);

impl Arities<'_> {
    pub fn new() -> Self {
        let core = grammar::INSTRUCTION_TABLE.iter().map(|it| (("Core", it.opname), arity(it.operands)));
        let opencl =
            grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter().map(|it| (("OpenCl", it.opname), arity(it.operands)));
        let glsl = grammar::GLSL_STD_450_INSTRUCTION_TABLE.iter().map(|it| (("Glsl", it.opname), arity(it.operands)));
        Self(core.chain(opencl).chain(glsl).collect())
    }

    /// The instruction as an `Op` in Rust, and how many operands it takes.
    pub fn of(&self, instruction: &Record) -> Result<(String, RangeInclusive<usize>)> {
        let (set, name) = (instruction.record("Set")?.name(), instruction.string("Name")?);
        let arity = self.0.get(&(set, name)).cloned();
        let arity = arity.ok_or_else(|| instruction.error("is no instruction that a builtin can become"))?;
        let rust = match set {
            "Core" => format!("Op::Spirv(spirv::Op::{name})"),
            "OpenCl" => format!("Op::OpenCl(spirv::OpenclStd100Op::{name})"),
            _ => format!("Op::Glsl(spirv::GlslStd450Op::{name})"),
        };
        Ok((rust, arity))
    }
}

fn arity(operands: &[LogicalOperand]) -> RangeInclusive<usize> {
    let is_result =
        |operand: &&LogicalOperand| matches!(operand.kind, OperandKind::IdResult | OperandKind::IdResultType);
    let operands: Vec<_> = operands.iter().filter(|operand| !is_result(operand)).collect();
    let required = operands.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count();
    let is_open = operands.last().is_some_and(|last| {
        last.quantifier == OperandQuantifier::ZeroOrMore
            || matches!(last.kind, OperandKind::ImageOperands | OperandKind::MemoryAccess)
    });
    required..=if is_open { usize::MAX } else { operands.len() }
}

/// Fails if no value of `matcher` has a register class in `operand_class`. `place` names what is checked.
pub fn check_class(operand_class: &Value, matcher: &Matcher, place: &str, overload: &Record) -> Result<()> {
    let Some(class) = operand_class.as_record() else { return Ok(()) };
    let allowed = class.records("Classes")?;
    let fits = match class.name() {
        "Imm" => matcher.classes.contains(&"iID"),
        "NoResult" => matcher.classes.contains(&"ANY"),
        _ => allowed.iter().any(|allowed| matcher.classes.contains(&allowed.name())),
    };
    if fits { Ok(()) } else { Err(overload.error(format!("{place} is {}, which is no {class}", matcher.text))) }
}
