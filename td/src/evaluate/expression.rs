//! Evaluates expressions, including the operators that choose or repeat the evaluation of their operands.

use std::rc::Rc;

use super::convert::{sliceable_bits, to_bits, to_text};
use super::scope::{Binding, Scope};
use super::{Evaluator, Halt, Outcome, fail};
use crate::limits::MAX_RANGE_LENGTH;
use crate::syntax::ast::{Expression, ExpressionKind as Kind, Name, Range, Type};
use crate::{Dag, DagArgument, Location, Record, Value};

/// What a name means if it is neither a local variable nor a field.
#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Global,
    /// In the name of a record and to the right of a `#`, it stands for its own spelling.
    Spelling,
}

fn mismatch<T>(expected: &str, value: &Value, at: &Location) -> Outcome<T> {
    fail(at, format!("expected {expected}, found {value}"))
}

fn text_of(value: &Value, at: &Location) -> Outcome<Rc<str>> {
    to_text(value).map_or_else(|| mismatch("a string, a number or a record", value, at), Ok)
}

fn index_of(value: &Value, length: usize, at: &Location) -> Outcome<usize> {
    let index = value.as_int().and_then(|index| usize::try_from(index).ok()).filter(|&index| index < length);
    index.ok_or_else(|| Halt::OutOfRange(at.error(format!("expected an index below {length}, found {value}"))))
}

