//! Constants, and everything else that SPIR-V declares once for a whole module.

use super::*;
use std::sync::atomic::Ordering::{Acquire, Release};

/// The deepest nesting of constants that is accepted. Like [`MAX_TYPE_DEPTH`], it lets passes recurse.
/// Debug information, which is made after all passes, may nest deeper.
pub const MAX_CONST_DEPTH: u32 = 512;

const SMALL_INTS: u64 = 256;
/// Room for the small values of `i1`, `i8`, `i16`, `i32` and `i64`.
pub(super) const SMALL_INT_SLOTS: u64 = SMALL_INTS * 5;

/// The structure of a [`Const`]. The constructors of [`Context`] give each value one form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstData {
    /// The bits of an integer or float of at most 64 bits, zero-extended.
    Bits(u64),
    /// The bits of a wider one, lowest word first, zero-extended to exactly as many words as the type needs.
    WideBits(Box<[u64]>),
    /// The zero of any type but an integer or a float.
    Null,
    /// LLVM's `undef` or `poison`.
    Undef,
    /// The members of a vector, array or structure.
    Aggregate(Box<[Const]>),
    /// The address of a global variable.
    Global(GlobalId),
    /// The address of a function.
    Function(FuncId),
    /// The address of a built-in input variable. Its type is a pointer with a pointee.
    BuiltIn(spirv::BuiltIn),
    /// A scalar that the host may specialize.
    Spec {
        /// The `SpecId` decoration.
        id: u32,
        /// The bits of the default value.
        default: u64,
    },
    /// An instruction at module level, whose operands are not virtual registers.
    ///
    /// With a generic operation it is one of LLVM's constant expressions. With a SPIR-V operation it is written as it
    /// stands, as for `OpConstantSampler`, `OpSpecConstantOp` and debug information.
    Inst {
        /// The operation.
        op: Op,
        /// The operands.
        args: Box<[Value]>,
    },
    /// Words that are written in place of the operand: a literal string, or a number too large for [`Value::literal`].
    Words(Box<[u32]>),
    /// An `OpString`.
    String(Box<str>),
    /// A metadata node as an operand.
    Metadata(Md),
    /// Inline assembly, as the callee of an [`Op::CallIndirect`].
    InlineAsm {
        /// The template.
        text: Box<str>,
        /// The operand constraints.
        constraints: Box<str>,
    },
}

impl ConstData {
    /// The constants that this one is made from.
    pub fn operands(&self) -> impl Iterator<Item = Const> {
        let (members, args): (&[Const], &[Value]) = match self {
            Self::Aggregate(members) => (members, &[]),
            Self::Inst { args, .. } => (&[], args),
            _ => (&[], &[]),
        };
        members.iter().copied().chain(args.iter().filter_map(|arg| arg.as_const()))
    }
}

/// The low `bits` bits of `value`.
pub fn truncate(value: u64, bits: u32) -> u64 {
    if bits >= 64 { value } else { value & ((1 << bits) - 1) }
}

/// The low `bits` bits of `value`, read as a signed number.
pub fn sign_extend(value: u64, bits: u32) -> i64 {
    let unused = 64 - bits.clamp(1, 64);
    (value << unused) as i64 >> unused
}

impl Context {
    /// The handle of a constant that is already in its one form.
    pub fn intern_const(&self, ty: Type, data: ConstData) -> Const {
        let depth = |(_, data): &(Type, ConstData)| data.operands().map(|inner| self.const_depth(inner) + 1).max();
        Const(self.constants.intern((ty, data), |key| depth(key).unwrap_or(0)))
    }

    /// Whether a constant is data, which any constant composite may hold.
    pub fn is_plain(&self, constant: Const) -> bool {
        match self.const_data(constant) {
            ConstData::Bits(_) | ConstData::WideBits(_) | ConstData::Null | ConstData::Undef => true,
            ConstData::Aggregate(_) => !self.contents(self.const_type(constant)).contains(Contents::POINTER),
            _ => false,
        }
    }

