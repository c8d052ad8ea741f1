//! Converts values to declared types.

use std::rc::Rc;

use super::{Evaluator, Outcome, fail};
use crate::syntax::ast::Type;
use crate::{Bit, Location, Value};

const INT_WIDTH: usize = i64::BITS as usize;

impl Evaluator<'_> {
    /// `value` as a `ty`, or an error about `subject`.
    pub(super) fn convert(&mut self, value: &Value, ty: &Type, subject: &str, at: &Location) -> Outcome<Value> {
        let Some(converted) = convert(value, ty) else {
            return fail(at, format!("`{subject}` has type {ty}, which cannot hold {value}"));
        };
        self.admit(&converted, at)?;
        Ok(converted)
    }

    pub(super) fn check_type(&self, ty: &Type, at: &Location) -> Outcome<()> {
        match ty {
            Type::List(element) => self.check_type(element, at),
            Type::Class(name) if !self.classes.contains_key(name) => fail(at, format!("`{name}` is not a class")),
            _ => Ok(()),
        }
    }
}

pub fn convert(value: &Value, ty: &Type) -> Option<Value> {
    match (value, ty) {
        (_, Type::Bits(width)) => to_bits(value, *width).map(Value::Bits),
        (Value::Unset, _) | (Value::String(_), Type::String) | (Value::Dag(_), Type::Dag) => Some(value.clone()),
        (Value::Bits(bits), Type::Bit) if bits.len() != 1 => None,
        (Value::Bits(bits), Type::Bit) => Some(value_of_bit(&bits[0])),
        (_, Type::Bit) => value.as_bit().map(Value::from),
        (_, Type::Int) => value.as_int().map(Value::Int),
        (Value::List(elements), Type::List(ty)) => elements.iter().map(|element| convert(element, ty)).collect(),
        // A record that refers to itself does so before its classes are known.
        (Value::Record(record), Type::Class(class)) => {
            (record.is_a(class) || record.0.superclasses.get().is_none()).then(|| value.clone())
        }
        _ => None,
    }
}

fn value_of_bit(bit: &Bit) -> Value {
    match bit {
        Bit::Known(bit) => (*bit).into(),
        Bit::Unset => Value::Unset,
        Bit::OfField(..) => Value::Bits([bit.clone()].into()),
    }
}

/// An integer fits if `width` bits hold it as either a signed or an unsigned number.
pub fn to_bits(value: &Value, width: usize) -> Option<Rc<[Bit]>> {
    match *value {
        Value::Unset => Some(vec![Bit::Unset; width].into()),
        Value::Bits(ref bits) => (bits.len() == width).then(|| bits.clone()),
        Value::Int(number) if width >= INT_WIDTH || number >> width == 0 || number >> width.saturating_sub(1) == -1 => {
            Some((0..width).map(|index| Bit::Known(index < INT_WIDTH && number >> index & 1 == 1)).collect())
        }
        _ => None,
    }
}

/// The bits that `value{...}` chooses from.
pub fn sliceable_bits(value: &Value) -> Option<Rc<[Bit]>> {
    if let Value::Bits(bits) = value { Some(bits.clone()) } else { to_bits(value, INT_WIDTH) }
}

/// The text of a value that is pasted or cast to a string.
pub fn to_text(value: &Value) -> Option<Rc<str>> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Record(record) => Some(record.0.name.clone()),
        _ => value.as_int().map(|number| number.to_string().into()),
    }
}
