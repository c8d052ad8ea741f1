//! LLVM's data layout string, and the sizes and offsets that follow from it.

use super::{AddrSpace, Context, OpaqueType, StructLayout, StructType, TypeData};
use crate::{Error, Result};
use std::collections::BTreeMap;

/// An alignment in bytes, which is a power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    /// No alignment.
    pub const ONE: Self = Self(0);
    const MAX_LOG2: u32 = 31;

    /// Two to the power of `log2`, or the most that a word can hold.
    pub fn from_log2(log2: u32) -> Self {
        Self(log2.min(Self::MAX_LOG2) as u8)
    }

    /// The largest alignment that divides `bytes`.
    pub fn of(bytes: u64) -> Self {
        Self::from_log2(bytes.trailing_zeros())
    }

    /// The alignment in bytes.
    pub fn bytes(self) -> u32 {
        1 << self.0
    }

    /// What is left of this alignment `offset` bytes further on.
    pub fn at_offset(self, offset: u64) -> Self {
        self.min(Self::of(offset))
    }

    /// The first aligned offset that is not below `offset`.
    pub fn round_up(self, offset: u64) -> u64 {
        offset.checked_next_multiple_of(self.bytes().into()).unwrap_or(u64::MAX)
    }
}

/// How a type lies in memory. Sizes stop at `u64::MAX`.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The bytes from one array element to the next.
    pub size: u64,
    /// The bytes that a store writes.
    pub store_size: u64,
    /// The ABI alignment.
    pub align: Align,
    /// For a structure, the offset of each field.
    pub offsets: Box<[u64]>,
}

/// The sizes and alignments of a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    text: String,
    ints: BTreeMap<u64, Align>,
    floats: BTreeMap<u64, Align>,
    vectors: BTreeMap<u64, Align>,
    pointers: BTreeMap<AddrSpace, (u32, Align)>,
    aggregate: Align,
}

impl Default for DataLayout {
    /// LLVM's defaults, which an empty string gives.
    fn default() -> Self {
        let table = |pairs: &[(u64, u64)]| pairs.iter().map(|&(bits, bytes)| (bits, Align::of(bytes))).collect();
        Self {
            text: String::new(),
            ints: table(&[(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)]),
            floats: BTreeMap::new(),
            vectors: BTreeMap::new(),
            pointers: BTreeMap::from([(AddrSpace::FUNCTION, (64, Align::of(8)))]),
            aggregate: Align::ONE,
        }
    }
}

impl DataLayout {
    /// Reads a `target datalayout` string.
    pub fn parse(text: &str) -> Result<Self> {
        let mut layout = Self { text: text.into(), ..Self::default() };
        for item in text.split('-').filter(|item| !item.is_empty()) {
            if item == "E" {
                return Err(Error::unsupported("the data layout is big-endian, and SPIR-V devices are little-endian"));
            }
            layout.apply(item).ok_or_else(|| Error::invalid(format!("`{item}` is not valid in a data layout")))?;
        }
        Ok(layout)
    }

    fn apply(&mut self, item: &str) -> Option<()> {
        let (kind, rest) = item.split_at_checked(1)?;
        let mut fields = rest.split(':');
        let subject = fields.next()?.trim_start_matches(['u', 'e']);
        let mut number = || fields.next()?.parse::<u32>().ok();
        let align =
            |bits: u32| (bits.is_multiple_of(8) && bits.is_power_of_two()).then(|| Align::of(u64::from(bits / 8)));
        match kind {
            "i" => _ = self.ints.insert(subject.parse().ok()?, align(number()?)?),
            "f" => _ = self.floats.insert(subject.parse().ok()?, align(number()?)?),
            "v" => _ = self.vectors.insert(subject.parse().ok()?, align(number()?)?),
            "a" => self.aggregate = align(number()?.max(8))?,
            "p" => {
                let space = AddrSpace(if subject.is_empty() { 0 } else { subject.parse().ok()? });
                self.pointers.insert(space, (number().filter(|&bits| bits > 0)?, align(number()?)?));
            }
            // Mangling, native widths, the stack and default address spaces move no byte.
            _ => {}
        }
        Some(())
    }

