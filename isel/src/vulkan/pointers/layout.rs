//! Infers the type of a variable from the accesses to it.
//!
//! Declared types say little: a buffer has none, rustc declares bytes, and LLVM lets an index run from one field into
//! the next. What is certain is each access's [`Position`]. If all computed offsets are multiples of some stride, the
//! memory is an array of records of that size, and each access names a fixed place in a record. Where those places
//! agree they are the record's fields. Where they do not, the memory is punned, and becomes an array of plain cells.

use super::address::{Position, gcd};
use super::units::{self, MAX_LANES};
use crate::Target;
use spirv::Capability;
use spirv_mc::Version;
use spirv_mir::*;

/// The stride of a record that is not repeated, which lies beyond every offset.
const UNREPEATED: u32 = i32::MAX as u32;
/// A record with more fields than this is data, and no structure.
const MAX_FIELDS: usize = 256;
/// Longer arrays are made of rows, since an `OpConstantComposite` has fewer than 65,536 words.
const MAX_ROW: u32 = 1 << 15;
/// Arrays in a uniform buffer have a stride that is a multiple of this.
const UNIFORM_STRIDE: u32 = 16;

/// One unit of an access.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub position: Position,
    /// `void` where only the stride matters.
    pub ty: Type,
    pub atomic: bool,
}

/// A scalar or a vector in a record.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: u32,
    pub ty: Type,
}

/// An array of records.
#[derive(Clone, Debug)]
pub struct Layout {
    pub stride: u32,
    /// In the order of their offsets.
    pub fields: Vec<Field>,
    /// The number of records, unless the host decides it.
    pub count: Option<u32>,
    /// The length of the rows that the array is cut into, if it is.
    pub row: Option<u32>,
    /// Whether the one field is a cell that holds the bits of other types.
    pub punned: bool,
}

impl Layout {
    pub fn is_array(&self) -> bool {
        self.count != Some(1)
    }

    /// Whether a record is a structure, and not just its one field.
    pub fn has_members(&self, space: AddrSpace) -> bool {
        self.fields.len() > 1 || (is_block(space) && (!self.is_array() || self.fields[0].offset != 0))
    }

    /// The field that holds a `ty` at this offset from the start of the array, and the lane if it is only that.
    pub fn find(&self, cx: &Context, offset: i32, ty: Type) -> Option<(usize, Option<u32>)> {
        let offset = offset.rem_euclid(self.stride as i32) as u32;
        let index = self.fields.partition_point(|field| field.offset <= offset).checked_sub(1)?;
        let field = self.fields[index];
        if (field.offset, field.ty) == (offset, ty) {
            return Some((index, None));
        }
        let lane = units::lanes(cx, field.ty).position(|(at, lane)| (field.offset + at, lane) == (offset, ty))?;
        Some((index, Some(lane as u32)))
    }

    /// Makes sure of a field or lane for a unit. Fails if that would overlap another field or break Vulkan's
    /// alignments.
    fn require(&mut self, cx: &Context, offset: i32, ty: Type) -> bool {
        if self.find(cx, offset, ty).is_some() {
            return true;
        }
        let new = Field { offset: offset.rem_euclid(self.stride as i32) as u32, ty };
        let end = |field: &Field| u64::from(field.offset) + cx.layout(field.ty).store_size;
        let align = natural_size(cx, ty);
        let index = self.fields.partition_point(|field| field.offset <= new.offset);
        let next = self.fields.get(index).map_or(self.stride, |field| field.offset);
        let fits = new.offset.is_multiple_of(align)
            && (self.stride == UNREPEATED || self.stride.is_multiple_of(align))
            && self.fields[..index].last().is_none_or(|previous| end(previous) <= new.offset.into())
            && end(&new) <= next.into()
            && self.fields.len() < MAX_FIELDS;
        if fits {
            self.fields.insert(index, new);
        }
        fits
    }
}

/// The size and alignment of a unit on Vulkan, where three lanes take the room of four.
fn natural_size(cx: &Context, unit: Type) -> u32 {
    cx.size(cx.scalar(unit)) as u32 * cx.lanes(unit).unwrap_or(1).next_power_of_two()
}

/// Whether variables in this space are a `Block` with stated offsets.
pub fn is_block(space: AddrSpace) -> bool {
    matches!(space, AddrSpace::STORAGE_BUFFER | AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT)
}

/// The capability that a storage buffer needs to hold this type, and the version from which that is no extension.
pub fn storage_capability(cx: &Context, ty: Type) -> Option<(Capability, Version)> {
    match cx.bits(ty) {
        8 => Some((Capability::StorageBuffer8BitAccess, Version::V1_5)),
        16 => Some((Capability::StorageBuffer16BitAccess, Version::V1_3)),
        _ => None,
    }
}

/// The memory whose layout is wanted.
pub struct Memory<'a> {
    pub cx: &'a Context,
    pub target: &'a Target,
    pub space: AddrSpace,
    /// In bytes, unless the host decides it.
    pub size: Option<u32>,
    pub uses: &'a [Use],
}

