//! Makes one record: collects its fields from its classes and body, then evaluates them.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::convert::to_bits;
use super::scope::{Binding, Scope};
use super::{Closure, Evaluator, Halt, Outcome, fail};
use crate::record::RecordData;
use crate::syntax::ast::{Application, Assignment, BodyItem, Declaration, Directive, Expression, Name, Template, Type};
use crate::{Bit, Field, Location, Record, Value};

/// A record that is being made.
pub struct Draft<'a> {
    pub record: Record,
    superclasses: Vec<Name>,
    fields: Vec<DraftField<'a>>,
    field_indices: HashMap<&'a str, usize>,
    /// The `assert`s and `dump`s, which wait for the fields.
    checks: Vec<(&'a Directive, Scope<'a>)>,
}

struct DraftField<'a> {
    declaration: &'a Declaration,
    /// The last write of the whole field, and the writes of some of its bits since.
    writes: Vec<Write<'a>>,
    state: State,
}

#[derive(Clone)]
struct Write<'a> {
    source: Source<'a>,
    /// The bits written, most significant first; `None` for the whole field.
    bits: Option<Vec<usize>>,
    at: &'a Location,
}

#[derive(Clone)]
pub enum Source<'a> {
    Value(Value),
    Expression(&'a Expression, Scope<'a>),
}

enum State {
    Waiting,
    Evaluating,
    Done(Value),
}

/// The arguments of a template, each with the name of its parameter if the source gives it.
type Arguments<'a> = Vec<(Option<Name>, Binding<'a>)>;

impl Draft<'_> {
    pub fn field_index(&self, name: &str) -> Option<usize> {
        self.field_indices.get(name).copied()
    }

    fn is_complete(&self) -> bool {
        self.record.0.superclasses.get().is_some()
    }
}

impl<'a> Evaluator<'a> {
    /// Defines a record. `collect` gets the index of its draft, and runs its classes and body.
    pub(super) fn make_record(
        &mut self,
        name: Name,
        is_anonymous: bool,
        locations: Vec<Location>,
        collect: impl FnOnce(&mut Self, usize) -> Outcome<()>,
    ) -> Outcome<Record> {
        let record = Record(Rc::new(RecordData {
            is_anonymous,
            name,
            locations,
            superclasses: OnceCell::new(),
            fields: OnceCell::new(),
        }));
        self.spend((size_of::<RecordData>() + record.name().len()) / size_of::<Value>(), record.location())?;
        let draft = self.drafts.len();
        self.drafts.push(Draft {
            record: record.clone(),
            superclasses: Vec::new(),
            fields: Vec::new(),
            field_indices: HashMap::new(),
            checks: Vec::new(),
        });
        let outcome = collect(self, draft).and_then(|()| self.finish(draft));
        self.drafts.pop();
        outcome.map_err(|halt| halt.with_note(record.location(), format!("in the record `{record}`")))?;
        self.records.insert(record.clone())?;
        Ok(record)
    }

    fn finish(&mut self, draft: usize) -> Outcome<()> {
        let record = self.drafts[draft].record.clone();
        record.0.superclasses.get_or_init(|| std::mem::take(&mut self.drafts[draft].superclasses));
        let mut fields = Vec::new();
        for index in 0..self.drafts[draft].fields.len() {
            let Declaration { name, has_field_keyword, at, .. } = self.drafts[draft].fields[index].declaration;
            let value = self.field_value(draft, index, at)?;
            fields.push(Field { name: name.clone(), value, has_field_keyword: *has_field_keyword });
        }
        record.0.fields.get_or_init(|| fields);
        let checks = std::mem::take(&mut self.drafts[draft].checks);
        checks.into_iter().try_for_each(|(check, mut scope)| self.directive(check, &mut scope))
    }

    /// The record that `Class<arguments>` stands for. Equal arguments give the same record.
    pub(super) fn instance(&mut self, application: &'a Application, scope: &Scope<'a>) -> Outcome<Value> {
        let mut values = Vec::new();
        for (name, argument) in &application.arguments {
            values.push((name.clone(), self.evaluate(argument, scope)?));
        }
        let key = (application.name.clone(), values);
        if let Some(record) = self.instances.get(&key) {
            return Ok(Value::Record(record.clone()));
        }
        let arguments = key.1.iter().map(|(name, value)| (name.clone(), value.clone().into())).collect();
        let name = self.anonymous.fresh();
        let record = self.make_record(name, true, vec![application.at.clone()], |this, draft| {
            this.inherit(application, arguments, draft)
        })?;
        self.instances.insert(key, record.clone());
        Ok(Value::Record(record))
    }

