//! Generates the enumerations and flag sets of DXContainer, as calls of the `named_numbers!` macro of that crate.

use std::fmt::Write;

use heck::ToShoutySnakeCase;

use crate::{Record, Records, Result, Value};

/// One type for each `NamedNumbers` record.
pub fn generate(records: &Records) -> Result<String> {
    let mut out = String::new();
    for record in records.of_class("NamedNumbers") {
        let cases = cases(record)?;
        let (shape, number) = (record.string("Shape")?, record.string("Number")?);
        writeln!(out, "named_numbers! {{\n    #[doc = {:?}]", record.string("Summary")?)?;
        writeln!(out, "    {shape} {record}({number}) {{")?;
        for (name, value) in &cases {
            writeln!(out, "        {} = {value:#x}, {name:?};", name.to_shouty_snake_case())?;
        }
        let conflicts = record.list("Exclusive")?.iter().map(|group| mask(record, group, &cases));
        writeln!(out, "    }}\n    exclusive {:?}\n}}\n", conflicts.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(out)
}

fn cases(record: &Record) -> Result<Vec<(&str, i64)>> {
    let (names, values) = (record.strings("Names")?, record.ints("Values")?);
    if names.len() != values.len() {
        return Err(record.error(format!("has {} names but {} values", names.len(), values.len())));
    }
    let cases: Vec<_> = names.into_iter().zip(values).collect();
    for (index, (name, value)) in cases.iter().enumerate() {
        if let Some((earlier, _)) = cases[..index].iter().find(|other| other.0 == *name || other.1 == *value) {
            return Err(record.error(format!("`{name}` has the name or the value of `{earlier}`")));
        }
    }
    Ok(cases)
}

fn mask(record: &Record, group: &Value, cases: &[(&str, i64)]) -> Result<i64> {
    group.as_list().into_iter().flatten().try_fold(0, |mask, flag| {
        let case = cases.iter().find(|(name, _)| flag.as_str() == Some(name));
        Ok(mask | case.ok_or_else(|| record.error(format!("has no flag {flag}")))?.1)
    })
}