    /// The string that this was read from.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The width of a pointer.
    pub fn pointer_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).0
    }

    fn pointer(&self, space: AddrSpace) -> (u32, Align) {
        *self.pointers.get(&space).unwrap_or_else(|| &self.pointers[&AddrSpace::FUNCTION])
    }

    /// The layout of a new type, whose members `cx` already holds.
    pub(super) fn layout_of(&self, cx: &Context, data: &TypeData) -> Layout {
        match data {
            &TypeData::Int(bits) => {
                let listed = self.ints.range(u64::from(bits)..).next().or(self.ints.last_key_value());
                Layout::of_bits(bits.into(), listed.map(|(_, &align)| align))
            }
            TypeData::Float(kind) => Layout::of_bits(kind.bits().into(), self.floats.get(&kind.bits().into()).copied()),
            &TypeData::Pointer { space, .. } => self.pointer_layout(space),
            &TypeData::Vector { element, lanes } => {
                let bits = u64::from(cx.bits(element)) * u64::from(lanes);
                Layout::of_bits(bits, self.vectors.get(&bits).copied())
            }
            &TypeData::Array { element, length } => {
                Layout::of_bytes(cx.size(element).saturating_mul(length), cx.align(element))
            }
            &TypeData::TargetArray { element, length, stride } => {
                let length = length.and_then(|length| cx.as_u64(length)).unwrap_or(0);
                Layout::of_bytes(stride.map_or(cx.size(element), u64::from).saturating_mul(length), cx.align(element))
            }
            TypeData::Struct(structure) => self.struct_layout(cx, structure),
            TypeData::Opaque(opaque) => self.opaque_layout(opaque),
            TypeData::Void | TypeData::Function(_) | TypeData::Token | TypeData::Metadata => Layout::default(),
        }
    }

    fn pointer_layout(&self, space: AddrSpace) -> Layout {
        let (bits, align) = self.pointer(space);
        Layout::of_bits(bits.into(), Some(align))
    }

    fn struct_layout(&self, cx: &Context, structure: &StructType) -> Layout {
        let (mut end, mut align) = (0, Align::ONE);
        let place = |(index, &field)| {
            let offset = match &structure.layout {
                StructLayout::Natural => cx.align(field).round_up(end),
                StructLayout::Packed => end,
                StructLayout::Explicit { offsets, .. } => offsets.get(index).map_or(end, |&offset: &u32| offset.into()),
            };
            if structure.layout != StructLayout::Packed {
                align = align.max(cx.align(field));
            }
            end = offset.saturating_add(cx.size(field));
            offset
        };
        let offsets = structure.fields.iter().enumerate().map(place).collect();
        let store_size = align.round_up(end);
        if structure.layout != StructLayout::Packed {
            align = align.max(self.aggregate);
        }
        Layout { size: align.round_up(store_size), store_size, align, offsets }
    }

    /// As LLVM's `TargetExtType::getLayoutType`: a handle takes the room of a pointer.
    fn opaque_layout(&self, opaque: &OpaqueType) -> Layout {
        match (&*opaque.name, &*opaque.ints) {
            ("spirv.Padding", &[bytes]) => Layout::of_bytes(bytes.into(), Align::ONE),
            ("spirv.Type", &[_, size, align]) if size > 0 && align > 0 => {
                Layout::of_bytes(size.into(), Align::of(align.into()))
            }
            ("spirv.Type", _) => Layout::of_bytes(4, Align::of(4)),
            ("spirv.Layout", &[size, ..]) => Layout::of_bytes(size.into(), Align::of(4)),
            _ => self.pointer_layout(AddrSpace::FUNCTION),
        }
    }
}

impl Layout {
    fn of_bytes(store_size: u64, align: Align) -> Self {
        Self { size: align.round_up(store_size), store_size, align, offsets: Box::default() }
    }

    /// With no listed alignment, a value is aligned to its size.
    fn of_bits(bits: u64, listed: Option<Align>) -> Self {
        let bytes = bits.div_ceil(8);
        Self::of_bytes(bytes, listed.unwrap_or(Align::of(bytes.next_power_of_two())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Type;

    #[test]
    fn sizes_follow_the_string() {
        let cx = Context::new(DataLayout::parse("e-p:32:32-i64:64-v96:128").unwrap());
        let structure = cx.struct_type([Type::I8, Type::I64, cx.pointer_type(AddrSpace::GLOBAL), cx.int_type(24)]);
        assert_eq!((&*cx.layout(structure).offsets, cx.size(structure)), (&[0, 8, 16, 20][..], 24));
        let triple = cx.vector_type(Type::F32, 3);
        assert_eq!((cx.layout(triple).store_size, cx.size(triple)), (12, 16));
        assert_eq!(cx.align(cx.int_type(128)).bytes(), 8);
        assert_eq!(cx.size(cx.vector_type(Type::BOOL, 12)), 2);
    }

    #[test]
    fn bad_strings_are_refused() {
        for text in ["E", "i64", "i64:7", "p:0:8", "é"] {
            assert!(DataLayout::parse(text).is_err(), "{text}");
        }
    }
}
