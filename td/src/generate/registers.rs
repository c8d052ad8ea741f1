//! Generates the registers and register classes, numbered as LLVM numbers them.
//!
//! Registers are sorted by name and numbered from 1. Classes are sorted by size, then largest first, then by name,
//! which puts every class before its subclasses. A class is a subclass of one that has all its members and is no wider.

use std::cmp::Reverse;
use std::fmt::Write;

use heck::ToUpperCamelCase;

use crate::{Error, Record, Records, Result};

/// Masks of registers and of classes are this wide.
const MAX_COUNT: usize = u32::BITS as usize - 1;

struct Class<'a> {
    record: &'a Record,
    size_in_bits: u16,
    members: Vec<&'a Record>,
    /// Bit `n` stands for the register numbered `n`.
    member_mask: u32,
}

impl Class<'_> {
    fn has_subclass(&self, other: &Self) -> bool {
        other.member_mask & !self.member_mask == 0 && self.size_in_bits <= other.size_in_bits
    }
}

/// The enums `Reg` and `RegClass`, and their tables.
pub fn generate(records: &Records) -> Result<String> {
    let registers = sorted_registers(records);
    let classes = sorted_classes(records)?;
    let mut out = String::new();
    write_enum(&mut out, "Reg", "register", 1, &registers)?;
    write_enum(&mut out, "RegClass", "register class", 0, &classes.iter().map(|it| it.record).collect::<Vec<_>>())?;
    writeln!(out, "static REGISTERS: &[RegInfo] = &[")?;
    for (unit, register) in registers.iter().enumerate() {
        writeln!(out, "    RegInfo {{ name: {:?}, units: &[{unit}] }},", register.name())?;
    }
    writeln!(out, "];\n\nstatic CLASSES: &[ClassInfo] = &[")?;
    classes.iter().try_for_each(|class| write_class(&mut out, class, &classes))?;
    writeln!(out, "];")?;
    Ok(out)
}

/// The `RegisterClass` records, each at the index that is its id.
pub fn classes_by_id(records: &Records) -> Result<Vec<&Record>> {
    Ok(sorted_classes(records)?.iter().map(|class| class.record).collect())
}

/// The name of the Rust variant for a register or register class.
pub fn variant(record: &Record) -> String {
    record.name().to_upper_camel_case()
}

fn sorted_registers(records: &Records) -> Vec<&Record> {
    let mut registers: Vec<_> = records.of_class("Register").collect();
    registers.sort_by_key(|register| register.name());
    registers
}

fn sorted_classes(records: &Records) -> Result<Vec<Class<'_>>> {
    if ["Register", "RegisterClass"].iter().any(|class| records.of_class(class).count() > MAX_COUNT) {
        return Err(Error::new(format!("there may be at most {MAX_COUNT} registers, and as many register classes")));
    }
    let registers = sorted_registers(records);
    let mut classes =
        records.of_class("RegisterClass").map(|it| read_class(it, &registers)).collect::<Result<Vec<_>>>()?;
    classes.sort_by_key(|class| (class.size_in_bits, Reverse(class.members.len()), class.record.name()));
    Ok(classes)
}

fn read_class<'a>(record: &'a Record, registers: &[&Record]) -> Result<Class<'a>> {
    let members = record.records("Members")?;
    let mut member_mask = 0;
    for member in &members {
        let index = registers.iter().position(|register| register == member);
        let bit = 2 << index.ok_or_else(|| record.error(format!("`{member}` is not a register")))?;
        if member_mask & bit != 0 {
            return Err(record.error(format!("lists `{member}` twice")));
        }
        member_mask |= bit;
    }
    if members.is_empty() {
        return Err(record.error("has no members"));
    }
    Ok(Class { record, size_in_bits: record.number("Size")?, members, member_mask })
}

fn write_enum(out: &mut String, name: &str, noun: &str, first_number: usize, records: &[&Record]) -> Result<()> {
    writeln!(out, "/// A {noun}.\n#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]")?;
    writeln!(out, "pub enum {name} {{")?;
    for (number, record) in (first_number..).zip(records) {
        writeln!(out, "    #[doc = {:?}]\n    {} = {number},", record.string("Summary")?, variant(record))?;
    }
    writeln!(out, "}}\n\nimpl {name} {{\n    /// Every {noun}, in the order of their numbers.")?;
    let all = variants(name, records.iter().copied());
    Ok(writeln!(out, "    pub const ALL: [Self; {}] = [{all}];\n}}\n", records.len())?)
}

fn variants<'a>(enumeration: &str, records: impl Iterator<Item = &'a Record>) -> String {
    records.map(|record| format!("{enumeration}::{}", variant(record))).collect::<Vec<_>>().join(", ")
}

fn write_class(out: &mut String, class: &Class, classes: &[Class]) -> Result<()> {
    let first_register = class.member_mask.trailing_zeros();
    let subclass_mask: u32 = (classes.iter().enumerate()).map(|(id, it)| u32::from(class.has_subclass(it)) << id).sum();
    let superclasses = classes.iter().filter(|other| other.record != class.record && other.has_subclass(class));
    writeln!(out, "    ClassInfo {{\n        name: {:?},", class.record.name())?;
    writeln!(out, "        members: &[{}],", variants("Reg", class.members.iter().copied()))?;
    writeln!(out, "        size_in_bits: {},", class.size_in_bits)?;
    writeln!(out, "        first_register: Reg::ALL[{}],", first_register - 1)?;
    writeln!(out, "        member_bitset: {:#04x},", class.member_mask >> first_register)?;
    writeln!(out, "        subclass_mask: {subclass_mask:#05x},")?;
    Ok(writeln!(out, "        superclasses: &[{}],\n    }},", variants("RegClass", superclasses.map(|it| it.record)))?)
}