fn variable_name(expression: &Expression) -> Outcome<&Name> {
    if let Kind::Name(name) = &expression.kind { Ok(name) } else { fail(&expression.at, "expected a variable name") }
}

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<Value> {
        self.evaluate_with(expression, scope, Unknown::Global)
    }

    pub(super) fn condition(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<bool> {
        Ok(self.integer(expression, scope)? != 0)
    }

    pub(super) fn text(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<Rc<str>> {
        text_of(&self.evaluate(expression, scope)?, &expression.at)
    }

    pub(super) fn name_text(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<Name> {
        text_of(&self.evaluate_with(expression, scope, Unknown::Spelling)?, &expression.at)
    }

    fn integer(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<i64> {
        let value = self.evaluate(expression, scope)?;
        value.as_int().map_or_else(|| mismatch("an integer", &value, &expression.at), Ok)
    }

    fn elements(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Outcome<Rc<[Value]>> {
        match self.evaluate(expression, scope)? {
            Value::List(elements) => Ok(elements),
            other => mismatch("a list", &other, &expression.at),
        }
    }

    fn evaluate_all(&mut self, expressions: &'a [Expression], scope: &Scope<'a>) -> Outcome<Vec<Value>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.push(self.evaluate(expression, scope)?);
        }
        Ok(values)
    }

    fn evaluate_with(&mut self, expression: &'a Expression, scope: &Scope<'a>, unknown: Unknown) -> Outcome<Value> {
        let at = &expression.at;
        let value = self.nested(at, |this| match &expression.kind {
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Name(name) => this.look_up(name, scope, unknown, at),
            Kind::Bits(parts) => this.bits(parts, scope),
            Kind::List(elements, ty) => this.list(elements, ty.as_ref(), scope, at),
            Kind::Dag(parts) => this.dag(parts, scope),
            Kind::Instance(application) => this.instance(application, scope),
            Kind::Field(record, name) => this.field(record, name, scope),
            Kind::BitSlice(bits, ranges) => this.bit_slice(bits, ranges, scope),
            Kind::Element(list, index) => this.element(list, index, scope),
            Kind::ListSlice(list, ranges) => this.list_slice(list, ranges, scope),
            Kind::Paste(left, right) => this.paste(left, right, scope, unknown),
            Kind::Operator(name, ty, operands) => this.operator(name, ty.as_ref(), operands, scope, at),
        })?;
        // These only pass on a value, or a part of one, that has been admitted.
        if !matches!(expression.kind, Kind::Name(_) | Kind::Field(..) | Kind::Element(..)) {
            self.admit(&value, at)?;
        }
        Ok(value)
    }

    fn look_up(&mut self, name: &Name, scope: &Scope<'a>, unknown: Unknown, at: &Location) -> Outcome<Value> {
        let field = scope.draft.and_then(|draft| Some((draft, self.drafts[draft].field_index(name)?)));
        match (scope.find(name), field) {
            (Some((binding, true)), _) | (Some((binding, _)), None) => self.read_variable(name, binding),
            (_, Some((draft, index))) => self.read_field(draft, index, at),
            _ if unknown == Unknown::Spelling => Ok(Value::String(name.clone())),
            _ => (self.find_record(name).map(Value::Record).or_else(|| self.globals.get(name).cloned()))
                .map_or_else(|| fail(at, format!("`{name}` is not defined")), Ok),
        }
    }

    /// A finished record, or one that is being made.
    pub(super) fn find_record(&self, name: &str) -> Option<Record> {
        let unfinished = || self.drafts.iter().map(|draft| &draft.record).find(|record| record.name() == name);
        self.records.get(name).or_else(unfinished).cloned()
    }

    fn read_variable(&mut self, name: &str, binding: &Binding<'a>) -> Outcome<Value> {
        match binding {
            Binding::Known { value, derives_from_name } => {
                self.has_read_name |= derives_from_name;
                Ok(value.clone())
            }
            Binding::Waiting(expression, scope, ty) => {
                let value = self.evaluate(expression, scope)?;
                if let Some(ty) = ty { self.convert(&value, ty, name, &expression.at) } else { Ok(value) }
            }
        }
    }

    fn bits(&mut self, parts: &'a [Expression], scope: &Scope<'a>) -> Outcome<Value> {
        let mut bits = Vec::new();
        for (value, part) in self.evaluate_all(parts, scope)?.iter().zip(parts).rev() {
            let more = if let Value::Bits(more) = value { Some(more.clone()) } else { to_bits(value, 1) };
            let Some(more) = more else { return mismatch("bits", value, &part.at) };
            self.spend(more.len(), &part.at)?;
            bits.extend_from_slice(&more);
        }
        Ok(Value::Bits(bits.into()))
    }

    fn list(&mut self, items: &'a [Expression], ty: Option<&Type>, scope: &Scope<'a>, at: &Location) -> Outcome<Value> {
        let elements = self.evaluate_all(items, scope)?;
        let Some(ty) = ty else { return Ok(Value::List(elements.into())) };
        self.check_type(ty, at)?;
        elements.iter().map(|element| self.convert(element, ty, "an element", at)).collect()
    }

    fn dag(&mut self, parts: &'a [(Expression, Option<Name>)], scope: &Scope<'a>) -> Outcome<Value> {
        let mut arguments = Vec::with_capacity(parts.len());
        for (value, name) in parts {
            arguments.push(DagArgument { value: self.evaluate(value, scope)?, name: name.clone() });
        }
        let DagArgument { value: operator, name } = arguments.remove(0);
        Ok(Dag { operator, name, arguments }.into())
    }

    fn field(&mut self, owner: &'a Expression, name: &str, scope: &Scope<'a>) -> Outcome<Value> {
        let value = self.evaluate(owner, scope)?;
        let Some(record) = value.as_record() else { return mismatch("a record", &value, &owner.at) };
        if let Some(value) = record.find(name) {
            return Ok(value.clone());
        }
        let draft = self.drafts.iter().position(|draft| draft.record == *record);
        match draft.and_then(|draft| Some((draft, self.drafts[draft].field_index(name)?))) {
            Some((draft, index)) => self.read_field(draft, index, &owner.at),
            None => fail(&owner.at, format!("`{record}` has no field `{name}`")),
        }
    }

    /// The numbers from one end of a range to the other, the elements of a list, or a value alone.
    pub(super) fn range_values(&mut self, range: &'a Range, scope: &Scope<'a>) -> Outcome<Vec<Value>> {
        let at = &range.first.at;
        let values = if let Some(last) = &range.last {
            let (first, last) = (self.integer(&range.first, scope)?, self.integer(last, scope)?);
            if first.abs_diff(last) >= MAX_RANGE_LENGTH as u64 {
                return fail(at, format!("this range has more than {MAX_RANGE_LENGTH} elements"));
            }
            let direction = (last - first).signum();
            (0..=(last - first).abs()).map(|distance| Value::Int(first + distance * direction)).collect()
        } else {
            match self.evaluate(&range.first, scope)? {
                Value::List(elements) => elements.to_vec(),
                value => vec![
                    value
                        .as_int()
                        .map_or_else(|| mismatch("a list or a range", &value, at), |it| Ok(Value::Int(it)))?,
                ],
            }
        };
        self.spend(values.len(), at)?;
        Ok(values)
    }

    /// The indices that `ranges` name, all below `length`.
    pub(super) fn indices(&mut self, ranges: &'a [Range], length: usize, scope: &Scope<'a>) -> Outcome<Vec<usize>> {
        let mut indices = Vec::new();
        for range in ranges {
            for value in self.range_values(range, scope)? {
                indices.push(index_of(&value, length, &range.first.at)?);
            }
        }
        Ok(indices)
    }

    fn bit_slice(&mut self, whole: &'a Expression, ranges: &'a [Range], scope: &Scope<'a>) -> Outcome<Value> {
        let value = self.evaluate(whole, scope)?;
        let Some(bits) = sliceable_bits(&value) else { return mismatch("bits", &value, &whole.at) };
        Ok(Value::Bits(self.indices(ranges, bits.len(), scope)?.iter().rev().map(|&it| bits[it].clone()).collect()))
    }

    fn list_slice(&mut self, list: &'a Expression, ranges: &'a [Range], scope: &Scope<'a>) -> Outcome<Value> {
        let elements = self.elements(list, scope)?;
        Ok(self.indices(ranges, elements.len(), scope)?.iter().map(|&index| elements[index].clone()).collect())
    }

    fn element(&mut self, list: &'a Expression, index: &'a Expression, scope: &Scope<'a>) -> Outcome<Value> {
        let elements = self.elements(list, scope)?;
        let pick = |value: &Value| Ok(elements[index_of(value, elements.len(), &index.at)?].clone());
        match self.evaluate(index, scope)? {
            Value::List(indices) => {
                let slice = indices.iter().map(pick).collect::<Outcome<Value>>()?;
                self.admit(&slice, &index.at).map(|()| slice)
            }
            value => pick(&value),
        }
    }

    fn paste(
        &mut self,
        left: &'a Expression,
        right: &'a Expression,
        scope: &Scope<'a>,
        unknown: Unknown,
    ) -> Outcome<Value> {
        match self.evaluate_with(left, scope, unknown)? {
            list @ Value::List(_) if matches!(&right.kind, Kind::Literal(it) if it.as_str() == Some("")) => Ok(list),
            Value::List(first) => Ok(first.iter().chain(self.elements(right, scope)?.iter()).cloned().collect()),
            first => {
                Ok(Value::String(format!("{}{}", text_of(&first, &left.at)?, self.name_text(right, scope)?).into()))
            }
        }
    }

    fn operator(
        &mut self,
        name: &str,
        ty: Option<&Type>,
        operands: &'a [Expression],
        scope: &Scope<'a>,
        at: &Location,
    ) -> Outcome<Value> {
        match (name, operands) {
            ("if", [condition, then, otherwise]) => {
                let chosen = if self.condition(condition, scope)? { then } else { otherwise };
                self.evaluate(chosen, scope)
            }
            ("cond", arms) => self.first_true_arm(arms, scope, at),
            ("foreach", [variable, sequence, body]) => self.map(variable_name(variable)?, sequence, body, scope),
            ("filter", [variable, list, keep]) => self.filter(variable_name(variable)?, list, keep, scope),
            ("foldl", [start, list, total, element, body]) => {
                self.fold(start, list, [variable_name(total)?, variable_name(element)?], body, scope)
            }
            _ => {
                let operands = self.evaluate_all(operands, scope)?;
                self.apply(name, ty, &operands, at)
            }
        }
    }

    fn first_true_arm(&mut self, arms: &'a [Expression], scope: &Scope<'a>, at: &Location) -> Outcome<Value> {
        for [condition, value] in arms.as_chunks().0 {
            if self.condition(condition, scope)? {
                return self.evaluate(value, scope);
            }
        }
        fail(at, "no condition of this `!cond` is true")
    }

    fn map(&mut self, name: &Name, over: &'a Expression, body: &'a Expression, scope: &Scope<'a>) -> Outcome<Value> {
        match self.evaluate(over, scope)? {
            Value::List(elements) => {
                elements.iter().map(|it| self.evaluate(body, &scope.with(name, it.clone()))).collect()
            }
            dag @ Value::Dag(_) => self.map_leaves(name, &dag, body, scope),
            other => mismatch("a list or a dag", &other, &over.at),
        }
    }

    /// `!foreach` on a dag changes its operators as well as its arguments, at every depth.
    fn map_leaves(&mut self, name: &Name, tree: &Value, body: &'a Expression, scope: &Scope<'a>) -> Outcome<Value> {
        let Some(dag) = tree.as_dag() else { return self.evaluate(body, &scope.with(name, tree.clone())) };
        self.nested(&body.at, |this| {
            let mut mapped = dag.clone();
            for leaf in std::iter::once(&mut mapped.operator).chain(mapped.arguments.iter_mut().map(|it| &mut it.value))
            {
                *leaf = this.map_leaves(name, leaf, body, scope)?;
            }
            Ok(mapped.into())
        })
    }

    fn filter(&mut self, name: &Name, list: &'a Expression, keep: &'a Expression, scope: &Scope<'a>) -> Outcome<Value> {
        let mut kept = Vec::new();
        for element in self.elements(list, scope)?.iter() {
            if self.condition(keep, &scope.with(name, element.clone()))? {
                kept.push(element.clone());
            }
        }
        Ok(Value::List(kept.into()))
    }

    fn fold(
        &mut self,
        start: &'a Expression,
        list: &'a Expression,
        [total_name, element_name]: [&Name; 2],
        body: &'a Expression,
        scope: &Scope<'a>,
    ) -> Outcome<Value> {
        let start = self.evaluate(start, scope)?;
        self.elements(list, scope)?.iter().try_fold(start, |total, element| {
            self.evaluate(body, &scope.with(total_name, total).with(element_name, element.clone()))
        })
    }
}
