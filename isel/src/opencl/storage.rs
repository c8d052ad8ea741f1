//! The type in which memory holds a value of any type of the input.
//!
//! SPIR-V states no offsets for OpenCL: the driver aligns each scalar and vector to its size. A storage type is one
//! that the target has, and that this rule gives the size and offsets that the module's data layout gives the original.

use crate::Target;
use rustc_hash::FxHashMap;
use spirv_mir::*;

/// The most members that one `OpConstantComposite` can list.
const MAX_CONSTITUENTS: u64 = spirv_mc::MAX_INSTRUCTION_WORDS as u64 - 3;
/// The length of the rows that a longer array is cut into.
pub(super) const ROW_LENGTH: u64 = 1 << 12;

/// Finds storage types, and remembers them.
pub(super) struct Storage<'a> {
    pub cx: &'a Context,
    /// What the target cannot keep in memory as it is.
    foreign: Contents,
    /// Whether arrays must be short enough to be written as constants.
    for_constants: bool,
    known: FxHashMap<Type, Stored>,
}

#[derive(Clone, Copy)]
struct Stored {
    ty: Type,
    /// The alignment that the driver gives it.
    align: Align,
}

/// A field of a structure's storage type.
pub(super) struct Slot {
    /// The field of the original structure, unless this is padding.
    pub field: Option<u64>,
    pub ty: Type,
}

impl<'a> Storage<'a> {
    pub fn new(cx: &'a Context, target: &Target) -> Self {
        let mut foreign = Contents::BOOL | Contents::ODD_INT | Contents::WIDE_FLOAT | Contents::ODD_VECTOR;
        foreign.set(Contents::BFLOAT, !target.has_extension("SPV_KHR_bfloat16"));
        Self { cx, foreign, for_constants: false, known: FxHashMap::default() }
    }

    /// For variables whose contents are listed.
    pub fn for_constants(cx: &'a Context, target: &Target) -> Self {
        Self { for_constants: true, ..Self::new(cx, target) }
    }

    /// The storage type of `ty`. It has the same size, except that nothing is smaller than a byte.
    #[inline]
    pub fn of(&mut self, ty: Type) -> Type {
        if matches!(ty, Type::I8 | Type::I32 | Type::F32) && self.cx.size(ty) <= 4 { ty } else { self.stored(ty).ty }
    }

    /// The `Alignment` decoration that an object needs, if the driver would not align it enough by itself.
    pub fn extra_alignment(&mut self, ty: Type, align: Align) -> Option<Value> {
        (align > self.stored(ty).align).then(|| self.cx.literal(align.bytes()))
    }

    /// Whether an array of this length is stored as `{ [rows x [ROW_LENGTH x T]], [rest x T] }`.
    pub fn is_cut_into_rows(&self, length: u64) -> bool {
        self.for_constants && length > MAX_CONSTITUENTS
    }

    fn stored(&mut self, ty: Type) -> Stored {
        if let Some(&stored) = self.known.get(&ty) {
            return stored;
        }
        let stored = self.work_out(ty);
        self.known.insert(ty, stored);
        stored
    }

    fn work_out(&mut self, ty: Type) -> Stored {
        let cx = self.cx;
        let size = cx.size(ty);
        match *cx.type_data(ty) {
            _ if size == 0 => Stored { ty: Type::I8, align: Align::ONE },
            TypeData::Array { element, length } => {
                let element = self.stored(element);
                Stored { ty: self.array(element.ty, length), align: element.align }
            }
            TypeData::Struct(ref structure) => {
                let (slots, layout, align) = self.arrange(ty);
                let fields = slots.iter().map(|slot| slot.ty).collect();
                let name = structure.name.clone();
                Stored { ty: cx.intern_type(TypeData::Struct(StructType { name, fields, layout })), align }
            }
            _ if self.is_native(ty) => Stored { ty, align: Align::of(size) },
            TypeData::Vector { element, .. } if self.is_native(element) && size.is_multiple_of(cx.size(element)) => {
                Stored { ty: self.array(element, size / cx.size(element)), align: Align::of(cx.size(element)) }
            }
            _ if size == 1 => Stored { ty: Type::I8, align: Align::ONE },
            _ => Stored { ty: self.array(Type::I8, size), align: Align::ONE },
        }
    }

    /// Whether a type that is no aggregate is its own storage type.
    fn is_native(&self, ty: Type) -> bool {
        let is_handle = self.cx.as_opaque(ty).is_some_and(|opaque| &*opaque.name != "spirv.Padding");
        let bytes = u64::from(self.cx.bits(ty) / 8 * self.cx.lanes(ty).unwrap_or(1).next_power_of_two());
        is_handle || (!self.cx.contents(ty).intersects(self.foreign) && bytes == self.cx.size(ty))
    }

    fn array(&self, element: Type, length: u64) -> Type {
        if !self.is_cut_into_rows(length) {
            return self.cx.array_type(element, length);
        }
        let rows = self.cx.array_type(self.cx.array_type(element, ROW_LENGTH), length / ROW_LENGTH);
        match length % ROW_LENGTH {
            0 => self.cx.struct_type([rows]),
            rest => self.cx.struct_type([rows, self.cx.array_type(element, rest)]),
        }
    }

    /// The fields of a structure's storage type.
    pub fn slots(&mut self, structure: Type) -> Vec<Slot> {
        self.arrange(structure).0
    }

    /// Keeps the fields that have a size, and packs them with explicit padding unless they lie right by themselves.
    fn arrange(&mut self, structure: Type) -> (Vec<Slot>, StructLayout, Align) {
        let cx = self.cx;
        let fields = cx.type_data(structure).members().iter().zip(0..).filter(|&(&ty, _)| cx.size(ty) > 0);
        let fields: Vec<_> = fields.map(|(&ty, field)| (field, self.stored(ty))).collect();
        let (mut padded, mut end, mut align, mut lies_right) = (Vec::new(), 0, Align::ONE, true);
        let padding =
            |from: u64, to: u64| (from < to).then(|| Slot { field: None, ty: cx.array_type(Type::I8, to - from) });
        for &(field, stored) in &fields {
            let offset = cx.member_offset(structure, field);
            // Access chains are found from the data layout, so it must agree with the driver about the new type too.
            lies_right &= stored.align.round_up(end) == offset && cx.align(stored.ty).round_up(end) == offset;
            padded.extend(padding(end, offset));
            padded.push(Slot { field: Some(field), ty: stored.ty });
            end = offset.saturating_add(cx.size(stored.ty));
            align = align.max(stored.align);
        }
        let size = cx.size(structure);
        let natural = cx.struct_type(fields.iter().map(|(_, stored)| stored.ty).collect::<Vec<_>>());
        let is_packed =
            matches!(cx.type_data(structure), TypeData::Struct(StructType { layout: StructLayout::Packed, .. }));
        if lies_right && !is_packed && align.round_up(end) == size && cx.size(natural) == size {
            padded.retain(|slot| slot.field.is_some());
            return (padded, StructLayout::Natural, align);
        }
        padded.extend(padding(end, size));
        (padded, StructLayout::Packed, Align::ONE)
    }
}
