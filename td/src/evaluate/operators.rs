//! The bang operators whose operands are all evaluated first.
//!
//! Each family is a function that returns `None` if the operator is not one of its own, or if the operands do not suit.

use std::cmp::Ordering;
use std::collections::HashSet;

use regex_lite::Regex;

use super::convert::{convert, to_text};
use super::{Evaluator, Outcome, fail};
use crate::limits::{MAX_RANGE_LENGTH, MAX_SOURCE_BYTES};
use crate::syntax::ast::Type;
use crate::{Dag, DagArgument, Location, Value};

impl Evaluator<'_> {
    pub(super) fn apply(&mut self, name: &str, ty: Option<&Type>, operands: &[Value], at: &Location) -> Outcome<Value> {
        operands.iter().try_for_each(|operand| self.spend(length(operand).unwrap_or(0), at))?;
        let result = match ty {
            Some(ty) => {
                self.check_type(ty, at)?;
                self.typed(name, ty, operands)
            }
            None => [arithmetic, comparison, on_strings, on_lists, on_dags, on_anything]
                .iter()
                .find_map(|family| family(name, operands)),
        };
        result.map_or_else(
            || {
                let ty = ty.map(|ty| format!("<{ty}>")).unwrap_or_default();
                let operands: Vec<_> = operands.iter().map(Value::to_string).collect();
                fail(at, format!("cannot evaluate !{name}{ty}({})", operands.join(", ")))
            },
            Ok,
        )
    }

    fn typed(&self, name: &str, ty: &Type, operands: &[Value]) -> Option<Value> {
        let record_named = |name: &str| convert(&Value::Record(self.find_record(name)?), ty);
        match (name, ty, operands) {
            ("cast", Type::Class(_), [Value::String(name)]) => record_named(name),
            ("cast", Type::String, [value]) if !value.is_unset() => to_text(value).map(Value::String),
            ("cast", _, [value]) => convert(value, ty),
            ("isa", _, [value]) => Some((!value.is_unset() && convert(value, ty).is_some()).into()),
            ("exists", _, [Value::String(name)]) => Some(record_named(name).is_some().into()),
            ("instances", Type::Class(class), []) => self.instances_matching(class, ""),
            ("instances", Type::Class(class), [Value::String(pattern)]) => self.instances_matching(class, pattern),
            ("getdagop", _, [Value::Dag(dag)]) => convert(&dag.operator, ty),
            ("getdagarg", _, [Value::Dag(dag), key]) => {
                Some(convert(&dag.arguments[argument_index(dag, key)?].value, ty).unwrap_or(Value::Unset))
            }
            _ => None,
        }
    }

    fn instances_matching(&self, class: &str, pattern: &str) -> Option<Value> {
        let pattern = Regex::new(pattern).ok()?;
        let mut records: Vec<_> = self.records.of_class(class).filter(|it| pattern.is_match(it.name())).collect();
        records.sort_by_key(|record| record.name());
        Some(records.into_iter().cloned().map(Value::Record).collect())
    }
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.len()),
        Value::List(elements) => Some(elements.len()),
        Value::Dag(dag) => Some(dag.arguments.len()),
        _ => None,
    }
}

fn to_size(value: &Value) -> Option<usize> {
    value.as_int()?.try_into().ok()
}

fn integers(operands: &[Value]) -> Option<Vec<i64>> {
    operands.iter().map(Value::as_int).collect()
}

fn arithmetic(name: &str, operands: &[Value]) -> Option<Value> {
    let numbers = integers(operands)?;
    let fold = |operation: fn(i64, i64) -> i64| numbers.iter().copied().reduce(operation);
    match (name, numbers.as_slice()) {
        ("add", [_, _, ..]) => fold(i64::wrapping_add),
        ("mul", [_, _, ..]) => fold(i64::wrapping_mul),
        ("and", [_, _, ..]) => fold(|left, right| left & right),
        ("or", [_, _, ..]) => fold(|left, right| left | right),
        ("xor", [_, _, ..]) => fold(|left, right| left ^ right),
        ("sub", [_, _]) => fold(i64::wrapping_sub),
        ("div", &[left, right]) => left.checked_div(right),
        ("shl", &[number, count]) => number.checked_shl(count.try_into().ok()?),
        ("sra", &[number, count]) => number.checked_shr(count.try_into().ok()?),
        ("srl", &[number, count]) => number.cast_unsigned().checked_shr(count.try_into().ok()?).map(u64::cast_signed),
        ("not", &[number]) => Some((number == 0).into()),
        ("logtwo", &[number]) => number.checked_ilog2().map(i64::from),
        _ => None,
    }
    .map(Value::Int)
}

