//! The types and constants of a module, and the queries on types.

use super::interner::Interner;
use super::*;
use std::fmt;
use std::sync::atomic::AtomicU32;

/// Interns types and constants: equal ones have equal handles. It is shared by reference, also between threads.
pub struct Context {
    data_layout: DataLayout,
    types: Interner<TypeData, TypeFacts>,
    pub(super) constants: Interner<(Type, ConstData), u32>,
    /// One more than the handle of each small integer that has been asked for, so that these take no lock.
    pub(super) small_ints: Box<[AtomicU32]>,
}

struct TypeFacts {
    layout: Layout,
    contents: Contents,
    depth: u32,
    bits: u32,
}

impl Context {
    /// A context in which types are laid out by `data_layout`.
    pub fn new(data_layout: DataLayout) -> Self {
        let small_ints = (0..SMALL_INT_SLOTS).map(|_| AtomicU32::new(0)).collect();
        let cx = Self { data_layout, types: Interner::new(), constants: Interner::new(), small_ints };
        for data in Type::PREDEFINED {
            cx.intern_type(data);
        }
        cx
    }

    /// The module's data layout.
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    /// The number of types so far, for sizing a table.
    pub fn type_count(&self) -> usize {
        self.types.count()
    }

    /// The number of constants so far, for sizing a table.
    pub fn const_count(&self) -> usize {
        self.constants.count()
    }

    /// Every type so far, in an order that may differ from run to run.
    pub fn types(&self) -> impl Iterator<Item = Type> + use<> {
        (0..self.type_count() as u32).map(Type)
    }

    /// Every constant so far, each after those that it is made from. The order may differ from run to run.
    pub fn constants(&self) -> impl Iterator<Item = Const> + use<> {
        (0..self.const_count() as u32).map(Const)
    }

    /// The handle of a type.
    pub fn intern_type(&self, data: TypeData) -> Type {
        Type(self.types.intern(data, |data| TypeFacts {
            layout: self.data_layout.layout_of(self, data),
            contents: data.contents(data.members().iter().map(|&member| self.contents(member)).collect()),
            depth: data.mentions().map(|inner| self.type_depth(inner) + 1).max().unwrap_or(0),
            bits: match *data {
                TypeData::Int(bits) => bits,
                TypeData::Float(kind) => kind.bits(),
                TypeData::Pointer { space, .. } => self.data_layout.pointer_bits(space),
                TypeData::Vector { element, .. } => self.bits(element),
                _ => 0,
            },
        }))
    }

    /// `iN`.
    pub fn int_type(&self, bits: u32) -> Type {
        match bits {
            1 => Type::BOOL,
            8 => Type::I8,
            16 => Type::I16,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.intern_type(TypeData::Int(bits)),
        }
    }

    /// The integer type as wide as a pointer into `space`.
    pub fn address_type(&self, space: AddrSpace) -> Type {
        self.int_type(self.data_layout.pointer_bits(space))
    }

    /// A pointer with no pointee type.
    pub fn pointer_type(&self, space: AddrSpace) -> Type {
        self.intern_type(TypeData::Pointer { space, pointee: None })
    }

    /// A pointer to `pointee`.
    pub fn pointer_to(&self, space: AddrSpace, pointee: Type) -> Type {
        self.intern_type(TypeData::Pointer { space, pointee: Some(pointee) })
    }

    /// `<lanes x element>`.
    pub fn vector_type(&self, element: Type, lanes: u32) -> Type {
        self.intern_type(TypeData::Vector { element, lanes })
    }

    /// `[length x element]`.
    pub fn array_type(&self, element: Type, length: u64) -> Type {
        self.intern_type(TypeData::Array { element, length })
    }

    /// An unnamed structure with natural layout.
    pub fn struct_type(&self, fields: impl Into<Box<[Type]>>) -> Type {
        let fields = fields.into();
        self.intern_type(TypeData::Struct(StructType { name: None, fields, layout: StructLayout::Natural }))
    }

    /// A function type with a fixed number of parameters.
    pub fn function_type(&self, result: Type, params: impl Into<Box<[Type]>>) -> Type {
        self.intern_type(TypeData::Function(FunctionType { result, params: params.into(), variadic: false }))
    }

