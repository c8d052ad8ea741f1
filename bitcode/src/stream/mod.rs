//! The bitstream container: nested blocks of records, each a code and a list of numbers.
//!
//! The `llvm-bitcode` crate walks a stream once from its start. We need more: to set a block aside by its length and
//! read it later on another thread, to come back to one metadata record by its position, and to allocate nothing for
//! a record.

mod abbreviation;
mod cursor;

use crate::damaged;
use abbreviation::Abbreviation;
pub use cursor::Cursor;
use rustc_hash::FxHashMap;
use spirv_mir::{Error, Result};

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
const TOP_LEVEL_ID_WIDTH: u32 = 2;
const MAX_ID_WIDTH: u64 = 32;
/// In the block info, says which kind of block the next abbreviations are for.
const SELECT_BLOCK: u64 = 1;

#[cold]
fn cut_short() -> Error {
    damaged("it is cut short, or a length in it is wrong")
}

/// One record. Reading the next one reuses its memory.
#[derive(Clone, Default)]
pub struct Record<'a> {
    pub code: u64,
    pub fields: Vec<u64>,
    pub blob: &'a [u8],
}

impl Record<'_> {
    /// A record that few of a block's will outgrow.
    pub fn roomy() -> Self {
        Self { fields: Vec::with_capacity(64), ..Self::default() }
    }
}

/// The fields of a record that are still to be read.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u64]);

impl<'a> Fields<'a> {
    /// The next field, which must be there.
    #[inline]
    pub fn take(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_few_fields)
    }

    /// The next field, if there is one.
    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// The next `N` fields.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u64; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(too_few_fields)?;
        self.0 = rest;
        Ok(*first)
    }

    /// The next `count` fields.
    pub fn slice(&mut self, count: u64) -> Result<&'a [u64]> {
        usize::try_from(count).ok().and_then(|count| self.0.split_off(..count)).ok_or_else(too_few_fields)
    }

    /// Skips a range of integers that have `bits` bits.
    pub fn skip_range(&mut self, bits: u64) -> Result<()> {
        let words = if bits > 64 { self.take().map(|counts| (counts & 0xffff_ffff) + (counts >> 32))? } else { 2 };
        self.slice(words).map(drop)
    }
}

#[cold]
fn too_few_fields() -> Error {
    damaged("a record has too few fields")
}

/// The text whose bytes are these fields.
pub fn text(fields: &[u64]) -> String {
    let bytes = fields.iter().map(|&field| field as u8).collect();
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// A signed number, which is written with its sign in the lowest bit.
#[inline]
pub fn signed(field: u64) -> i64 {
    match (field & 1, (field >> 1) as i64) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}

/// The entry of a table that a field names.
#[inline]
pub fn lookup<T>(table: &[T], index: u64) -> Option<&T> {
    table.get(usize::try_from(index).ok()?)
}

/// A block that has not been read.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    /// The kind of block.
    pub id: u64,
    id_width: u32,
    bytes: &'a [u8],
}

impl<'a> Span<'a> {
    /// Reads the header of a block, and moves past its contents.
    fn skip(cursor: &mut Cursor<'a>) -> Result<Self> {
        let (id, id_width) = (cursor.variable(8), cursor.variable(4));
        cursor.align();
        let words = cursor.fixed(32);
        let bytes = cursor.bytes(words * 4).filter(|_| (1..=MAX_ID_WIDTH).contains(&id_width));
        Ok(Self { id, id_width: id_width as u32, bytes: bytes.ok_or_else(cut_short)? })
    }

    /// The outermost blocks of a stream. Tools may pad a file after the last one.
    pub fn top_level(bytes: &'a [u8]) -> impl Iterator<Item = Result<Self>> {
        let mut cursor = Cursor::new(bytes);
        std::iter::from_fn(move || (cursor.fixed(TOP_LEVEL_ID_WIDTH) == ENTER_BLOCK).then(|| Self::skip(&mut cursor)))
    }

    /// The length of its contents, in bytes.
    pub fn size(self) -> usize {
        self.bytes.len()
    }

    /// Starts reading.
    pub fn open(self, info: &'a BlockInfo) -> BlockReader<'a> {
        self.open_with(info.0.get(&self.id).map_or(&[], Vec::as_slice))
    }

    /// Starts reading a block that stands before the block info, or outside the module.
    pub fn open_alone(self) -> BlockReader<'a> {
        self.open_with(&[])
    }