fn comparison(name: &str, operands: &[Value]) -> Option<Value> {
    let holds = match name {
        "eq" => Ordering::is_eq,
        "ne" => Ordering::is_ne,
        "lt" => Ordering::is_lt,
        "le" => Ordering::is_le,
        "gt" => Ordering::is_gt,
        "ge" => Ordering::is_ge,
        _ => return None,
    };
    let ordering = match operands {
        [Value::String(left), Value::String(right)] => left.cmp(right),
        [Value::Record(left), Value::Record(right)] if matches!(name, "eq" | "ne") => left.name().cmp(right.name()),
        [left, right] => left.as_int()?.cmp(&right.as_int()?),
        _ => return None,
    };
    Some(holds(ordering).into())
}

fn on_strings(name: &str, operands: &[Value]) -> Option<Value> {
    // `!subst` and `!interleave` multiply lengths, so their results are bounded before they are made.
    let fits = |count: usize, text: &str| count.saturating_mul(text.len()) <= MAX_SOURCE_BYTES;
    let text = match (name, operands) {
        ("strconcat", [_, _, ..]) => operands.iter().map(Value::as_str).collect::<Option<String>>()?,
        ("tolower", [Value::String(text)]) => text.to_ascii_lowercase(),
        ("toupper", [Value::String(text)]) => text.to_ascii_uppercase(),
        ("subst", [Value::String(old), Value::String(new), Value::String(text)]) => {
            fits(text.matches(&**old).count(), new).then(|| text.replace(&**old, new))?
        }
        ("interleave", [Value::List(parts), Value::String(separator)]) if fits(parts.len(), separator) => {
            parts.iter().map(to_text).collect::<Option<Vec<_>>>()?.join(separator)
        }
        ("substr", [Value::String(text), start]) => text.get(to_size(start)?..)?.to_owned(),
        ("substr", [Value::String(text), start, count]) => {
            let rest = text.get(to_size(start)?..)?;
            rest.get(..to_size(count)?.min(rest.len()))?.to_owned()
        }
        ("find", [Value::String(text), Value::String(part)]) => return find(text, part, 0),
        ("find", [Value::String(text), Value::String(part), start]) => return find(text, part, to_size(start)?),
        ("match", [Value::String(text), Value::String(pattern)]) => {
            return Some(Regex::new(pattern).ok()?.is_match(text).into());
        }
        _ => return None,
    };
    Some(Value::String(text.into()))
}

fn find(text: &str, part: &str, start: usize) -> Option<Value> {
    Some(Value::Int(text.get(start..)?.find(part).map_or(-1, |offset| (start + offset) as i64)))
}

fn on_lists(name: &str, operands: &[Value]) -> Option<Value> {
    match (name, operands) {
        ("listconcat", [_, _, ..]) => concatenate(operands),
        ("listflatten", [list @ Value::List(parts)]) => concatenate(parts).or_else(|| Some(list.clone())),
        ("listsplat", [element, count]) => to_size(count)
            .filter(|&count| count <= MAX_RANGE_LENGTH)
            .map(|it| Value::List(vec![element.clone(); it].into())),
        ("listremove", [Value::List(elements), Value::List(unwanted)]) => {
            let unwanted: HashSet<_> = unwanted.iter().collect();
            Some(elements.iter().filter(|element| !unwanted.contains(element)).cloned().collect())
        }
        ("head", [Value::List(elements)]) => elements.first().cloned(),
        ("tail", [Value::List(elements)]) => elements.get(1..).map(|rest| Value::List(rest.into())),
        ("range", [Value::List(elements)]) => range(0, elements.len() as i64, 1),
        ("range", _) => match *integers(operands)? {
            [end] => range(0, end, 1),
            [start, end] => range(start, end, 1),
            [start, end, step] if step != 0 => range(start, end, step),
            _ => None,
        },
        _ => None,
    }
}

