//! Abbreviations: the layouts that a file defines for its own records.

use super::{Cursor, Record, cut_short};
use crate::damaged;
use smallvec::SmallVec;
use spirv_mir::Result;

/// Literals take no bits in a record, so without a limit a short file could decode to a very long one.
const MAX_FIELDS: u64 = 128;
const MAX_WIDTH: u64 = 32;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How one number is written.
#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
}

/// What follows the single fields of a record.
#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Field),
    Blob,
}

/// One item of a definition.
enum Item {
    Field(Field),
    Array,
    Blob,
}

/// The layout of a record.
pub struct Abbreviation {
    code: Field,
    fields: Vec<Field>,
    tail: Tail,
}

impl Field {
    #[inline(always)]
    fn read(self, cursor: &mut Cursor) -> u64 {
        match self {
            Self::Literal(value) => value,
            Self::Fixed(width) => cursor.fixed(width),
            Self::Variable(width) => cursor.variable(width),
            Self::Char6 => CHAR6[cursor.fixed(6) as usize].into(),
        }
    }
}

impl Item {
    fn read(cursor: &mut Cursor) -> Option<Self> {
        if cursor.fixed(1) == 1 {
            return Some(Self::Field(Field::Literal(cursor.variable(8))));
        }
        Some(match cursor.fixed(3) {
            encoding @ (1 | 2) => Self::Field(match (encoding, cursor.variable(5)) {
                (_, 0) => Field::Literal(0),
                (1, width @ ..=MAX_WIDTH) => Field::Fixed(width as u32),
                (2, width @ 2..=MAX_WIDTH) => Field::Variable(width as u32),
                _ => return None,
            }),
            3 => Self::Array,
            4 => Self::Field(Field::Char6),
            5 => Self::Blob,
            _ => return None,
        })
    }
}

impl Abbreviation {
    /// Reads a definition.
    pub fn define(cursor: &mut Cursor) -> Result<Self> {
        Self::from_items(cursor).ok_or_else(|| damaged("an abbreviation is malformed"))
    }

    fn from_items(cursor: &mut Cursor) -> Option<Self> {
        let count = Some(cursor.variable(5)).filter(|&count| count <= MAX_FIELDS)?;
        let mut items = SmallVec::<[Item; 16]>::new();
        for _ in 0..count {
            items.push(Item::read(cursor)?);
        }
        let (single, tail) = match &items[..] {
            [.., Item::Array, Item::Field(Field::Literal(_))] => return None,
            [single @ .., Item::Array, Item::Field(element)] => (single, Tail::Array(*element)),
            [single @ .., Item::Blob] => (single, Tail::Blob),
            single => (single, Tail::None),
        };
        let (&Item::Field(code), rest) = single.split_first()? else { return None };
        let mut fields = Vec::with_capacity(rest.len());
        for item in rest {
            let &Item::Field(field) = item else { return None };
            fields.push(field);
        }
        Some(Self { code, fields, tail })
    }

    /// Reads a record that has this layout.
    #[inline(always)]
    pub fn read<'a>(&self, cursor: &mut Cursor<'a>, record: &mut Record<'a>) -> Result<()> {
        record.code = self.code.read(cursor);
        for field in &self.fields {
            record.fields.push(field.read(cursor));
        }
        match self.tail {
            Tail::None => {}
            Tail::Array(element) => read_array(cursor, record, |cursor| element.read(cursor))?,
            Tail::Blob => {
                let length = cursor.variable(6);
                record.blob = cursor.bytes(length).ok_or_else(cut_short)?;
            }
        }
        Ok(())
    }
}

/// Reads a record that has no abbreviation.
#[inline(always)]
pub fn read_plain(cursor: &mut Cursor, record: &mut Record) -> Result<()> {
    record.code = cursor.plain_field();
    read_array(cursor, record, Cursor::plain_field)
}

#[inline(always)]
fn read_array<'a>(cursor: &mut Cursor<'a>, record: &mut Record, read: impl Fn(&mut Cursor<'a>) -> u64) -> Result<()> {
    let length = cursor.plain_field();
    if length > cursor.remaining() {
        return Err(cut_short());
    }
    // A copy can stay in registers.
    let mut copy = *cursor;
    let start = record.fields.len();
    record.fields.resize(start + length as usize, 0);
    record.fields[start..].fill_with(|| read(&mut copy));
    *cursor = copy;
    Ok(())
}
