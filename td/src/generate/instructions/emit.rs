//! Writes the tables that `spirv-mc` includes.

use std::fmt::Write;

use heck::ToShoutySnakeCase;
use rspirv::grammar::OperandQuantifier;

use super::model::{ALL_CLASSES, Availability, CORE, Category, Instruction, InstructionSet, Kind, Machine, Operand};
use crate::Result;

struct Emitter<'a> {
    machine: &'a Machine,
    out: String,
    /// The distinct availabilities so far, which descriptors share.
    availabilities: Vec<&'a Availability>,
}

pub fn write(machine: &Machine) -> Result<String> {
    let mut emitter = Emitter { machine, out: String::new(), availabilities: Vec::new() };
    emitter.kinds()?;
    emitter.constants()?;
    machine.sets.iter().try_for_each(|set| emitter.instruction_set(set))?;
    emitter.availabilities()?;
    Ok(emitter.out)
}

impl<'a> Emitter<'a> {
    fn kinds(&mut self) -> Result<()> {
        writeln!(self.out, "/// What an operand holds.\n#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]")?;
        writeln!(self.out, "pub enum OperandKind {{")?;
        for Kind { name, .. } in &self.machine.kinds {
            writeln!(self.out, "    /// The grammar's `{name}`.\n    {name},")?;
        }
        writeln!(self.out, "}}\n\npub(crate) static KINDS: &[KindInfo] = &[")?;
        for Kind { name, category, enumerants, .. } in &self.machine.kinds {
            writeln!(
                self.out,
                "    KindInfo {{ kind: OperandKind::{name}, name: {name:?}, \
                 category: Category::{category:?}, enumerants: &["
            )?;
            for enumerant in enumerants {
                let (name, value, parameters) = (&enumerant.name, enumerant.value, operands(&enumerant.parameters));
                let availability = self.availability(&enumerant.availability);
                writeln!(
                    self.out,
                    "        Enumerant {{ name: {name:?}, value: {value}, parameters: {parameters}, \
                     availability: {availability} }},"
                )?;
            }
            writeln!(self.out, "    ] }},")?;
        }
        Ok(writeln!(self.out, "];\n")?)
    }

    fn constants(&mut self) -> Result<()> {
        writeln!(self.out, "/// The enumerants of NonSemantic.Shader.DebugInfo.100.\npub mod debug_info {{")?;
        for kind in &self.machine.kinds {
            let Some(module) = &kind.module else { continue };
            writeln!(self.out, "    /// The values of `{}`.\n    pub mod {module} {{", kind.name)?;
            for enumerant in &kind.enumerants {
                let constant = enumerant.name.trim_start_matches("Flag").to_shouty_snake_case();
                writeln!(self.out, "        /// `{}`", enumerant.name)?;
                writeln!(self.out, "        pub const {constant}: u32 = {};", enumerant.value)?;
            }
            writeln!(self.out, "    }}")?;
        }
        Ok(writeln!(self.out, "}}\n")?)
    }

    fn instruction_set(&mut self, set: &'a InstructionSet) -> Result<()> {
        let mut by_name: Vec<_> = set.instructions.iter().collect();
        by_name.sort_by_key(|instruction| instruction.name);
        let opcode_count = by_name.iter().map(|instruction| instruction.opcode as usize + 1).max().unwrap_or(0);
        let mut by_opcode = vec![u16::MAX; opcode_count];
        writeln!(self.out, "pub(crate) static {}: InstrTable = InstrTable {{", set.name.to_shouty_snake_case())?;
        writeln!(self.out, "    by_name: &[")?;
        for (index, instruction) in (0..).zip(by_name) {
            by_opcode[instruction.opcode as usize] = index;
            self.instruction(instruction, if set.name == CORE { "Op" } else { "" })?;
        }
        Ok(writeln!(self.out, "    ],\n    by_opcode: &{by_opcode:?},\n}};\n")?)
    }

