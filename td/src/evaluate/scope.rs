//! What names mean.

use std::collections::HashMap;

use super::{Evaluator, fail};
use crate::syntax::ast::{Name, Type};
use crate::term::Variable;
use crate::{Location, Result, Value};

/// The variables of one block: parameters, iterators and `defvar`s.
#[derive(Default)]
pub struct Frame {
    variables: HashMap<Name, Value>,
    /// Whether the fields of the open record come next, before the variables of outer blocks.
    has_fields: bool,
}

impl Evaluator {
    /// Does `work` in a new block.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.frames.push(Frame::default());
        let outcome = work(self);
        self.frames.pop();
        outcome
    }

    /// Does `work` in a new block that sees the fields of the open record.
    pub(super) fn among_fields(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.frames.push(Frame { has_fields: true, ..Frame::default() });
        let outcome = work(self);
        self.frames.pop();
        outcome
    }

    pub(super) fn is_in_record(&self) -> bool {
        self.frames.iter().any(|frame| frame.has_fields)
    }

    /// Defines `name` in the innermost block, or everywhere if there is none.
    pub(super) fn define(&mut self, name: &Name, value: Value, at: &Location) -> Result<()> {
        let Some(frame) = self.frames.last_mut() else { return self.define_global(name, value, at) };
        frame.variables.insert(name.clone(), value).map_or(Ok(()), |_| already_defined(name, at))
    }

    pub(super) fn define_global(&mut self, name: &Name, value: Value, at: &Location) -> Result<()> {
        if self.records.get(name).is_some() || self.globals.insert(name.clone(), value).is_some() {
            return already_defined(name, at);
        }
        Ok(())
    }

    /// Makes `name` stand for `variable`, whose value comes later.
    pub(super) fn introduce(&mut self, name: &Name, variable: Variable, ty: Type, at: &Location) -> Result<Value> {
        let value = self.variable(variable, ty, at)?;
        self.define(name, value.clone(), at)?;
        Ok(value)
    }

    /// The local variable or field called `name`.
    pub(super) fn find_local(&mut self, name: &Name, at: &Location) -> Result<Option<Value>> {
        for frame in self.frames.iter().rev() {
            if let Some(value) = frame.variables.get(name) {
                return Ok(Some(value.clone()));
            }
            if frame.has_fields
                && let Some(field) = self.open.field(name)
            {
                return self.variable(Variable::Field(name.clone()), field.ty.clone(), at).map(Some);
            }
        }
        Ok(None)
    }

    /// The record or top-level variable called `name`.
    pub(super) fn find_global(&mut self, name: &Name, at: &Location) -> Result<Value> {
        if let Some(value) =
            self.records.get(name).cloned().map(Value::Record).or_else(|| self.globals.get(name).cloned())
        {
            return Ok(value);
        }
        if self.open.name.as_str() != Some(name) {
            return fail(at, format!("`{name}` is not defined"));
        }
        // A record that names itself is looked up when it is finished.
        let ty = Type::Record(self.open.superclasses.as_slice().into());
        self.deferred_cast(Value::String(name.clone()), &ty, at)
    }
}

fn already_defined(name: &str, at: &Location) -> Result<()> {
    fail(at, format!("`{name}` is already defined"))
}
