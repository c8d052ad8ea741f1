//! Types other than classes, structures and unions.

use super::graph::{Node, llvm_flags};
use super::translator::{DebugOp, MAX_OPERANDS, Role, Translator};
use spirv_mc::debug_info::{encoding, flags, qualifier};
use spirv_mir::spirv::StorageClass;
use spirv_mir::{AddrSpace, DebugLink, DebugNumber, DebugTag, Type, Value, sign_extend};

const MAX_VECTOR_LANES: u64 = 4;

/// Where a type is named. A type can only lead back to itself through a pointer inside a composite, so that is the one
/// place where a recursive composite is replaced by its declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Nesting {
    Outside,
    InComposite,
    BehindPointer,
}

impl Nesting {
    fn through_pointer(self) -> Self {
        if self == Self::Outside { self } else { Self::BehindPointer }
    }
}

/// From a `DW_ATE_*` number.
fn basic_encoding(dwarf: u64) -> u32 {
    match dwarf {
        0x01 => encoding::ADDRESS,
        0x02 => encoding::BOOLEAN,
        0x04 => encoding::FLOAT,
        0x05 => encoding::SIGNED,
        0x06 => encoding::SIGNED_CHAR,
        // The second is a Unicode character.
        0x07 | 0x10 => encoding::UNSIGNED,
        0x08 => encoding::UNSIGNED_CHAR,
        _ => encoding::UNSPECIFIED,
    }
}

/// The low word of a number of `bits` bits, if it says all there is to say. Wider constants would need a capability.
pub fn narrow(number: u64, bits: u32) -> Option<u32> {
    (u32::try_from(number).is_ok() || i32::try_from(sign_extend(number, bits)).is_ok()).then_some(number as u32)
}

impl<'a> Translator<'a> {
    /// The type that a node links to.
    pub fn type_of(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        self.need_type(node.node(DebugLink::Type), nesting)
    }

    pub fn need_type(&mut self, ty: Option<Node<'a>>, nesting: Nesting) -> Value {
        let Some(ty) = ty else { return self.void() };
        let translated = if !ty.is_composite() {
            self.need(ty, Role::Type(nesting))
        } else if nesting == Nesting::BehindPointer && self.recursive_types.contains(&ty.id) {
            self.postpone([ty], Role::Type(Nesting::InComposite));
            self.need(ty, Role::Declaration)
        } else {
            self.need(ty, Role::Type(Nesting::InComposite)).or_else(|| self.need(ty, Role::Declaration))
        };
        translated.unwrap_or_else(|| self.void())
    }

    /// Stands for `void` and for what we cannot describe, since `DebugInfoNone` is not accepted as a type.
    fn void(&self) -> Value {
        self.basic_type("void", 0, encoding::UNSPECIFIED)
    }

    fn basic_type(&self, name: &str, size: u64, encoding: u32) -> Value {
        self.inst(
            DebugOp::DebugTypeBasic,
            &[self.string(name), self.int(size), self.int(encoding), self.int(flags::NONE)],
        )
    }

    pub fn describe_type(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        match node.tag {
            DebugTag::BasicType => {
                let encoding = basic_encoding(node.number(DebugNumber::Encoding));
                self.basic_type(node.name(), node.number(DebugNumber::Size), encoding)
            }
            DebugTag::Pointer => self.pointer(node, nesting, flags::NONE),
            DebugTag::Reference => self.pointer(node, nesting, flags::L_VALUE_REFERENCE),
            DebugTag::RvalueReference => self.pointer(node, nesting, flags::R_VALUE_REFERENCE),
            DebugTag::Const => self.qualified(node, nesting, qualifier::CONST_TYPE),
            DebugTag::Volatile => self.qualified(node, nesting, qualifier::VOLATILE_TYPE),
            DebugTag::Restrict => self.qualified(node, nesting, qualifier::RESTRICT_TYPE),
            DebugTag::Atomic => self.qualified(node, nesting, qualifier::ATOMIC_TYPE),
            DebugTag::PointerToMember => {
                let types = [node.node(DebugLink::Type), node.node(DebugLink::Value)];
                let types = types.map(|ty| self.need_type(ty, nesting.through_pointer()));
                self.inst(DebugOp::DebugTypePtrToMember, &types)
            }
            DebugTag::Typedef => self.typedef(node, nesting),
            DebugTag::Array => self.array(node, nesting),
            DebugTag::FunctionType => self.function_type(node, nesting),
            DebugTag::Enumeration => self.enumeration(node, nesting),
            _ if node.is_composite() => self.describe_composite(node),
            _ => self.void(),
        }
    }

    fn pointer(&mut self, node: Node<'a>, nesting: Nesting, kind: u32) -> Value {
        let pointee = self.type_of(node, nesting.through_pointer());
        // The number is one more than the address space, or zero where the language has only one.
        let space = node.number(DebugNumber::AddressSpace).checked_sub(1).map(|space| AddrSpace(space as u32));
        let anywhere = if self.target.is_vulkan() { StorageClass::Function } else { StorageClass::Generic };
        let class = space.and_then(AddrSpace::storage_class).unwrap_or(anywhere);
        self.inst(DebugOp::DebugTypePointer, &[pointee, self.int(class as u32), self.int(node.flags() | kind)])
    }

