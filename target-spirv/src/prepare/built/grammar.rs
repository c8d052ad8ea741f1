//! Checks operands that are written as they stand against the grammar.

use super::require;
use spirv_mc::{Category, OperandDesc, OperandKind, Quantifier};
use spirv_mir::{ConstData, Context, Result, Type, Value};

/// The parameters of one enumerant of `kind`.
pub(super) fn check_enumerant(cx: &Context, kind: OperandKind, number: u32, operands: &[Value]) -> Result<()> {
    let enumerant = kind.enumerant(number);
    let fits = enumerant.is_some_and(|enumerant| fit(cx, enumerant.parameters, operands));
    let name = enumerant.map_or("", |enumerant| enumerant.name);
    require(fits, format_args!("the {} `{name}` has the wrong operands", kind.name()))
}

/// Whether `operands` are just what is described. An id must be a constant `i32`.
pub(super) fn fit(cx: &Context, descriptions: &[OperandDesc], mut operands: &[Value]) -> bool {
    take_all(cx, descriptions, &mut operands).is_some() && operands.is_empty()
}

/// The number that a literal operand holds.
pub(super) fn word(cx: &Context, operand: Value) -> Option<u32> {
    match cx.data_of(operand) {
        Some(ConstData::Words(words)) if words.len() == 1 => Some(words[0]),
        _ => operand.as_literal().map(|number| number as u32),
    }
}

fn take_all(cx: &Context, descriptions: &[OperandDesc], operands: &mut &[Value]) -> Option<()> {
    for description in descriptions {
        let mut is_due = description.quantifier == Quantifier::One || !operands.is_empty();
        while is_due {
            take(cx, description.kind, operands)?;
            is_due = description.quantifier == Quantifier::ZeroOrMore && !operands.is_empty();
        }
    }
    Some(())
}

fn take(cx: &Context, kind: OperandKind, operands: &mut &[Value]) -> Option<()> {
    let &operand = operands.split_off_first()?;
    match kind.category() {
        Category::Id => {
            let is_number = matches!(cx.data_of(operand)?, ConstData::Bits(_) | ConstData::Spec { .. });
            (is_number && cx.const_type(operand.as_const()?) == Type::I32).then_some(())
        }
        Category::Value => take_all(cx, kind.enumerant(word(cx, operand)?)?.parameters, operands),
        Category::Mask => {
            let mask = word(cx, operand).filter(|&mask| kind.bits(mask).count() == mask.count_ones() as usize)?;
            kind.bits(mask).try_for_each(|bit| take_all(cx, bit.parameters, operands))
        }
        _ if kind == OperandKind::LiteralString => {
            let ConstData::Words(words) = cx.data_of(operand)? else { return None };
            let end = words.iter().position(|word| word.to_le_bytes().contains(&0))?;
            (end + 1 == words.len()).then_some(())
        }
        _ => word(cx, operand).map(drop),
    }
}
