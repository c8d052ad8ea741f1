//! Reads an enumerant and its parameters from a metadata tuple, and checks them against the grammar.

use spirv_mc::{Category, OperandDesc, OperandKind, Quantifier};
use spirv_mir::{ConstData, Error, Md, MdNode, Module, Result, Value};

/// The number of an enumerant of `kind`, and the operands that follow it.
pub(super) fn enumerant(module: &Module, kind: OperandKind, nodes: &[Option<Md>]) -> Result<(u32, Vec<Value>)> {
    let number = nodes.first().and_then(|&node| word(module, node?));
    let Some(enumerant) = number.and_then(|number| kind.enumerant(number)) else {
        return Err(Error::invalid(format!("metadata names an unknown {}", kind.name())));
    };
    let (mut rest, mut operands) = (&nodes[1..], Vec::new());
    match read_all(module, enumerant.parameters, &mut rest, &mut operands) {
        Some(()) if rest.is_empty() => Ok((enumerant.value, operands)),
        _ => Err(Error::invalid(format!("metadata gives the {} `{}` the wrong operands", kind.name(), enumerant.name))),
    }
}

fn read_all(
    module: &Module,
    parameters: &[OperandDesc],
    nodes: &mut &[Option<Md>],
    operands: &mut Vec<Value>,
) -> Option<()> {
    for parameter in parameters {
        let mut is_due = parameter.quantifier == Quantifier::One || !nodes.is_empty();
        while is_due {
            let node = (*nodes.split_off_first()?)?;
            operands.push(operand(module, parameter.kind, node)?);
            is_due = parameter.quantifier == Quantifier::ZeroOrMore && !nodes.is_empty();
        }
    }
    Some(())
}

fn operand(module: &Module, kind: OperandKind, node: Md) -> Option<Value> {
    let cx = &module.cx;
    match &module.metadata.nodes[node] {
        MdNode::String(text) if kind == OperandKind::LiteralString => Some(cx.literal_string(text)),
        // Metadata has no types, so an undefined value stands for its own.
        &MdNode::Value(constant) if kind.is_id() && cx.is_undef(constant) && cx.is_float(cx.const_type(constant)) => {
            Some(cx.scalar(cx.const_type(constant)).into())
        }
        &MdNode::Value(constant) if kind.is_id() => {
            let is_integer =
                cx.is_int(cx.const_type(constant)) && matches!(cx.const_data(constant), ConstData::Bits(_));
            is_integer.then_some(constant.into())
        }
        _ => {
            let is_known = |&word: &u32| match kind.category() {
                Category::Value => kind.enumerant(word).is_some(),
                Category::Mask => kind.bits(word).count() == word.count_ones() as usize,
                _ => kind != OperandKind::LiteralString,
            };
            word(module, node).filter(is_known).map(|word| cx.literal(word))
        }
    }
}

fn word(module: &Module, node: Md) -> Option<u32> {
    module.cx.as_u64(module.metadata.value(node)?)?.try_into().ok()
}
