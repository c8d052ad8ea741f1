//! Makes one record: collects its fields from its classes and `let`s, then resolves them against one another.

use std::cell::OnceCell;
use std::rc::Rc;

use super::fold::Stage;
use super::resolve::{Binding, Resolver};
use super::{Evaluator, fail};
use crate::limits::MAX_FIELDS;
use crate::record::RecordData;
use crate::syntax::ast::{Application, Name, Type};
use crate::term::Variable;
use crate::{Bit, Field, Location, Record, Result, Value};

/// A class, or a record that is not finished.
#[derive(Clone, Default)]
pub struct Draft {
    /// For a class, this is its `NAME`.
    pub name: Value,
    pub is_anonymous: bool,
    /// The `def`, then each `defm` that led to it, innermost first.
    pub locations: Vec<Location>,
    pub superclasses: Vec<Name>,
    pub fields: Vec<Field>,
    pub checks: Vec<Check>,
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Clone)]
pub struct Check {
    pub condition: Option<Value>,
    pub message: Value,
    pub at: Location,
}

/// `name{bits} = value`
#[derive(Clone)]
pub struct Let {
    pub name: Name,
    /// Least significant first.
    pub bits: Option<Vec<usize>>,
    pub value: Value,
    pub at: Location,
}

pub struct Class {
    pub signature: Rc<Signature>,
    pub draft: Draft,
}

/// The variables of a class or multiclass.
pub struct Signature {
    pub name: Name,
    pub name_variable: Variable,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub name: Name,
    pub variable: Variable,
    pub ty: Type,
    pub default: Option<Value>,
}

/// The values of some arguments, after the parameter's name for each that the source names.
pub type Arguments = (Vec<Option<Name>>, Vec<Value>);

impl Signature {
    /// The parameter that the argument at `position` is for.
    pub fn parameter(&self, position: usize, name: Option<&Name>) -> Option<&Parameter> {
        name.map_or(self.parameters.get(position), |name| self.parameters.iter().find(|it| it.name == *name))
    }

    /// Binds `NAME`, and each parameter to its argument or its default.
    pub fn resolver(&self, names: &[Option<Name>], values: &[Value], name: Option<&Value>) -> Resolver {
        let defaults = self.parameters.iter().filter_map(|it| Some(Binding::lazy(&it.variable, it.default.clone()?)));
        let given = names.iter().zip(values).enumerate().filter_map(|(position, (name, value))| {
            Some(Binding::new(&self.parameter(position, name.as_ref())?.variable, value.clone()))
        });
        let name = name.map(|name| Binding::new(&self.name_variable, name.clone()));
        Resolver::new(defaults.chain(name).chain(given).collect())
    }
}

impl Draft {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &*field.name == name)
    }

    pub fn field_index(&self, name: &str, at: &Location) -> Result<usize> {
        let index = self.fields.iter().position(|field| &*field.name == name);
        index.ok_or_else(|| at.error(format!("there is no field `{name}` to set")))
    }

    pub fn add_field(&mut self, field: Field, at: &Location) -> Result<()> {
        if self.fields.len() == MAX_FIELDS {
            return fail(at, format!("this record has more than {MAX_FIELDS} fields"));
        }
        self.fields.push(field);
        Ok(())
    }
}

impl Evaluator {
    /// A class, or as much of it as has been read.
    pub(super) fn class_draft(&self, name: &Name) -> Option<&Draft> {
        if self.open_class.as_ref() == Some(name) {
            Some(&self.open)
        } else {
            self.classes.get(name).map(|it| &it.draft)
        }
    }

    pub(super) fn class_signature(&self, name: &Name, at: &Location) -> Result<Rc<Signature>> {
        let class = self.classes.get(name).ok_or_else(|| at.error(format!("`{name}` is not a class")))?;
        Ok(class.signature.clone())
    }