    fn open_with(self, shared: &'a [Abbreviation]) -> BlockReader<'a> {
        BlockReader { cursor: Cursor::new(self.bytes), id_width: self.id_width, shared, own: Vec::new() }
    }

    /// The bytes of a block that holds only a blob.
    pub fn blob(self) -> Result<&'a [u8]> {
        let mut record = Record::default();
        self.open_alone().next(&mut record)?;
        Ok(record.blob)
    }

    /// Visits every record, and skips inner blocks.
    #[inline]
    pub fn for_each(self, info: &'a BlockInfo, mut visit: impl FnMut(&Record<'a>) -> Result<()>) -> Result<()> {
        let (mut reader, mut record) = (self.open(info), Record::roomy());
        loop {
            match reader.next(&mut record)? {
                Entry::Record => visit(&record)?,
                Entry::Block(_) => {}
                Entry::End => return Ok(()),
            }
        }
    }
}

/// The abbreviations that all blocks of a kind start with.
#[derive(Default)]
pub struct BlockInfo(FxHashMap<u64, Vec<Abbreviation>>);

impl BlockInfo {
    /// Reads the block that defines them.
    pub fn read(span: Span) -> Result<Self> {
        let mut info = Self::default();
        let (mut reader, mut record, mut selected) = (span.open_alone(), Record::default(), 0);
        loop {
            let entry = reader.next(&mut record)?;
            info.0.entry(selected).or_default().append(&mut reader.own);
            match entry {
                Entry::Record if record.code == SELECT_BLOCK => selected = Fields(&record.fields).take()?,
                Entry::End => return Ok(info),
                _ => {}
            }
        }
    }
}

/// What comes next in a block.
pub enum Entry<'a> {
    Record,
    Block(Span<'a>),
    End,
}

/// A position in a block.
pub struct BlockReader<'a> {
    cursor: Cursor<'a>,
    id_width: u32,
    shared: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> BlockReader<'a> {
    /// Reads the next entry; a record goes into `record`.
    #[inline(always)]
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Entry<'a>> {
        // A copy can stay in registers.
        let mut cursor = self.cursor;
        let entry = loop {
            match cursor.fixed(self.id_width) {
                END_BLOCK => break Entry::End,
                ENTER_BLOCK => {
                    self.cursor = cursor;
                    return Span::skip(&mut self.cursor).map(Entry::Block);
                }
                DEFINE_ABBREVIATION => {
                    self.cursor = cursor;
                    self.own.push(Abbreviation::define(&mut self.cursor)?);
                    cursor = self.cursor;
                }
                id => {
                    self.read_record(id, &mut cursor, record)?;
                    break Entry::Record;
                }
            }
        };
        self.cursor = cursor;
        if cursor.overran() { Err(cut_short()) } else { Ok(entry) }
    }

    #[inline(always)]
    fn read_record(&self, id: u64, cursor: &mut Cursor<'a>, record: &mut Record<'a>) -> Result<()> {
        record.fields.clear();
        if id == PLAIN_RECORD {
            return abbreviation::read_plain(cursor, record);
        }
        let index = id.wrapping_sub(FIRST_ABBREVIATION);
        let abbreviation = lookup(self.shared, index).or_else(|| lookup(&self.own, index - self.shared.len() as u64));
        abbreviation.ok_or_else(|| damaged("a record has an undefined abbreviation"))?.read(cursor, record)
    }

    /// The position in the block, in bits.
    pub fn position(&self) -> u64 {
        self.cursor.position as u64
    }

    /// Moves forward.
    pub fn skip_bits(&mut self, count: u64) -> Result<()> {
        if count > self.cursor.remaining() {
            return Err(cut_short());
        }
        self.cursor.position += count as usize;
        Ok(())
    }

    /// Reads the record at a position that this reader has passed.
    pub fn record_at(&self, position: u64, record: &mut Record<'a>) -> Result<()> {
        let mut cursor = self.cursor;
        cursor.position = position.min(self.position()) as usize;
        loop {
            match cursor.fixed(self.id_width) {
                DEFINE_ABBREVIATION => drop(Abbreviation::define(&mut cursor)?),
                id => return self.read_record(id, &mut cursor, record),
            }
        }
    }
}
