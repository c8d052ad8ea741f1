//! Converts values to declared types.

use std::rc::Rc;

use super::{Evaluator, fail};
use crate::syntax::ast::Type;
use crate::term::{Form, Operation};
use crate::{Bit, List, Location, Result, Value};

pub const INT_WIDTH: usize = i64::BITS as usize;

impl Evaluator {
    /// `value` as a `ty`, or an error about `subject`.
    pub(super) fn convert(&mut self, value: &Value, ty: &Type, subject: &str, at: &Location) -> Result<Value> {
        self.admit(value, at)?;
        match self.try_convert(value, ty, at)? {
            Some(converted) => Ok(converted),
            None => fail(at, format!("`{subject}` has type {ty}, which cannot hold {value}")),
        }
    }

    /// Like [`convert`](Self::convert), but a `bits` is always spelled out, so that a `let` can set some of them.
    pub(super) fn stored(&mut self, value: &Value, ty: &Type, subject: &str, at: &Location) -> Result<Value> {
        match (self.convert(value, ty, subject, at)?, ty) {
            (whole @ (Value::Unset | Value::Unresolved(_)), &Type::Bits(width)) => self.bits_at(&whole, 0..width, at),
            (converted, _) => Ok(converted),
        }
    }

    /// `value` as a `ty`, with a cast round each term that has to be converted later.
    pub(super) fn try_convert(&mut self, value: &Value, ty: &Type, at: &Location) -> Result<Option<Value>> {
        let own_type = match (value, ty) {
            (Value::List(list), Type::List(ty)) => {
                let elements =
                    list.iter().map(|it| self.try_convert(it, ty, at)).collect::<Result<Option<Vec<_>>>>()?;
                let narrower = list.element_type.as_ref().filter(|own| self.is_subtype(own, ty));
                return Ok(elements.map(|elements| List::from(elements).of(narrower.or(Some(ty)))));
            }
            (Value::Unresolved(term), _) => &term.operation.ty,
            (Value::Bits(_), Type::Int) if value.as_int().is_none() => {
                return self.deferred_cast(value.clone(), ty, at).map(Some);
            }
            (_, &Type::Bits(width)) => return self.spend(width, at).map(|()| convert(value, ty)),
            _ => return Ok(convert(value, ty)),
        };
        Ok(match (own_type, ty) {
            _ if self.is_subtype(own_type, ty) => Some(value.clone()),
            (Type::Bit, Type::Bits(1)) => Some(self.bits_at(value, [0], at)?),
            _ if self.is_convertible(own_type, ty) => Some(self.deferred_cast(value.clone(), ty, at)?),
            _ => None,
        })
    }

    pub(super) fn deferred_cast(&mut self, value: Value, ty: &Type, at: &Location) -> Result<Value> {
        let form = Form::Operator("cast".into(), Some(ty.clone()));
        self.term(Operation { form, ty: ty.clone(), at: at.clone() }, vec![value]).map(Value::Unresolved)
    }

    /// The bits of `whole` at `indices`, least significant first.
    pub(super) fn bits_at(
        &mut self,
        whole: &Value,
        indices: impl IntoIterator<Item = usize>,
        at: &Location,
    ) -> Result<Value> {
        indices.into_iter().map(|index| self.bit_at(whole, index, at)).collect::<Result<_>>().map(Value::Bits)
    }

    pub(super) fn bit_at(&mut self, whole: &Value, index: usize, at: &Location) -> Result<Bit> {
        self.spend(1, at)?;
        Ok(match whole {
            Value::Unset => Bit::Unset,
            Value::Int(number) => bit_of_number(*number, index),
            Value::Bits(bits) if index < bits.len() => bits[index].clone(),
            Value::Unresolved(term) if term.operation.ty == Type::Bit => Bit::Unresolved(term.clone()),
            Value::Unresolved(_) => {
                let operation = Operation { form: Form::Bit(index), ty: Type::Bit, at: at.clone() };
                Bit::Unresolved(self.term(operation, vec![whole.clone()])?)
            }
            _ => return fail(at, format!("{whole} has no bit {index}")),
        })
    }
}

/// `value` as a `ty`, if it is known well enough to tell that it fits.
pub fn convert(value: &Value, ty: &Type) -> Option<Value> {
    match (value, ty) {
        (Value::Unset, _) | (Value::String(_) | Value::Code(_), Type::String) | (Value::Dag(_), Type::Dag) => {
            Some(value.clone())
        }
        (Value::Bits(bits), Type::Bits(width)) => (bits.len() == *width).then(|| value.clone()),
        (&Value::Int(number), &Type::Bits(width)) => {
            fits(number, width).then(|| Value::Bits((0..width).map(|index| bit_of_number(number, index)).collect()))
        }
        (Value::Bits(bits), Type::Bit) => (bits.len() == 1).then(|| bits[0].clone().into()),
        (_, Type::Bit) => value.as_bit().map(Value::from),
        (_, Type::Int) => value.as_int().map(Value::Int),
        (Value::List(elements), Type::List(ty)) => elements.iter().map(|element| convert(element, ty)).collect(),
        (Value::Record(record), Type::Class(class)) => record.is_a(class).then(|| value.clone()),
        (Value::Record(record), Type::Record(classes)) => {
            classes.iter().all(|it| record.is_a(it)).then(|| value.clone())
        }
        _ => None,
    }
}

/// Whether `width` bits hold `number` as either a signed or an unsigned number.
fn fits(number: i64, width: usize) -> bool {
    width >= INT_WIDTH || number >> width == 0 || number >> width.saturating_sub(1) == -1
}

fn bit_of_number(number: i64, index: usize) -> Bit {
    Bit::Known(index < INT_WIDTH && number >> index & 1 == 1)
}

/// The text of a value that is pasted or cast to a string.
pub fn to_text(value: &Value) -> Option<Rc<str>> {
    match value {
        Value::String(text) | Value::Code(text) => Some(text.clone()),
        Value::Record(record) => Some(record.0.name.clone()),
        _ => value.as_int().map(|number| number.to_string().into()),
    }
}