impl Memory<'_> {
    /// The plainest layout that serves every use.
    pub fn layout(&self) -> Result<Layout> {
        match self.typed() {
            Some(layout) => Ok(layout),
            None => self.cells(),
        }
    }

    fn typed(&self) -> Option<Layout> {
        if !self.uses.iter().all(|each| self.can_hold(each)) {
            return None;
        }
        let step = self.uses.iter().fold(0, |step, each| gcd(step, each.position.step));
        // naga checks an index against the whole records that fit in a buffer, and the last may be cut short.
        let only_scalars = self.target.wgpu && self.size.is_none();
        let vectors = !only_scalars && !self.uses.iter().any(|each| each.atomic);
        let are_parameters = step == 0 && matches!(self.space, AddrSpace::UNIFORM | AddrSpace::PUSH_CONSTANT);
        let plain_array = |vectors: bool| {
            let size = |each: &Use| natural_size(self.cx, if vectors { each.ty } else { self.cx.scalar(each.ty) });
            let stride = self.uses.iter().map(size).max().filter(|&size| size > 0 && step.is_multiple_of(size))?;
            self.records(stride, vectors).filter(|layout| layout.fields.len() == 1 && !are_parameters)
        };
        let has_records = !only_scalars && step < UNREPEATED;
        let records = || self.records(if step == 0 { UNREPEATED } else { step }, vectors);
        plain_array(vectors).or_else(|| plain_array(false)).or_else(|| has_records.then(records)?)
    }

    fn can_hold(&self, each: &Use) -> bool {
        let scalar = self.cx.scalar(each.ty);
        let needed = match scalar {
            Type::I8 => Capability::Int8,
            Type::I16 => Capability::Int16,
            Type::I64 => Capability::Int64,
            Type::F16 => Capability::Float16,
            Type::F64 => Capability::Float64,
            _ => Capability::Shader,
        };
        let can_store = |(capability, version)| {
            self.space == AddrSpace::STORAGE_BUFFER && self.target.version >= version && !self.target.avoids(capability)
        };
        let has_atomics = self.cx.bits(scalar) >= 32 && !(self.target.wgpu && self.cx.is_float(scalar));
        (needed == Capability::Shader || !self.target.avoids(needed))
            && (!is_block(self.space) || storage_capability(self.cx, scalar).is_none_or(can_store))
            && (!each.atomic || has_atomics)
    }

    /// Records of this stride, if all uses agree on their fields.
    fn records(&self, stride: u32, vectors: bool) -> Option<Layout> {
        let mut layout = self.array_of(stride, Vec::new());
        let uses = || self.uses.iter().filter(|each| each.ty != Type::VOID);
        // A vector that finds no room is no obstacle, since its lanes may.
        for each in uses().filter(|each| vectors && self.cx.lanes(each.ty).is_some()) {
            layout.require(self.cx, each.position.offset, each.ty);
        }
        for each in uses() {
            for (at, lane) in units::lanes(self.cx, each.ty) {
                layout.require(self.cx, each.position.plus(at as i32).offset, lane).then_some(())?;
            }
        }
        // A block must not reach past what the host supplies.
        let fills = |granule| self.size.is_some_and(|size| size.next_multiple_of(granule).is_multiple_of(stride));
        let is_legal = match self.space {
            _ if stride == UNREPEATED => true,
            AddrSpace::UNIFORM => stride.is_multiple_of(UNIFORM_STRIDE) && fills(UNIFORM_STRIDE),
            AddrSpace::PUSH_CONSTANT => fills(4),
            _ => true,
        };
        (is_legal && !layout.fields.is_empty()).then_some(layout)
    }

    /// Words, or double words if those must be atomic.
    fn cells(&self) -> Result<Layout> {
        if let Some(each) = self.uses.iter().find(|each| self.cx.as_opaque(each.ty).is_some()) {
            return Err(Error::unsupported(format!("Vulkan cannot see the bytes of a `{}`", self.cx.show(each.ty))));
        }
        let is_wide = self.uses.iter().any(|each| each.atomic && self.cx.bits(each.ty) == 64);
        let ty = if is_wide { Type::I64 } else { Type::I32 };
        let layout = Layout { punned: true, ..self.array_of(self.cx.size(ty) as u32, vec![Field { offset: 0, ty }]) };
        Ok(match self.space {
            AddrSpace::UNIFORM if layout.is_array() => Layout { row: Some(MAX_LANES), ..layout },
            _ => layout,
        })
    }

    fn array_of(&self, stride: u32, fields: Vec<Field>) -> Layout {
        let count = if stride == UNREPEATED { Some(1) } else { self.size.map(|size| size.div_ceil(stride).max(1)) };
        let may_have_data = matches!(self.space, AddrSpace::PRIVATE | AddrSpace::FUNCTION);
        let row = (may_have_data && count > Some(MAX_ROW)).then_some(MAX_ROW);
        Layout { stride, fields, count, row, punned: false }
    }
}
