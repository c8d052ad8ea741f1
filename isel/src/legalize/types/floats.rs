//! Floats that the target lacks become integers with the same bits. By now they are only moved and bitcast.

use super::retype::{Representation, Retyped};
use crate::legalize::legality::Legality;
use spirv_mir::{Builder, Const, ConstData, Contents, Op, Result, Type, TypeData, Value};

pub(super) struct Floats<'a>(pub Legality<'a>);

impl Representation for Floats<'_> {
    fn suspects(&self) -> Contents {
        self.0.suspects() & (Contents::BFLOAT | Contents::WIDE_FLOAT)
    }

    fn replace_type(&self, ty: Type) -> Option<Type> {
        match *self.0.cx.type_data(ty) {
            TypeData::Float(kind) if !self.0.has_float(kind) => Some(self.0.cx.int_type(kind.bits())),
            _ => None,
        }
    }

    fn replace_constant(&self, constant: Const, new: Type) -> Option<Const> {
        let data = self.0.cx.const_data(constant);
        (!matches!(data, ConstData::Inst { .. })).then(|| self.0.cx.intern_const(new, data.clone()))
    }

    fn lower(&self, b: &mut Builder<'_>, it: &Retyped) -> Result<Option<Value>> {
        match it.op {
            Op::Bitcast => Ok(Some(b.bitcast(it.args[0], it.result))),
            Op::Select => Ok(None),
            _ => it.pass_or_refuse(b),
        }
    }
}
