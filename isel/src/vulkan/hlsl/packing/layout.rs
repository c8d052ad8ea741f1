//! Where the bytes of a type lie in a buffer, given where the IR's data layout has them.

use rustc_hash::FxHashMap;
use spirv_mir::{Align, Context, Type, TypeData};
use std::rc::Rc;

/// A constant buffer is made of rows of this many bytes.
const ROW: u64 = 16;

/// A type as it lies in a buffer.
#[derive(Debug)]
pub struct Packed {
    /// The bytes that it takes in the IR.
    pub loose_size: u64,
    /// The bytes that it takes in the buffer.
    pub size: u64,
    /// The distance between two of them in an array.
    pub stride: u64,
    /// That of its widest scalar.
    align: Align,
    /// Whether any of its bytes lie elsewhere than in the IR, or any bytes that follow it would.
    pub is_moved: bool,
    form: Form,
}

#[derive(Debug)]
enum Form {
    /// Its first `size` bytes lie as they do in the IR, and any others are padding.
    Dense,
    /// It has no bytes of its own.
    Padding,
    Array(Rc<Packed>),
    Struct(Vec<Field>),
}

#[derive(Debug)]
struct Field {
    loose_offset: u64,
    offset: u64,
    packed: Rc<Packed>,
}

impl Field {
    fn is_padding(&self) -> bool {
        matches!(self.packed.form, Form::Padding)
    }
}

/// The field that holds the byte at `loose`, or is nearest to it, and the next.
fn field_at(fields: &[Field], loose: i64) -> (&Field, Option<&Field>) {
    let next = fields.partition_point(|field| field.loose_offset as i64 <= loose).max(1);
    (&fields[next - 1], fields.get(next))
}

/// Bytes that are in a row both in the IR and in the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub loose_offset: i64,
    pub offset: i64,
    pub length: i64,
}

/// Each type that was met, in constant buffers and in others.
#[derive(Default)]
pub struct Packings(FxHashMap<(Type, bool), Rc<Packed>>);

/// Whether a type is clang's filler between the members of a constant buffer.
pub fn is_padding(cx: &Context, ty: Type) -> bool {
    cx.as_opaque(ty).is_some_and(|opaque| &*opaque.name == "spirv.Padding")
}

impl Packings {
    /// `in_rows` says that the type is in a constant buffer.
    pub fn of(&mut self, cx: &Context, ty: Type, in_rows: bool) -> Rc<Packed> {
        if let Some(packed) = self.0.get(&(ty, in_rows)) {
            return packed.clone();
        }
        let loose_size = cx.size(ty);
        let (size, form) = match cx.type_data(ty) {
            TypeData::Vector { lanes: 3, .. } => (cx.layout(ty).store_size, Form::Dense),
            &TypeData::Array { element, length } => {
                let element = self.of(cx, element, in_rows);
                let after_last = element.stride - element.size;
                (element.stride.saturating_mul(length).saturating_sub(after_last), Form::Array(element))
            }
            TypeData::Struct(structure) if !structure.fields.is_empty() => self.structure(cx, ty, in_rows),
            _ if is_padding(cx, ty) => (loose_size, Form::Padding),
            _ => (loose_size, Form::Dense),
        };
        let (is_moved, align) = match &form {
            Form::Array(element) => (element.is_moved, element.align),
            Form::Struct(fields) => (
                fields.iter().any(|field| field.packed.is_moved || field.offset != field.loose_offset)
                    || fields.iter().rev().skip(1).any(Field::is_padding),
                fields.iter().map(|field| field.packed.align).max().unwrap_or(Align::ONE),
            ),
            Form::Padding => (false, Align::ONE),
            Form::Dense => (false, cx.align(cx.scalar(ty))),
        };
        let stride = if in_rows && cx.is_aggregate(ty) { Align::of(ROW).round_up(size).max(size) } else { size };
        let packed = Packed { loose_size, size, stride, align, is_moved: is_moved || size != loose_size, form };
        self.0.entry((ty, in_rows)).or_insert(Rc::new(packed)).clone()
    }

    /// Outside rows, Direct3D lays a structure out as C would if vectors were arrays. Clang leaves no gaps at all.
    fn structure(&mut self, cx: &Context, ty: Type, in_rows: bool) -> (u64, Form) {
        let members = cx.type_data(ty).members();
        let stated = in_rows.then(|| stated_offsets(cx, members)).flatten();
        let (mut fields, mut loose_end, mut end, mut align) = (Vec::new(), 0, 0u64, Align::ONE);
        for (index, &member) in members.iter().enumerate() {
            let (packed, loose_offset) = (self.of(cx, member, in_rows), cx.member_offset(ty, index as u64));
            let offset = match &stated {
                Some(offsets) => offsets[index],
                None if is_padding(cx, member) => end,
                None if in_rows => next_in_rows(cx, end, member, packed.size, packed.align),
                None => packed.align.round_up(end.saturating_add(loose_offset.saturating_sub(loose_end))),
            };
            // Only the elements of an array end in padding, which fills their row.
            end = match is_padding(cx, member) {
                false => offset.saturating_add(packed.size),
                true if !in_rows => offset.saturating_add(packed.size),
                true if index + 1 == members.len() => Align::of(ROW).round_up(end),
                true => end,
            };
            (loose_end, align) = (loose_offset.saturating_add(packed.loose_size), align.max(packed.align));
            fields.push(Field { loose_offset, offset, packed });
        }
        let end = end.saturating_add(cx.size(ty).saturating_sub(loose_end));
        (if in_rows { end } else { align.round_up(end) }, Form::Struct(fields))
    }
}

