//! What the verifier knows about each type and constant.

use super::require;
use crate::*;
use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

/// What a type is, or for a vector what its lanes are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Int,
    Float,
    Pointer(AddrSpace),
    /// An aggregate or a target extension type.
    OtherData,
    /// A token or metadata: an operand, but never in memory.
    Marker,
    /// `void` or a function type.
    NoValue,
    Faulty,
}

/// The facts about a type that operations constrain.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub class: Class,
    /// The type of a lane; any other type is its own.
    pub scalar: Type,
    /// Zero unless it is a vector.
    pub lanes: u32,
    /// The width of a scalar or a lane.
    pub bits: u32,
}

impl Shape {
    pub fn is_data(self) -> bool {
        !matches!(self.class, Class::Marker | Class::NoValue | Class::Faulty)
    }
}

pub(super) struct Tables<'a> {
    pub module: &'a Module,
    pub shapes: PrimaryMap<Type, Shape>,
    /// The type of each constant, unless it is faulty.
    constants: PrimaryMap<Const, Option<Type>>,
    type_faults: FxHashMap<Type, Error>,
    constant_faults: FxHashMap<Const, Error>,
}

impl<'a> Tables<'a> {
    pub fn new(module: &'a Module) -> Self {
        let cx = &module.cx;
        let mut tables = Self {
            module,
            shapes: PrimaryMap::with_capacity(cx.type_count()),
            constants: PrimaryMap::with_capacity(cx.const_count()),
            type_faults: FxHashMap::default(),
            constant_faults: FxHashMap::default(),
        };
        for ty in (0..cx.type_count()).map(Type::new) {
            let class = tables.judge_type(ty).unwrap_or_else(|fault| {
                tables.type_faults.insert(ty, fault);
                Class::Faulty
            });
            tables.shapes.push(Shape {
                class,
                scalar: cx.scalar(ty),
                lanes: cx.lanes(ty).unwrap_or(0),
                bits: cx.bits(ty),
            });
        }
        for constant in (0..cx.const_count()).map(Const::new) {
            let ty = tables.judge_constant(constant).map_err(|fault| tables.constant_faults.insert(constant, fault));
            tables.constants.push(ty.ok());
        }
        tables
    }

    fn judge_type(&self, ty: Type) -> Result<Class> {
        let cx = &self.module.cx;
        let data = cx.type_data(ty);
        data.mentions().try_for_each(|inner| self.ty(inner).map(drop))?;
        data.members().iter().try_for_each(|&member| self.memory_type(member))?;
        if cx.type_depth(ty) > MAX_TYPE_DEPTH {
            return Err(Error::limit(format!("a type nests more than {MAX_TYPE_DEPTH} deep")));
        }
        let (class, valid) = match data {
            TypeData::Int(bits) => (Class::Int, (1..=MAX_INT_BITS).contains(bits)),
            TypeData::Float(_) => (Class::Float, true),
            TypeData::Pointer { space, .. } => (Class::Pointer(*space), true),
            TypeData::Vector { element, lanes } => {
                let lane = self.shapes[*element];
                (lane.class, *lanes > 0 && lane.lanes == 0 && lane.class != Class::OtherData)
            }
            TypeData::Struct(StructType { fields, layout: StructLayout::Explicit { offsets, .. }, .. }) => {
                (Class::OtherData, fields.len() == offsets.len())
            }
            &TypeData::TargetArray { length, stride, .. } => {
                (Class::OtherData, length.is_none_or(|length| is_length(cx, length)) && stride != Some(0))
            }
            TypeData::Opaque(opaque) => (Class::OtherData, super::opaque::is_sound(cx, opaque)),
            TypeData::Array { .. } | TypeData::Struct(_) => (Class::OtherData, true),
            TypeData::Function(function) => {
                (Class::NoValue, function.params.iter().all(|&param| self.value_type(param).is_ok()))
            }
            TypeData::Void => (Class::NoValue, true),
            TypeData::Token | TypeData::Metadata => (Class::Marker, true),
        };
        if valid { Ok(class) } else { Err(Error::invalid(format!("`{}` is not a valid type", cx.show(ty)))) }
    }

