//! Reads types, constants, operations and operands.

use super::lexer::Cursor;
use crate::*;
use rustc_hash::FxHashMap;
use spirv_mc::{ExtSet, OperandKind, describe_ext_named, op_named};
use std::borrow::Cow;

/// How deeply types and constants may nest within one line. Definitions can build deeper ones.
const MAX_NESTING: u32 = 64;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub module: Module,
    pub symbols: FxHashMap<Cow<'a, str>, ConstData>,
    pub types: FxHashMap<&'a str, Type>,
    pub constants: FxHashMap<&'a str, Const>,
    pub nesting: u32,
}

impl<'a> Parser<'a> {
    /// Items between commas, up to and with `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.cursor.eat(close) {
            if !items.is_empty() {
                self.cursor.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn parenthesized<T>(&mut self, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cursor.expect("(")?;
        let content = content(self)?;
        self.cursor.expect(")").map(|()| content)
    }

    /// `key(content)`, if `key` is next.
    pub fn keyed<T>(&mut self, key: &str, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.cursor.eat(key).then(|| self.parenthesized(content)).transpose()
    }

    /// `first, second`.
    pub fn pair<A, B>(
        &mut self,
        first: fn(&mut Cursor<'a>) -> Result<A>,
        second: fn(&mut Cursor<'a>) -> Result<B>,
    ) -> Result<(A, B)> {
        let first = first(&mut self.cursor)?;
        self.cursor.expect(",")?;
        Ok((first, second(&mut self.cursor)?))
    }

    fn numbers<T: std::str::FromStr>(&mut self) -> Result<Box<[T]>> {
        self.cursor.expect("(")?;
        Ok(self.list(")", |parser| parser.cursor.number())?.into())
    }

    pub fn align(&mut self) -> Result<Option<Align>> {
        let read = |token: &str| token.parse::<u32>().ok().filter(|bytes| bytes.is_power_of_two());
        self.keyed("align", |parser| parser.cursor.require("a power of two", read).map(|bytes| Align::of(bytes.into())))
    }

    pub fn enumerant<T>(&mut self, kind: OperandKind, from_word: fn(u32) -> Option<T>) -> Result<T> {
        self.cursor.require(kind.name(), |token| from_word(kind.enumerant_named(token)?.value))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(self
                .cursor
                .error(format_args!("types and constants nest more than {MAX_NESTING} deep in one line")));
        }
        self.nesting += 1;
        let read = read(self);
        self.nesting -= 1;
        read
    }

    pub fn ty(&mut self) -> Result<Type> {
        if self.cursor.next.starts_with('$') {
            return self.cursor.require("a type that is defined", |name| self.types.get(name).copied());
        }
        let data = self.nested(Self::type_data)?;
        Ok(self.module.cx.intern_type(data))
    }

    fn type_data(&mut self) -> Result<TypeData> {
        if let Some(data) = self.cursor.accept(simple_type) {
            return Ok(data);
        }
        let start = self.cursor.clone();
        Ok(match self.cursor.take() {
            "ptr" => {
                let pointee = self.cursor.eat("<").then(|| self.type_before(">")).transpose()?;
                let space = self.keyed("addrspace", |parser| parser.cursor.number())?;
                TypeData::Pointer { space: AddrSpace(space.unwrap_or(0)), pointee }
            }
            "<" => TypeData::Vector { lanes: self.count()?, element: self.type_before(">")? },
            "[" => TypeData::Array { length: self.count()?, element: self.type_before("]")? },
            "array" => self.parenthesized(|parser| {
                let (element, length) = (parser.ty()?, parser.keyed("length", Self::constant)?);
                Ok(TypeData::TargetArray {
                    element,
                    length,
                    stride: parser.keyed("stride", |parser| parser.cursor.number())?,
                })
            })?,
            "fn" => {
                let (params, variadic) = self.parameters(Self::ty)?;
                TypeData::Function(FunctionType { params: params.into(), variadic, result: self.ty()? })
            }
            "target" => TypeData::Opaque(self.parenthesized(Self::opaque_type)?),
            _ => {
                self.cursor = start;
                TypeData::Struct(self.struct_type()?)
            }
        })
    }

    fn count<T: std::str::FromStr>(&mut self) -> Result<T> {
        let count = self.cursor.number()?;
        self.cursor.expect("x").map(|()| count)
    }

    fn type_before(&mut self, close: &str) -> Result<Type> {
        let ty = self.ty()?;
        self.cursor.expect(close).map(|()| ty)
    }

    /// `(items, ...) ->`, and whether the dots were there.
    pub fn parameters<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<(Vec<T>, bool)> {
        self.cursor.expect("(")?;
        let items = self.list(")", |parser| (!parser.cursor.eat("...")).then(|| item(parser)).transpose())?;
        self.cursor.expect("->")?;
        let variadic = items.iter().any(Option::is_none);
        Ok((items.into_iter().flatten().collect(), variadic))
    }

    fn opaque_type(&mut self) -> Result<OpaqueType> {
        let (name, mut types, mut ints) = (self.cursor.string()?, Vec::new(), Vec::new());
        while self.cursor.eat(",") {
            match self.cursor.accept(|token| token.parse().ok()) {
                Some(int) => ints.push(int),
                None => types.push(self.ty()?),
            }
        }
        Ok(OpaqueType { name: name.into(), types: types.into(), ints: ints.into() })
    }

    fn struct_type(&mut self) -> Result<StructType> {
        let name = self.cursor.next.starts_with('"').then(|| self.cursor.string()).transpose()?;
        let block = self.cursor.eat("block");
        let layout = match block || self.cursor.eat("offsets") {
            true => StructLayout::Explicit { offsets: self.numbers()?, block },
            false if self.cursor.eat("packed") => StructLayout::Packed,
            false => StructLayout::Natural,
        };
        self.cursor.require("a type", |token| (token == "{").then_some(()))?;
        Ok(StructType { name: name.map(Box::from), fields: self.list("}", Self::ty)?.into(), layout })
    }

    pub fn constant(&mut self) -> Result<Const> {
        if self.cursor.next.starts_with('#') {
            return self.cursor.require("a constant that is defined", |name| self.constants.get(name).copied());
        }
        let ty = self.ty()?;
        let cx = &self.module.cx;
        if let Some(number) = self.cursor.accept(|token| number(cx, ty, token)) {
            return Ok(number);
        } else if self.cursor.eat("null") {
            return Ok(cx.zero(ty));
        }
        Ok(match self.nested(Self::const_data)? {
            ConstData::Aggregate(members) if members.len() as u64 == self.module.cx.member_count(ty) => {
                self.module.cx.aggregate(ty, members)
            }
            data => self.module.cx.intern_const(ty, data),
        })
    }

    fn const_data(&mut self) -> Result<ConstData> {
        match self.cursor.next.chars().next() {
            Some('@') => return self.symbol(),
            Some('!') => return self.cursor.numbered('!').map(ConstData::Metadata),
            Some('"') => return Ok(ConstData::String(self.cursor.string()?.into())),
            _ => {}
        }
        let start = self.cursor.clone();
        Ok(match self.cursor.take() {
            "undef" => ConstData::Undef,
            "wide" => ConstData::WideBits(self.numbers()?),
            "words" => ConstData::Words(self.numbers()?),
            "[" => ConstData::Aggregate(self.list("]", Self::constant)?.into()),
            "(" => ConstData::Inst { op: self.op()?, args: self.list(")", Self::module_operand)?.into() },
            "built_in" => ConstData::BuiltIn(
                self.parenthesized(|parser| parser.enumerant(OperandKind::BuiltIn, spirv::BuiltIn::from_u32))?,
            ),
            "spec" => {
                let (id, default) = self.parenthesized(|parser| parser.pair(Cursor::number, Cursor::number))?;
                ConstData::Spec { id, default }
            }
            "asm" => {
                let (text, constraints) = self.parenthesized(|parser| parser.pair(Cursor::string, Cursor::string))?;
                ConstData::InlineAsm { text: text.into(), constraints: constraints.into() }
            }
            _ => return Err(start.expected("a constant of this type")),
        })
    }

    fn symbol(&mut self) -> Result<ConstData> {
        self.cursor.require("a symbol that is declared", |token| self.symbols.get(&Cursor::symbol(token)?).cloned())
    }

    /// Any operand but a virtual register.
    pub fn module_operand(&mut self) -> Result<Value> {
        match self.cursor.accept(|token| token.parse().ok().filter(|number| Value::LITERALS.contains(number))) {
            Some(number) => Ok(Value::literal(number as i32)),
            None if self.cursor.eat("type") => self.ty().map(Value::from),
            None => self.constant().map(Value::from),
        }
    }

    pub fn op(&mut self) -> Result<Op> {
        let with_type =
            [("alloca", Op::Alloca as fn(_) -> _), ("ptr_add", Op::PtrAdd), ("call_indirect", Op::CallIndirect)];
        for (name, op) in with_type {
            if let Some(ty) = self.keyed(name, Self::ty)? {
                return Ok(op(ty));
            }
        }
        if !self.cursor.eat("call") {
            return self.cursor.require("an operation", op_by_name);
        }
        let start = self.cursor.clone();
        if let ConstData::Function(callee) = self.symbol()? {
            Ok(Op::Call(callee))
        } else {
            Err(start.expected("a function"))
        }
    }
}

fn simple_type(token: &str) -> Option<TypeData> {
    let float = FloatKind::ALL.into_iter().find(|kind| kind.name() == token).map(TypeData::Float);
    match token {
        "void" => Some(TypeData::Void),
        "token" => Some(TypeData::Token),
        "metadata" => Some(TypeData::Metadata),
        _ => float
            .or_else(|| token.strip_prefix('i')?.parse().ok().filter(|&bits| bits <= MAX_INT_BITS).map(TypeData::Int)),
    }
}

fn number(cx: &Context, ty: Type, token: &str) -> Option<Const> {
    let bits = match (cx.type_data(ty), token.strip_prefix("0x")) {
        (TypeData::Int(_) | TypeData::Float(_), Some(digits)) => u64::from_str_radix(digits, 16).ok()?,
        (TypeData::Int(_), None) => return Some(cx.int(ty, token.parse().ok()?)),
        (TypeData::Float(FloatKind::Single), None) => token.parse::<f32>().ok()?.to_bits().into(),
        (TypeData::Float(kind), None) if kind.bits() <= 64 => return Some(cx.float(ty, token.parse().ok()?)),
        _ => return None,
    };
    Some(cx.from_words(ty, &[bits]))
}

/// The inverse of [`Op`]'s `Display`, for the operations that carry no type or function.
fn op_by_name(name: &str) -> Option<Op> {
    macro_rules! named {
        ($kind:ty, $name:expr) => {
            <$kind>::ALL.iter().copied().find(|variant| variant.name() == $name)?
        };
    }
    let atomicity =
        |ordering, scope| Some(Atomicity { ordering: named!(Ordering, ordering), scope: named!(SyncScope, scope) });
    let extended = |set, name| Some(describe_ext_named(set, name)?.opcode);
    Some(match *name.split('.').collect::<Vec<_>>() {
        ["icmp", predicate] => Op::ICmp(named!(IntPredicate, predicate)),
        ["fcmp", predicate] => Op::FCmp(named!(FloatPredicate, predicate)),
        ["reduce", reduction] => Op::Reduce(named!(Reduction, reduction)),
        ["convert", from @ ("s" | "u"), to @ ("s" | "u"), ref suffixes @ ..] => {
            let rounding = match *suffixes.strip_prefix(&["sat"]).unwrap_or(suffixes) {
                [] => None,
                [mode] => Some(named!(Rounding, mode)),
                _ => return None,
            };
            Op::Convert(Conversion {
                from_signed: from == "s",
                to_signed: to == "s",
                saturate: suffixes.contains(&"sat"),
                rounding,
            })
        }
        ["atomic_load", ordering, scope] => Op::AtomicLoad(atomicity(ordering, scope)?),
        ["atomic_store", ordering, scope] => Op::AtomicStore(atomicity(ordering, scope)?),
        ["atomic_rmw", update, ordering, scope] => Op::AtomicRmw(named!(RmwOp, update), atomicity(ordering, scope)?),
        ["cmpxchg", failure, ordering, scope] => Op::CmpXchg(atomicity(ordering, scope)?, named!(Ordering, failure)),
        ["fence", ordering, scope] => Op::Fence(atomicity(ordering, scope)?),
        ["opencl", name] => spirv::OpenclStd100Op::from_u32(extended(ExtSet::OpenCl, name)?)?.into(),
        ["glsl", name] => spirv::GlslStd450Op::from_u32(extended(ExtSet::Glsl, name)?)?.into(),
        ["debug", name] => spirv::NonsemanticShaderDebuginfo100Op::from_u32(extended(ExtSet::DebugInfo, name)?)?.into(),
        _ => Op::PLAIN
            .iter()
            .find(|&&(_, plain)| plain == name)
            .map(|&(op, _)| op)
            .or_else(|| op_named(name).map(Op::Spirv))?,
    })
}
