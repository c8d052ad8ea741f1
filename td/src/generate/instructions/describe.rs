//! Adds what the records say to the grammar, and refuses a record that contradicts it or another record.

use std::collections::HashSet;

use super::model::{ALL_CLASSES, Availability, CORE, Category, Enumerant, Instruction, Kind, Machine, Operand};
use crate::generate::registers::classes_by_id;
use crate::{Record, Records, Result, Value};

pub fn apply(records: &Records, machine: &mut Machine) -> Result<()> {
    for record in records.of_class("Spelling") {
        let enumerant = find_enumerant(machine, record, record.string("Derived")?)?;
        record.string("Correct")?.clone_into(&mut enumerant.name);
    }
    for record in records.of_class("Enumeration") {
        machine.kinds.push(read_enumeration(record, records)?);
    }
    apply_versions(records, "Since", machine, |availability| &mut availability.since)?;
    apply_versions(records, "Until", machine, |availability| &mut availability.until)?;
    let classes = classes_by_id(records)?;
    let mut described = HashSet::new();
    for record in records.of_class("Instruction") {
        let (set, name) = (record.record("Set")?.name(), record.string("Name")?);
        if !described.insert((set, name)) {
            return Err(record.error(format!("another record already describes `{name}`")));
        }
        describe(find_instruction(machine, record, set, name)?, record, &classes)?;
    }
    Ok(())
}

fn find_instruction<'a>(machine: &'a mut Machine, by: &Record, set: &str, name: &str) -> Result<&'a mut Instruction> {
    let mut instructions = machine.sets.iter_mut().filter(|it| it.name == set).flat_map(|it| &mut it.instructions);
    instructions
        .find(|it| it.name == name)
        .ok_or_else(|| by.error(format!("the set {set} has no instruction `{name}`")))
}

fn find_enumerant<'a>(machine: &'a mut Machine, by: &Record, name: &str) -> Result<&'a mut Enumerant> {
    let kind = by.string("Kind")?;
    let mut enumerants = machine.kinds.iter_mut().filter(|it| it.name == kind).flat_map(|it| &mut it.enumerants);
    enumerants.find(|it| it.name == name).ok_or_else(|| by.error(format!("there is no {kind} called `{name}`")))
}

fn read_enumeration(record: &Record, records: &Records) -> Result<Kind> {
    let mut enumerants = Vec::new();
    for case in records.of_class("Enumerant") {
        if case.record("Of")? == record {
            let (name, value) = (case.string("Name")?.to_owned(), case.number("Value")?);
            if enumerants.iter().any(|other: &Enumerant| other.name == name || other.value == value) {
                return Err(case.error(format!("{record} already has this name or value")));
            }
            enumerants.push(Enumerant { name, value, parameters: Vec::new(), availability: Availability::ALWAYS });
        }
    }
    enumerants.sort_by_key(|enumerant| enumerant.value);
    let category = if record.bit("IsMask")? { Category::Mask } else { Category::Value };
    Ok(Kind { name: record.name().to_owned(), category, enumerants, module: Some(record.string("Module")?.to_owned()) })
}

fn apply_versions(
    records: &Records,
    class: &str,
    machine: &mut Machine,
    bound: fn(&mut Availability) -> &mut Option<(u8, u8)>,
) -> Result<()> {
    let mut stated = HashSet::new();
    for record in records.of_class(class) {
        let version = record.get("Version").and_then(Value::as_record);
        let version = version.map(|it| Result::<_>::Ok((it.number("Major")?, it.number("Minor")?))).transpose()?;
        let kind = record.string("Kind")?;
        for name in record.strings("Names")? {
            if !stated.insert((kind, name)) {
                return Err(record.error(format!("another `{class}` record already names {kind} `{name}`")));
            }
            *bound(match kind {
                "Op" => &mut find_instruction(machine, record, CORE, name)?.availability,
                _ => &mut find_enumerant(machine, record, name)?.availability,
            }) = version;
        }
    }
    Ok(())
}

fn describe(instruction: &mut Instruction, record: &Record, classes: &[&Record]) -> Result<()> {
    let signature = record.dag("Signature")?;
    let result = operand_class(&signature.operator, record)?;
    instruction.result_classes = class_mask(result, classes)?;
    if instruction.has_result != (instruction.result_classes != 0) {
        let truth = if instruction.has_result { "has a result" } else { "has no result" };
        return Err(record.error(format!("{truth} in the grammar, so its signature cannot start with {result}")));
    }
    let (expected, found) = (instruction.operands.len(), signature.arguments.len());
    if expected != found {
        return Err(record.error(format!("has {expected} operands in the grammar, but {found} in its signature")));
    }
    for (operand, argument) in instruction.operands.iter_mut().zip(&signature.arguments) {
        constrain(operand, operand_class(&argument.value, record)?, record, classes)?;
    }
    let behaviour = record.record("Behaviour")?;
    instruction.is_pure = behaviour.bit("IsPure")?;
    instruction.is_convergent = behaviour.bit("IsConvergent")?;
    instruction.is_lanewise = behaviour.bit("IsLanewise")?;
    Ok(())
}

fn operand_class<'a>(value: &'a Value, user: &Record) -> Result<&'a Record> {
    let class = value.as_record().filter(|record| record.is_a("OperandClass"));
    class.ok_or_else(|| user.error(format!("{value} is not an OperandClass")))
}

fn class_mask(operand_class: &Record, classes: &[&Record]) -> Result<u32> {
    let accepted = operand_class.records("Classes")?;
    let mask = classes.iter().enumerate().map(|(id, class)| u32::from(accepted.contains(class)) << id).sum::<u32>();
    Ok(if mask.count_ones() as usize == classes.len() { ALL_CLASSES } else { mask })
}

fn constrain(operand: &mut Operand, class: &Record, user: &Record, classes: &[&Record]) -> Result<()> {
    let mask = class_mask(class, classes)?;
    if operand.holds_id() != (mask != 0) {
        return Err(user.error(format!("{class} does not suit an operand of kind {}", operand.kind)));
    }
    if operand.holds_id() {
        operand.classes = mask;
    }
    operand.constant_kind = class.is_a("Enumeration").then(|| class.name().to_owned());
    Ok(())
}