    fn instruction(&mut self, instruction: &'a Instruction, prefix: &str) -> Result<()> {
        let Instruction { name, opcode, has_result, has_result_type, is_pure, is_convergent, is_lanewise, .. } =
            instruction;
        let (result_classes, operands) = (class_set(instruction.result_classes), operands(&instruction.operands));
        let (availability, needs) = (self.availability(&instruction.availability), self.needs(instruction));
        Ok(writeln!(
            self.out,
            "        InstrDesc {{
            name: \"{prefix}{name}\", opcode: {opcode}, availability: {availability}, needs: Needs::{needs},
            has_result: {has_result}, has_result_type: {has_result_type}, result_classes: {result_classes},
            operands: {operands},
            is_pure: {is_pure}, is_convergent: {is_convergent}, is_lanewise: {is_lanewise},
        }},"
        )?)
    }

    /// The cheapest test that shows an encoded instruction to need nothing.
    fn needs(&self, instruction: &Instruction) -> String {
        let operands = &instruction.operands;
        let kind_of = |operand: &Operand| self.machine.kinds.iter().find(|kind| kind.name == operand.kind);
        let may_need = |operand: &Operand| {
            operand.kind == "LiteralSpecConstantOpInteger"
                || kind_of(operand).is_some_and(|it| !it.enumerants.is_empty())
        };
        if !instruction.availability.is_trivial() {
            return "Possibly".to_owned();
        }
        let Some(first) = operands.iter().position(may_need) else { return "Never".to_owned() };
        let is_one_word = |operand: &Operand| operand.kind == "IdRef" && operand.quantifier == OperandQuantifier::One;
        match kind_of(&operands[first]) {
            Some(mask)
                if mask.category == Category::Mask && operands.iter().filter(|it| !is_one_word(it)).count() == 1 =>
            {
                let word = 1 + usize::from(instruction.has_result) + usize::from(instruction.has_result_type) + first;
                let demanding = mask.enumerants.iter().filter(|bit| !bit.availability.is_trivial());
                format!("ForBits {{ word: {word}, bits: {:#x} }}", demanding.fold(0, |bits, bit| bits | bit.value))
            }
            _ => "Possibly".to_owned(),
        }
    }

    fn availability(&mut self, availability: &'a Availability) -> String {
        let index = self.availabilities.iter().position(|known| *known == availability).unwrap_or_else(|| {
            self.availabilities.push(availability);
            self.availabilities.len() - 1
        });
        format!("&AVAILABILITIES[{index}]")
    }

    fn availabilities(&mut self) -> Result<()> {
        let version = |version: Option<(u8, u8)>| {
            version.map_or("None".to_owned(), |(major, minor)| format!("Some(Version::V{major}_{minor})"))
        };
        writeln!(self.out, "static AVAILABILITIES: [Availability; {}] = [", self.availabilities.len())?;
        for availability in &self.availabilities {
            let capabilities: Vec<_> =
                availability.capabilities.iter().map(|it| format!("Capability::{it:?}")).collect();
            writeln!(
                self.out,
                "    Availability {{ capabilities: &[{}], extensions: &{:?}, since: {}, until: {}, is_trivial: {} }},",
                capabilities.join(", "),
                availability.extensions,
                version(availability.since),
                version(availability.until),
                availability.is_trivial(),
            )?;
        }
        Ok(writeln!(self.out, "];")?)
    }
}

fn class_set(mask: u32) -> String {
    if mask == ALL_CLASSES { "ClassSet::ALL".to_owned() } else { format!("ClassSet({mask:#x})") }
}

fn operands(operands: &[Operand]) -> String {
    let operand = |Operand { kind, quantifier, classes, constant_kind }: &Operand| {
        let constant_kind = constant_kind.as_ref().map_or("None".to_owned(), |it| format!("Some(OperandKind::{it})"));
        format!(
            "OperandDesc::new(OperandKind::{kind}, Quantifier::{quantifier:?}, {}, {constant_kind})",
            class_set(*classes)
        )
    };
    format!("&[{}]", operands.iter().map(operand).collect::<Vec<_>>().join(", "))
}