    /// `target("name", types..., ints...)`.
    pub fn opaque_type(&self, name: &str, types: &[Type], ints: &[u32]) -> Type {
        self.intern_type(TypeData::Opaque(OpaqueType { name: name.into(), types: types.into(), ints: ints.into() }))
    }

    /// `scalar`, or a vector of it if `shape` is a vector, with as many lanes.
    pub fn with_scalar(&self, shape: Type, scalar: Type) -> Type {
        self.lanes(shape).map_or(scalar, |lanes| self.vector_type(scalar, lanes))
    }

    /// The structure of a type.
    #[inline]
    pub fn type_data(&self, ty: Type) -> &TypeData {
        &self.types.get(ty.0).0
    }

    /// How a type lies in memory.
    #[inline]
    pub fn layout(&self, ty: Type) -> &Layout {
        &self.types.get(ty.0).1.layout
    }

    /// The bytes that a value takes as an array element.
    #[inline]
    pub fn size(&self, ty: Type) -> u64 {
        self.layout(ty).size
    }

    /// The ABI alignment.
    pub fn align(&self, ty: Type) -> Align {
        self.layout(ty).align
    }

    /// What a type is made of.
    #[inline]
    pub fn contents(&self, ty: Type) -> Contents {
        self.types.get(ty.0).1.contents
    }

    /// How deeply a type nests: zero for a scalar.
    pub fn type_depth(&self, ty: Type) -> u32 {
        self.types.get(ty.0).1.depth
    }

    /// The lane count, if `ty` is a vector.
    #[inline]
    pub fn lanes(&self, ty: Type) -> Option<u32> {
        if let TypeData::Vector { lanes, .. } = *self.type_data(ty) { Some(lanes) } else { None }
    }

