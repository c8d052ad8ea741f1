//! Prints records in the JSON format of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use crate::{Location, Record, Records, Result, Term, Value};

/// All the records as one JSON object.
pub fn generate(records: &Records) -> Result<String> {
    let mut instances: BTreeMap<_, _> = records.classes().map(|class| (class, Vec::new())).collect();
    let mut root = Map::new();
    for record in records.iter() {
        for class in record.superclasses() {
            instances.entry(class).or_default().push(record.name());
        }
        root.insert(record.name().to_owned(), record_json(record));
    }
    instances.values_mut().for_each(|names| names.sort_unstable());
    root.insert("!instanceof".to_owned(), json!(instances));
    root.insert("!tablegen_json_version".to_owned(), json!(1));
    Ok(format!("{}\n", Json::Object(root)))
}

fn record_json(record: &Record) -> Json {
    let marked_fields = record.fields().iter().filter(|field| field.has_field_keyword);
    let mut object = json!({
        "!name": record.name(),
        "!anonymous": record.is_anonymous(),
        "!superclasses": record.superclasses().collect::<Vec<_>>(),
        "!fields": marked_fields.map(|field| &*field.name).collect::<Vec<_>>(),
        "!locs": record.locations().iter().map(file_and_line).collect::<Vec<_>>(),
    });
    for field in record.fields() {
        object[&*field.name] = value_json(&field.value);
    }
    object
}

fn file_and_line(location: &Location) -> String {
    format!("{}:{}", location.file.file_name().unwrap_or_default().display(), location.line)
}

fn value_json(value: &Value) -> Json {
    match value {
        Value::Unset => Json::Null,
        Value::Int(number) => json!(number),
        Value::Bits(bits) => bits.iter().map(|bit| value_json(&bit.clone().into())).collect(),
        Value::Unresolved(term) => term_json(term),
        Value::String(text) | Value::Code(text) => json!(**text),
        Value::List(elements) => elements.iter().map(value_json).collect(),
        Value::Record(record) => json!({"kind": "def", "def": record.name(), "printable": record.name()}),
        Value::Dag(dag) => {
            let arguments = dag.arguments.iter().map(|it| json!([value_json(&it.value), it.name.as_deref()]));
            let mut object = json!({
                "kind": "dag",
                "operator": value_json(&dag.operator),
                "args": arguments.collect::<Json>(),
                "printable": dag.to_string(),
            });
            if let Some(name) = &dag.name {
                object["name"] = json!(**name);
            }
            object
        }
    }
}

fn term_json(term: &Term) -> Json {
    let printable = term.to_string();
    match (term.variable_name(), term.variable_bit()) {
        (Some(name), _) => json!({"kind": "var", "var": name, "printable": printable}),
        (_, Some((name, index))) => json!({"kind": "varbit", "var": name, "index": index, "printable": printable}),
        _ => json!({"kind": "complex", "printable": printable}),
    }
}