    pub(super) fn find_class(&self, application: &Application) -> Outcome<Rc<Closure<'a, BodyItem>>> {
        match self.classes.get(&application.name) {
            Some(class) => Ok(class.clone()),
            None => fail(&application.at, format!("`{}` is not a class", application.name)),
        }
    }

    pub(super) fn inherit_all(&mut self, parents: &'a [Application], scope: &Scope<'a>, draft: usize) -> Outcome<()> {
        parents.iter().try_for_each(|parent| {
            let arguments = self.bind_arguments(parent, scope)?;
            self.inherit(parent, arguments, draft)
        })
    }

    fn inherit(&mut self, application: &'a Application, arguments: Arguments<'a>, draft: usize) -> Outcome<()> {
        let class = self.find_class(application)?;
        let scope = class.scope.in_draft(draft).with_name(self.drafts[draft].record.name());
        let scope = self.enter(class.template, arguments, scope, &application.at)?;
        self.nested(&application.at, |this| this.inherit_all(&class.template.parents, &scope, draft))?;
        self.apply_lets(&class.lets, draft)?;
        self.body(&class.template.body, scope, draft)?;
        self.drafts[draft].superclasses.push(application.name.clone());
        Ok(())
    }

    pub(super) fn bind_arguments(&mut self, application: &'a Application, scope: &Scope<'a>) -> Outcome<Arguments<'a>> {
        application.arguments.iter().map(|(name, value)| Ok((name.clone(), self.bind(value, scope)?))).collect()
    }

    /// Evaluates `expression` now, or keeps it for later if it reads a field.
    pub(super) fn bind(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<Binding<'a>> {
        let had_read_name = std::mem::take(&mut self.has_read_name);
        let outcome = self.evaluate(expression, scope);
        let derives_from_name = std::mem::replace(&mut self.has_read_name, had_read_name);
        match outcome {
            Err(Halt::TooEarly(_)) => Ok(Binding::Waiting(expression, scope.clone(), None)),
            outcome => Ok(Binding::Known { value: outcome?, derives_from_name }),
        }
    }

    /// Extends `scope` with the parameters of `template`, set from `arguments` or their defaults.
    pub(super) fn enter<Item>(
        &mut self,
        template: &'a Template<Item>,
        arguments: Arguments<'a>,
        mut scope: Scope<'a>,
        at: &Location,
    ) -> Outcome<Scope<'a>> {
        for (parameter, argument) in template.parameters.iter().zip(match_arguments(template, arguments, at)?) {
            let binding = match (argument, &parameter.value) {
                (Some(argument), _) => argument,
                (None, Some(default)) => self.bind(default, &scope)?,
                (None, None) => return fail(at, format!("`{}` needs a value for `{}`", template.name, parameter.name)),
            };
            let binding = match binding {
                Binding::Waiting(expression, scope, _) => Binding::Waiting(expression, scope, Some(&parameter.ty)),
                Binding::Known { value, derives_from_name } => {
                    let value = self.convert(&value, &parameter.ty, &parameter.name, at)?;
                    Binding::Known { value, derives_from_name }
                }
            };
            scope = scope.with(&parameter.name, binding);
        }
        Ok(scope)
    }

    pub(super) fn body(&mut self, items: &'a [BodyItem], mut scope: Scope<'a>, draft: usize) -> Outcome<()> {
        for item in items {
            match item {
                BodyItem::Field(declaration) => self.declare(declaration, &scope, draft)?,
                BodyItem::Let(it) => self.assign(it, Source::Expression(&it.value, scope.clone()), &scope, draft)?,
                BodyItem::Directive(defvar @ Directive::Defvar(..)) => self.directive(defvar, &mut scope)?,
                BodyItem::Directive(check) => self.drafts[draft].checks.push((check, scope.clone())),
            }
        }
        Ok(())
    }

    fn declare(&mut self, declaration: &'a Declaration, scope: &Scope<'a>, draft: usize) -> Outcome<()> {
        let Declaration { name, ty, value, at, .. } = declaration;
        self.spend(1, at)?;
        self.check_type(ty, at)?;
        let Draft { fields, field_indices, .. } = &mut self.drafts[draft];
        let index = *field_indices.entry(name).or_insert_with(|| {
            fields.push(DraftField { declaration, writes: Vec::new(), state: State::Waiting });
            fields.len() - 1
        });
        let source = value.as_ref().map_or(Source::Value(Value::Unset), |it| Source::Expression(it, scope.clone()));
        fields[index].writes = vec![Write { source, bits: None, at }];
        Ok(())
    }

    pub(super) fn assign(
        &mut self,
        assignment: &'a Assignment,
        source: Source<'a>,
        scope: &Scope<'a>,
        draft: usize,
    ) -> Outcome<()> {
        let Assignment { name, bits, at, .. } = assignment;
        self.spend(1, at)?;
        let Some(index) = self.drafts[draft].field_index(name) else {
            return fail(at, format!("there is no field `{name}` to set"));
        };
        let bits = match (bits, &self.drafts[draft].fields[index].declaration.ty) {
            (None, _) => None,
            (Some(ranges), Type::Bits(width)) => Some(self.indices(ranges, *width, scope)?),
            (Some(_), ty) => return fail(at, format!("`{name}` has type {ty}, so it has no bits to set")),
        };
        let writes = &mut self.drafts[draft].fields[index].writes;
        if bits.is_none() {
            writes.clear();
        }
        writes.push(Write { source, bits, at });
        Ok(())
    }

    /// The value of a field as an expression sees it, in which unset bits remember where they came from.
    pub(super) fn read_field(&mut self, draft: usize, index: usize, at: &Location) -> Outcome<Value> {
        let name = &self.drafts[draft].fields[index].declaration.name;
        let trace = |(position, bit): (usize, &Bit)| match bit {
            Bit::Unset => Bit::OfField(name.clone(), position),
            bit => bit.clone(),
        };
        Ok(match self.field_value(draft, index, at)? {
            Value::Bits(bits) => Value::Bits(bits.iter().enumerate().map(trace).collect()),
            value => value,
        })
    }

    fn field_value(&mut self, draft: usize, index: usize, at: &Location) -> Outcome<Value> {
        if !self.drafts[draft].is_complete() {
            return Err(Halt::TooEarly(at.clone()));
        }
        let field = &mut self.drafts[draft].fields[index];
        let declaration = field.declaration;
        match &field.state {
            State::Done(value) => return Ok(value.clone()),
            State::Evaluating => return fail(at, format!("`{}` depends on itself", declaration.name)),
            State::Waiting => field.state = State::Evaluating,
        }
        let writes = std::mem::take(&mut field.writes);
        let value = match writes.into_iter().try_fold(Value::Unset, |old, write| self.write(declaration, &old, write)) {
            Err(Halt::OutOfRange(_)) if self.drafts[draft].record.is_anonymous() => Value::Unset,
            outcome => outcome?,
        };
        self.drafts[draft].fields[index].state = State::Done(value.clone());
        Ok(value)
    }

    fn write(&mut self, field: &Declaration, old: &Value, write: Write<'a>) -> Outcome<Value> {
        let value = match write.source {
            Source::Value(value) => value,
            Source::Expression(expression, scope) => self.evaluate(expression, &scope)?,
        };
        let (Some(positions), Value::Bits(old)) = (&write.bits, old) else {
            return self.convert(&value, &field.ty, &field.name, write.at);
        };
        let Some(written) = to_bits(&value, positions.len()) else {
            return fail(write.at, format!("{value} does not fit in {} bits of `{}`", positions.len(), field.name));
        };
        self.spend(old.len(), write.at)?;
        let mut bits = old.to_vec();
        positions.iter().rev().zip(written.iter()).for_each(|(&position, bit)| bits[position] = bit.clone());
        Ok(Value::Bits(bits.into()))
    }
}

/// Puts each argument at the position of its parameter.
fn match_arguments<'a, Item>(
    template: &Template<Item>,
    arguments: Arguments<'a>,
    at: &Location,
) -> Outcome<Vec<Option<Binding<'a>>>> {
    let Template { name: template_name, parameters, .. } = template;
    let mut slots = vec![None; parameters.len()];
    for (position, (name, argument)) in arguments.into_iter().enumerate() {
        let index = match name {
            None if position < parameters.len() => position,
            None => return fail(at, format!("too many arguments: `{template_name}` takes {}", parameters.len())),
            Some(name) => (parameters.iter().position(|parameter| parameter.name == name))
                .ok_or_else(|| at.error(format!("`{template_name}` has no parameter `{name}`")))?,
        };
        if slots[index].replace(argument).is_some() {
            return fail(at, format!("`{}` is given twice", parameters[index].name));
        }
    }
    Ok(slots)
}
