//! Where the bytes of a type lie in a buffer, given where the IR's data layout has them.

use rustc_hash::FxHashMap;
use spirv_mir::{Align, Context, Type, TypeData};
use std::rc::Rc;

/// A constant buffer is made of rows of this many bytes.
const ROW: u64 = 16;

/// A type that is packed more tightly in a buffer than in the IR, or a part of one.
#[derive(Debug)]
pub struct Packed {
    /// The bytes that it takes in the IR.
    pub loose_size: u64,
    /// The bytes that it takes in the buffer.
    pub size: u64,
    /// Whether any of its bytes lie elsewhere than in the IR, or any bytes that follow it would.
    pub is_tighter: bool,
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
                (element.size.saturating_mul(length), Form::Array(element))
            }
            TypeData::Struct(structure) if !structure.fields.is_empty() => self.structure(cx, ty, in_rows),
            _ if is_padding(cx, ty) => (loose_size, Form::Padding),
            _ => (loose_size, Form::Dense),
        };
        let has_tighter_part = cx.type_data(ty).members().iter().any(|&member| self.of(cx, member, in_rows).is_tighter);
        let packed = Packed { loose_size, size, is_tighter: size != loose_size || has_tighter_part, form };
        self.0.entry((ty, in_rows)).or_insert(Rc::new(packed)).clone()
    }

    /// Clang sizes its padding as if vectors were tight but aggregates of them were not. So padding that fills a row by
    /// that count is taken to fill the row that the members really end in.
    fn structure(&mut self, cx: &Context, ty: Type, in_rows: bool) -> (u64, Form) {
        let (mut fields, mut loose_end, mut counted_end, mut end) = (Vec::new(), 0, 0u64, 0u64);
        for (index, &member) in (0..).zip(cx.type_data(ty).members()) {
            let (packed, loose_offset) = (self.of(cx, member, in_rows), cx.member_offset(ty, index));
            let mut offset = end.saturating_add(loose_offset.saturating_sub(loose_end));
            let mut size = packed.size;
            counted_end = counted_end.saturating_add(if cx.is_aggregate(member) { packed.loose_size } else { size });
            if is_padding(cx, member) {
                let fills_row = size < ROW && counted_end.is_multiple_of(ROW);
                size = if fills_row { offset.wrapping_neg() % ROW } else { counted_end.saturating_sub(offset) };
            } else if offset != loose_offset {
                let starts_row = in_rows && (cx.is_aggregate(member) || (offset % ROW).saturating_add(size) > ROW);
                let scalar = Align::of(u64::from(cx.bits(member) / 8).max(1)).at_offset(loose_offset);
                offset = if starts_row { Align::of(ROW) } else { scalar }.round_up(offset);
            }
            (loose_end, end) = (loose_offset.saturating_add(packed.loose_size), offset.saturating_add(size));
            fields.push(Field { loose_offset, offset, packed });
        }
        (end.saturating_add(cx.size(ty).saturating_sub(loose_end)), Form::Struct(fields))
    }
}

impl Packed {
    /// The offset of a member of a structure.
    pub fn field_offset(&self, index: usize) -> Option<u64> {
        if let Form::Struct(fields) = &self.form { Some(fields.get(index)?.offset) } else { None }
    }

    /// Where the byte at `loose` lies, unless it is padding, and for how many bytes at most that goes on.
    /// Arrays go on in both directions, as indices into them may.
    fn locate(&self, loose: i64) -> (Option<i64>, i64) {
        match &self.form {
            Form::Array(element) if element.is_tighter && element.loose_size > 0 => {
                let stride = element.loose_size as i64;
                let (inner, length) = element.locate(loose.rem_euclid(stride));
                let start = loose.div_euclid(stride).wrapping_mul(element.size as i64);
                (inner.map(|inner| start.wrapping_add(inner)), length.min(stride - loose.rem_euclid(stride)))
            }
            Form::Struct(fields) => {
                let next = fields.partition_point(|field| field.loose_offset as i64 <= loose).max(1);
                let field = &fields[next - 1];
                let (inner, length) = field.packed.locate(loose.wrapping_sub(field.loose_offset as i64));
                let room = fields.get(next).map_or(i64::MAX, |next| (next.loose_offset as i64).saturating_sub(loose));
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
