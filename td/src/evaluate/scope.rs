//! Local variables: template arguments, `defvar`s and loop variables.

use std::rc::Rc;

use crate::Value;
use crate::syntax::ast::{Expression, Name, Type};

/// What a variable stands for.
#[derive(Clone)]
pub enum Binding<'a> {
    Known {
        value: Value,
        /// A multiclass puts `NAME` before the name of a `def` unless that name was made from it.
        derives_from_name: bool,
    },
    /// An expression that reads a field, and so is evaluated where it is used.
    Waiting(&'a Expression, Scope<'a>, Option<&'a Type>),
}

impl From<Value> for Binding<'_> {
    fn from(value: Value) -> Self {
        Self::Known { value, derives_from_name: false }
    }
}

/// An immutable chain of variables, so that an expression can keep the scope it was written in.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    innermost: Option<Rc<Variable<'a>>>,
    /// Which of the evaluator's drafts has its fields in scope.
    pub draft: Option<usize>,
}

struct Variable<'a> {
    name: Name,
    binding: Binding<'a>,
    outer: Option<Rc<Variable<'a>>>,
    /// The draft in whose class or body the variable was made. Only such a variable hides a field.
    draft: Option<usize>,
}

impl<'a> Scope<'a> {
    pub fn with(&self, name: &Name, binding: impl Into<Binding<'a>>) -> Self {
        let variable =
            Variable { name: name.clone(), binding: binding.into(), outer: self.innermost.clone(), draft: self.draft };
        Self { innermost: Some(Rc::new(variable)), draft: self.draft }
    }

    pub fn with_name(&self, name: &str) -> Self {
        self.with(&"NAME".into(), Binding::Known { value: name.into(), derives_from_name: true })
    }

    pub fn in_draft(&self, draft: usize) -> Self {
        Self { innermost: self.innermost.clone(), draft: Some(draft) }
    }

    /// The variable called `name`, and whether it hides a field of that name.
    pub fn find(&self, name: &str) -> Option<(&Binding<'a>, bool)> {
        std::iter::successors(self.innermost.as_deref(), |variable| variable.outer.as_deref())
            .find(|variable| &*variable.name == name)
            .map(|variable| (&variable.binding, variable.draft == self.draft))
    }
}

impl Drop for Variable<'_> {
    /// Frees the chain in a loop, since it is as long as the source makes it.
    fn drop(&mut self) {
        loop {
            self.binding = Value::Unset.into();
            let Some(mut outer) = self.outer.take().and_then(Rc::into_inner) else { return };
            std::mem::swap(&mut self.binding, &mut outer.binding);
            self.outer = outer.outer.take();
        }
    }
}
