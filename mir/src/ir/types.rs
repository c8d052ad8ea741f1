//! Types. One vocabulary serves from LLVM's types at the start to SPIR-V's at the end.

use super::{Const, Type};

/// The deepest nesting of types that is accepted, which is also SPIR-V's limit for structures.
/// Passes may recurse over types, since whatever reads input refuses deeper ones.
pub const MAX_TYPE_DEPTH: u32 = 255;

/// The widest integer, which is also LLVM's.
pub const MAX_INT_BITS: u32 = 1 << 23;

/// The structure of a [`Type`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    /// No value.
    Void,
    /// An integer of this many bits, with no sign. One bit is SPIR-V's bool.
    Int(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// A pointer.
    Pointer {
        /// Where it points.
        space: AddrSpace,
        /// What it points to. Generic MIR leaves this open; selection needs it everywhere.
        pointee: Option<Type>,
    },
    /// A vector.
    Vector {
        /// An integer, float or pointer type.
        element: Type,
        /// At least one.
        lanes: u32,
    },
    /// An array.
    Array {
        /// The type of each element.
        element: Type,
        /// Possibly zero.
        length: u64,
    },
    /// An array that only SPIR-V has: with a stated stride, or a length that is not known when compiling.
    TargetArray {
        /// The type of each element.
        element: Type,
        /// An integer or specialization constant; `None` for a runtime array.
        length: Option<Const>,
        /// The `ArrayStride` decoration.
        stride: Option<u32>,
    },
    /// A structure.
    Struct(StructType),
    /// The signature of a function.
    Function(FunctionType),
    /// One of LLVM's target extension types, such as `spirv.Image`.
    Opaque(OpaqueType),
    /// LLVM's `token`.
    Token,
    /// The type of an operand that names metadata.
    Metadata,
}

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    /// IEEE 754 binary16.
    Half,
    /// The upper half of a binary32.
    BFloat,
    /// IEEE 754 binary32.
    Single,
    /// IEEE 754 binary64.
    Double,
    /// The x87's 80-bit format.
    X87,
    /// IEEE 754 binary128.
    Quad,
    /// PowerPC's pair of doubles.
    DoubleDouble,
}

impl FloatKind {
    /// Every format.
    pub const ALL: [Self; 7] =
        [Self::Half, Self::BFloat, Self::Single, Self::Double, Self::X87, Self::Quad, Self::DoubleDouble];

    /// The width.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::X87 => 80,
            Self::Quad | Self::DoubleDouble => 128,
        }
    }

    /// The type's name in LLVM IR.
    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::BFloat => "bfloat",
            Self::Single => "float",
            Self::Double => "double",
            Self::X87 => "x86_fp80",
            Self::Quad => "fp128",
            Self::DoubleDouble => "ppc_fp128",
        }
    }
}

/// A structure type. Two with the same fields differ if their names do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// The name in the input, if it had one.
    pub name: Option<Box<str>>,
    /// The members.
    pub fields: Box<[Type]>,
    /// Where the members lie.
    pub layout: StructLayout,
}

/// How a structure's members are placed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StructLayout {
    /// Each at its alignment.
    Natural,
    /// With no padding.
    Packed,
    /// At stated offsets, as Vulkan wants inside buffers.
    Explicit {
        /// The `Offset` decoration of each member.
        offsets: Box<[u32]>,
        /// Whether this is the `Block` that a buffer variable holds.
        block: bool,
    },
}

/// A function type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The return type.
    pub result: Type,
    /// The fixed parameters.
    pub params: Box<[Type]>,
    /// Whether more arguments may follow.
    pub variadic: bool,
}

/// A target extension type: `target("name", types..., ints...)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType {
    /// The full name, such as `spirv.Image`.
    pub name: Box<str>,
    /// The type parameters.
    pub types: Box<[Type]>,
    /// The integer parameters.
    pub ints: Box<[u32]>,
}

/// An address space, numbered as LLVM's SPIR-V target numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AddrSpace(pub u32);

macro_rules! address_spaces {
    ($($name:ident = $number:expr => $class:ident,)*) => {
        impl AddrSpace {
            $(
                #[doc = concat!("The `", stringify!($class), "` storage class.")]
                pub const $name: Self = Self($number);
            )*

            /// The storage class, unless SPIR-V has none for this number.
            pub fn storage_class(self) -> Option<spirv::StorageClass> {
                match self {
                    $(Self::$name => Some(spirv::StorageClass::$class),)*
                    _ => None,
                }
            }
        }
    };
}

address_spaces! {
    FUNCTION = 0 => Function,
    GLOBAL = 1 => CrossWorkgroup,
    CONSTANT = 2 => UniformConstant,
    WORKGROUP = 3 => Workgroup,
    GENERIC = 4 => Generic,
    DEVICE_ONLY = 5 => DeviceOnlyALTERA,
    HOST_ONLY = 6 => HostOnlyALTERA,
    INPUT = 7 => Input,
    OUTPUT = 8 => Output,
    CODE = 9 => CodeSectionINTEL,
    PRIVATE = 10 => Private,
    STORAGE_BUFFER = 11 => StorageBuffer,
    UNIFORM = 12 => Uniform,
    PUSH_CONSTANT = 13 => PushConstant,
    // LLVM has no number for this class, and its address spaces have 24 bits.
    IMAGE = 0x100_0000 => Image,
}

