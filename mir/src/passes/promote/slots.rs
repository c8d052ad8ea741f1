//! Cuts stack variables into slots, and gives each slot a type.
//!
//! Cuts and types are noted on bytes. A copy unites each byte with its counterpart, so both sides are cut alike, and a
//! pointer stays a pointer however many untyped variables it is copied through.

use super::uses::{Object, Place, Uses, for_each_leaf};
use crate::*;
use cranelift_entity::SecondaryMap;
use std::ops::Range;

/// A part of an object that is always accessed whole.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub offset: u32,
    pub bytes: u32,
    pub ty: Type,
}

pub(super) struct Slots {
    pub all: Vec<Slot>,
    of_object: SecondaryMap<Object, Range<usize>>,
}

impl Slots {
    /// Objects in which an opaque handle overlaps something else escape.
    pub fn new(cx: &Context, uses: &mut Uses) -> Self {
        let mut bytes = Bytes::new(cx, uses);
        bytes.note_uses(uses);
        let mut slots = Self { all: Vec::new(), of_object: SecondaryMap::new() };
        for (object, data) in uses.objects.iter().filter(|(_, data)| !data.escapes) {
            let first = slots.all.len();
            bytes.cut(object, data.size, &mut slots.all);
            slots.of_object[object] = first..slots.all.len();
        }
        let accesses = uses.accesses.iter().map(|&(place, ty)| (place, cx.layout(ty).store_size as u32, Some(ty)));
        for (place, bytes, ty) in accesses.chain(uses.spans.iter().map(|&(place, bytes)| (place, bytes, None))) {
            let covered = slots.within(place, bytes);
            for slot in slots.all[covered].iter_mut().filter(|slot| Some(slot.ty) != ty || slot.bytes != bytes) {
                let is_opaque = |ty| cx.as_opaque(ty).is_some();
                uses.objects[place.object].escapes |= ty.is_some_and(|ty| is_opaque(ty) || is_opaque(slot.ty));
                // An `i1` would lose the other bits of its byte.
                if !is_opaque(slot.ty) && value_bits(cx, slot.ty) != slot.bytes * 8 {
                    slot.ty = cx.int_type(slot.bytes * 8);
                }
            }
        }
        slots
    }

    /// The indices of the slots in this many bytes.
    pub fn within(&self, place: Place, bytes: u32) -> Range<usize> {
        let own = self.of_object[place.object].clone();
        let first_from = |offset| own.start + self.all[own.clone()].partition_point(|slot| slot.offset < offset);
        first_from(place.offset)..first_from(place.offset + bytes)
    }
}

/// The bits of a scalar or vector.
pub(super) fn value_bits(cx: &Context, ty: Type) -> u32 {
    cx.bits(ty) * cx.lanes(ty).unwrap_or(1)
}

/// The type of the lanes, if `ty` is a vector whose lanes are whole bytes.
pub(super) fn addressable_lane(cx: &Context, ty: Type) -> Option<Type> {
    cx.lanes(ty).map(|_| cx.scalar(ty)).filter(|&lane| cx.bits(lane).is_multiple_of(8))
}

#[derive(Clone, Copy, Default)]
struct Byte {
    /// The byte that holds the facts of this one, by way of a union-find forest.
    parent: usize,
    starts_slot: bool,
    /// Whether it is part of a slot.
    covered: bool,
    /// The best of the types that are accessed from here on.
    ty: Option<Type>,
}

struct Bytes<'a> {
    cx: &'a Context,
    /// The bytes of all objects that have not escaped, with one more after each.
    bytes: Vec<Byte>,
    starts: SecondaryMap<Object, usize>,
}

impl<'a> Bytes<'a> {
    fn new(cx: &'a Context, uses: &Uses) -> Self {
        let (mut starts, mut count) = (SecondaryMap::new(), 0);
        for (object, data) in uses.objects.iter().filter(|(_, data)| !data.escapes) {
            starts[object] = count;
            count += data.size as usize + 1;
        }
        Self { cx, bytes: (0..count).map(|parent| Byte { parent, ..Byte::default() }).collect(), starts }
    }

    fn root(&mut self, place: Place) -> usize {
        let mut index = self.starts[place.object] + place.offset as usize;
        while self.bytes[index].parent != index {
            self.bytes[index].parent = self.bytes[self.bytes[index].parent].parent;
            index = self.bytes[index].parent;
        }
        index
    }

