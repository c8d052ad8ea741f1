//! The bang operators that need nothing but their operands.
//!
//! Each family is a function that returns `None` if the operator is not one of its own, or if the operands do not suit.

use std::cmp::Ordering;
use std::collections::HashSet;

use regex_lite::Regex;

use super::convert::to_text;
use crate::limits::{MAX_RANGE_LENGTH, MAX_SOURCE_BYTES};
use crate::syntax::ast::Type;
use crate::{Dag, DagArgument, Record, Value};

/// The result of `!name(operands)`, unless it must wait for an operand or they do not suit.
pub fn apply(name: &str, operands: &[Value]) -> Option<Value> {
    let is_ready = match (name, operands) {
        // These only move the parts of a list or a dag about, so they need not know them.
        ("size" | "empty" | "head" | "tail" | "listconcat" | "listsplat" | "con", _) => true,
        ("getdagop" | "getdagopname" | "getdagname" | "setdagop" | "setdagopname" | "setdagarg" | "setdagname", _) => {
            true
        }
        ("dag", [_, _, names]) => names.is_concrete(),
        _ => operands.iter().all(Value::is_concrete),
    };
    if !is_ready {
        return None;
    }
    let run = |operands: &[Value]| {
        let families = [on_lists, comparison, on_strings, on_anything, on_dags, arithmetic];
        families.iter().find_map(|family| family(name, operands))
    };
    if matches!(name, "repr" | "listsplat" | "setdagarg") || !operands.iter().any(|it| matches!(it, Value::Code(_))) {
        return run(operands);
    }
    let plain = |operand: &Value| operand.as_str().map_or_else(|| operand.clone(), Value::from);
    match run(&operands.iter().map(plain).collect::<Vec<_>>())? {
        Value::String(text) if matches!(name, "strconcat" | "substr") => Some(Value::Code(text)),
        result => Some(result),
    }
}

/// Those of `records` whose names match `pattern`, by name.
pub fn matching<'r>(records: impl Iterator<Item = &'r Record>, pattern: &str) -> Option<Value> {
    let pattern = Regex::new(pattern).ok()?;
    let mut records: Vec<_> = records.filter(|record| pattern.is_match(record.name())).collect();
    records.sort_by_cached_key(|record| natural_order(record.name()));
    Some(records.into_iter().cloned().map(Value::Record).collect())
}

/// A key by which `R2` comes before `R10`.
fn natural_order(name: &str) -> Vec<(u8, usize, &[u8])> {
    let pieces = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    pieces.map(|piece| (if piece[0].is_ascii_digit() { b'0' } else { piece[0] }, piece.len(), piece)).collect()
}

pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) | Value::Code(text) => Some(text.len()),
        Value::List(elements) => Some(elements.len()),
        Value::Dag(dag) => Some(dag.arguments.len()),
        _ => None,
    }
}

fn to_size(value: &Value) -> Option<usize> {
    value.as_int()?.try_into().ok()
}

fn arithmetic(name: &str, operands: &[Value]) -> Option<Value> {
    let numbers: Vec<_> = operands.iter().map(Value::as_int).collect::<Option<_>>()?;
    match (name, numbers.as_slice()) {
        ("add", &[left, right]) => Some(left.wrapping_add(right)),
        ("sub", &[left, right]) => Some(left.wrapping_sub(right)),
        ("mul", &[left, right]) => Some(left.wrapping_mul(right)),
        ("and", &[left, right]) => Some(left & right),
        ("or", &[left, right]) => Some(left | right),
        ("xor", &[left, right]) => Some(left ^ right),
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
        ("strconcat", [Value::String(left), Value::String(right)]) => [&**left, right].concat(),
        ("tolower", [Value::String(text)]) => text.to_ascii_lowercase(),
        ("toupper", [Value::String(text)]) => text.to_ascii_uppercase(),
        ("subst", [Value::String(old), Value::String(new), Value::String(text)]) => {
            fits(text.matches(&**old).count(), new).then(|| text.replace(&**old, new))?
        }
        ("interleave", [Value::List(parts), Value::String(separator)]) if fits(parts.len(), separator) => {
            parts.iter().map(to_text).collect::<Option<Vec<_>>>()?.join(separator)
        }
        ("substr", [Value::String(text), start, count]) => {
            let rest = text.get(to_size(start)?..)?;
            rest.get(..to_size(count)?.min(rest.len()))?.to_owned()
        }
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
        ("listconcat", _) => concatenate(operands),
        ("listflatten", [list @ Value::List(parts)]) => concatenate(parts).or_else(|| Some(list.clone())),
        ("listsplat", [element, count]) => to_size(count)
            .filter(|&count| count <= MAX_RANGE_LENGTH)
            .map(|it| Value::List(vec![element.clone(); it].into())),
        ("listremove", [Value::List(elements), Value::List(unwanted)]) => {
            let plain = |value: &Value| value.as_int().map_or_else(|| value.clone(), Value::Int);
            let unwanted: HashSet<_> = unwanted.iter().map(plain).collect();
            Some(elements.iter().filter(|element| !unwanted.contains(&plain(element))).cloned().collect())
        }
        ("head", [Value::List(elements)]) => elements.first().cloned(),
        ("tail", [Value::List(elements)]) => elements.get(1..).map(|rest| Value::List(rest.into())),
        ("range", [start, end, step]) => range(start.as_int()?, end.as_int()?, step.as_int().filter(|&it| it != 0)?),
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
pub fn argument_index(dag: &Dag, key: &Value) -> Option<usize> {
    match key {
        Value::String(name) => dag.arguments.iter().position(|argument| argument.name.as_ref() == Some(name)),
        _ => to_size(key).filter(|&index| index < dag.arguments.len()),
    }
}

fn on_dags(name: &str, operands: &[Value]) -> Option<Value> {
    let name_value = |name: &Option<_>| name.clone().map_or(Value::Unset, Value::String);
    match (name, operands) {
        ("dag", [operator, values, names]) => make_dag(operator, values, names),
        ("con", [Value::Dag(first), Value::Dag(second)]) => join_dags(Dag::clone(first), second).map(Value::from),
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
        ("repr", [Value::Record(record)]) => Some(Value::String(spelled_out(record).into())),
        ("repr", [value]) => Some(Value::String(value.to_string().into())),
        ("subst", [old, new, value]) if value.as_str().is_none() || old.as_str().is_none() => {
            Some(if value == old { new } else { value }.clone())
        }
        _ => None,
    }
}

/// A record with its classes and fields, as `llvm-tblgen` lists it.
fn spelled_out(record: &Record) -> String {
    let classes: String = record.superclasses().flat_map(|class| [" ", class]).collect();
    let mut text = format!("{record} {{{}{classes}\n", if classes.is_empty() { "" } else { "\t//" });
    let (marked, plain): (Vec<_>, Vec<_>) = record.fields().iter().partition(|field| field.has_field_keyword);
    for field in marked.into_iter().chain(plain) {
        let keyword = if field.has_field_keyword { "field " } else { "" };
        let ty = match (&field.ty, &field.value) {
            (Type::String, Value::Code(_)) => "code".to_owned(),
            (ty, _) => ty.to_string(),
        };
        text += &format!("  {keyword}{ty} {} = {};\n", field.name, field.value);
    }
    text + "}\n"
}
