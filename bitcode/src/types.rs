//! The type table.
//!
//! Typed pointers lose their pointee here, which also breaks every cycle that a valid table has. They do let a
//! structure be named before its record, so all records are collected before any is translated.

use crate::codes::types as code;
use crate::file::Producer;
use crate::stream::{BlockInfo, Fields, Span, lookup, text};
use crate::{damaged, handle_types, try_map};
use smallvec::SmallVec;
use spirv_mir::*;

/// The widest integer type that is read.
pub const MAX_INT_BITS: u64 = 1 << 14;
/// The longest vector type that is read.
pub const MAX_LANES: u64 = 1 << 12;
/// The most parameters that a function type may have.
pub const MAX_PARAMS: usize = 1 << 12;
const ADDRESS_SPACE_BITS: u32 = 24;

struct TypeRecord {
    code: u64,
    fields: SmallVec<[u64; 4]>,
    name: Option<Box<str>>,
}

/// Each type of the file, or why it cannot be used.
#[derive(Default)]
pub struct TypeTable {
    records: Vec<TypeRecord>,
    types: Vec<Result<Type>>,
}

impl TypeTable {
    pub fn read(span: Span, info: &BlockInfo, cx: &Context, producer: &Producer) -> Result<Self> {
        let (mut records, mut name) = (Vec::new(), None);
        span.for_each(info, |record| {
            match record.code {
                code::COUNT => {}
                code::NAME => name = Some(text(&record.fields).into()),
                code => records.push(TypeRecord { code, fields: record.fields[..].into(), name: name.take() }),
            }
            Ok(())
        })?;
        let mut translator = Translator { cx, producer, records: &records, types: vec![None; records.len()], depth: 0 };
        let types = (0..records.len() as u64).map(|id| translator.get(id)).collect();
        Ok(Self { records, types })
    }

    #[inline]
    pub fn get(&self, id: u64) -> Result<Type> {
        lookup(&self.types, id).ok_or_else(undefined_type)?.clone()
    }

    /// What the result and each parameter of a function type point to, where typed pointers say so.
    pub fn pointees(&self, function: u64) -> impl Iterator<Item = Option<Type>> {
        let signature = lookup(&self.records, function).and_then(|record| record.fields.get(1..));
        signature.unwrap_or_default().iter().map(|&id| {
            let pointer = lookup(&self.records, id).filter(|record| record.code == code::TYPED_POINTER)?;
            let pointee = *pointer.fields.first()?;
            let has_contents = !matches!(lookup(&self.records, pointee)?.code, code::OPAQUE_STRUCT | code::FUNCTION);
            self.get(pointee).ok().filter(|_| has_contents)
        })
    }
}

#[cold]
fn undefined_type() -> Error {
    damaged("a type is used and not defined")
}

/// The pointer type for an address space that a field states.
pub fn pointer_type(cx: &Context, space: u64) -> Result<Type> {
    if space >> ADDRESS_SPACE_BITS != 0 {
        return Err(damaged("an address space is out of range"));
    }
    Ok(cx.pointer_type(AddrSpace(space as u32)))
}

/// `ty`, if memory can hold it.
pub fn storable(cx: &Context, ty: Type) -> Result<Type> {
    match cx.type_data(ty) {
        TypeData::Void | TypeData::Function(_) | TypeData::Token | TypeData::Metadata => {
            Err(damaged(format_args!("`{}` is used as the type of data", cx.show(ty))))
        }
        _ => Ok(ty),
    }
}

/// The signature, if `ty` is a function type.
#[inline]
pub fn signature(cx: &Context, ty: Type) -> Result<&FunctionType> {
    match cx.type_data(ty) {
        TypeData::Function(signature) => Ok(signature),
        _ => Err(damaged("a function has a type that is no signature")),
    }
}

struct Translator<'a> {
    cx: &'a Context,
    producer: &'a Producer,
    records: &'a [TypeRecord],
    types: Vec<Option<Result<Type>>>,
    /// How many translations are under way. It stops a cycle.
    depth: u32,
}

