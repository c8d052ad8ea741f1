//! Whether an overload fits a signature, and what its template types and numbers then stand for.

use super::handles::{self, Image};
use super::matrix_types::{Columns, Cooperative, MatrixShape};
use super::signature::{Argument, Signature};
use super::table::{self, Lanes, Matcher, MatcherId, Overload, Scalars, TEMPLATE_NUMBERS, TEMPLATE_TYPES};
use spirv_mir::{AddrSpace, Context, FloatKind, Type, TypeData};

/// The kinds of scalar that are one type each.
const EXACT_TYPES: [(Scalars, Type); 9] = [
    (Scalars::VOID, Type::VOID),
    (Scalars::BOOL, Type::BOOL),
    (Scalars::S8.union(Scalars::U8), Type::I8),
    (Scalars::S16.union(Scalars::U16), Type::I16),
    (Scalars::S32.union(Scalars::U32), Type::I32),
    (Scalars::S64.union(Scalars::U64), Type::I64),
    (Scalars::F16, Type::F16),
    (Scalars::F32, Type::F32),
    (Scalars::F64, Type::F64),
];
const SIGNED: Scalars = Scalars::S8.union(Scalars::S16).union(Scalars::S32).union(Scalars::S64);
const UNSIGNED: Scalars = Scalars::U8.union(Scalars::U16).union(Scalars::U32).union(Scalars::U64);

/// A place in a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Result,
    Parameter(usize),
}

/// Why an overload does not fit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mismatch {
    Count,
    At(Place, MatcherId),
}

/// What the templates of an overload stand for.
#[derive(Clone, Debug, Default)]
pub(super) struct Bindings {
    types: [Option<Type>; TEMPLATE_TYPES],
    numbers: [Option<u32>; TEMPLATE_NUMBERS],
    /// The lanes of every `gen`, which are none for scalars.
    shape: Option<Option<u32>>,
    matrix_shape: Option<MatrixShape>,
    /// The handles that the declaration passes as something else.
    pub handles: Vec<(Place, Type)>,
}

impl Bindings {
    /// Values are matched before pointees, so that what the IR states counts before what only the mangling does.
    pub fn new(cx: &Context, overload: &Overload, signature: &Signature) -> Result<Self, Mismatch> {
        let (matchers, arguments) = (overload.parameters.get(), &signature.parameters);
        if arguments.len() < matchers.len() || (arguments.len() > matchers.len() && !overload.variadic) {
            return Err(Mismatch::Count);
        }
        let parameters = matchers.iter().zip(arguments).enumerate();
        let places = parameters.map(|(index, (&matcher, argument))| (Place::Parameter(index), matcher, argument));
        let places = places.chain([(Place::Result, overload.result, &signature.result)]);

        let mut matching = Matching { cx, bindings: Self::default(), place: Place::Result, image: None };
        for test in [Matching::value_fits, Matching::pointee_fits] {
            for (place, matcher, argument) in places.clone() {
                matching.place = place;
                if !test(&mut matching, matcher, argument) {
                    return Err(Mismatch::At(place, matcher));
                }
            }
        }
        Ok(matching.bindings)
    }

    pub fn number(&self, index: u8) -> Option<u32> {
        self.numbers[usize::from(index)]
    }

