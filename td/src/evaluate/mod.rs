//! Runs statements to make records.
//!
//! This is an interpreter: a class or multiclass is kept as syntax and run afresh for each use. The one subtle rule of
//! the language is that fields bind late, so a `let` changes every field that was computed from the one it sets. A
//! record is therefore made in two steps. First its classes and body run, and leave each field's last expression in a
//! `Draft`. Then those expressions are evaluated, each when it is first needed. Arguments and variables are evaluated
//! at once, unless they read a field, in which case they wait for the second step too.

mod anonymous;
mod convert;
mod draft;
mod expression;
mod operators;
mod scope;
mod statement;

use std::collections::HashMap;
use std::rc::Rc;

use crate::limits::{MAX_NESTING, MAX_STEPS};
use crate::syntax::ast::{BodyItem, Name, Statement, Template};
use crate::{Error, Location, Record, Records, Result, Value};
use anonymous::AnonymousNames;
use draft::Draft;
use scope::Scope;
use statement::{Context, Let};

pub fn run(statements: &[Statement]) -> Result<Records> {
    let mut evaluator = Evaluator::default();
    match evaluator.statements(statements, &Context::default()) {
        Ok(()) => Ok(evaluator.records),
        Err(Halt::Failed(error) | Halt::OutOfRange(error)) => Err(error),
        Err(Halt::TooEarly(at)) => Err(at.error("a field cannot be used here, before its record is complete")),
    }
}

/// Why evaluation stopped.
enum Halt {
    Failed(Error),
    /// An index is past the end. In an anonymous record that only leaves the field unset: LLVM's own files compute
    /// fields there that make sense for some arguments only.
    OutOfRange(Error),
    /// A field was read at this place while a later `let` could still change it.
    TooEarly(Location),
}

impl Halt {
    fn with_note(self, at: &Location, note: impl std::fmt::Display) -> Self {
        match self {
            Self::Failed(error) | Self::OutOfRange(error) => Self::Failed(error.with_note(at, note)),
            too_early => too_early,
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Outcome<T> = Result<T, Halt>;

fn fail<T>(at: &Location, message: impl std::fmt::Display) -> Outcome<T> {
    Err(at.error(message).into())
}

/// A class or multiclass, with what surrounded its definition.
struct Closure<'a, Item> {
    template: &'a Template<Item>,
    scope: Scope<'a>,
    lets: Vec<Let<'a>>,
}

/// A class, and the values of its arguments with the names that the source gives them.
type Instance = (Name, Vec<(Option<Name>, Value)>);

#[derive(Default)]
struct Evaluator<'a> {
    records: Records,
    classes: HashMap<Name, Rc<Closure<'a, BodyItem>>>,
    multiclasses: HashMap<Name, Rc<Closure<'a, Statement>>>,
    /// The top-level `defvar`s and the `defset`s.
    globals: HashMap<Name, Value>,
    /// The members so far of each `defset` that is open.
    open_sets: Vec<Vec<Value>>,
    /// The records being made, innermost last.
    drafts: Vec<Draft<'a>>,
    /// The record that each `Class<arguments>` expression stands for.
    instances: HashMap<Instance, Record>,
    anonymous: AnonymousNames,
    /// Set whenever a value derived from `NAME` is read.
    has_read_name: bool,
    depth: usize,
    steps: usize,
}

impl Evaluator<'_> {
    fn spend(&mut self, steps: usize, at: &Location) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return fail(at, format!("evaluation takes more than {MAX_STEPS} steps"));
        }
        Ok(())
    }

    /// Every recursion of the evaluator goes through here.
    fn nested<T>(&mut self, at: &Location, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_NESTING {
            return fail(at, format!("evaluation nests more than {MAX_NESTING} deep"));
        }
        self.spend(1, at)?;
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    /// Charges for the size of a value and bounds its depth, so that code which walks values needs no checks.
    fn admit(&mut self, value: &Value, at: &Location) -> Outcome<()> {
        match value {
            Value::Unset | Value::Int(_) | Value::Record(_) => self.spend(1, at),
            Value::Bits(bits) => self.spend(bits.len(), at),
            Value::String(text) => self.spend(1 + text.len() / size_of::<Value>(), at),
            Value::List(elements) => self.nested(at, |this| elements.iter().try_for_each(|it| this.admit(it, at))),
            Value::Dag(dag) => self.nested(at, |this| {
                this.admit(&dag.operator, at)?;
                dag.arguments.iter().try_for_each(|argument| this.admit(&argument.value, at))
            }),
        }
    }
}