impl Translator<'_> {
    fn get(&mut self, id: u64) -> Result<Type> {
        let too_deep = || Error::limit(format!("a type nests more than {MAX_TYPE_DEPTH} deep"));
        if let Some(known) = lookup(&self.types, id).ok_or_else(undefined_type)? {
            return known.clone();
        }
        if self.depth > MAX_TYPE_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let ty = self.translate(&self.records[id as usize]);
        self.depth -= 1;
        let ty = ty.and_then(|ty| if self.cx.type_depth(ty) > MAX_TYPE_DEPTH { Err(too_deep()) } else { Ok(ty) });
        self.types[id as usize].insert(ty).clone()
    }

    fn member(&mut self, id: u64) -> Result<Type> {
        storable(self.cx, self.get(id)?)
    }

    fn translate(&mut self, record: &TypeRecord) -> Result<Type> {
        let mut fields = Fields(&record.fields);
        let data = match record.code {
            code::VOID => TypeData::Void,
            code::TOKEN => TypeData::Token,
            code::METADATA => TypeData::Metadata,
            code::HALF => TypeData::Float(FloatKind::Half),
            code::BFLOAT => TypeData::Float(FloatKind::BFloat),
            code::FLOAT => TypeData::Float(FloatKind::Single),
            code::DOUBLE => TypeData::Float(FloatKind::Double),
            code::X86_FP80 => TypeData::Float(FloatKind::X87),
            code::FP128 => TypeData::Float(FloatKind::Quad),
            code::PPC_FP128 => TypeData::Float(FloatKind::DoubleDouble),
            code::INTEGER => TypeData::Int(within_limit(fields.take()?, MAX_INT_BITS, "an integer", "bits")?),
            code::POINTER => return pointer_type(self.cx, fields.take()?),
            code::TYPED_POINTER => return self.typed_pointer(fields),
            code::ARRAY => TypeData::Array { length: fields.take()?, element: self.member(fields.take()?)? },
            code::VECTOR => self.vector(fields)?,
            code::STRUCT | code::NAMED_STRUCT | code::OPAQUE_STRUCT => self.structure(record.name.clone(), fields)?,
            code::FUNCTION => self.function(fields)?,
            code::TARGET => self.target_type(record.name.clone().unwrap_or_default(), fields)?,
            code::LABEL => return Err(Error::unsupported("a label is used as a value")),
            code::X86_MMX | code::X86_AMX => return Err(Error::unsupported("SPIR-V has no MMX or AMX types")),
            code => return Err(self.producer.unknown("type", code)),
        };
        Ok(self.cx.intern_type(data))
    }

    fn typed_pointer(&self, mut fields: Fields) -> Result<Type> {
        let pointee = lookup(self.records, fields.take()?).filter(|record| record.code == code::OPAQUE_STRUCT);
        let handle = pointee.and_then(|record| handle_types::from_struct_name(self.cx, record.name.as_deref()?));
        handle.map_or_else(|| pointer_type(self.cx, fields.optional().unwrap_or(0)), Ok)
    }

    fn vector(&mut self, mut fields: Fields) -> Result<TypeData> {
        let lanes = within_limit(fields.take()?, MAX_LANES, "a vector", "lanes")?;
        let element = self.get(fields.take()?)?;
        if fields.optional().is_some_and(|scalable| scalable != 0) {
            return Err(Error::unsupported("SPIR-V has no scalable vectors"));
        }
        match self.cx.type_data(element) {
            TypeData::Int(_) | TypeData::Float(_) | TypeData::Pointer { .. } => Ok(TypeData::Vector { element, lanes }),
            _ => Err(Error::unsupported(format!("a vector cannot hold `{}`", self.cx.show(element)))),
        }
    }

    fn structure(&mut self, name: Option<Box<str>>, mut fields: Fields) -> Result<TypeData> {
        let layout = if fields.take()? == 0 { StructLayout::Natural } else { StructLayout::Packed };
        let fields = try_map(fields.0, |&id| self.member(id))?.into();
        Ok(TypeData::Struct(StructType { name, fields, layout }))
    }

    fn function(&mut self, mut fields: Fields) -> Result<TypeData> {
        let (variadic, result) = (fields.take()? != 0, self.get(fields.take()?)?);
        if fields.0.len() > MAX_PARAMS {
            return Err(Error::limit(format!("a function has more than {MAX_PARAMS} parameters")));
        }
        let params: Box<[Type]> = try_map(fields.0, |&id| self.get(id))?.into();
        let is_function = |ty: &Type| matches!(self.cx.type_data(*ty), TypeData::Function(_));
        if params.contains(&Type::VOID) || params.iter().chain([&result]).any(is_function) {
            return Err(damaged("a function type is malformed"));
        }
        Ok(TypeData::Function(FunctionType { result, params, variadic }))
    }

    fn target_type(&mut self, name: Box<str>, mut fields: Fields) -> Result<TypeData> {
        let count = fields.take()?;
        let types = try_map(fields.slice(count)?, |&id| self.get(id))?.into();
        Ok(TypeData::Opaque(OpaqueType { name, types, ints: fields.0.iter().map(|&int| int as u32).collect() }))
    }
}

fn within_limit(count: u64, limit: u64, subject: &str, unit: &str) -> Result<u32> {
    match count {
        0 => Err(damaged(format_args!("{subject} has no {unit}"))),
        _ if count > limit => Err(Error::limit(format!("{subject} has {count} {unit}, and the limit is {limit}"))),
        _ => Ok(count as u32),
    }
}
