//! Inline assembly. It is refused, but for the few snippets in CPU libraries whose meaning needs no CPU.

use crate::Target;
use spirv::OpenclStd100Op::{self, ceil, floor, fma, rint, round, sqrt, trunc};
use spirv_mir::*;

/// Mnemonics, their function, and which of their operands it takes. Operand 0 is the destination.
const INSTRUCTIONS: &[(&[&str], OpenclStd100Op, &[usize])] = &[
    (&["sqrtss", "sqrtsd", "fsqrt"], sqrt, &[1]),
    (&["vsqrtss", "vsqrtsd"], sqrt, &[2]),
    (&["frintn", "frintx", "frinti"], rint, &[1]),
    (&["frinta"], round, &[1]),
    (&["frintm"], floor, &[1]),
    (&["frintp"], ceil, &[1]),
    (&["frintz"], trunc, &[1]),
    (&["vfmadd132ss", "vfmadd132sd"], fma, &[0, 2, 1]),
    (&["vfmadd213ss", "vfmadd213sd"], fma, &[1, 0, 2]),
    (&["vfmadd231ss", "vfmadd231sd"], fma, &[1, 2, 0]),
    (&["vfmaddss", "vfmaddsd", "fmadd"], fma, &[1, 2, 3]),
];

pub(super) fn replace(module: &mut Module, target: &Target, workers: &Workers) -> Result<()> {
    let outcomes = module.for_each_body(workers, |module, _, body| {
        let is_indirect = |op| matches!(op, Op::CallIndirect(_));
        Ok(super::rewrite_some(&module.cx, body, is_indirect, |b, inst| {
            let args = b.args(inst);
            let Some(ConstData::InlineAsm { text, constraints }) = b.cx.data_of(args[0]) else {
                return Ok(Outcome::Keep);
            };
            let snippet =
                Snippet { text: text.trim(), constraints: constraints.split(',').collect(), inputs: &args[1..] };
            let meaning = target.host_input.then(|| snippet.meaning(b, b.body.result_type(inst))).flatten();
            meaning
                .ok_or_else(|| Error::unsupported(format!("inline assembly cannot run on a SPIR-V device: {text:?}")))
        }))
    })?;
    Error::all_with_call_chains(module, outcomes.into_iter().filter_map(|(id, outcome)| Some((id, outcome.err()?))))
}

struct Snippet<'a> {
    text: &'a str,
    /// Those of the outputs, then of the inputs, then what it clobbers.
    constraints: Vec<&'a str>,
    inputs: &'a [Value],
}

impl Snippet<'_> {
    fn meaning(&self, b: &mut Builder<'_>, ty: Type) -> Option<Outcome> {
        // An empty one only hides a value from the optimizer.
        if self.text.is_empty() && ty == Type::VOID {
            return Some(Outcome::Remove);
        } else if self.output_count() != 1 {
            return None;
        } else if self.text.is_empty() {
            return self.input(0).filter(|&value| b.ty(value) == ty).map(Outcome::Replace);
        }
        let (mnemonic, operands) = self.text.split_once(char::is_whitespace)?;
        let &(_, function, sources) = INSTRUCTIONS.iter().find(|(mnemonics, ..)| mnemonics.contains(&mnemonic))?;
        let mut operands: Vec<usize> = operands.split(',').map(operand_number).collect::<Option<_>>()?;
        // AT&T's syntax has the destination last.
        if operands[0] != 0 {
            operands.reverse();
        }
        let source = |&index: &usize| self.input(*operands.get(index)?).filter(|&value| b.ty(value) == ty);
        let args: Args = sources.iter().map(source).collect::<Option<_>>()?;
        (operands[0] == 0 && b.cx.is_float(ty) && b.cx.lanes(ty).is_none()).then(|| b.emit(function, ty, &args).into())
    }

    fn output_count(&self) -> usize {
        self.constraints.iter().filter(|constraint| constraint.starts_with('=')).count()
    }

    /// What an operand holds at the start. An output holds the input that is tied to it.
    fn input(&self, operand: usize) -> Option<Value> {
        let tied = self.constraints.iter().position(|constraint| constraint.parse() == Ok(operand));
        self.inputs.get(tied.unwrap_or(operand).checked_sub(self.output_count())?).copied()
    }
}

/// The number in `$1` or `${1:x}`.
fn operand_number(operand: &str) -> Option<usize> {
    let name = operand.trim().strip_prefix('$')?;
    let Some(braced) = name.strip_prefix('{') else { return name.parse().ok() };
    let (number, modifier) = braced.strip_suffix('}').map(|inner| inner.split_once(':').unwrap_or((inner, "")))?;
    number.parse().ok().filter(|_| modifier.len() <= 1)
}
