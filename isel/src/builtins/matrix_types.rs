//! The two kinds of matrix, which the IR has only as target extension types.

use spirv_mir::{Context, Type};

/// All of a cooperative matrix's type but its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MatrixShape {
    pub scope: u32,
    pub rows: u32,
    pub columns: u32,
    /// A `CooperativeMatrixUse`.
    pub role: u32,
}

/// An `OpTypeCooperativeMatrixKHR`.
#[derive(Clone, Copy)]
pub(super) struct Cooperative {
    pub element: Type,
    pub shape: MatrixShape,
}

impl Cooperative {
    /// Nothing if `ty` is another type.
    pub fn new(cx: &Context, ty: Type) -> Option<Self> {
        let opaque = cx.as_opaque(ty).filter(|opaque| &*opaque.name == "spirv.CooperativeMatrixKHR")?;
        let (&[element], &[scope, rows, columns, role]) = (&*opaque.types, &*opaque.ints) else { return None };
        Some(Self { element, shape: MatrixShape { scope, rows, columns, role } })
    }
}

/// An `OpTypeMatrix`, which is spelled out as a `spirv.Type`.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub column: Type,
    pub count: u32,
}

impl Columns {
    /// Nothing if `ty` is another type.
    pub fn new(cx: &Context, ty: Type) -> Option<Self> {
        let opaque = cx.as_opaque(ty).filter(|opaque| &*opaque.name == "spirv.Type")?;
        let (&[column, count], &[opcode, ..]) = (&*opaque.types, &*opaque.ints) else { return None };
        let count = *cx.as_opaque(count).filter(|count| &*count.name == "spirv.Literal")?.ints.first()?;
        (opcode == spirv::Op::TypeMatrix as u32).then_some(Self { column, count })
    }
}

/// As [`Context::member`], for matrices too.
pub(super) fn member(cx: &Context, ty: Type, index: u64) -> Option<Type> {
    let column = || Columns::new(cx, ty).filter(|matrix| index < matrix.count.into()).map(|matrix| matrix.column);
    cx.member(ty, index).or_else(column).or_else(|| Some(Cooperative::new(cx, ty)?.element))
}