    /// The type that an exact matcher stands for, unless the call left one of its templates open.
    pub fn type_of(&self, cx: &Context, id: MatcherId) -> Option<Type> {
        let shaped = |lanes: Option<u32>, element| {
            let element = self.type_of(cx, element)?;
            Some(lanes.map_or(element, |lanes| cx.vector_type(element, lanes)))
        };
        match table::matcher(id) {
            Matcher::Set(set) => EXACT_TYPES.iter().find(|(kinds, _)| *kinds == set).map(|&(_, ty)| ty),
            Matcher::Template(index, _) => self.types[usize::from(index)],
            Matcher::Size => Some(cx.address_type(AddrSpace::GLOBAL)),
            Matcher::Gen(element) => shaped(self.shape?, element),
            Matcher::Vector(Lanes::Scalar, element) | Matcher::Atomic(element) => self.type_of(cx, element),
            Matcher::Vector(Lanes::Exactly(lanes), element) => shaped(Some(lanes.into()), element),
            Matcher::Vector(Lanes::Template(index), element) => shaped(Some(self.number(index)?), element),
            Matcher::Pair(first, second) => Some(cx.struct_type([self.type_of(cx, first)?, self.type_of(cx, second)?])),
            Matcher::Pointer(spaces, pointee) => {
                let space = AddrSpace(spaces.trailing_zeros());
                pointee.map_or(Some(cx.pointer_type(space)), |id| Some(cx.pointer_to(space, self.type_of(cx, id)?)))
            }
            Matcher::Handle(name, parameter) => {
                Some(cx.opaque_type(name.get(), &[], parameter.map(u32::from).as_slice()))
            }
            Matcher::Vector(Lanes::Any, _) | Matcher::Each(_) => None,
            Matcher::Matrix(_) | Matcher::Columns(..) | Matcher::Image(..) => None,
        }
    }
}

struct Matching<'a> {
    cx: &'a Context,
    bindings: Bindings,
    place: Place,
    /// The last image that was matched, from which a sampled image takes its type.
    image: Option<Type>,
}

/// Binds a template, or compares it with what it is bound to.
fn bind<T: PartialEq + Copy>(template: &mut Option<T>, value: T) -> bool {
    *template.get_or_insert(value) == value
}

