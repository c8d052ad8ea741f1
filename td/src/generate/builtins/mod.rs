//! Generates the table of builtin overloads from the records of class `Overload`.
//!
//! Signatures become trees of matchers, and lowerings become dags of nodes. Both are interned, so that the many
//! overloads that are alike share their rows, and both refer to their parts by index, so that the table holds no
//! pointers. The types that the rows are made of are in `isel/src/builtins/table.rs`.

mod instructions;
mod lowering;
mod matchers;
mod pools;

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::{Record, Records, Result};
use lowering::Lowerings;
use matchers::{Matchers, Signature};
use pools::{Pools, Rows};

/// The table of builtin overloads, as Rust.
pub fn generate(records: &Records) -> Result<String> {
    let mut pools = Pools::default();
    let mut matchers = Matchers::new(records);
    let mut lowerings = Lowerings::new();
    let mut predicates = Rows::default();
    let mut overloads = Rows::default();
    let mut by_name: BTreeMap<&str, Vec<Candidate<'_>>> = BTreeMap::new();

    for record in records.of_class("Overload") {
        let signature = matchers.signature(record, &mut pools)?;
        let lowering = lowerings.compile(record, &signature, &mut matchers, &mut pools)?;
        let predicate = predicates.intern(record.record("When")?.string("Rust")?.trim().to_owned());
        let row = overloads.intern(format!(
            "Overload {{ {}, {lowering}, predicate: {predicate}, needs_mangling: {} }}",
            signature.fields(&mut pools),
            record.bit("NeedsMangling")?,
        ));
        let candidate = Candidate::new(record, &signature, row)?;
        for name in record.strings("Names")? {
            let earlier = by_name.entry(name).or_default();
            candidate.check_reachable(name, earlier)?;
            earlier.push(candidate.clone());
        }
    }

    let mut out = String::from("// Generated from the target description by spirv-td. Do not edit.\n\n");
    let mut entries = Rows::default();
    for (name, candidates) in &by_name {
        let rows: Vec<usize> = candidates.iter().map(|candidate| candidate.row).collect();
        entries.intern(format!("({}, {})", pools.text(name), pools.list(rows)));
    }
    entries.write(&mut out, "NAMES", "(Text, List)")?;
    overloads.write(&mut out, "OVERLOADS", "Overload")?;
    matchers.write(&mut out)?;
    lowerings.write(&mut out)?;
    pools.write(&mut out)?;
    write_predicates(&mut out, &predicates)?;
    Ok(out)
}

fn write_predicates(out: &mut String, predicates: &Rows) -> Result<()> {
    writeln!(out, "fn predicate_holds(predicate: u8, target: &Target) -> bool {{\n    match predicate {{")?;
    for (index, test) in predicates.iter().enumerate() {
        writeln!(out, "        {index} => {test},")?;
    }
    Ok(writeln!(out, "        _ => false,\n    }}\n}}")?)
}

/// An overload among those of one name.
#[derive(Clone)]
struct Candidate<'a> {
    record: &'a Record,
    row: usize,
    accepts: Vec<usize>,
    when: &'a Record,
    needs_mangling: bool,
}

impl<'a> Candidate<'a> {
    fn new(record: &'a Record, signature: &Signature, row: usize) -> Result<Self> {
        let (when, needs_mangling) = (record.record("When")?, record.bit("NeedsMangling")?);
        Ok(Self { record, row, accepts: signature.identity(), when, needs_mangling })
    }

    /// Fails if an earlier overload takes every call that this one would.
    fn check_reachable(&self, name: &str, earlier: &[Self]) -> Result<()> {
        let hides = |other: &&Self| {
            other.accepts == self.accepts
                && (other.when == self.when || other.when.name() == "Always")
                && (self.needs_mangling || !other.needs_mangling)
        };
        earlier.iter().find(hides).map_or(Ok(()), |other| {
            let error = self.record.error(format!("`{name}` already has an overload with this signature"));
            Err(error.with_note(other.record.location(), "that overload is here"))
        })
    }
}
