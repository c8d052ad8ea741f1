//! Puts values in for variables.
//!
//! Each function gives `None` for a value that does not change, so that what is unchanged stays shared.

use std::rc::Rc;

use super::Evaluator;
use super::fold::Stage;
use crate::term::{Form, Variable};
use crate::{Bit, Dag, List, Location, Result, Term, Value};

/// The values of some variables.
pub struct Resolver {
    pub bindings: Vec<Binding>,
    pub stage: Stage,
}

pub struct Binding {
    variable: Variable,
    /// Missing while it is being resolved, so that a cycle leaves a term and does not recur.
    value: Option<Value>,
    is_resolved: bool,
}

impl Binding {
    pub fn new(variable: &Variable, value: Value) -> Self {
        Self { variable: variable.clone(), value: Some(value), is_resolved: true }
    }

    /// For a value that may read the other variables, and is resolved when it is first needed.
    pub fn lazy(variable: &Variable, value: Value) -> Self {
        Self { is_resolved: false, ..Self::new(variable, value) }
    }
}

impl Resolver {
    pub fn new(bindings: Vec<Binding>) -> Self {
        Self { bindings, stage: Stage::Substituting }
    }
}

impl Evaluator {
    pub(super) fn resolved(&mut self, value: &Value, resolver: &mut Resolver, at: &Location) -> Result<Value> {
        Ok(self.resolve(value, resolver, at)?.unwrap_or_else(|| value.clone()))
    }

    pub(super) fn resolve(&mut self, value: &Value, resolver: &mut Resolver, at: &Location) -> Result<Option<Value>> {
        match value {
            Value::Unresolved(term) => self.resolve_term(term, resolver),
            Value::List(list) => {
                let elements = self.nested(at, |this| this.resolve_all(list, resolver, at))?;
                Ok(elements.map(|elements| List::from(elements).of(list.element_type.as_ref())))
            }
            Value::Dag(dag) => self.nested(at, |this| this.resolve_dag(dag, resolver, at)),
            Value::Bits(bits) => self.resolve_bits(bits, resolver, at),
            _ => Ok(None),
        }
    }

    fn resolve_all(&mut self, values: &[Value], resolver: &mut Resolver, at: &Location) -> Result<Option<Vec<Value>>> {
        self.spend(values.len(), at)?;
        let mut changed = None;
        for (index, value) in values.iter().enumerate() {
            if let Some(resolved) = self.resolve(value, resolver, at)? {
                changed.get_or_insert_with(|| values.to_vec())[index] = resolved;
            }
        }
        Ok(changed)
    }

    fn resolve_dag(&mut self, dag: &Dag, resolver: &mut Resolver, at: &Location) -> Result<Option<Value>> {
        self.spend(dag.arguments.len(), at)?;
        let mut changed = None;
        for (index, argument) in dag.arguments.iter().enumerate() {
            if let Some(resolved) = self.resolve(&argument.value, resolver, at)? {
                changed.get_or_insert_with(|| dag.clone()).arguments[index].value = resolved;
            }
        }
        // The operator comes last in LLVM too.
        if let Some(operator) = self.resolve(&dag.operator, resolver, at)? {
            changed.get_or_insert_with(|| dag.clone()).operator = operator;
        }
        Ok(changed.map(Value::from))
    }

    fn resolve_bits(&mut self, bits: &[Bit], resolver: &mut Resolver, at: &Location) -> Result<Option<Value>> {
        self.spend(bits.len(), at)?;
        let mut changed = None;
        // Neighbouring bits mostly come from one term, which is then resolved once.
        let mut last: Option<(&Rc<Term>, Option<Value>)> = None;
        for (position, bit) in bits.iter().enumerate() {
            let Bit::Unresolved(term) = bit else { continue };
            let (source, index) = match (&term.operation.form, term.operands.first()) {
                (Form::Bit(index), Some(Value::Unresolved(source))) => (source, *index),
                _ => (term, 0),
            };
            if !last.as_ref().is_some_and(|(last, _)| Rc::ptr_eq(last, source)) {
                last = Some((source, self.resolve_term(source, resolver)?));
            }
            let Some((_, Some(whole))) = &last else { continue };
            let resolved = self.bit_at(whole, index, &term.operation.at)?;
            // The bit of a field that stays unset remembers where it came from, which is what an encoder needs.
            if resolved != Bit::Unset || !resolver.stage.is_final() {
                changed.get_or_insert_with(|| bits.to_vec())[position] = resolved;
            }
        }
        Ok(changed.map(|bits| Value::Bits(bits.into())))
    }

    fn resolve_term(&mut self, term: &Term, resolver: &mut Resolver) -> Result<Option<Value>> {
        match &term.operation.form {
            Form::Variable(variable) => self.look_up(variable, resolver, &term.operation.at),
            _ => self.nested(&term.operation.at, |this| this.resolve_operation(term, resolver)),
        }
    }

    fn resolve_operation(&mut self, term: &Term, resolver: &mut Resolver) -> Result<Option<Value>> {
        let Term { operation, operands, .. } = term;
        let (name, at) = (operation.form.operator(), &operation.at);
        let changed = if matches!(name, "if" | "and" | "or") {
            let first = self.resolve(&operands[0], resolver, at)?;
            match (name, first.as_ref().unwrap_or(&operands[0]).as_int()) {
                ("if", Some(truth)) => {
                    return self.resolved(&operands[if truth == 0 { 2 } else { 1 }], resolver, at).map(Some);
                }
                ("and", Some(number @ 0)) | ("or", Some(number @ -1)) => return Ok(Some(Value::Int(number))),
                _ => {}
            }
            let rest = self.resolve_all(&operands[1..], resolver, at)?;
            (first.is_some() || rest.is_some()).then(|| {
                let rest = rest.unwrap_or_else(|| operands[1..].to_vec());
                std::iter::once(first.unwrap_or_else(|| operands[0].clone())).chain(rest).collect()
            })
        } else {
            self.resolve_all(operands, resolver, at)?
        };
        let seeks_records = resolver.stage.is_final() && matches!(name, "cast" | "exists" | "instances");
        let Some(operands) = changed.or_else(|| seeks_records.then(|| operands.clone())) else { return Ok(None) };
        self.fold(operation, operands, &resolver.stage).map(Some)
    }

    fn look_up(&mut self, variable: &Variable, resolver: &mut Resolver, at: &Location) -> Result<Option<Value>> {
        let Some(index) = resolver.bindings.iter().rposition(|binding| binding.variable == *variable) else {
            let is_settled = resolver.stage.is_final() && matches!(variable, Variable::AnonymousName(_));
            return Ok(is_settled.then(|| Value::String(variable.name().clone())));
        };
        let binding = &mut resolver.bindings[index];
        if !binding.is_resolved
            && let Some(value) = binding.value.take()
        {
            let value = self.nested(at, |this| this.resolved(&value, resolver, at))?;
            self.admit(&value, at)?;
            resolver.bindings[index] = Binding::new(variable, value);
        }
        Ok(resolver.bindings[index].value.clone())
    }
}