    fn at(&mut self, place: Place) -> &mut Byte {
        let root = self.root(place);
        &mut self.bytes[root]
    }

    fn note_uses(&mut self, uses: &Uses) {
        let cx = self.cx;
        let stays = |place: Place| !uses.objects[place.object].escapes;
        for &(to, from, bytes) in uses.copies.iter().filter(|&&(to, from, _)| stays(to) && stays(from)) {
            for offset in 0..bytes.into() {
                let root = self.root(from.plus(offset));
                self.at(to.plus(offset)).parent = root;
            }
        }
        let spans = || uses.spans.iter().copied().filter(|&(place, _)| stays(place));
        let accesses = || uses.accesses.iter().copied().filter(|&(place, _)| stays(place));
        for (place, bytes) in spans() {
            self.at(place).starts_slot = true;
            self.at(place.plus(bytes.into())).starts_slot = true;
        }
        accesses().for_each(|(place, ty)| self.note_access(place, ty));
        accesses().for_each(|(place, ty)| self.split_lanes(place, ty));

        // Bytes that are only copied take the types that their variables declare, or else are moved as integers.
        for (place, bytes) in spans() {
            let span = u64::from(place.offset)..u64::from(place.offset + bytes);
            for_each_leaf(cx, uses.objects[place.object].ty, 0, &mut |offset, ty| {
                let leaf = Place { offset: offset as u32, ..place };
                let is_inside = span.start <= offset && offset + cx.layout(ty).store_size <= span.end;
                if is_inside && ty != Type::I8 && self.is_free(leaf, cx.layout(ty).store_size) {
                    self.note_access(leaf, ty);
                }
            });
        }
        for (place, bytes) in spans() {
            for place in (0..bytes.into()).map(|offset| place.plus(offset)) {
                let aligned = uses.objects[place.object].align.at_offset(place.offset.into()).bytes();
                let room = uses.objects[place.object].size - place.offset;
                let mut widths = [8, 4, 2, 1].into_iter().filter(|&width| width <= aligned.min(room));
                if let Some(width) = widths.find(|&width| self.is_free(place, width.into())) {
                    self.note_access(place, cx.int_type(width * 8));
                }
            }
        }
    }

    /// Whether these bytes could be one new slot.
    fn is_free(&mut self, place: Place, bytes: u64) -> bool {
        (0..bytes).all(|offset| {
            let byte = self.at(place.plus(offset));
            !byte.covered && (offset == 0 || !byte.starts_slot)
        })
    }

    fn note_access(&mut self, place: Place, ty: Type) {
        let cx = self.cx;
        let bytes = cx.layout(ty).store_size;
        // Only the smallest can match its slot. Of equals, the one that suffers most from a conversion wins.
        let rank = |&ty: &Type| {
            (cx.layout(ty).store_size, cx.as_opaque(ty).is_none(), cx.space(ty).is_none(), cx.is_float(ty))
        };
        let first = self.at(place);
        first.ty = first.ty.into_iter().chain([ty]).min_by_key(rank);
        first.starts_slot = true;
        (0..bytes).for_each(|offset| self.at(place.plus(offset)).covered = true);
        self.at(place.plus(bytes)).starts_slot = true;
    }

    /// Cuts a vector into its lanes, if it is cut at all.
    fn split_lanes(&mut self, place: Place, ty: Type) {
        let cx = self.cx;
        if let Some(lane) = addressable_lane(cx, ty)
            && (1..cx.layout(ty).store_size).any(|offset| self.at(place.plus(offset)).starts_slot)
        {
            (0..cx.member_count(ty)).for_each(|index| self.note_access(place.plus(cx.member_offset(ty, index)), lane));
        }
    }

    fn cut(&mut self, object: Object, size: u32, slots: &mut Vec<Slot>) {
        let mut offset = 0;
        while offset < size {
            let first = *self.at(Place { object, offset });
            let end = (offset + 1..size).find(|&offset| self.at(Place { object, offset }).starts_slot).unwrap_or(size);
            if first.covered {
                let bytes = end - offset;
                let matching = first.ty.filter(|&ty| self.cx.layout(ty).store_size == bytes.into());
                slots.push(Slot { offset, bytes, ty: matching.unwrap_or_else(|| self.cx.int_type(bytes * 8)) });
            }
            offset = end;
        }
    }
}
