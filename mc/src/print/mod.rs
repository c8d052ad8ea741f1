//! Prints a module as assembly that `spirv-as --preserve-numeric-ids` turns back into the same words.
//!
//! Descriptors say what each word is, except in three places that depend on earlier instructions: a constant's literal
//! has the constant's type, a switch's literals have the selector's, and an `OpExtInst` belongs to an imported set.

mod number;

use rustc_hash::FxHashMap;
use spirv::Op;

use crate::decode::{Operand, Operands, opcode_of};
use crate::{
    Category, ExtSet, Fault, HEADER_WORDS, InstrDesc, Malformed, OperandDesc, OperandKind, Version, describe_ext,
    describe_opcode, instructions,
};
use number::NumberType;

/// The largest bound on ids that [`print()`] takes: sixteen times what SPIR-V requires a consumer to take.
pub const MAX_ID_BOUND: u32 = 1 << 26;
/// A little more than typical, so that the text is seldom moved as it grows.
const BYTES_PER_WORD: usize = 8;

/// The assembly for a whole module, header included.
pub fn print(words: &[u32]) -> Result<String, Malformed> {
    let Some((&[spirv::MAGIC_NUMBER, version, _, bound, _], body)) = words.split_first_chunk::<HEADER_WORDS>() else {
        return Err(Malformed { offset: 0, fault: Fault::Header });
    };
    if bound > MAX_ID_BOUND {
        return Err(Malformed { offset: 0, fault: Fault::Bound });
    }
    let mut printer = Printer { type_of: vec![0; bound as usize], ..Printer::default() };
    printer.text.reserve(words.len() * BYTES_PER_WORD);
    // The assembler takes the module's version from this comment.
    printer.text += &format!("; SPIR-V\n; Version: {}\n; Bound: {bound}\n", Version::from_word(version));
    let mut offset = HEADER_WORDS;
    for instruction in instructions(body) {
        printer.instruction(instruction).map_err(|fault| Malformed { offset, fault })?;
        offset += instruction.len();
    }
    if offset == words.len() { Ok(printer.text) } else { Err(Malformed { offset, fault: Fault::Length }) }
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The type of each id so far; 0 if it has none.
    type_of: Vec<u32>,
    number_types: FxHashMap<u32, NumberType>,
    /// The value of each constant that fits in a word.
    constants: FxHashMap<u32, u32>,
    sets: FxHashMap<u32, ExtSet>,
    /// The type of the literals in the current instruction.
    literal_type: Option<NumberType>,
    /// The names of the enumerants that the current instruction's constants hold.
    comment: String,
    has_bad_string: bool,
}

impl Printer {
    fn instruction(&mut self, words: &[u32]) -> Result<(), Fault> {
        let opcode = opcode_of(words[0]);
        let (desc, op) = describe_opcode(opcode).zip(Op::from_u32(opcode)).ok_or(Fault::Opcode(opcode))?;
        let mut operands = Operands::new(&words[1..]);
        let result_type = desc.has_result_type.then(|| operands.word()).transpose()?;
        self.text.push('\t');
        if desc.has_result {
            let result = operands.word()?;
            *self.type_of.get_mut(result as usize).ok_or(Fault::Id(result))? = result_type.unwrap_or(0);
            self.remember(op, result, operands.remaining());
            push_id(&mut self.text, "%", result);
            self.text.push_str(" = ");
        }
        self.text.push_str(desc.name);
        result_type.into_iter().for_each(|id| push_id(&mut self.text, " %", id));
        let descs = self.prepare(op, desc, result_type, &mut operands)?;
        operands.read_all(descs, &mut |operand| self.operand(operand))?;
        self.text.extend(self.comment.drain(..));
        self.text.push('\n');
        match operands.remaining() {
            _ if self.has_bad_string => Err(Fault::String),
            [] => Ok(()),
            _ => Err(Fault::ExtraWords),
        }
    }

