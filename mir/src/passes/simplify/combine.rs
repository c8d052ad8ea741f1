//! Rules that look at the instructions which made an instruction's operands.

use crate::*;
use cranelift_entity::SecondaryMap;

/// How many inserts an extract looks through.
const MAX_INSERTS: usize = 64;
/// A longer run of pointer steps is not merged, since each step would repeat all the earlier ones.
const MAX_TERMS: usize = 8;

pub(super) struct Combiner<'a> {
    module: &'a Module,
    definitions: SecondaryMap<VReg, Option<Inst>>,
}

impl<'a> Combiner<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, definitions: SecondaryMap::new() }
    }

    /// The instructions must come in order.
    pub fn combine(&mut self, b: &mut Builder<'_>, inst: &mut Inst) -> Outcome {
        let cx = b.cx;
        let Some(result) = inst.result.expand() else {
            let target = b.body.args(inst).first().and_then(|target| target.as_const());
            let decorates_data =
                inst.op == spirv::Op::Decorate.into() && target.is_some_and(|target| cx.is_plain(target));
            return if decorates_data { Outcome::Remove } else { Outcome::Keep };
        };
        let ty = b.body.vregs[result];
        let known = match inst.op {
            Op::PtrAdd(_) if cx.space(ty).is_some() => self.merge_steps(b, inst),
            Op::Extract => self.look_through_inserts(b, inst),
            Op::Load if !inst.flags.contains(Flags::VOLATILE) => self.load(b.body, b.body.args(inst)[0], ty),
            op => self.undo_cast(b, op, ty, b.body.args(inst)),
        };
        let known = known.or_else(|| fold(cx, b.body, inst.op, ty, b.body.args(inst)));
        if known.is_none() {
            self.definitions[result] = Some(*inst);
        }
        known.into()
    }

    fn definition<'b>(&self, body: &'b Body, value: Value) -> Option<(Inst, &'b [Value])> {
        self.definitions[value.as_vreg()?].map(|inst| (inst, inst.args.as_slice(&body.lists)))
    }

    fn undo_cast(&self, b: &Builder<'_>, op: Op, ty: Type, args: &[Value]) -> Option<Value> {
        let &operand = args.first()?;
        let (inner, &[original]) = self.definition(b.body, operand)? else { return None };
        let undoes = match (op, inner.op) {
            (Op::Trunc, Op::ZExt | Op::SExt) | (Op::Bitcast, Op::Bitcast) => true,
            (Op::IntToPtr, Op::PtrToInt) | (Op::PtrToInt, Op::IntToPtr) => b.cx.bits(b.ty(operand)) >= b.cx.bits(ty),
            (Op::AddrSpaceCast, Op::AddrSpaceCast) => b.cx.space(b.ty(operand)) == Some(AddrSpace::GENERIC),
            (Op::ICmp(IntPredicate::Ne), Op::ZExt | Op::SExt) => b.cx.is_zero(args[1]),
            _ => false,
        };
        (undoes && b.ty(original) == ty).then_some(original)
    }

    /// Adds constant indices to the offset, and starts from the base of the step before.
    fn merge_steps(&self, b: &mut Builder<'_>, inst: &mut Inst) -> Option<Value> {
        let outer = PtrAdd::new(b.body.args(inst));
        let inner = self.definition(b.body, outer.base).filter(|(inner, _)| matches!(inner.op, Op::PtrAdd(_)));
        let inner = inner.map(|(inner, args)| (inner, PtrAdd::new(args)));
        let inner = inner.filter(|(_, step)| step.terms().len() + outer.terms().len() <= MAX_TERMS);
        if inner.is_none() && outer.terms().all(|(index, _)| index.as_const().is_none()) {
            return None;
        }
        let (mut offset, mut terms) = (0i64, Vec::new());
        for step in inner.iter().map(|&(_, step)| step).chain([outer]) {
            offset = offset.wrapping_add(step.offset);
            for (index, ty) in step.terms() {
                match b.cx.as_i64(index) {
                    Some(index) => offset = offset.wrapping_add(index.wrapping_mul(b.cx.size(ty) as i64)),
                    None => terms.push((index, ty)),
                }
            }
        }
        let base = inner.map_or(outer.base, |(_, step)| step.base);
        if let Some((inner, _)) = inner {
            (inst.op, inst.flags) = (inner.op, inst.flags & inner.flags);
        }
        inst.args = b.body.list(&PtrAdd::operands(b.cx, base, offset, &terms));
        None
    }

    /// Gives the member itself, or extracts it from the first composite that had it.
    fn look_through_inserts(&self, b: &mut Builder<'_>, inst: &mut Inst) -> Option<Value> {
        let (&outermost, mut path) = b.body.args(inst).split_first()?;
        let mut composite = outermost;
        for _ in 0..MAX_INSERTS {
            let Some(first) = path.first() else { return Some(composite) };
            (composite, path) = match self.definition(b.body, composite).map(|(inner, args)| (inner.op, args)) {
                Some((Op::Construct, members)) => (members[first.as_literal()? as usize], &path[1..]),
                Some((Op::Insert, [_, member, place @ ..])) if path.starts_with(place) => {
                    (*member, &path[place.len()..])
                }
                Some((Op::Insert, [before, _, place @ ..])) if !place.starts_with(path) => (*before, path),
                _ => break,
            };
        }
        if path.is_empty() {
            return Some(composite);
        } else if composite != outermost {
            let args: Args = [composite].iter().chain(path).copied().collect();
            inst.args = b.body.list(&args);
        }
        None
    }

    fn load(&self, body: &Body, pointer: Value, ty: Type) -> Option<Value> {
        let cx = &self.module.cx;
        let (base, offset) = match self.definition(body, pointer) {
            Some((Inst { op: Op::PtrAdd(_), .. }, args)) => (args[0], PtrAdd::new(args).constant_offset(cx)?),
            _ => (pointer, 0),
        };
        let &ConstData::Global(id) = cx.data_of(base)? else { return None };
        let global = Some(&self.module.globals[id]).filter(|global| global.constant)?;
        read_constant(cx, global.initializer?, offset.try_into().ok()?, ty).map(Value::from)
    }
}