/// Where a member of a constant buffer starts after `end`: aggregates start a row, and nothing else straddles two.
fn next_in_rows(cx: &Context, end: u64, member: Type, size: u64, align: Align) -> u64 {
    let offset = align.round_up(end);
    let starts_row = cx.is_aggregate(member) || (offset % ROW).saturating_add(size) > ROW;
    if starts_row { Align::of(ROW).round_up(offset) } else { offset }
}

/// The offsets that clang meant, if they come from `packoffset`. That shows where they differ from clang's own choice,
/// which is Direct3D's but for aligning a vector as a whole and not by its components.
fn stated_offsets(cx: &Context, members: &[Type]) -> Option<Vec<u64>> {
    let (mut offsets, mut counted, mut end, mut is_stated) = (Vec::new(), 0u64, 0, false);
    for &member in members {
        let (offset, size) = (counted, cx.layout(member).store_size);
        offsets.push(offset);
        counted = counted.saturating_add(size);
        if !is_padding(cx, member) {
            is_stated |= offset != next_in_rows(cx, end, member, size, cx.align(member));
            end = counted;
        }
    }
    // A padded array is a structure of all elements but the last, and that one.
    let is_array = matches!(members, &[first, _] if matches!(cx.type_data(first), TypeData::Array { .. }));
    (is_stated && !is_array).then_some(offsets)
}

impl Packed {
    /// The offset of a member of a structure.
    pub fn field_offset(&self, index: usize) -> Option<u64> {
        if let Form::Struct(fields) = &self.form { Some(fields.get(index)?.offset) } else { None }
    }

    /// How far a pointer to `loose` is from the member that it means. Clang numbers the members of a nested structure
    /// without their padding, so it gives the address of the first gap for the member after that.
    pub fn gap_at(&self, loose: i64) -> i64 {
        match &self.form {
            Form::Array(element) if element.loose_size > 0 => {
                element.gap_at(loose.rem_euclid(element.loose_size as i64))
            }
            Form::Struct(fields) => {
                let (field, next) = field_at(fields, loose);
                let inner = loose.wrapping_sub(field.loose_offset as i64);
                match next.filter(|_| field.is_padding()) {
                    Some(next) => next.packed.gap_at(inner).wrapping_add(field.packed.loose_size as i64),
                    None => field.packed.gap_at(inner),
                }
            }
            _ => 0,
        }
    }

    /// Where the byte at `loose` lies, unless it is padding, and for how many bytes at most that goes on.
    /// Arrays go on in both directions, as indices into them may.
    fn locate(&self, loose: i64) -> (Option<i64>, i64) {
        match &self.form {
            Form::Array(element) if element.is_moved && element.loose_size > 0 => {
                let stride = element.loose_size as i64;
                let (inner, length) = element.locate(loose.rem_euclid(stride));
                let start = loose.div_euclid(stride).wrapping_mul(element.stride as i64);
                (inner.map(|inner| start.wrapping_add(inner)), length.min(stride - loose.rem_euclid(stride)))
            }
            Form::Struct(fields) => {
                let (field, next) = field_at(fields, loose);
                let (inner, length) = field.packed.locate(loose.wrapping_sub(field.loose_offset as i64));
                let room = next.map_or(i64::MAX, |next| (next.loose_offset as i64).saturating_sub(loose));
                (inner.map(|inner| inner.wrapping_add(field.offset as i64)), length.min(room))
            }
            Form::Padding => (None, i64::MAX),
            Form::Dense if self.size < self.loose_size => match (self.size as i64).saturating_sub(loose) {
                length @ 1.. => (Some(loose), length),
                _ => (None, i64::MAX),
            },
            _ => (Some(loose), i64::MAX),
        }
    }

    /// Where the byte at `loose` lies. Padding stays where it is.
    pub fn offset(&self, loose: i64) -> i64 {
        self.locate(loose).0.unwrap_or(loose)
    }

    /// The runs that make up `length` bytes from `start`, with both their offsets counted from that byte.
    pub fn runs(&self, start: i64, length: i64) -> Vec<Run> {
        let (mut runs, mut done, origin) = (Vec::<Run>::new(), 0, self.offset(start));
        while done < length {
            let (offset, available) = self.locate(start.wrapping_add(done));
            let taken = available.clamp(1, length - done);
            match (offset.map(|offset| offset.wrapping_sub(origin)), runs.last_mut()) {
                (Some(offset), Some(last))
                    if (last.loose_offset + last.length, last.offset + last.length) == (done, offset) =>
                {
                    last.length += taken;
                }
                (Some(offset), _) => runs.push(Run { loose_offset: done, offset, length: taken }),
                (None, _) => {}
            }
            done += taken;
        }
        runs
    }
}