    /// The type of a vector's lanes; any other type is its own.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Type {
        if let TypeData::Vector { element, .. } = *self.type_data(ty) { element } else { ty }
    }

    /// The width of a scalar or of a vector's lanes; zero for other types.
    #[inline]
    pub fn bits(&self, ty: Type) -> u32 {
        self.types.get(ty.0).1.bits
    }

    /// Whether `ty` is an integer or a vector of them. Bools count.
    pub fn is_int(&self, ty: Type) -> bool {
        matches!(self.type_data(self.scalar(ty)), TypeData::Int(_))
    }

    /// The format, if `ty` is a float or a vector of them.
    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        if let TypeData::Float(kind) = *self.type_data(self.scalar(ty)) { Some(kind) } else { None }
    }

    /// Whether `ty` is a float or a vector of them.
    pub fn is_float(&self, ty: Type) -> bool {
        self.float_kind(ty).is_some()
    }

    /// Whether `ty` is an array or a structure.
    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self.type_data(ty), TypeData::Array { .. } | TypeData::TargetArray { .. } | TypeData::Struct(_))
    }

    /// The address space, if `ty` is a single pointer.
    #[inline]
    pub fn space(&self, ty: Type) -> Option<AddrSpace> {
        if let TypeData::Pointer { space, .. } = *self.type_data(ty) { Some(space) } else { None }
    }

    /// The pointee, if `ty` is a pointer that has one.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeData::Pointer { pointee, .. } = *self.type_data(ty) { pointee } else { None }
    }

    /// The name and parameters, if `ty` is a target extension type.
    pub fn as_opaque(&self, ty: Type) -> Option<&OpaqueType> {
        if let TypeData::Opaque(opaque) = self.type_data(ty) { Some(opaque) } else { None }
    }

    /// How many lanes, elements or fields `ty` has; zero for other types, and where it is not known.
    pub fn member_count(&self, ty: Type) -> u64 {
        match self.type_data(ty) {
            &TypeData::Vector { lanes, .. } => lanes.into(),
            &TypeData::Array { length, .. } => length,
            &TypeData::TargetArray { length, .. } => length.and_then(|length| self.as_u64(length)).unwrap_or(0),
            TypeData::Struct(structure) => structure.fields.len() as u64,
            _ => 0,
        }
    }

    /// The type of a lane, element or field, if `ty` has one at `index`.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match self.type_data(ty) {
            TypeData::Struct(structure) => structure.fields.get(index as usize).copied(),
            &TypeData::TargetArray { element, .. } => Some(element),
            data => data.members().first().copied().filter(|_| index < self.member_count(ty)),
        }
    }

    /// The byte offset of a member. Lanes must be whole bytes.
    pub fn member_offset(&self, ty: Type, index: u64) -> u64 {
        let stride = match *self.type_data(ty) {
            TypeData::Vector { element, .. } => self.layout(element).store_size,
            TypeData::TargetArray { stride: Some(stride), .. } => stride.into(),
            TypeData::Array { element, .. } | TypeData::TargetArray { element, .. } => self.size(element),
            _ => return self.layout(ty).offsets[index as usize],
        };
        stride.wrapping_mul(index)
    }

    /// The member of a composite that holds the byte at `offset`, or would if it were not padding, by its index.
    pub fn member_at(&self, ty: Type, offset: u64) -> Option<u64> {
        let index = match self.type_data(ty) {
            TypeData::Struct(_) => {
                self.layout(ty).offsets.partition_point(|&start| start <= offset).checked_sub(1)? as u64
            }
            &TypeData::Vector { element, .. } if !self.bits(element).is_multiple_of(8) => return None,
            TypeData::Vector { .. } | TypeData::Array { .. } | TypeData::TargetArray { .. } => {
                offset.checked_div(self.member_offset(ty, 1))?
            }
            _ => return None,
        };
        self.member(ty, index).map(|_| index)
    }

    /// A type as LLVM IR writes it, for messages. A named structure shows only its name.
    pub fn show(&self, ty: Type) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write_type(f, ty, 0))
    }

    fn write_type(&self, f: &mut fmt::Formatter<'_>, ty: Type, depth: u32) -> fmt::Result {
        // Types share their parts, so the whole of one can be exponentially longer than its input.
        const SHOWN_DEPTH: u32 = 4;
        const SHOWN_MEMBERS: usize = 16;
        if depth > SHOWN_DEPTH {
            return f.write_str("...");
        }
        let inner = |ty| fmt::from_fn(move |f| self.write_type(f, ty, depth + 1));
        let list = |types: &[Type]| {
            let shown = types.iter().take(SHOWN_MEMBERS).map(|&ty| inner(ty).to_string());
            shown.chain((types.len() > SHOWN_MEMBERS).then(|| "...".into())).collect::<Vec<_>>().join(", ")
        };
        match self.type_data(ty) {
            TypeData::Void => f.write_str("void"),
            TypeData::Int(bits) => write!(f, "i{bits}"),
            TypeData::Float(kind) => f.write_str(kind.name()),
            &TypeData::Pointer { space, pointee } => {
                f.write_str("ptr")?;
                pointee.map_or(Ok(()), |pointee| write!(f, "<{}>", inner(pointee)))?;
                if space == AddrSpace::FUNCTION { Ok(()) } else { write!(f, " addrspace({})", space.0) }
            }
            &TypeData::Vector { element, lanes } => write!(f, "<{lanes} x {}>", inner(element)),
            &TypeData::Array { element, .. } | &TypeData::TargetArray { element, .. } => {
                write!(f, "[{} x {}]", self.member_count(ty), inner(element))
            }
            TypeData::Struct(StructType { name: Some(name), .. }) => write!(f, "%{name}"),
            TypeData::Struct(StructType { fields, layout: StructLayout::Packed, .. }) => {
                write!(f, "<{{ {} }}>", list(fields))
            }
            TypeData::Struct(structure) => write!(f, "{{ {} }}", list(&structure.fields)),
            TypeData::Function(function) => write!(f, "{} ({})", inner(function.result), list(&function.params)),
            TypeData::Opaque(opaque) => {
                write!(f, "target({:?}", opaque.name)?;
                opaque.types.iter().try_for_each(|&ty| write!(f, ", {}", inner(ty)))?;
                opaque.ints.iter().try_for_each(|int| write!(f, ", {int}"))?;
                f.write_str(")")
            }
            TypeData::Token => f.write_str("token"),
            TypeData::Metadata => f.write_str("metadata"),
        }
    }
}