    /// An integer, or a vector with it in every lane. `value` is cut or sign-extended to the width.
    #[inline]
    pub fn int(&self, ty: Type, value: i64) -> Const {
        if (Type::BOOL.0..=Type::I64.0).contains(&ty.0) && (value as u64) < SMALL_INTS {
            let slot = &self.small_ints[(u64::from(ty.0 - Type::BOOL.0) * SMALL_INTS + value as u64) as usize];
            return match slot.load(Acquire) {
                0 => {
                    let constant = self.from_words(ty, &[value as u64]);
                    slot.store(constant.0 + 1, Release);
                    constant
                }
                cached => Const(cached - 1),
            };
        }
        match self.bits(ty) {
            ..=64 => self.from_words(ty, &[value as u64]),
            bits => {
                let mut words = vec![(value >> 63) as u64; bits.div_ceil(64) as usize];
                words[0] = value as u64;
                self.from_words(ty, &words)
            }
        }
    }

    /// An `i32`.
    pub fn u32(&self, value: u32) -> Const {
        self.int(Type::I32, value.into())
    }

    /// An `i1`.
    pub fn bool(&self, value: bool) -> Const {
        self.int(Type::BOOL, value.into())
    }

    /// The integer or float with these bits, lowest word first, or a vector with it in every lane.
    /// They are cut or zero-extended to the width.
    pub fn from_words(&self, ty: Type, words: &[u64]) -> Const {
        let bits = self.bits(ty);
        let word = |index: u32| truncate(words.get(index as usize).copied().unwrap_or(0), bits - index * 64);
        let data = match bits {
            ..=64 => ConstData::Bits(word(0)),
            _ => ConstData::WideBits((0..bits.div_ceil(64)).map(word).collect()),
        };
        self.splat(ty, self.intern_const(self.scalar(ty), data))
    }

