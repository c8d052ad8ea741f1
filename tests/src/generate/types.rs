//! The types and values of generated programs, as LLVM spells them.

use std::fmt::{self, Display};

/// An address space, with OpenCL's numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Private = 0,
    Global = 1,
    Constant = 2,
    Local = 3,
    Generic = 4,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// With its width in bits.
    Int(u32),
    Float(u32),
    /// Points near the start of an arena, at a multiple of `alignment`.
    Pointer {
        space: Space,
        alignment: u32,
    },
    Vector(u32, Box<Type>),
    Array(u32, Box<Type>),
    Struct {
        packed: bool,
        members: Vec<Type>,
    },
}

pub const BOOL: Type = Type::Int(1);
pub const BYTE: Type = Type::Int(8);
pub const WORD: Type = Type::Int(32);
pub const ADDRESS: Type = Type::Int(64);

impl Type {
    pub fn vector(self, lanes: u32) -> Self {
        Self::Vector(lanes, Box::new(self))
    }

    pub fn array(self, length: u32) -> Self {
        Self::Array(length, Box::new(self))
    }

    /// A vector's element, or any other type itself.
    pub fn scalar(&self) -> &Self {
        if let Self::Vector(_, element) = self { element } else { self }
    }

    /// `None` unless this is a vector.
    pub fn lanes(&self) -> Option<u32> {
        if let Self::Vector(lanes, _) = self { Some(*lanes) } else { None }
    }

    /// The type with this one's lanes, if it has any, and another scalar.
    pub fn with_scalar(&self, scalar: Self) -> Self {
        match self.lanes() {
            Some(lanes) => scalar.vector(lanes),
            None => scalar,
        }
    }

    /// The bits of a number, or of each lane.
    pub fn width(&self) -> u32 {
        match self.scalar() {
            Self::Int(width) | Self::Float(width) => *width,
            _ => unreachable!("only numbers have a width"),
        }
    }

    pub fn is_float(&self) -> bool {
        matches!(self.scalar(), Self::Float(_))
    }

    /// The members of an array or a struct; `None` for other types.
    pub fn members(&self) -> Option<Vec<Self>> {
        match self {
            Self::Array(length, element) => Some(vec![(**element).clone(); *length as usize]),
            Self::Struct { members, .. } => Some(members.clone()),
            _ => None,
        }
    }

    /// The size in bytes, if the type defines every bit of them under any data layout.
    pub fn dense_size(&self) -> Option<u32> {
        let member_size = |member: Self| match member {
            Self::Int(8 | 16 | 32 | 64) | Self::Array(..) | Self::Struct { .. } => member.dense_size(),
            _ => None,
        };
        match self {
            Self::Pointer { .. } | Self::Struct { packed: false, .. } => None,
            Self::Array(..) | Self::Struct { .. } => self.members()?.into_iter().map(member_size).sum(),
            _ => Some(self.width() * self.lanes().unwrap_or(1)).filter(|bits| bits % 8 == 0).map(|bits| bits / 8),
        }
    }

    /// The constant of this type that `text` spells; a vector has it in every lane.
    pub fn literal(&self, text: impl Display) -> Value {
        match self.lanes() {
            Some(_) => self.value(format!("splat ({} {text})", self.scalar())),
            None => self.value(text),
        }
    }

    pub fn value(&self, text: impl Display) -> Value {
        Value { ty: self.clone(), text: text.to_string() }
    }

    /// An aggregate's or a vector's type or constant: `members` between the right brackets.
    pub fn enclose(&self, members: &[impl Display]) -> String {
        let members = list(members);
        match self {
            Self::Vector(..) => format!("<{members}>"),
            Self::Array(..) => format!("[{members}]"),
            Self::Struct { packed: true, .. } => format!("<{{ {members} }}>"),
            _ => format!("{{ {members} }}"),
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(width) => write!(out, "i{width}"),
            Self::Float(16) => out.write_str("half"),
            Self::Float(32) => out.write_str("float"),
            Self::Float(_) => out.write_str("double"),
            Self::Pointer { space: Space::Private, .. } => out.write_str("ptr"),
            Self::Pointer { space, .. } => write!(out, "ptr addrspace({})", *space as u32),
            Self::Vector(count, element) | Self::Array(count, element) => {
                out.write_str(&self.enclose(&[format!("{count} x {element}")]))
            }
            Self::Struct { members, .. } => out.write_str(&self.enclose(members)),
        }
    }
}

/// A register or a constant. It displays with its type, as most operands are written.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub text: String,
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.ty, self.text)
    }
}

/// Items separated by commas.
pub fn list(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
