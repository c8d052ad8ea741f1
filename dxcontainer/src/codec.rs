//! One description of each layout serves for reading, writing and checking.
//!
//! A part describes itself by handing each field, in order, to a [`Codec`]. One that reads fills the field from its
//! bytes; one that writes appends the field to its bytes. Both know the path of the current field, so every fault names
//! it, and both note the values that the field's type does not allow.

use std::collections::HashMap;

use crate::fault::{Fault, Result, join};

/// The most bytes that are decoded from one container, not counting the parts that only pass through. Bytes count each
/// time that an offset leads to them, so this bounds time and memory however the offsets overlap.
pub const MAX_DECODED_BYTES: usize = 1 << 20;

const BYTE: usize = u8::BITS as usize;

/// A number in a file. All are little-endian.
pub trait Field: Copy + Default + PartialEq {
    /// Its usual width in bits.
    const WIDTH: usize;

    fn to_bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;

    /// Why this value is illegal wherever it stands.
    fn objection(self) -> Option<String> {
        None
    }
}

macro_rules! integer_fields {
    ($($integer:ty),*) => {$(
        impl Field for $integer {
            const WIDTH: usize = Self::BITS as usize;

            fn to_bits(self) -> u64 {
                self as u64
            }

            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

integer_fields!(u8, u16, u32, u64);

impl Field for bool {
    const WIDTH: usize = BYTE;

    fn to_bits(self) -> u64 {
        self.into()
    }

    fn from_bits(bits: u64) -> Self {
        bits != 0
    }
}

/// Hands fields of `$owner` to `$codec` in order, each with its usual width or the one after a colon.
macro_rules! fields {
    ($codec:ident, $owner:ident, $($field:ident $(: $width:literal)?),*) => {
        $(fields!(@one $codec, stringify!($field), &mut $owner.$field $(, $width)?);)*
    };
    (@one $codec:ident, $name:expr, $field:expr) => { $codec.field($name, $field)? };
    (@one $codec:ident, $name:expr, $field:expr, $width:literal) => { $codec.narrow($name, $field, $width)? };
}
pub(crate) use fields;

/// A field that holds the offset of something else in the part.
pub struct Pointer {
    position: usize,
    target: usize,
    path: String,
}

#[derive(Default)]
pub struct Codec<'a> {
    /// The bytes being read; `None` when writing.
    input: Option<&'a [u8]>,
    pub output: Vec<u8>,
    /// Where `input` starts in the file.
    base: usize,
    /// In bits.
    cursor: usize,
    path: String,
    /// How much of [`MAX_DECODED_BYTES`] has been used.
    pub spent: usize,
    /// The offset in the file of each field and item that has been read.
    offsets: HashMap<String, usize>,
    /// The illegal values so far.
    pub objections: Vec<Fault>,
}

impl<'a> Codec<'a> {
    pub fn reading(input: &'a [u8], base: usize, spent: usize) -> Self {
        Self { input: Some(input), base, spent, ..Self::default() }
    }

    pub fn writing() -> Self {
        Self::default()
    }

    pub fn input(&self) -> Option<&'a [u8]> {
        self.input
    }

    /// In bytes, from the start of the part.
    pub fn position(&self) -> usize {
        self.cursor / BYTE
    }

    pub fn fault(&self, field: &str, message: impl Into<String>) -> Fault {
        self.locate(Fault::new(join(&self.path, field), message))
    }

    /// Adds the offset of a fault's field, or else of the place that reading has reached.
    pub fn locate(&self, fault: Fault) -> Fault {
        let offset = self.offsets.get(&fault.field).copied().unwrap_or(self.base + self.position());
        if self.input.is_some() { fault.at(offset) } else { fault }
    }

    /// Takes back the objection to the last field, as the error of a part whose layout depends on that field.
    pub fn last_objection(&mut self) -> Fault {
        self.objections.pop().unwrap_or_else(|| self.fault("", "is not known"))
    }

    pub fn spend(&mut self, field: &str, bytes: usize) -> Result {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MAX_DECODED_BYTES {
            return Err(self.fault(field, format!("takes the decoded data past {MAX_DECODED_BYTES} bytes")));
        }
        Ok(())
    }

    fn mark(&mut self, field: &str) {
        if self.input.is_some() {
            self.offsets.insert(join(&self.path, field), self.base + self.position());
        }
    }

    pub fn field<T: Field>(&mut self, name: &str, value: &mut T) -> Result {
        self.narrow(name, value, T::WIDTH)
    }

    /// A field of `width` bits. Fields that share a byte fill it from the lowest bit up.
    pub fn narrow<T: Field>(&mut self, name: &str, value: &mut T, width: usize) -> Result {
        self.mark(name);
        let (span, shift) = (self.position()..(self.cursor + width).div_ceil(BYTE), self.cursor % BYTE);
        self.spend(name, span.len())?;
        let mask = u64::MAX >> (u64::WIDTH - width);
        if let Some(input) = self.input {
            let bytes = input.get(span).ok_or_else(|| self.fault(name, "lies past the end"))?;
            *value = T::from_bits(bytes.iter().rfold(0, |bits, &byte| bits << BYTE | u64::from(byte)) >> shift & mask);
        } else if value.to_bits() > mask {
            return Err(self.fault(name, format!("{} does not fit in {width} bits", value.to_bits())));
        } else {
            self.output.resize(span.end, 0);
            let bytes = (value.to_bits() << shift).to_le_bytes();
            self.output[span].iter_mut().zip(bytes).for_each(|(old, new)| *old |= new);
        }
        self.objections.extend(value.objection().map(|objection| self.fault(name, objection)));
        self.cursor += width;
        Ok(())
    }

    /// A field that only some versions have. Without it, the value must be the default.
    pub fn field_if<T: Field>(&mut self, is_present: bool, name: &str, value: &mut T) -> Result {
        if is_present { self.field(name, value) } else { self.absent(name, value) }
    }

    pub fn absent<T: Default + PartialEq>(&self, name: &str, value: &T) -> Result {
        if *value == T::default() { Ok(()) } else { Err(self.fault(name, "does not exist in this version")) }
    }

    /// Skips or zeroes the bytes up to `position`.
    pub fn pad_to(&mut self, position: usize) {
        self.cursor = position.saturating_mul(BYTE);
        if self.input.is_none() {
            self.output.resize(position, 0);
        }
    }

    /// Runs `describe` with `name` added to the path.
    pub fn within(&mut self, name: &str, describe: impl FnOnce(&mut Self) -> Result) -> Result {
        self.mark(name);
        let inner = join(&self.path, name);
        let outer = std::mem::replace(&mut self.path, inner);
        describe(self)?;
        self.path = outer;
        Ok(())
    }

    /// A field of `width` bits that holds the length of a list.
    pub fn count<T: Default>(&mut self, name: &str, items: &mut Vec<T>, width: usize) -> Result {
        let mut count = items.len() as u64;
        self.narrow(name, &mut count, width)?;
        if self.input.is_some_and(|input| count > input.len() as u64) {
            return Err(self.fault(name, format!("a count of {count} is more than there is room for")));
        }
        self.resize(name, items, count as usize)
    }

    /// Gives a list the length that other fields imply.
    pub fn resize<T: Default>(&mut self, name: &str, items: &mut Vec<T>, count: usize) -> Result {
        if self.input.is_none() && items.len() != count {
            return Err(self.fault(name, format!("must have {count} items, but has {}", items.len())));
        }
        self.spend(name, count)?;
        items.resize_with(count, T::default);
        Ok(())
    }

    pub fn each<T>(
        &mut self,
        name: &str,
        items: &mut [T],
        mut describe: impl FnMut(&mut T, &mut Self) -> Result,
    ) -> Result {
        let mut items = items.iter_mut().enumerate();
        items.try_for_each(|(index, item)| self.within(&format!("{name}[{index}]"), |codec| describe(item, codec)))
    }

    pub fn array<T: Field>(&mut self, name: &str, values: &mut [T]) -> Result {
        self.each(name, values, |value, codec| codec.field("", value))
    }

    pub fn pointer(&mut self, name: &str) -> Result<Pointer> {
        let (position, mut target) = (self.position(), 0u32);
        self.field(name, &mut target)?;
        Ok(Pointer { position, target: target as usize, path: join(&self.path, name) })
    }

    /// Goes to what `pointer` points at. When writing, that is the end, and the pointer is filled in.
    pub fn follow(&mut self, pointer: &Pointer) -> Result {
        match self.input {
            Some(input) if pointer.target > input.len() => {
                let message = format!("{:#x} is past the end of the part's {} bytes", pointer.target, input.len());
                return Err(Fault::new(&pointer.path, message).at(self.base + pointer.position));
            }
            Some(_) => self.pad_to(pointer.target),
            None => {
                let end = (self.output.len() as u32).to_le_bytes();
                self.output[pointer.position..][..end.len()].copy_from_slice(&end);
            }
        }
        Ok(())
    }
}