fn concatenate(lists: &[Value]) -> Option<Value> {
    Some(Value::List(lists.iter().map(Value::as_list).collect::<Option<Vec<_>>>()?.concat().into()))
}

fn range(start: i64, end: i64, step: i64) -> Option<Value> {
    let numbers: Vec<_> = std::iter::successors(Some(start), |number| number.checked_add(step))
        .take_while(|number| end.cmp(number) == step.cmp(&0))
        .take(MAX_RANGE_LENGTH + 1)
        .map(Value::Int)
        .collect();
    (numbers.len() <= MAX_RANGE_LENGTH).then(|| Value::List(numbers.into()))
}

/// The argument that `key` picks, by position or by name.
fn argument_index(dag: &Dag, key: &Value) -> Option<usize> {
    match key {
        Value::String(name) => dag.arguments.iter().position(|argument| argument.name.as_ref() == Some(name)),
        _ => to_size(key).filter(|&index| index < dag.arguments.len()),
    }
}

fn on_dags(name: &str, operands: &[Value]) -> Option<Value> {
    let name_value = |name: &Option<_>| name.clone().map_or(Value::Unset, Value::String);
    match (name, operands) {
        ("dag", [operator, values, names]) => make_dag(operator, values, names),
        ("con", [Value::Dag(first), others @ ..]) => others
            .iter()
            .try_fold(Dag::clone(first), |joined, other| join_dags(joined, other.as_dag()?))
            .map(Value::from),
        ("getdagop", [Value::Dag(dag)]) => Some(dag.operator.clone()),
        ("getdagopname", [Value::Dag(dag)]) => Some(name_value(&dag.name)),
        ("getdagname", [Value::Dag(dag), key]) => Some(name_value(&dag.arguments[argument_index(dag, key)?].name)),
        (_, [Value::Dag(dag), changes @ ..]) => edit_dag(name, Dag::clone(dag), changes).map(Value::from),
        _ => None,
    }
}

fn edit_dag(name: &str, mut dag: Dag, changes: &[Value]) -> Option<Dag> {
    let index = changes.first().and_then(|key| argument_index(&dag, key));
    match (name, changes) {
        ("setdagop", [operator @ Value::Record(_)]) => dag.operator = operator.clone(),
        ("setdagopname", [Value::String(name)]) => dag.name = Some(name.clone()),
        ("setdagarg", [_, value]) => dag.arguments[index?].value = value.clone(),
        ("setdagname", [_, Value::String(name)]) => dag.arguments[index?].name = Some(name.clone()),
        _ => return None,
    }
    Some(dag)
}

/// Either of `values` and `names` may be unset.
fn make_dag(operator: &Value, values: &Value, names: &Value) -> Option<Value> {
    let count = values.as_list().or(names.as_list())?.len();
    let elements = |list: &Value| match list {
        Value::Unset => Some(vec![Value::Unset; count]),
        _ => list.as_list().filter(|elements| elements.len() == count).map(<[_]>::to_vec),
    };
    let arguments = std::iter::zip(elements(values)?, elements(names)?)
        .map(|(value, name)| DagArgument { value, name: name.as_str().map(Into::into) });
    Some(Dag { operator: operator.clone(), name: None, arguments: arguments.collect() }.into())
}

fn join_dags(mut first: Dag, second: &Dag) -> Option<Dag> {
    if first.operator.is_unset() {
        first.operator = second.operator.clone();
    }
    first.name = first.name.or_else(|| second.name.clone());
    first.arguments.extend_from_slice(&second.arguments);
    (second.operator.is_unset() || first.operator == second.operator).then_some(first)
}

fn on_anything(name: &str, operands: &[Value]) -> Option<Value> {
    match (name, operands) {
        ("size", [value]) => length(value).map(|length| Value::Int(length as i64)),
        ("empty", [value]) => length(value).map(|length| (length == 0).into()),
        ("initialized", [value]) => Some((!value.is_unset()).into()),
        ("repr", [value]) => Some(Value::String(value.to_string().into())),
        ("subst", [old, new, value]) if value.as_str().is_none() || old.as_str().is_none() => {
            Some(if value == old { new } else { value }.clone())
        }
        _ => None,
    }
}
