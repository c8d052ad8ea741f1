//! Expressions that cannot be evaluated yet.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::syntax::ast::{Name, Type};
use crate::value::comma_separated;
use crate::{Location, Value};

/// A variable, or an operation that waits for one. Displays as `llvm-tblgen` prints it.
#[derive(Debug)]
pub struct Term {
    pub(crate) operation: Operation,
    pub(crate) operands: Vec<Value>,
    pub(crate) extent: Extent,
}

/// The part of a term that stays the same when values are put in for its variables.
#[derive(Clone, Debug)]
pub(crate) struct Operation {
    pub form: Form,
    pub ty: Type,
    pub at: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Variable(Variable),
    /// `Class<operands>`, with the parameter's name for each operand that the source names.
    Instance(Name, Vec<Option<Name>>),
    /// `record.field`
    Field(Name),
    /// `bits{index}`
    Bit(usize),
    /// `list[index]`, where the index may be a list.
    Subscript,
    /// `first...last`
    Span,
    /// `!name<type>(operands)`
    Operator(Name, Option<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    /// A parameter, a `NAME` or an iterator. The number tells apart those that are spelled alike.
    Local(usize, Name),
    /// A field of the record that holds the term.
    Field(Name),
    /// The name of an anonymous `def` or `defm`, which can change until the record is finished.
    AnonymousName(Name),
}

/// How large a value is when written out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub size: usize,
    pub depth: usize,
}

impl Term {
    /// The name of the variable, if the term is no more than that.
    pub fn variable_name(&self) -> Option<&str> {
        self.variable().map(|variable| &**variable.name())
    }

    /// The name and the index, if the term is one bit of a variable.
    pub fn variable_bit(&self) -> Option<(&str, usize)> {
        let Form::Bit(index) = self.operation.form else { return None };
        Some((self.operands[0].as_term()?.variable_name()?, index))
    }

    pub(crate) fn variable(&self) -> Option<&Variable> {
        if let Form::Variable(variable) = &self.operation.form { Some(variable) } else { None }
    }

    /// The operands that introduce a variable.
    fn iterators(&self) -> &[Value] {
        match self.operation.form.operator() {
            "foreach" | "filter" => &self.operands[..1],
            "foldl" => &self.operands[2..4],
            _ => &[],
        }
    }
}

impl Form {
    /// The name of a bang operator, and nothing for the other forms.
    pub fn operator(&self) -> &str {
        if let Self::Operator(name, _) = self { name } else { "" }
    }
}

impl Variable {
    pub fn name(&self) -> &Name {
        let (Self::Local(_, name) | Self::Field(name) | Self::AnonymousName(name)) = self;
        name
    }
}

impl Value {
    pub(crate) fn as_variable(&self) -> Option<&Variable> {
        self.as_term()?.variable()
    }

    /// Whether it reads a `wanted` variable that it does not introduce itself.
    pub(crate) fn reads(&self, wanted: &dyn Fn(&Variable) -> bool) -> bool {
        let Some(term) = self.as_term() else { return self.any_part(&mut |part| part.reads(wanted)) };
        let is_free = |variable: &Variable| term.iterators().iter().all(|it| it.as_variable() != Some(variable));
        term.variable().is_some_and(wanted)
            || term.operands.iter().any(|operand| operand.reads(&|variable| is_free(variable) && wanted(variable)))
    }

    /// The innermost of the terms that keep it from being concrete.
    pub(crate) fn obstacle(&self) -> Option<Rc<Term>> {
        if let Self::Unresolved(term) = self {
            return term.operands.iter().find_map(Self::obstacle).or_else(|| Some(term.clone()));
        }
        let mut found = None;
        self.any_part(&mut |part| {
            found = part.obstacle();
            found.is_some()
        });
        found
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.operation.form == other.operation.form && self.operands == other.operands
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.operation.form, &self.operands).hash(state);
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operands = &self.operands;
        match &self.operation.form {
            Form::Variable(variable) => f.write_str(variable.name()),
            Form::Instance(class, names) => {
                let arguments = names.iter().zip(operands).enumerate().map(|(position, (name, value))| match name {
                    Some(name) => format!("\"{class}:{name}\": {value}"),
                    None => format!("{position}: {value}"),
                });
                write!(f, "{class}<{}>", comma_separated(arguments))
            }
            Form::Field(name) => write!(f, "{}.{name}", operands[0]),
            Form::Bit(index) => write!(f, "{}{{{index}}}", operands[0]),
            Form::Subscript => write!(f, "{}[{}]", operands[0], operands[1]),
            Form::Span => write!(f, "{}...{}", operands[0], operands[1]),
            Form::Operator(name, _) if &**name == "cond" => {
                let arms = operands.as_chunks().0.iter().map(|[condition, value]| format!("{condition}: {value}"));
                write!(f, "!cond({})", comma_separated(arms))
            }
            Form::Operator(name, Some(ty)) if &**name != "getdagop" => {
                write!(f, "!{name}<{ty}>({})", comma_separated(operands))
            }
            Form::Operator(name, _) => write!(f, "!{name}({})", comma_separated(operands)),
        }
    }
}
