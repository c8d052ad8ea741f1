//! Finds the members that a byte offset and some strided indices lead to.

use smallvec::SmallVec;
use spirv_mir::*;

/// One level of an access chain: a constant index, plus perhaps a computed one.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub constant: i64,
    pub computed: Option<Value>,
}

/// A way from a pointer to a member.
pub(super) struct Path {
    /// The first moves the pointer itself, as an array index would.
    pub steps: SmallVec<[Step; 4]>,
    pub pointee: Type,
}

/// The path from a pointer to `pointee` that moves it by `offset` and by each index times its stride, if there is one
/// that needs no multiplication. It goes on through first members if that leads to `wanted`.
pub(super) fn find(
    cx: &Context,
    pointee: Type,
    offset: i64,
    mut terms: &[(Value, u64)],
    wanted: Option<Type>,
) -> Option<Path> {
    let mut index_by = |stride: u64, offset: i64| {
        let signed_stride = i64::try_from(stride).ok().filter(|&stride| stride > 0)?;
        let computed = terms.first().filter(|term| term.1 == stride).map(|term| term.0);
        terms = &terms[usize::from(computed.is_some())..];
        let step = Step { constant: offset.div_euclid(signed_stride), computed };
        Some((step, offset.rem_euclid(signed_stride), terms.is_empty()))
    };
    let (first, mut offset, mut terms_used) = index_by(cx.size(pointee), offset)?;
    let mut path = Path { steps: [first].into_iter().collect(), pointee };
    while offset != 0 || !terms_used || wanted.is_some_and(|wanted| starts_with(cx, path.pointee, wanted)) {
        let step;
        (step, path.pointee) = match cx.type_data(path.pointee) {
            &TypeData::Array { element, .. } => {
                let step;
                (step, offset, terms_used) = index_by(cx.size(element), offset)?;
                (step, element)
            }
            TypeData::Struct(structure) => {
                let offsets = &cx.layout(path.pointee).offsets;
                let field = offsets.partition_point(|&start| start <= offset as u64).checked_sub(1)?;
                offset -= offsets[field] as i64;
                if offset as u64 >= cx.size(structure.fields[field]) {
                    return None;
                }
                (Step { constant: field as i64, computed: None }, structure.fields[field])
            }
            _ => return None,
        };
        path.steps.push(step);
    }
    Some(path)
}

/// Whether `inner` is the first member of `outer`, at any depth.
fn starts_with(cx: &Context, outer: Type, inner: Type) -> bool {
    let first_member = |&ty: &Type| match cx.type_data(ty) {
        TypeData::Vector { .. } => None,
        data => data.members().first().copied(),
    };
    outer != inner && std::iter::successors(first_member(&outer), first_member).any(|member| member == inner)
}

impl Path {
    /// Builds the instruction. `base` has the pointee that the path was found from.
    pub fn build(&self, b: &mut Builder<'_>, base: Value, result: Type, in_bounds: bool) -> Value {
        let first = self.steps[0];
        let moves_base = first.constant != 0 || first.computed.is_some();
        if !moves_base && self.steps.len() == 1 {
            return base;
        }
        let mut args = Args::from_slice(&[base]);
        args.extend(self.steps[usize::from(!moves_base)..].iter().map(|step| step.index(b, base)));
        // A step back followed by steps forward may leave the object in between.
        let opcode = match (moves_base, in_bounds && (first.constant >= 0 || self.steps.len() == 1)) {
            (true, true) => spirv::Op::InBoundsPtrAccessChain,
            (true, false) => spirv::Op::PtrAccessChain,
            (false, true) => spirv::Op::InBoundsAccessChain,
            (false, false) => spirv::Op::AccessChain,
        };
        b.emit(opcode, result, &args)
    }
}

impl Step {
    fn index(self, b: &mut Builder<'_>, base: Value) -> Value {
        let address_type = |b: &Builder<'_>| b.cx.int_type(b.cx.bits(b.ty(base)));
        match self.computed {
            Some(index) if self.constant == 0 => index,
            Some(index) => {
                let wide = b.resize_signed(index, address_type(b));
                b.add(wide, b.int_like(wide, self.constant))
            }
            None if i32::try_from(self.constant).is_ok() => b.int(Type::I32, self.constant),
            None => b.int(address_type(b), self.constant),
        }
    }
}
