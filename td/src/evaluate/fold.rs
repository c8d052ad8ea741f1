//! Carries out an operation, if enough is known of its operands.

use super::convert::{convert, to_text};
use super::resolve::{Binding, Resolver};
use super::{Evaluator, fail, operators};
use crate::limits::MAX_RANGE_LENGTH;
use crate::syntax::ast::Type;
use crate::term::{Form, Operation};
use crate::{List, Location, Record, Result, Value};

/// When an operation is tried. One that looks for records may wait for the last moment, since more can be defined.
pub enum Stage {
    /// Where it is written.
    Reading,
    /// When some of its variables get values.
    Substituting,
    /// For the last time, with the record that is being finished.
    Final(Option<Record>),
}

impl Stage {
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Final(_))
    }
}

impl Evaluator {
    /// The result of `operation`, or else a term.
    pub(super) fn fold(&mut self, operation: &Operation, operands: Vec<Value>, stage: &Stage) -> Result<Value> {
        let at = &operation.at;
        let result = match (&operation.form, operands.as_slice()) {
            (Form::Instance(class, names), arguments) => {
                arguments.iter().try_for_each(|argument| self.admit(argument, at).map(drop))?;
                if arguments.iter().any(|argument| argument.reads(&|_| true)) {
                    let at = self.first_place(class, names, arguments, at);
                    return self.term(Operation { at, ..operation.clone() }, operands).map(Value::Unresolved);
                }
                Some(Value::Record(self.instance(class, names, arguments, at)?))
            }
            (Form::Field(name), [Value::Record(record)]) => record.find(name).filter(|it| it.is_concrete()).cloned(),
            (Form::Bit(index), [whole]) => Some(self.bit_at(whole, *index, at)?.into()),
            (Form::Subscript, [Value::List(elements), index]) => subscript(elements, index),
            (Form::Span, [first, last]) => first.as_int().zip(last.as_int()).map(|ends| span(ends, at)).transpose()?,
            (Form::Operator(name, ty), _) => self.fold_operator(name, ty.as_ref(), &operands, stage, at)?,
            _ => None,
        };
        match result {
            Some(result @ Value::Unresolved(_)) => Ok(result),
            Some(result) => {
                self.admit(&result, at)?;
                Ok(if let Value::List(list) = result { self.typed_list(list, operation, &operands) } else { result })
            }
            None => {
                let is_hopeless = is_hopeless(&operation.form, &operands, stage);
                let term = self.term(operation.clone(), operands)?;
                if is_hopeless { fail(at, format!("cannot evaluate {term}")) } else { Ok(Value::Unresolved(term)) }
            }
        }
    }

    /// `list`, the result of `operation`, with the element type that LLVM gives it.
    fn typed_list(&self, list: List, operation: &Operation, operands: &[Value]) -> Value {
        let is_slice = matches!((&operation.form, operands), (Form::Subscript, [_, Value::List(_)]));
        match (operation.form.operator(), operands, &operation.ty) {
            (name, [Value::List(first), ..], _) if is_slice || matches!(name, "listconcat" | "listremove" | "tail") => {
                list.of(first.element_type.as_ref())
            }
            ("listsplat", [element, _], _) => list.of(Some(&self.type_of(element).into())),
            ("foreach" | "filter" | "listflatten" | "instances", _, Type::List(element)) => list.of(Some(element)),
            _ => Value::List(list),
        }
    }

    fn fold_operator(
        &mut self,
        name: &str,
        ty: Option<&Type>,
        operands: &[Value],
        stage: &Stage,
        at: &Location,
    ) -> Result<Option<Value>> {
        Ok(match (name, ty, operands) {
            ("if", _, [condition, then, otherwise]) => {
                condition.as_int().map(|truth| if truth == 0 { otherwise } else { then }.clone())
            }
            ("cond", _, arms) => {
                let arm = arms.as_chunks().0.iter().find(|[condition, _]| condition.as_int() != Some(0));
                arm.and_then(|[condition, value]| condition.as_int().map(|_| value.clone()))
            }
            ("foreach", _, [iterator, Value::List(elements), body]) => {
                Some(elements.iter().map(|it| self.iterate(body, &[(iterator, it)], at)).collect::<Result<_>>()?)
            }
            ("foreach", _, [iterator, dag @ Value::Dag(_), body]) => Some(self.map_leaves(iterator, dag, body, at)?),
            ("filter", _, [iterator, Value::List(elements), keep]) => self.filter(iterator, elements, keep, at)?,
            ("foldl", _, [start, Value::List(elements), total, iterator, body]) => {
                let step = |so_far, it| self.iterate(body, &[(total, &so_far), (iterator, it)], at);
                Some(elements.iter().try_fold(start.clone(), step)?)
            }
            ("cast", Some(ty), [value]) => self.cast(value, ty, stage, at)?,
            (_, Some(ty), _) => self.typed_operator(name, ty, operands, stage),
            _ => {
                self.spend(operands.iter().filter_map(operators::length).sum(), at)?;
                operators::apply(name, operands)
            }
        })
    }