    fn remember(&mut self, op: Op, result: u32, operands: &[u32]) {
        match (op, operands) {
            (Op::TypeInt | Op::TypeFloat, _) => {
                self.number_types.extend(NumberType::of(op, operands).map(|it| (result, it)))
            }
            (Op::Constant, &[value]) => _ = self.constants.insert(result, value),
            (Op::ExtInstImport, _) => {
                let set = decode_string(operands).and_then(|name| ExtSet::from_import_name(&name));
                // The assembler knows the one instruction of this set by number only.
                self.sets.extend(set.filter(|&set| set != ExtSet::DebugPrintf).map(|set| (result, set)));
            }
            _ => {}
        }
    }

    /// Settles what depends on earlier instructions, and returns the descriptors of the operands still to be printed.
    fn prepare(
        &mut self,
        op: Op,
        desc: &InstrDesc,
        result_type: Option<u32>,
        operands: &mut Operands,
    ) -> Result<&'static [OperandDesc], Fault> {
        match (op, operands.remaining()) {
            (Op::Constant | Op::SpecConstant, _) => self.literal_type = self.number_type(result_type),
            (Op::Switch, &[selector, ..]) => {
                self.literal_type = self.number_type(self.type_of.get(selector as usize).copied());
                operands.case_words = self.literal_type.map_or(1, NumberType::words);
            }
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, &[set, number, ..]) => {
                if let Some(extended) = self.sets.get(&set).and_then(|&set| describe_ext(set, number)) {
                    push_id(&mut self.text, " %", operands.word()?);
                    operands.word()?;
                    self.text.extend([" ", extended.name]);
                    return Ok(extended.operands);
                }
            }
            _ => {}
        }
        Ok(desc.operands)
    }

    fn number_type(&self, id: Option<u32>) -> Option<NumberType> {
        self.number_types.get(&id?).copied()
    }

    fn operand(&mut self, operand: Operand) {
        self.text.push(' ');
        match operand {
            Operand::Id(id, constant_kind) => {
                push_id(&mut self.text, "%", id);
                if let Some((kind, &value)) = constant_kind.and_then(|kind| Some((kind, self.constants.get(&id)?))) {
                    self.comment.push_str(if self.comment.is_empty() { " ; " } else { ", " });
                    push_enumerated(&mut self.comment, kind, value);
                }
            }
            Operand::Integer(number) => self.text.push_str(itoa::Buffer::new().format(number)),
            Operand::Float(words) => number::push(&mut self.text, Some(NumberType::FLOAT), words),
            Operand::Number(words) => number::push(&mut self.text, self.literal_type, words),
            Operand::String(words) => match decode_string(words) {
                Some(text) => self.text.extend(["\"", &text.replace('\\', r"\\").replace('"', "\\\""), "\""]),
                None => self.has_bad_string = true,
            },
            Operand::Enumerant(enumerant) => self.text.push_str(enumerant.name),
            Operand::Mask(kind, mask) => push_enumerated(&mut self.text, kind, mask),
            Operand::Opcode(operation) => self.text.push_str(&operation.name["Op".len()..]),
        }
    }
}

#[inline]
fn push_id(text: &mut String, prefix: &str, id: u32) {
    text.push_str(prefix);
    text.push_str(itoa::Buffer::new().format(id));
}

/// The name of a value or the names of a mask's bits, or else the raw word.
fn push_enumerated(text: &mut String, kind: OperandKind, value: u32) {
    if let Some(enumerant) = kind.enumerant(value) {
        return text.push_str(enumerant.name);
    }
    let names: Vec<_> = kind.bits(value).map(|bit| bit.name).collect();
    if kind.category() == Category::Mask && !names.is_empty() {
        text.push_str(&names.join("|"));
    } else {
        number::push(text, None, &[value]);
    }
}

fn decode_string(words: &[u32]) -> Option<String> {
    String::from_utf8(words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect()).ok()
}
