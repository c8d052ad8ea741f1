//! The anonymous records that `Class<arguments>` values stand for.

use std::collections::{BTreeSet, HashMap};

use super::Evaluator;
use super::draft::Draft;
use crate::syntax::ast::{Name, Type};
use crate::value::comma_separated;
use crate::{Location, Record, Result, Value};

#[derive(Default)]
pub struct Instances {
    records: HashMap<Identity, Record>,
    /// LLVM keeps one copy of the terms that are written alike, so they all have the place of the first.
    first_places: HashMap<(Name, Vec<Option<Name>>, String), Location>,
}

/// What two values must have in common to be the same record.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    class: Name,
    argument_names: Vec<Option<Name>>,
    arguments: Vec<Value>,
    /// LLVM tells equal lists apart by the classes that it remembers for their elements.
    element_classes: Vec<BTreeSet<Name>>,
}

impl Evaluator {
    /// The record for `class<arguments>`, none of which reads a variable.
    pub(super) fn instance(
        &mut self,
        class: &Name,
        names: &[Option<Name>],
        arguments: &[Value],
        at: &Location,
    ) -> Result<Record> {
        let signature = self.class_signature(class, at)?;
        let mut arguments = arguments.to_vec();
        for (position, (name, argument)) in names.iter().zip(&mut arguments).enumerate() {
            if let Some(parameter) = signature.parameter(position, name.as_ref()) {
                *argument = self.convert(argument, &parameter.ty, &parameter.name, at)?;
            }
        }
        let element_classes = arguments.iter().filter_map(|argument| self.element_classes(argument)).collect();
        let identity = Identity { class: class.clone(), argument_names: names.to_vec(), arguments, element_classes };
        if let Some(record) = self.instances.records.get(&identity) {
            return Ok(record.clone());
        }
        let name = self.new_anonymous_name();
        let mut draft = Draft { is_anonymous: true, locations: vec![at.clone()], ..Draft::default() };
        let mut resolver = signature.resolver(names, &identity.arguments, None);
        self.inherit(&mut draft, class, &mut resolver, at).map_err(|it| it.with_note(at, "instantiated from here"))?;
        let record = self.finish(draft, name)?;
        self.instances.records.insert(identity, record.clone());
        Ok(record)
    }

    fn element_classes(&self, value: &Value) -> Option<BTreeSet<Name>> {
        let Value::List(list) = value else { return None };
        let mut ty = list.element_type.as_deref()?;
        while let Type::List(element) = ty {
            ty = element;
        }
        Some(self.classes_of(ty)?.iter().cloned().collect())
    }

    /// The place of a `class<arguments>` that has to wait for a variable.
    pub(super) fn first_place(
        &mut self,
        class: &Name,
        names: &[Option<Name>],
        arguments: &[Value],
        at: &Location,
    ) -> Location {
        let spelling = (class.clone(), names.to_vec(), comma_separated(arguments));
        self.instances.first_places.entry(spelling).or_insert_with(|| at.clone()).clone()
    }
}