bitflags::bitflags! {
    /// What a type is or holds, at any depth short of a pointer. One test of these tells a pass that it has no work.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contents: u16 {
        /// `i1`.
        const BOOL = 1 << 0;
        /// `i8`.
        const I8 = 1 << 1;
        /// `i16`.
        const I16 = 1 << 2;
        /// `i64`.
        const I64 = 1 << 3;
        /// An integer whose width is not 1, 8, 16, 32 or 64.
        const ODD_INT = 1 << 4;
        /// `half`.
        const HALF = 1 << 5;
        /// `bfloat`.
        const BFLOAT = 1 << 6;
        /// A float of more than 64 bits.
        const WIDE_FLOAT = 1 << 7;
        /// A vector of 8 or 16 lanes.
        const LONG_VECTOR = 1 << 8;
        /// A vector that no SPIR-V environment has: for its lane count, or as it holds odd integers or pointers.
        const ODD_VECTOR = 1 << 9;
        /// Any vector.
        const VECTOR = 1 << 10;
        /// A pointer.
        const POINTER = 1 << 11;
        /// A target extension type.
        const OPAQUE = 1 << 12;
        /// An array or structure with no members.
        const EMPTY = 1 << 13;
        /// A token or metadata.
        const NOT_A_VALUE = 1 << 14;
    }
}

impl Type {
    /// `void`.
    pub const VOID: Self = Self(0);
    /// `i1`.
    pub const BOOL: Self = Self(1);
    /// `i8`.
    pub const I8: Self = Self(2);
    /// `i16`.
    pub const I16: Self = Self(3);
    /// `i32`.
    pub const I32: Self = Self(4);
    /// `i64`.
    pub const I64: Self = Self(5);
    /// `half`.
    pub const F16: Self = Self(6);
    /// `float`.
    pub const F32: Self = Self(7);
    /// `double`.
    pub const F64: Self = Self(8);

    /// The types above, in the order in which every context interns them.
    pub(super) const PREDEFINED: [TypeData; 9] = [
        TypeData::Void,
        TypeData::Int(1),
        TypeData::Int(8),
        TypeData::Int(16),
        TypeData::Int(32),
        TypeData::Int(64),
        TypeData::Float(FloatKind::Half),
        TypeData::Float(FloatKind::Single),
        TypeData::Float(FloatKind::Double),
    ];
}

impl TypeData {
    /// The types that a value of this type is made of, each kind of array element or lane once.
    pub fn members(&self) -> &[Type] {
        match self {
            Self::Vector { element, .. } | Self::Array { element, .. } | Self::TargetArray { element, .. } => {
                std::slice::from_ref(element)
            }
            Self::Struct(structure) => &structure.fields,
            _ => &[],
        }
    }

    /// Every type that this one names.
    pub fn mentions(&self) -> impl Iterator<Item = Type> {
        let (first, rest) = match self {
            Self::Pointer { pointee, .. } => (*pointee, &[][..]),
            Self::Function(function) => (Some(function.result), &*function.params),
            Self::Opaque(opaque) => (None, &*opaque.types),
            _ => (None, self.members()),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The contents, given those of all the [members](Self::members).
    pub(super) fn contents(&self, members: Contents) -> Contents {
        let own = match self {
            Self::Int(1) => Contents::BOOL,
            Self::Int(8) => Contents::I8,
            Self::Int(16) => Contents::I16,
            Self::Int(32) => Contents::empty(),
            Self::Int(64) => Contents::I64,
            Self::Int(_) => Contents::ODD_INT,
            Self::Float(FloatKind::Half) => Contents::HALF,
            Self::Float(FloatKind::BFloat) => Contents::BFLOAT,
            Self::Float(kind) if kind.bits() > 64 => Contents::WIDE_FLOAT,
            Self::Pointer { .. } => Contents::POINTER,
            Self::Vector { lanes, .. } => {
                let odd_lanes = members.intersects(Contents::ODD_INT | Contents::WIDE_FLOAT | Contents::POINTER);
                match lanes {
                    2..=4 if !odd_lanes => Contents::VECTOR,
                    8 | 16 if !odd_lanes => Contents::VECTOR | Contents::LONG_VECTOR,
                    _ => Contents::VECTOR | Contents::ODD_VECTOR,
                }
            }
            Self::Array { length: 0, .. } => Contents::EMPTY,
            Self::Struct(structure) if structure.fields.is_empty() => Contents::EMPTY,
            Self::Opaque(_) => Contents::OPAQUE,
            Self::Token | Self::Metadata => Contents::NOT_A_VALUE,
            _ => Contents::empty(),
        };
        own | members
    }
}