impl Matching<'_> {
    fn value_fits(&mut self, id: MatcherId, argument: &Argument) -> bool {
        let (cx, ty) = (self.cx, argument.ty);
        let part = |ty| Argument { is_signed: argument.is_signed, ..Argument::from(ty) };
        match table::matcher(id) {
            Matcher::Set(set) => set.intersects(kinds(cx, argument)),
            Matcher::Template(index, set) => {
                set.intersects(kinds(cx, argument)) && bind(&mut self.bindings.types[usize::from(index)], ty)
            }
            Matcher::Size => matches!(ty, Type::I32 | Type::I64),
            Matcher::Gen(element) => {
                bind(&mut self.bindings.shape, cx.lanes(ty)) && self.value_fits(element, &part(cx.scalar(ty)))
            }
            Matcher::Vector(lanes, element) => {
                self.lanes_fit(lanes, cx.lanes(ty)) && self.value_fits(element, &part(cx.scalar(ty)))
            }
            Matcher::Each(element) => {
                cx.lanes(ty).is_none_or(|lanes| bind(&mut self.bindings.shape, Some(lanes)))
                    && self.value_fits(element, &part(cx.scalar(ty)))
            }
            Matcher::Matrix(element) => Cooperative::new(cx, ty).is_some_and(|matrix| {
                bind(&mut self.bindings.matrix_shape, matrix.shape) && self.value_fits(element, &part(matrix.element))
            }),
            Matcher::Columns(count, column) => Columns::new(cx, ty).is_some_and(|matrix| {
                self.lanes_fit(Lanes::Template(count), Some(matrix.count))
                    && self.value_fits(column, &part(matrix.column))
            }),
            Matcher::Pair(first, second) => match cx.type_data(ty) {
                TypeData::Struct(structure) if structure.fields.len() == 2 => {
                    [first, second].into_iter().zip(&structure.fields).all(|(id, &ty)| self.value_fits(id, &ty.into()))
                }
                _ => false,
            },
            Matcher::Pointer(spaces, _) => cx
                .space(ty)
                .is_some_and(|space| spaces == u16::MAX || spaces.checked_shr(space.0).unwrap_or(0) & 1 == 1),
            Matcher::Atomic(value) => self.value_fits(value, argument),
            Matcher::Image(shapes, accesses) => self.image_fits(argument, shapes, accesses),
            Matcher::Handle(name, parameter) => self.handle_fits(id, name.get(), parameter, argument),
        }
    }

    fn lanes_fit(&mut self, wanted: Lanes, lanes: Option<u32>) -> bool {
        match wanted {
            Lanes::Scalar => lanes.is_none(),
            Lanes::Any => true,
            Lanes::Exactly(count) => lanes == Some(count.into()),
            Lanes::Template(index) => {
                lanes.is_some_and(|lanes| bind(&mut self.bindings.numbers[usize::from(index)], lanes))
            }
        }
    }

    /// A pointee binds what is still open and tells signs apart. Where it contradicts the values, they are right.
    fn pointee_fits(&mut self, id: MatcherId, argument: &Argument) -> bool {
        let (Matcher::Pointer(_, Some(wanted)), Some(pointee)) = (table::matcher(id), argument.pointee) else {
            return true;
        };
        if matches!(table::matcher(wanted), Matcher::Atomic(_)) && argument.is_atomic == Some(false) {
            return false;
        }
        self.bindings.type_of(self.cx, wanted).is_some_and(|bound| bound != pointee)
            || self.value_fits(wanted, &Argument { is_signed: argument.is_signed, ..pointee.into() })
    }

    fn image_fits(&mut self, argument: &Argument, shapes: table::Shapes, accesses: u16) -> bool {
        let Some(mut image) = Image::new(self.cx, argument.handle.unwrap_or(argument.ty)) else { return false };
        let allowed = accesses.checked_shr(image.access).unwrap_or(0) & 1 == 1;
        self.image = Some(argument.ty);
        if argument.handle.is_some() {
            // SPIR 1.2 mangles images without their access.
            image.access = if allowed { image.access } else { accesses.trailing_zeros() };
            self.image = Some(image.ty(self.cx));
            self.bindings.handles.extend(self.image.map(|ty| (self.place, ty)));
        }
        shapes.intersects(image.shape()) && (allowed || argument.handle.is_some())
    }

    fn handle_fits(&mut self, id: MatcherId, name: &str, parameter: Option<u8>, argument: &Argument) -> bool {
        let cx = self.cx;
        if let Some(opaque) = cx.as_opaque(argument.ty) {
            return *opaque.name == *name && parameter.is_none_or(|wanted| opaque.ints.first() == Some(&wanted.into()));
        }
        let mangled = argument.handle.and_then(|handle| cx.as_opaque(handle)?.ints.first().copied());
        if parameter.zip(mangled).is_some_and(|(wanted, mangled)| u32::from(wanted) != mangled) {
            return false;
        }
        let handle = match name {
            handles::SAMPLED_IMAGE => self.image.and_then(|image| handles::sampled(cx, image)),
            _ => self.bindings.type_of(cx, id),
        };
        self.bindings.handles.extend(handle.map(|handle| (self.place, handle)));
        // SPIR 1.2 passes a sampler as its bits.
        cx.space(argument.ty).is_some()
            || (argument.ty == Type::I32 && argument.handle.is_some() && argument.handle == handle)
    }
}

/// The kinds that an argument may be of.
fn kinds(cx: &Context, argument: &Argument) -> Scalars {
    let excluded = argument.is_signed.map_or(Scalars::empty(), |is_signed| if is_signed { UNSIGNED } else { SIGNED });
    match EXACT_TYPES.iter().find(|&&(_, ty)| ty == argument.ty) {
        Some(&(kinds, _)) => kinds - excluded,
        None => match cx.type_data(argument.ty) {
            TypeData::Int(_) => Scalars::ODD_INT,
            TypeData::Float(FloatKind::BFloat) => Scalars::BF16,
            TypeData::Float(_) => Scalars::WIDE_FLOAT,
            TypeData::Pointer { .. } => Scalars::POINTER,
            TypeData::Opaque(_) => Scalars::OPAQUE,
            _ => Scalars::OTHER,
        },
    }
}