    /// Evaluates the arguments of `application`, and checks them against `signature`.
    pub(super) fn arguments(&mut self, signature: &Signature, application: &Application) -> Result<Arguments> {
        let (Signature { name: template, parameters, .. }, at) = (signature, &application.at);
        let (mut names, mut values, mut given) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (name, expression)) in application.arguments.iter().enumerate() {
            let parameter = signature.parameter(position, name.as_ref()).ok_or_else(|| match name {
                Some(name) => at.error(format!("`{template}` has no parameter `{name}`")),
                None => at.error(format!("too many arguments: `{template}` takes {}", parameters.len())),
            })?;
            if given.contains(&&parameter.name) {
                return fail(at, format!("`{}` is given twice", parameter.name));
            }
            given.push(&parameter.name);
            names.push(name.clone());
            let value = self.evaluate(expression)?;
            values.push(self.convert(&value, &parameter.ty, &parameter.name, at)?);
        }
        match parameters.iter().find(|it| it.default.is_none() && !given.contains(&&it.name)) {
            Some(missing) => fail(at, format!("`{template}` needs a value for `{}`", missing.name)),
            None => Ok((names, values)),
        }
    }

    /// Adds the contents of `class` to `draft`, with the values that `resolver` has for its parameters.
    pub(super) fn inherit(
        &mut self,
        draft: &mut Draft,
        class: &Name,
        resolver: &mut Resolver,
        at: &Location,
    ) -> Result<()> {
        if draft.superclasses.contains(class) {
            return fail(at, format!("this already derives from `{class}`"));
        }
        let Draft { superclasses, fields, checks, .. } = self.class_draft(class).cloned().unwrap_or_default();
        self.spend(superclasses.len(), at)?;
        let earlier_count = draft.fields.len();
        for field in fields {
            match draft.fields[..earlier_count].iter_mut().find(|earlier| earlier.name == field.name) {
                Some(earlier) => earlier.value = self.stored(&field.value, &earlier.ty, &field.name, at)?,
                None => draft.add_field(field, at)?,
            }
        }
        draft.checks.extend(checks);
        draft.superclasses.extend(superclasses);
        draft.superclasses.push(class.clone());
        self.resolve_draft(draft, resolver, at)
    }

    pub(super) fn resolve_draft(&mut self, draft: &mut Draft, resolver: &mut Resolver, at: &Location) -> Result<()> {
        self.spend(1 + draft.fields.len() + draft.checks.len(), at)?;
        draft.name = self.resolved(&draft.name, resolver, at)?;
        for field in &mut draft.fields {
            if let Some(value) = self.resolve(&field.value, resolver, at)? {
                field.value = self.stored(&value, &field.ty, &field.name, at)?;
            }
        }
        draft.checks.iter_mut().try_for_each(|check| self.resolve_check(check, resolver))
    }

    pub(super) fn resolve_check(&mut self, check: &mut Check, resolver: &mut Resolver) -> Result<()> {
        for value in check.condition.iter_mut().chain([&mut check.message]) {
            *value = self.resolved(value, resolver, &check.at)?;
        }
        Ok(())
    }

    /// What `field` holds after `assignment`.
    pub(super) fn assigned(&mut self, field: &Field, assignment: &Let) -> Result<Value> {
        let Let { name, bits, value, at } = assignment;
        let Some(positions) = bits else {
            if value.as_variable() == Some(&Variable::Field(name.clone())) {
                return fail(at, format!("`{name}` depends on itself"));
            }
            return self.stored(value, &field.ty, name, at);
        };
        let Value::Bits(old) = &field.value else {
            return fail(at, format!("`{name}` has type {}, so it has no bits to set", field.ty));
        };
        let Some(written) = self.try_convert(value, &Type::Bits(positions.len()), at)? else {
            return fail(at, format!("{value} does not fit in {} bits of `{name}`", positions.len()));
        };
        self.spend(old.len(), at)?;
        let (mut bits, mut is_set) = (old.to_vec(), vec![false; old.len()]);
        for (index, &position) in positions.iter().enumerate() {
            match is_set.get_mut(position) {
                None => return fail(at, format!("`{name}` has no bit {position}")),
                Some(true) => return fail(at, format!("bit {position} of `{name}` is set twice")),
                Some(is_set) => *is_set = true,
            }
            bits[position] = self.bit_at(&written, index, at)?;
        }
        Ok(Value::Bits(bits.into()))
    }

    /// Applies the enclosing `let ... in`s.
    pub(super) fn apply_lets(&mut self, draft: &mut Draft) -> Result<()> {
        for assignment in self.lets.clone() {
            let index = draft.field_index(&assignment.name, &assignment.at)?;
            draft.fields[index].value = self.assigned(&draft.fields[index], &assignment)?;
        }
        Ok(())
    }

    /// Makes the record of a `def`.
    pub(super) fn define_record(&mut self, draft: Draft) -> Result<()> {
        let at = &draft.locations[0];
        // The first record from an anonymous `def` gets the name it was given, and each later one the next free number.
        let name = match self.settled(&draft.name, at)? {
            Value::String(name) if draft.is_anonymous && self.records.get(&name).is_some() => self.new_anonymous_name(),
            Value::String(name) | Value::Code(name) => name,
            name => return fail(at, format!("the name {name} cannot be resolved")),
        };
        let record = self.finish(draft, name)?;
        record.fields().iter().try_for_each(|field| check_resolved(&record, field))?;
        self.open_sets.iter_mut().for_each(|set| set.push(Value::Record(record.clone())));
        Ok(())
    }

    /// `value`, when nothing is left to wait for.
    pub(super) fn settled(&mut self, value: &Value, at: &Location) -> Result<Value> {
        self.resolved(value, &mut Resolver { bindings: Vec::new(), stage: Stage::Final(None) }, at)
    }

    pub(super) fn finish(&mut self, mut draft: Draft, name: Name) -> Result<Record> {
        let is_anonymous = draft.is_anonymous;
        let set_fields = draft.fields.iter().filter(|field| !field.value.is_unset());
        let fields = set_fields.map(|field| Binding::lazy(&Variable::Field(field.name.clone()), field.value.clone()));
        let own_name = draft.name.as_variable().map(|variable| Binding::new(variable, Value::String(name.clone())));
        let bindings = fields.chain(own_name).collect();
        let (locations, superclasses) = (std::mem::take(&mut draft.locations), draft.superclasses.as_slice().into());
        let record =
            Record(Rc::new(RecordData { name, is_anonymous, locations, superclasses, fields: OnceCell::new() }));
        let at = record.location();
        self.spend((size_of::<RecordData>() + record.name().len()) / size_of::<Value>(), at)?;
        self.resolve_draft(&mut draft, &mut Resolver { bindings, stage: Stage::Final(Some(record.clone())) }, at)
            .and_then(|()| draft.checks.iter().try_for_each(|check| self.run_check(check)))
            .map_err(|error| record.explain(error))?;
        record.0.fields.get_or_init(|| draft.fields);
        self.records.insert(record.clone())?;
        Ok(record)
    }

    pub(super) fn run_check(&mut self, check: &Check) -> Result<()> {
        let Check { condition, message, at } = check;
        let text = || message.as_str().map_or_else(|| message.to_string(), str::to_owned);
        let Some(condition) = condition else {
            self.records.dumps.push((at.clone(), text()));
            return Ok(());
        };
        match self.settled(condition, at)?.as_int() {
            Some(0) => fail(at, format!("assertion failed: {}", text())),
            Some(_) => Ok(()),
            None => fail(at, format!("expected a condition, found {condition}")),
        }
    }
}

/// A `def` may leave a term only in a `field`, or as a bit that comes from another of its fields.
fn check_resolved(record: &Record, field: &Field) -> Result<()> {
    let obstacle = match &field.value {
        _ if field.has_field_keyword => None,
        Value::Bits(bits) => bits.iter().find_map(|bit| match bit {
            Bit::Unresolved(term) if term.variable().is_some() || term.variable_bit().is_some() => None,
            bit => Value::from(bit.clone()).obstacle(),
        }),
        value => value.obstacle(),
    };
    let Some(term) = obstacle else { return Ok(()) };
    let cause = match term.variable_name() {
        Some(name) => format!("`{name}` is unset or depends on itself"),
        None => format!("cannot evaluate {term}"),
    };
    let error = term.operation.at.error(format!("`{}` cannot be resolved: {cause}", field.name));
    Err(record.explain(error))
}