    /// The float nearest to `value`, or a vector with it in every lane. The type has at most 64 bits.
    pub fn float(&self, ty: Type, value: f64) -> Const {
        let bits = match self.float_kind(ty) {
            Some(FloatKind::Half) => half::f16::from_f64(value).to_bits().into(),
            Some(FloatKind::BFloat) => half::bf16::from_f64(value).to_bits().into(),
            Some(FloatKind::Single) => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        self.from_words(ty, &[bits])
    }

    /// `scalar` in every lane of `ty`, or itself if `ty` is no vector.
    pub fn splat(&self, ty: Type, scalar: Const) -> Const {
        self.lanes(ty).map_or(scalar, |lanes| self.aggregate(ty, vec![scalar; lanes as usize]))
    }

    /// The value of any type whose bytes are all zero.
    pub fn zero(&self, ty: Type) -> Const {
        match self.type_data(ty) {
            TypeData::Int(_) | TypeData::Float(_) => self.int(ty, 0),
            _ => self.intern_const(ty, ConstData::Null),
        }
    }

    /// An undefined value.
    pub fn undef(&self, ty: Type) -> Const {
        self.intern_const(ty, ConstData::Undef)
    }

    /// A vector, array or structure.
    pub fn aggregate(&self, ty: Type, members: impl Into<Box<[Const]>>) -> Const {
        let members = members.into();
        if members.iter().all(|&member| self.is_zero(member)) {
            self.zero(ty)
        } else if members.iter().all(|&member| self.is_undef(member)) {
            self.undef(ty)
        } else {
            self.intern_const(ty, ConstData::Aggregate(members))
        }
    }

    /// An array of `i8`.
    pub fn bytes(&self, bytes: &[u8]) -> Const {
        let members: Vec<_> = bytes.iter().map(|&byte| self.int(Type::I8, byte.into())).collect();
        self.aggregate(self.array_type(Type::I8, bytes.len() as u64), members)
    }

    /// An instruction at module level; see [`ConstData::Inst`].
    pub fn const_inst(&self, op: impl Into<Op>, ty: Type, args: &[Value]) -> Const {
        self.intern_const(ty, ConstData::Inst { op: op.into(), args: args.into() })
    }

    /// The address of a variable in `space`, as a pointer with no pointee.
    pub fn address_of(&self, variable: crate::GlobalId, space: crate::AddrSpace) -> Const {
        self.intern_const(self.pointer_type(space), ConstData::Global(variable))
    }

    /// The address of the built-in variable, which holds a `ty`.
    pub fn built_in(&self, built_in: spirv::BuiltIn, ty: Type) -> Const {
        self.intern_const(self.pointer_to(AddrSpace::INPUT, ty), ConstData::BuiltIn(built_in))
    }

    /// A literal operand of one word.
    #[inline]
    pub fn literal(&self, word: u32) -> Value {
        if Value::LITERALS.contains(&(word as i32).into()) {
            return Value::literal(word as i32);
        }
        self.intern_const(Type::VOID, ConstData::Words([word].into())).into()
    }

    /// A literal string operand. SPIR-V strings end at their first NUL.
    pub fn literal_string(&self, text: &str) -> Value {
        let mut bytes: Vec<u8> = text.bytes().take_while(|&byte| byte != 0).collect();
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        self.intern_const(Type::VOID, ConstData::Words(words)).into()
    }

    /// An `OpString`.
    pub fn string(&self, text: &str) -> Const {
        self.intern_const(Type::VOID, ConstData::String(text.into()))
    }

    /// The structure of a constant.
    #[inline]
    pub fn const_data(&self, constant: Const) -> &ConstData {
        &self.constants.get(constant.0).0.1
    }

    /// The type of a constant.
    #[inline]
    pub fn const_type(&self, constant: Const) -> Type {
        self.constants.get(constant.0).0.0
    }

    /// How deeply a constant nests: zero if it is made from no other.
    pub fn const_depth(&self, constant: Const) -> u32 {
        self.constants.get(constant.0).1
    }

    /// The structure of `value`, if it is a constant.
    #[inline]
    pub fn data_of(&self, value: impl Into<Value>) -> Option<&ConstData> {
        value.into().as_const().map(|constant| self.const_data(constant))
    }

    /// The bits of a constant scalar, if they fit.
    #[inline]
    pub fn as_u64(&self, value: impl Into<Value>) -> Option<u64> {
        match self.data_of(value)? {
            &ConstData::Bits(bits) => Some(bits),
            ConstData::WideBits(words) => words[1..].iter().all(|&word| word == 0).then_some(words[0]),
            _ => None,
        }
    }

    /// A constant integer of at most 64 bits, read as signed.
    pub fn as_i64(&self, value: impl Into<Value>) -> Option<i64> {
        let constant = value.into().as_const()?;
        let &ConstData::Bits(bits) = self.const_data(constant) else { return None };
        Some(sign_extend(bits, self.bits(self.const_type(constant))))
    }

    /// The bytes of a constant array of `i8`, up to the first NUL.
    pub fn as_c_string(&self, constant: Const) -> Option<Vec<u8>> {
        let ty = self.const_type(constant);
        let byte = |index| Some(self.as_u64(self.const_member(constant, index)?)? as u8);
        let bytes = (0..self.member_count(ty)).map(byte).take_while(|&byte| byte != Some(0));
        (self.type_data(ty).members() == [Type::I8]).then(|| bytes.collect())?
    }

    /// Whether `value` is a constant whose bytes are all zero.
    pub fn is_zero(&self, value: impl Into<Value>) -> bool {
        let value = value.into();
        self.data_of(value) == Some(&ConstData::Null) || self.as_u64(value) == Some(0)
    }

    /// Whether `value` is `undef` or `poison`.
    pub fn is_undef(&self, value: impl Into<Value>) -> bool {
        self.data_of(value) == Some(&ConstData::Undef)
    }

    /// A lane, element or field of a constant, unless that constant is an expression.
    pub fn const_member(&self, constant: Const, index: u64) -> Option<Const> {
        let ty = self.member(self.const_type(constant), index)?;
        match self.const_data(constant) {
            ConstData::Aggregate(members) => members.get(index as usize).copied(),
            ConstData::Null => Some(self.zero(ty)),
            ConstData::Undef => Some(self.undef(ty)),
            _ => None,
        }
    }
}