    /// `body` for one value of each iterator.
    fn iterate(&mut self, body: &Value, values: &[(&Value, &Value)], at: &Location) -> Result<Value> {
        let bindings =
            values.iter().filter_map(|&(iterator, it)| Some(Binding::new(iterator.as_variable()?, it.clone())));
        let result = self.resolved(body, &mut Resolver::new(bindings.collect()), at)?;
        self.admit(&result, at).map(|_| result)
    }

    /// `!foreach` on a dag changes its operators as well as its arguments, at every depth.
    fn map_leaves(&mut self, iterator: &Value, tree: &Value, body: &Value, at: &Location) -> Result<Value> {
        let Some(dag) = tree.as_dag() else { return self.iterate(body, &[(iterator, tree)], at) };
        self.nested(at, |this| {
            let mut mapped = dag.clone();
            mapped.operator = this.map_leaves(iterator, &dag.operator, body, at)?;
            for argument in &mut mapped.arguments {
                argument.value = this.map_leaves(iterator, &argument.value, body, at)?;
            }
            Ok(mapped.into())
        })
    }

    fn filter(&mut self, iterator: &Value, elements: &[Value], keep: &Value, at: &Location) -> Result<Option<Value>> {
        let mut kept = Vec::new();
        for element in elements {
            match self.iterate(keep, &[(iterator, element)], at)?.as_int() {
                None => return Ok(None),
                Some(0) => {}
                Some(_) => kept.push(element.clone()),
            }
        }
        Ok(Some(Value::List(kept.into())))
    }

    fn cast(&mut self, value: &Value, ty: &Type, stage: &Stage, at: &Location) -> Result<Option<Value>> {
        Ok(match (value, ty) {
            (Value::String(name) | Value::Code(name), Type::Class(_) | Type::Record(_)) => {
                self.find_record(name, stage).and_then(|record| convert(&record, ty))
            }
            (Value::Int(_) | Value::Bits(_) | Value::Record(_), Type::String) => to_text(value).map(Value::String),
            (Value::Unresolved(term), _) => self.is_subtype(&term.operation.ty, ty).then(|| value.clone()),
            (Value::List(_), _) => self.try_convert(value, ty, at)?,
            _ => convert(value, ty),
        })
    }

    /// A finished record, or the one that is being finished.
    fn find_record(&self, name: &str, stage: &Stage) -> Option<Value> {
        let own = if let Stage::Final(Some(own)) = stage { Some(own).filter(|own| own.name() == name) } else { None };
        self.records.get(name).or(own).cloned().map(Value::Record)
    }

    fn typed_operator(&self, name: &str, ty: &Type, operands: &[Value], stage: &Stage) -> Option<Value> {
        let narrow = |value: &Value| match value {
            Value::Unresolved(term) => self.is_subtype(&term.operation.ty, ty).then(|| value.clone()),
            _ => convert(value, ty),
        };
        let sees_all_records = stage.is_final() || (matches!(stage, Stage::Reading) && !self.is_in_record());
        match (name, ty, operands) {
            ("isa", _, [value]) if !value.is_unset() && narrow(value).is_some() => Some(true.into()),
            ("isa", _, [value]) => value.is_concrete().then(|| false.into()),
            ("exists", _, [name]) => match self.find_record(name.as_str()?, stage) {
                Some(record) => Some(narrow(&record).is_some().into()),
                None => stage.is_final().then(|| false.into()),
            },
            ("instances", Type::Class(class), _) if sees_all_records => {
                operators::matching(self.records.of_class(class), operands.first().map_or(Some(""), Value::as_str)?)
            }
            ("getdagop", _, [Value::Dag(dag)]) => narrow(&dag.operator),
            ("getdagarg", _, [Value::Dag(dag), key]) => {
                let value = &dag.arguments[operators::argument_index(dag, key)?].value;
                narrow(value).or_else(|| value.is_concrete().then_some(Value::Unset))
            }
            _ => None,
        }
    }
}

/// Whether an operation that gave no result is an error at once.
///
/// Reaching past the end of a list is not: LLVM's own files compute fields that make sense for some arguments only.
fn is_hopeless(form: &Form, operands: &[Value], stage: &Stage) -> bool {
    fn is_complete(value: &Value) -> bool {
        !matches!(value, Value::Unset | Value::Unresolved(_)) && !value.any_part(&mut |part| !is_complete(part))
    }
    match form.operator() {
        "" | "head" | "tail" | "exists" | "instances" => false,
        "cast" => stage.is_final() && operands[0].as_str().is_some(),
        "cond" => operands.iter().step_by(2).all(is_complete),
        _ => operands.iter().all(is_complete),
    }
}

fn subscript(elements: &[Value], index: &Value) -> Option<Value> {
    let pick = |index: &Value| elements.get(usize::try_from(index.as_int()?).ok()?).cloned();
    index.as_list().map_or_else(|| pick(index), |indices| indices.iter().map(pick).collect())
}

/// The numbers from one end to the other, upwards or downwards.
fn span((first, last): (i64, i64), at: &Location) -> Result<Value> {
    if first.abs_diff(last) >= MAX_RANGE_LENGTH as u64 {
        return fail(at, format!("this range has more than {MAX_RANGE_LENGTH} elements"));
    }
    let direction = (last - first).signum();
    Ok((0..=(last - first).abs()).map(|distance| Value::Int(first + distance * direction)).collect())
}
