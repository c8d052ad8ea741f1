//! Runs statements to make records.
//!
//! Anonymous records are numbered as they are made, so to agree with LLVM everything must happen at the same moment as
//! it does there. Its rule is to work out each expression as early as possible:
//!
//! 1. Every statement is run once, in the order of the source, even inside a class, a multiclass, a loop or an `if`.
//!    What depends on a parameter, an iterator or a field is left as a [`Term`](crate::Term) (`expression`).
//! 2. Using a class or a multiclass, or unrolling a loop, copies its drafts and puts values in for its variables
//!    (`draft`, `entries`, `resolve`). Each term whose operands changed is tried again (`fold`). That is when a
//!    `Class<arguments>` whose last variable has gone becomes a record.
//! 3. Finishing a record does the same for its own fields, which is why a `let` changes all that was computed from one.

mod convert;
mod draft;
mod entries;
mod expression;
mod fold;
mod instance;
mod operators;
mod resolve;
mod scope;
mod statement;
mod types;

use std::collections::HashMap;
use std::rc::Rc;

use crate::limits::{MAX_NESTING, MAX_STEPS};
use crate::syntax::ast::{Name, Statement, Type};
use crate::term::{Extent, Form, Operation, Variable};
use crate::{Location, Records, Result, Term, Value};
use draft::{Class, Draft, Let};
use entries::{Entry, Multiclass};
use instance::Instances;
use scope::Frame;

pub fn run(statements: &[Statement]) -> Result<Records> {
    let mut evaluator = Evaluator::default();
    evaluator.statements(statements)?;
    Ok(evaluator.records)
}

fn fail<T>(at: &Location, message: impl std::fmt::Display) -> Result<T> {
    Err(at.error(message))
}

#[derive(Default)]
struct Evaluator {
    records: Records,
    classes: HashMap<Name, Class>,
    multiclasses: HashMap<Name, Rc<Multiclass>>,
    /// The top-level `defvar`s and the `defset`s.
    globals: HashMap<Name, Value>,
    instances: Instances,
    /// The local variables, innermost last.
    frames: Vec<Frame>,
    /// The assignments of the enclosing `let ... in`s.
    lets: Vec<Let>,
    /// The class or `def` whose text is being run.
    open: Draft,
    /// The name of `open`, if it is a class.
    open_class: Option<Name>,
    /// The `NAME` and the entries so far of the enclosing multiclass.
    open_multiclass: Option<(Value, Vec<Entry>)>,
    /// The entries so far of each enclosing loop or `if`.
    open_loops: Vec<Vec<Entry>>,
    /// The members so far of each enclosing `defset`.
    open_sets: Vec<Vec<Value>>,
    anonymous_count: usize,
    local_count: usize,
    depth: usize,
    steps: usize,
}

fn too_deep<T>(at: &Location) -> Result<T> {
    fail(at, format!("evaluation nests more than {MAX_NESTING} deep"))
}

impl Evaluator {
    fn spend(&mut self, steps: usize, at: &Location) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return fail(at, format!("evaluation takes more than {MAX_STEPS} steps"));
        }
        Ok(())
    }

    /// Every recursion of the evaluator goes through here.
    fn nested<T>(&mut self, at: &Location, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return too_deep(at);
        }
        self.spend(1, at)?;
        self.depth += 1;
        let outcome = work(self);
        self.depth -= 1;
        outcome
    }

    /// Charges for the size of a value and bounds its depth, so that code which walks values needs no checks.
    fn admit(&mut self, value: &Value, at: &Location) -> Result<Extent> {
        let mut extent = Extent::default();
        measure(value, 1, &mut extent);
        self.spend(extent.size, at)?;
        if extent.depth > MAX_NESTING { too_deep(at) } else { Ok(extent) }
    }

    /// `operation` on `operands`, left as it is.
    fn term(&mut self, operation: Operation, operands: Vec<Value>) -> Result<Rc<Term>> {
        let mut extent = Extent { size: 1, depth: 1 };
        for operand in &operands {
            // A term was charged for when it was made.
            let part = operand.as_term().map_or_else(|| self.admit(operand, &operation.at), |term| Ok(term.extent))?;
            extent = Extent { size: extent.size.saturating_add(part.size), depth: extent.depth.max(part.depth + 1) };
        }
        self.spend(if extent.size > MAX_STEPS { extent.size } else { 1 }, &operation.at)?;
        if extent.depth > MAX_NESTING {
            return too_deep(&operation.at);
        }
        Ok(Rc::new(Term { operation, operands, extent }))
    }

    fn variable(&mut self, variable: Variable, ty: Type, at: &Location) -> Result<Value> {
        self.term(Operation { form: Form::Variable(variable), ty, at: at.clone() }, Vec::new()).map(Value::Unresolved)
    }

    fn new_local(&mut self, name: Name) -> Variable {
        self.local_count += 1;
        Variable::Local(self.local_count, name)
    }

    fn new_anonymous_name(&mut self) -> Name {
        self.anonymous_count += 1;
        format!("anonymous_{}", self.anonymous_count - 1).into()
    }
}

/// Adds a value that lies `depth` deep to `extent`, and says whether that is now past the limits.
fn measure(value: &Value, depth: usize, extent: &mut Extent) -> bool {
    let (size, below) = match value {
        Value::Unresolved(term) => (term.extent.size, term.extent.depth),
        Value::String(text) | Value::Code(text) => (1 + text.len() / size_of::<Value>(), 0),
        Value::Bits(bits) => (bits.len(), 0),
        _ => (1, 0),
    };
    extent.size += size;
    extent.depth = extent.depth.max(depth + below);
    extent.size > MAX_STEPS
        || extent.depth > MAX_NESTING
        || value.any_part(&mut |part| measure(part, depth + 1, extent))
}
