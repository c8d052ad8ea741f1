//! Checks an instruction's operands and result against the classes in its descriptor.

use crate::{Registers, class_of};
use spirv_mc::{ExtSet, InstrDesc, Quantifier, RegClass, describe, describe_ext, spirv};
use spirv_mir::{Body, Context, Error, Inst, Op, Result, ValueKind};

/// The descriptor of a selected operation, and the extended set that it is from.
#[inline]
pub fn descriptor(op: Op) -> Option<(&'static InstrDesc, Option<ExtSet>)> {
    let (set, number) = match op {
        Op::Spirv(opcode) => return Some((describe(opcode), None)),
        Op::Call(_) => return Some((describe(spirv::Op::FunctionCall), None)),
        Op::OpenCl(number) => (ExtSet::OpenCl, number as u32),
        Op::Glsl(number) => (ExtSet::Glsl, number as u32),
        Op::DebugInfo(number) => (ExtSet::DebugInfo, number as u32),
        _ => return None,
    };
    Some((describe_ext(set, number)?, Some(set)))
}

/// Checks `inst`, whose operands and result are in `registers`. Tells whether it has an id but no register.
#[inline]
pub(crate) fn check(cx: &Context, body: &Body, registers: &Registers, inst: &Inst) -> Result<bool> {
    let Some((desc, _)) = descriptor(inst.op) else { return Err(Error::internal("this was not selected")) };
    let result = inst.result.expand().and_then(|result| registers.get(result));
    if let Some(result) = result.filter(|result| !desc.has_result || !desc.result_classes.accepts(result.class)) {
        return Err(Error::invalid(format!("`{}` cannot give a `{}`", desc.name, cx.show(result.ty))));
    }
    // The callee of a direct call is part of the operation.
    let operands = &desc.operands[usize::from(matches!(inst.op, Op::Call(_)))..];
    let args = body.args(inst);
    if operands.get(args.len()).is_some_and(|next| next.quantifier == Quantifier::One) {
        return Err(Error::invalid(format!("`{}` needs more than {} operands", desc.name, args.len())));
    }
    let repeated = operands.last().filter(|last| last.quantifier == Quantifier::ZeroOrMore);
    let mut follows_enumerant = false;
    for (index, &arg) in args.iter().enumerate() {
        let class = match arg.kind() {
            ValueKind::VReg(vreg) => match registers.get(vreg) {
                Some(register) => Some(register.class),
                None => return Err(Error::internal(format!("{vreg} is used before it is defined"))),
            },
            ValueKind::Const(constant) => {
                Some(class_of(cx, cx.const_type(constant))).filter(|&class| class != RegClass::Any)
            }
            ValueKind::Type(_) => Some(RegClass::Type),
            ValueKind::Literal(_) => None,
        };
        // An enumerant brings operands of its own, so positions say nothing after one.
        if follows_enumerant {
            continue;
        }
        let Some(operand) = operands.get(index).or(repeated) else {
            return Err(Error::invalid(format!("`{}` takes at most {} operands", desc.name, operands.len())));
        };
        let fits = match class {
            Some(class) => operand.kind.is_id() && operand.classes.accepts(class),
            None => !operand.kind.is_id() || arg.as_literal().is_none(),
        };
        if !fits {
            let (name, ty) = (desc.name, cx.show(body.type_of(cx, arg)));
            let wanted = if operand.kind.is_id() { operand.classes.to_string() } else { "a constant".into() };
            return Err(Error::invalid(format!("operand {index} of `{name}` is a `{ty}`, but must be {wanted}")));
        }
        follows_enumerant = !operand.kind.is_id();
    }
    Ok(desc.has_result && result.is_none())
}
