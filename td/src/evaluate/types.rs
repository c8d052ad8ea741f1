//! The types of values and terms, by which a class or multiclass is checked before anything uses it.

use std::rc::Rc;

use super::{Evaluator, fail};
use crate::syntax::ast::{Name, Type};
use crate::{Location, Result, Value};

impl Type {
    pub fn list_of(element: Self) -> Self {
        Self::List(Rc::new(element))
    }

    /// The type of the elements, if this is or may be a list.
    pub fn element(&self) -> Option<Self> {
        match self {
            Self::List(element) => Some(Self::clone(element)),
            Self::Any => Some(Self::Any),
            _ => None,
        }
    }
}

impl Evaluator {
    pub(super) fn check_type(&self, ty: &Type, at: &Location) -> Result<()> {
        match ty {
            Type::List(element) => self.check_type(element, at),
            Type::Class(name) if !self.classes.contains_key(name) => fail(at, format!("`{name}` is not a class")),
            _ => Ok(()),
        }
    }

    pub(super) fn type_of(&self, value: &Value) -> Type {
        match value {
            Value::Unset => Type::Any,
            Value::Int(_) => Type::Int,
            Value::Bits(bits) => Type::Bits(bits.len()),
            Value::String(_) | Value::Code(_) => Type::String,
            Value::List(list) if list.is_empty() => Type::List(list.element_type.clone().unwrap_or(Type::Any.into())),
            Value::List(elements) => Type::list_of(self.common_type_of(elements.iter()).unwrap_or(Type::Any)),
            Value::Dag(_) => Type::Dag,
            Value::Record(record) => Type::Record(record.0.superclasses.clone()),
            Value::Unresolved(term) => term.operation.ty.clone(),
        }
    }

    /// The classes that every value of a record type derives from.
    pub(super) fn classes_of(&self, ty: &Type) -> Option<Rc<[Name]>> {
        match ty {
            Type::Record(classes) => Some(classes.clone()),
            Type::Class(name) => Some(self.class_draft(name)?.superclasses.iter().chain([name]).cloned().collect()),
            _ => None,
        }
    }

    pub(super) fn field_type(&self, owner: &Value, name: &str) -> Option<Type> {
        match (owner, self.type_of(owner)) {
            (Value::Record(record), _) => record.fields().iter().find(|it| &*it.name == name).map(|it| it.ty.clone()),
            (Value::Unresolved(_), Type::Any) => Some(Type::Any),
            (_, ty) => self
                .classes_of(&ty)?
                .iter()
                .rev()
                .find_map(|class| Some(self.class_draft(class)?.field(name)?.ty.clone())),
        }
    }

    /// Whether every `from` is a `to` as it stands.
    pub(super) fn is_subtype(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            _ if from == to => true,
            (Type::List(from), Type::List(to)) => self.is_subtype(from, to),
            (_, Type::Class(class)) => self.classes_of(from).is_some_and(|classes| classes.contains(class)),
            _ => false,
        }
    }

    /// Whether a `from` may turn out to fit in a `to`.
    pub(super) fn is_convertible(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Any, _)
            | (Type::Int, Type::Bit | Type::Bits(_))
            | (Type::Bit, Type::Int | Type::Bits(1))
            | (Type::Bits(_), Type::Int)
            | (Type::Bits(1), Type::Bit) => true,
            (Type::List(from), Type::List(to)) => self.is_convertible(from, to),
            _ => self.is_subtype(from, to),
        }
    }

    fn common_type(&self, first: &Type, second: &Type) -> Option<Type> {
        match (first, second) {
            _ if first == second => Some(first.clone()),
            (Type::Any, other) | (other, Type::Any) => Some(other.clone()),
            (Type::List(first), Type::List(second)) => self.common_type(first, second).map(Type::list_of),
            _ if self.is_convertible(first, second) => Some(second.clone()),
            _ if self.is_convertible(second, first) => Some(first.clone()),
            _ => {
                let (first, second) = (self.classes_of(first)?, self.classes_of(second)?);
                Some(Type::Record(first.iter().filter(|class| second.contains(class)).cloned().collect()))
            }
        }
    }

    pub(super) fn common_type_of<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Option<Type> {
        values.into_iter().try_fold(Type::Any, |common, value| self.common_type(&common, &self.type_of(value)))
    }

    /// The type of `!name<stated>(operands)`, or `None` if there is no such operator for these operands.
    pub(super) fn operator_type(&self, name: &str, stated: Option<&Type>, operands: &[Value]) -> Option<Type> {
        let is = |value: &Value, ty: &Type| self.is_convertible(&self.type_of(value), ty);
        let all = |ty: Type| operands.iter().all(|operand| is(operand, &ty)).then_some(ty);
        let element = |list: &Value| self.type_of(list).element();
        match (name, operands) {
            ("add" | "mul" | "and" | "or" | "xor" | "sub" | "div" | "shl" | "sra" | "srl", [_, _])
            | ("not" | "logtwo", [_]) => all(Type::Int),
            ("eq" | "ne" | "lt" | "le" | "gt" | "ge", [left, right]) => {
                (all(Type::Int).is_some() || self.common_type_of([left, right]).is_some()).then_some(Type::Bit)
            }
            ("strconcat", [_, _]) | ("tolower" | "toupper", [_]) => all(Type::String),
            ("match", [_, _]) => all(Type::String).and(Some(Type::Bit)),
            ("substr", [text, _, _]) => is(text, &Type::String).then_some(Type::String),
            ("find", [text, _, _]) => is(text, &Type::String).then_some(Type::Int),
            ("interleave", [list, _]) => element(list).and(Some(Type::String)),
            ("repr" | "getdagopname", [_]) | ("getdagname", [_, _]) => Some(Type::String),
            ("size" | "empty", [whole]) => {
                (element(whole).is_some() || is(whole, &Type::String) || is(whole, &Type::Dag)).then_some(Type::Int)
            }
            ("initialized", [_]) => Some(Type::Int),
            ("isa" | "exists", [_]) => stated.and(Some(Type::Int)),
            ("cast", [_]) | ("getdagarg", [_, _]) => stated.cloned(),
            ("getdagop", [_]) => Some(stated.cloned().unwrap_or(Type::Any)),
            ("instances", [] | [_]) => stated.cloned().map(Type::list_of),
            ("con", [_, _]) => all(Type::Dag),
            ("dag" | "setdagarg" | "setdagname", [_, _, _]) | ("setdagop" | "setdagopname", [_, _]) => Some(Type::Dag),
            ("listconcat" | "listremove", [_, _]) => self.common_type_of(operands)?.element().map(Type::list_of),
            ("listsplat", [value, _]) => Some(Type::list_of(self.type_of(value))),
            ("listflatten", [list]) => element(list).map(|part| Type::list_of(part.element().unwrap_or(part))),
            ("range", [_, _, _]) => all(Type::Int).map(Type::list_of),
            ("head", [list]) => element(list),
            ("tail", [list]) | ("filter", [_, list, _]) => element(list).map(Type::list_of),
            ("foreach", [_, over, _]) if self.type_of(over) == Type::Dag => Some(Type::Dag),
            ("foreach", [_, _, body]) => Some(Type::list_of(self.type_of(body))),
            ("foldl", [start, _, _, _, body]) => self.common_type_of([body, start]),
            ("subst", [_, _, value]) => Some(self.type_of(value)),
            ("if", [condition, arms @ ..]) if arms.len() == 2 && is(condition, &Type::Int) => self.common_type_of(arms),
            ("cond", [_, arms @ ..]) => self.common_type_of(arms.iter().step_by(2)),
            _ => None,
        }
    }
}