    fn qualified(&mut self, node: Node<'a>, nesting: Nesting, qualifier: u32) -> Value {
        let base = self.type_of(node, nesting);
        self.inst(DebugOp::DebugTypeQualifier, &[base, self.int(qualifier)])
    }

    /// The validator accepts a `DebugTypedef` of a basic type only. Any other stands for the type that it names.
    fn typedef(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        let base = self.type_of(node, nesting);
        let base = self.without_typedef(base);
        if self.operands_of(base, DebugOp::DebugTypeBasic).is_none() {
            return self.matrix(node, base).unwrap_or(base);
        }
        let (parent, [source, line, column]) = (self.parent(node), self.place(node));
        self.inst(DebugOp::DebugTypedef, &[self.string(node.name()), base, source, line, column, parent])
    }

    fn without_typedef(&self, ty: Value) -> Value {
        self.operands_of(ty, DebugOp::DebugTypedef).map_or(ty, |operands| operands[1])
    }

    /// clang describes a matrix as an array of columns. Only the name of HLSL's alias tells the two apart.
    fn matrix(&self, alias: Node<'a>, array: Value) -> Option<Value> {
        let is_matrix = alias.name().starts_with("matrix<") && alias.node(DebugLink::Scope)?.name() == "hlsl";
        let &[element, columns, rows] = self.operands_of(array, DebugOp::DebugTypeArray)? else { return None };
        let column = self.vector(element, self.cx.as_u64(rows)?)?;
        let fits = (1..=MAX_VECTOR_LANES).contains(&self.cx.as_u64(columns)?);
        (is_matrix && fits).then(|| self.inst(DebugOp::DebugTypeMatrix, &[column, columns, self.cx.bool(true).into()]))
    }

    fn vector(&self, element: Value, lanes: u64) -> Option<Value> {
        let element = self.without_typedef(element);
        self.operands_of(element, DebugOp::DebugTypeBasic).filter(|_| (1..=MAX_VECTOR_LANES).contains(&lanes))?;
        Some(self.inst(DebugOp::DebugTypeVector, &[element, self.int(lanes)]))
    }

    /// A length that is not constant is zero.
    fn array(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        let element = self.type_of(node, nesting);
        let mut lengths: Vec<u64> =
            node.list(DebugLink::Elements).map(|range| range.number(DebugNumber::Count)).collect();
        lengths.resize(lengths.len().max(1), 0);
        if node.has_flag(llvm_flags::VECTOR)
            && let Some(vector) = self.vector(element, lengths[0])
        {
            return vector;
        }
        let operands: Vec<Value> =
            [element].into_iter().chain(lengths.iter().map(|&length| self.int(length))).collect();
        self.inst(DebugOp::DebugTypeArray, &operands)
    }

    /// A null first entry is a `void` result, and a later one the dots of a variadic function.
    fn function_type(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        let (mut types, nesting) = (node.entries(DebugLink::Elements), nesting.through_pointer());
        let result = types.next().flatten().map_or(Type::VOID.into(), |ty| self.need_type(Some(ty), nesting));
        let mut operands = vec![self.int(node.flags()), result];
        operands.extend(types.flatten().map(|ty| self.need_type(Some(ty), nesting)));
        self.inst(DebugOp::DebugTypeFunction, &operands)
    }

    fn enumeration(&mut self, node: Node<'a>, nesting: Nesting) -> Value {
        let size = node.number(DebugNumber::Size);
        let underlying = match node.node(DebugLink::Type) {
            Some(_) => self.type_of(node, nesting),
            None => self.none,
        };
        let enumerators = node.list(DebugLink::Elements).filter_map(|enumerator| {
            let value = narrow(enumerator.number(DebugNumber::Value), enumerator.number(DebugNumber::Size) as u32)?;
            Some((value, enumerator.name()))
        });
        self.enum_type(node, underlying, size, enumerators)
    }

    /// An enumeration with the name and place of `node`.
    pub fn enum_type(
        &mut self,
        node: Node<'a>,
        underlying: Value,
        size: u64,
        enumerators: impl Iterator<Item = (u32, &'a str)>,
    ) -> Value {
        if size == 0 {
            return self.basic_type(node.name(), 0, encoding::UNSPECIFIED);
        }
        let (name, parent, [source, line, column]) = (self.type_name(node), self.parent(node), self.place(node));
        let mut operands = vec![name, underlying, source, line, column, parent, self.int(size), self.int(node.flags())];
        let room = (MAX_OPERANDS - operands.len()) / 2;
        operands.extend(enumerators.take(room).flat_map(|(value, name)| [self.int(value), self.string(name)]));
        self.inst(DebugOp::DebugTypeEnum, &operands)
    }

    pub fn type_name(&self, node: Node<'a>) -> Value {
        self.string(self.borrowed_names.get(&node.id).copied().unwrap_or(node.name()))
    }
}
