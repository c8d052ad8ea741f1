//! Matches instructions against the generated patterns.

use crate::Target;
use spirv_mir::*;

include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

/// A `Pat` record.
pub(super) struct Pattern {
    when: Option<fn(&Target) -> bool>,
    /// The operands that are tested, by position.
    tests: &'static [(usize, TypeTest)],
    pub op: Op,
    /// Where each leading operand comes from; empty if all stay in place.
    pub order: &'static [usize],
}

/// A `TypeTest` record.
#[derive(Clone, Copy)]
enum TypeTest {
    Bool,
    Int,
    Int32,
    Float,
    Pointer,
}

impl TypeTest {
    #[inline]
    fn passes(self, cx: &Context, ty: Type) -> bool {
        match (self, cx.type_data(ty)) {
            (_, &TypeData::Vector { element, .. }) => self.passes(cx, element),
            (Self::Bool, TypeData::Int(1))
            | (Self::Int, TypeData::Int(2..))
            | (Self::Int32, TypeData::Int(32))
            | (Self::Float, TypeData::Float(_))
            | (Self::Pointer, TypeData::Pointer { .. }) => true,
            _ => false,
        }
    }
}

/// The first pattern for `op` that fits the target and the types of the operands.
#[inline]
pub(super) fn find(cx: &Context, target: &Target, op: Op, type_of: impl Fn(usize) -> Type) -> Option<&'static Pattern> {
    patterns(op).iter().find(|pattern| {
        pattern.when.is_none_or(|holds| holds(target))
            && pattern.tests.iter().all(|&(index, test)| test.passes(cx, type_of(index)))
    })
}

/// Turns `inst` into the instruction that its pattern gives.
#[inline]
pub(super) fn apply(target: &Target, b: &mut Builder<'_>, inst: &mut Inst) -> Result<()> {
    let args = b.body.args(inst);
    let Some(pattern) = find(b.cx, target, inst.op, |index| b.ty(args[index])) else {
        let types: Vec<_> = args.iter().map(|&arg| b.cx.show(b.ty(arg)).to_string()).collect();
        return Err(Error::unsupported(format!(
            "the target has no instruction for `{}` on ({})",
            inst.op,
            types.join(", ")
        )));
    };
    inst.op = pattern.op;
    if !pattern.order.is_empty() {
        let reordered: Args = pattern.order.iter().map(|&index| args[index]).collect();
        inst.args.as_mut_slice(&mut b.body.lists)[..reordered.len()].copy_from_slice(&reordered);
    }
    Ok(())
}
