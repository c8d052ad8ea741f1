//! Where the metadata records of a module or a function are.

use crate::codes::metadata as code;
use crate::damaged;
use crate::stream::{BlockInfo, BlockReader, Cursor, Entry, Fields, Record, Span, lookup, text};
use spirv_mir::Result;

/// The contents of one metadata block. Its strings are numbered first, and then its records.
#[derive(Default)]
pub struct NodeTable<'a> {
    reader: Option<BlockReader<'a>>,
    strings: Vec<&'a [u8]>,
    positions: Vec<u64>,
    /// Each named node, with the numbers of its operands.
    pub named: Vec<(String, Vec<u64>)>,
    /// For each variable or declaration that has attachments: its value number, then pairs of kind and node.
    pub symbol_attachments: Vec<Vec<u64>>,
}

impl<'a> NodeTable<'a> {
    pub fn read(span: Span<'a>, info: &'a BlockInfo) -> Result<Self> {
        let (mut table, mut reader, mut record) = (Self::default(), span.open(info), Record::roomy());
        let (mut name, mut first_indexed) = (String::new(), 0);
        loop {
            let position = reader.position();
            match reader.next(&mut record)? {
                Entry::Record => {}
                Entry::Block(_) => continue,
                Entry::End => return Ok(Self { reader: Some(reader), ..table }),
            }
            match record.code {
                code::STRINGS => table.read_strings(&record)?,
                // A large block ends with the positions of its records, so they need not even be decoded.
                code::INDEX_OFFSET => {
                    let [low, high] = Fields(&record.fields).array()?;
                    first_indexed = reader.position();
                    reader.skip_bits(high << 32 | low)?;
                }
                code::INDEX => table.positions.extend(record.fields.iter().scan(first_indexed, |position, &step| {
                    *position = position.saturating_add(step);
                    Some(*position)
                })),
                code::NAME => name = text(&record.fields),
                code::NAMED_NODE => table.named.push((std::mem::take(&mut name), record.fields.clone())),
                code::SYMBOL_ATTACHMENT => table.symbol_attachments.push(record.fields.clone()),
                _ => table.positions.push(position),
            }
        }
    }

    /// The blob has the lengths, and then the characters.
    fn read_strings(&mut self, record: &Record<'a>) -> Result<()> {
        let malformed = || damaged("the metadata strings are malformed");
        let [count, offset] = Fields(&record.fields).array()?;
        let (lengths, mut characters) = record.blob.split_at_checked(offset as usize).ok_or_else(malformed)?;
        let mut lengths = Cursor::new(lengths);
        for _ in 0..count {
            let string = characters.split_off(..lengths.variable(6) as usize).filter(|_| !lengths.overran());
            self.strings.push(string.ok_or_else(malformed)?);
        }
        Ok(())
    }

    /// How many nodes there are.
    pub fn count(&self) -> usize {
        self.strings.len() + self.positions.len()
    }

    fn get<'r>(&self, index: u64, record: &'r mut Record<'a>) -> Result<Node<'r>> {
        if let Some(string) = lookup(&self.strings, index) {
            return Ok(Node::String(string));
        }
        let found = self.reader.as_ref().zip(lookup(&self.positions, index - self.strings.len() as u64));
        let (reader, &position) = found.ok_or_else(|| damaged("a metadata node is used and not defined"))?;
        reader.record_at(position, record)?;
        Ok(Node::Record(record.code, &record.fields))
    }
}

/// A node as the file has it.
pub enum Node<'a> {
    String(&'a [u8]),
    /// The code and the fields.
    Record(u64, &'a [u64]),
}

/// The nodes that a function sees: those of the module, then its own.
#[derive(Clone, Copy)]
pub struct Nodes<'t, 'a> {
    pub module: &'t NodeTable<'a>,
    pub function: &'t NodeTable<'a>,
}

impl<'a> Nodes<'_, 'a> {
    /// Decodes a node, using `record` for its fields.
    pub fn get<'r>(self, id: u64, record: &'r mut Record<'a>) -> Result<Node<'r>> {
        match id.checked_sub(self.module.count() as u64) {
            Some(index) => self.function.get(index, record),
            None => self.module.get(id, record),
        }
    }

    /// The first `N` fields of a node that must have one of these codes.
    pub fn fields<const N: usize>(self, id: u64, codes: &[u64], record: &mut Record<'a>) -> Result<[u64; N]> {
        match self.get(id, record)? {
            Node::Record(code, fields) if codes.contains(&code) => Fields(fields).array(),
            _ => Err(damaged("a metadata node is of the wrong kind")),
        }
    }

    /// The text of a field that is one more than the number of a string, or zero for none.
    pub fn string(self, field: u64) -> Result<String> {
        let Some(id) = field.checked_sub(1) else { return Ok(String::new()) };
        match self.get(id, &mut Record::default())? {
            Node::String(bytes) => Ok(String::from_utf8_lossy(bytes).into_owned()),
            Node::Record(..) => Err(damaged("a metadata node stands where a string must")),
        }
    }
}