    fn judge_constant(&self, constant: Const) -> Result<Type> {
        let (module, cx) = (self.module, &self.module.cx);
        let ty = cx.const_type(constant);
        let shape = self.ty(ty)?;
        let is_debug_info = matches!(cx.const_data(constant), ConstData::Inst { op: Op::DebugInfo(_), .. });
        if cx.const_depth(constant) > MAX_CONST_DEPTH && !is_debug_info {
            return Err(Error::limit(format!("a constant nests more than {MAX_CONST_DEPTH} deep")));
        }
        let is_number = matches!(shape.class, Class::Int | Class::Float) && shape.lanes == 0;
        let valid = match cx.const_data(constant) {
            &ConstData::Bits(bits) | &ConstData::Spec { default: bits, .. } => {
                is_number && shape.bits <= 64 && truncate(bits, shape.bits) == bits
            }
            ConstData::WideBits(words) => {
                is_number && shape.bits > 64 && words.len() == shape.bits.div_ceil(64) as usize
            }
            ConstData::Null => !is_number && shape.class != Class::NoValue,
            ConstData::Undef => shape.class != Class::NoValue,
            ConstData::Aggregate(members) => {
                let types = members.iter().map(|&member| self.constant(member)).collect::<Result<Vec<_>>>()?;
                self.are_members(ty, &types)
            }
            &ConstData::Global(id) => module.globals.get(id).is_some_and(|global| cx.space(ty) == Some(global.space)),
            &ConstData::Function(id) => module.functions.is_valid(id) && (cx.space(ty).is_some() || !shape.is_data()),
            ConstData::BuiltIn(_) => cx.space(ty) == Some(AddrSpace::INPUT) && cx.pointee(ty).is_some(),
            ConstData::Inst { op, args } => {
                let types = args.iter().map(|&arg| self.module_operand(arg)).collect::<Result<Vec<_>>>()?;
                self.check_operation(*op, ty, args, &types).map_err(|error| error.note("in a constant expression"))?;
                op.is_pure() || !op.is_generic()
            }
            ConstData::Words(_) | ConstData::String(_) => ty == Type::VOID,
            &ConstData::Metadata(node) => self.node(node).is_ok() && !shape.is_data(),
            ConstData::InlineAsm { .. } => true,
        };
        if valid { Ok(ty) } else { Err(Error::invalid(format!("a constant does not fit its type, `{}`", cx.show(ty)))) }
    }

    /// Whether these are the types of all the members of `ty`.
    pub fn are_members(&self, ty: Type, members: &[Type]) -> bool {
        let cx = &self.module.cx;
        match cx.type_data(ty) {
            TypeData::Struct(structure) => *structure.fields == *members,
            data => data.members().first().is_some_and(|element| {
                cx.member_count(ty) == members.len() as u64 && members.iter().all(|member| member == element)
            }),
        }
    }

    #[inline]
    pub fn ty(&self, ty: Type) -> Result<Shape> {
        match self.shapes.get(ty) {
            Some(&shape) if shape.class != Class::Faulty => Ok(shape),
            _ => Err(fault_or_foreign(self.type_faults.get(&ty))),
        }
    }

    #[inline]
    pub fn value_type(&self, ty: Type) -> Result<()> {
        require(self.ty(ty)?.class != Class::NoValue, "a value cannot be `void` or have a function type")
    }

    pub fn memory_type(&self, ty: Type) -> Result<()> {
        if self.ty(ty)?.is_data() {
            return Ok(());
        }
        Err(Error::invalid(format!("`{}` cannot be kept in memory", self.module.cx.show(ty))))
    }

    #[inline]
    pub fn same_type(&self, what: &str, found: Type, expected: Type) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        let [found, expected] = [found, expected].map(|ty| self.module.cx.show(ty));
        Err(Error::invalid(format!("{what} has type `{found}`, where `{expected}` is expected")))
    }

    /// The type of a sound constant.
    #[inline]
    pub fn constant(&self, constant: Const) -> Result<Type> {
        match self.constants.get(constant) {
            Some(&Some(ty)) => Ok(ty),
            _ => Err(fault_or_foreign(self.constant_faults.get(&constant))),
        }
    }

    /// Metadata may go on naming a variable that a pass has since moved, so less is asked of its constants.
    pub fn known_constant(&self, constant: Const) -> Result<()> {
        let known = self.constants.is_valid(constant);
        if known && self.module.cx.contents(self.module.cx.const_type(constant)).contains(Contents::POINTER) {
            return Ok(());
        }
        self.constant(constant).map(drop)
    }

    /// The type of an operand that is no virtual register.
    #[inline]
    pub fn module_operand(&self, value: Value) -> Result<Type> {
        match value.kind() {
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Literal(_) => Ok(Type::VOID),
            ValueKind::Type(ty) => self.ty(ty).map(|_| Type::VOID),
            ValueKind::VReg(_) => Err(Error::invalid("a virtual register is used outside a function")),
        }
    }

    pub fn node(&self, node: Md) -> Result<()> {
        require(self.module.metadata.nodes.is_valid(node), "a metadata node is named that does not exist")
    }

    pub fn attachments(&self, attachments: &Attachments) -> Result<()> {
        attachments.0.iter().try_for_each(|&(_, node)| self.node(node))
    }

    pub fn location(&self, location: &Location) -> Result<()> {
        require(self.module.metadata.files.is_valid(location.file), "a location names a file that does not exist")?;
        location.scope.map_or(Ok(()), |scope| self.node(scope))
    }
}

/// Whether a constant is a positive integer, as far as that is known before it is specialized.
fn is_length(cx: &Context, length: Const) -> bool {
    length.index() < cx.const_count()
        && cx.const_type(length).index() < cx.type_count()
        && matches!(cx.type_data(cx.const_type(length)), TypeData::Int(2..))
        && matches!(
            cx.const_data(length),
            ConstData::Bits(1..) | ConstData::Spec { default: 1.., .. } | ConstData::Inst { .. }
        )
}

#[cold]
fn fault_or_foreign(fault: Option<&Error>) -> Error {
    fault.cloned().unwrap_or_else(|| Error::invalid("a type or constant belongs to another module"))
}
