//! Keeps large aggregates in memory, where an access member by member would take code in proportion to their size.
//!
//! A loaded value that is only stored again or taken apart becomes a copy on the stack. The load dominates those uses,
//! so the copy always holds what the latest load read.

use super::accesses::Place;
use super::rules::Rules;
use rustc_hash::FxHashMap;
use spirv_mir::{Body, Builder, Error, Inst, Op, Outcome, Result, Type, Value, rewrite};

/// The most pieces that one access is split into.
const MAX_PIECES: u64 = 1 << 16;

pub(super) fn keep_in_memory(rules: &Rules<'_>, body: &mut Body) -> Result<()> {
    let cx = rules.legality.cx;
    let is_large_access = |body: &Body, inst: &Inst| {
        accessed(body, inst).is_some_and(|value| rules.images.is_large(body.type_of(cx, value)))
    };
    if !body.insts().any(|inst| is_large_access(body, inst)) {
        return Ok(());
    }
    let other_uses = count_other_uses(body);
    let mut copies: FxHashMap<Value, Value> = FxHashMap::default();
    rewrite(cx, body, |b, inst| {
        let (args, ty) = (b.args(inst), b.body.result_type(inst));
        let result = inst.result.expand().map(Value::from);
        let can_stay_in_memory = rules.images.is_large(ty)
            && result.is_some_and(|value| other_uses.get(&value).is_none_or(|&uses| uses == 0));
        match (inst.op, result) {
            (Op::Load, Some(result)) if can_stay_in_memory => {
                let copy = b.alloca(ty, cx.align(ty));
                copy_value(b, inst, [copy, args[0]], ty);
                copies.insert(result, copy);
                Ok(Outcome::Remove)
            }
            (Op::Store, _) if let Some(&copy) = copies.get(&args[1]) => {
                copy_value(b, inst, [args[0], copy], b.ty(args[1]));
                Ok(Outcome::Remove)
            }
            (Op::DebugValue, _) if copies.contains_key(&args[0]) => Ok(Outcome::Remove),
            (Op::Extract, _) if let Some(&copy) = copies.get(&args[0]) => {
                result.map_or(Ok(()), |member| check_pieces(rules, b, member))?;
                Ok(load_member(b, copy, b.ty(args[0]), &args[1..]).into())
            }
            _ => accessed(b.body, inst).map_or(Ok(()), |value| check_pieces(rules, b, value)).map(|()| Outcome::Keep),
        }
    })
}

/// The value that is loaded or stored.
fn accessed(body: &Body, inst: &Inst) -> Option<Value> {
    match inst.op {
        Op::Load => inst.result.expand().map(Value::from),
        Op::Store => Some(body.args(inst)[1]),
        _ => None,
    }
}

fn check_pieces(rules: &Rules<'_>, b: &Builder<'_>, value: Value) -> Result<()> {
    let (images, ty) = (&rules.images, b.ty(value));
    if value.as_const().map_or_else(|| images.pieces(ty), |constant| images.pieces_of(constant)) <= MAX_PIECES {
        return Ok(());
    }
    let ty = b.cx.show(ty);
    Err(Error::limit(format!("a value of type `{ty}` takes more than {MAX_PIECES} accesses"))
        .help("copy it with `memcpy`"))
}

/// How often each register is used, other than by being stored, taken apart or shown to a debugger.
fn count_other_uses(body: &Body) -> FxHashMap<Value, i64> {
    let mut uses = FxHashMap::default();
    body.for_each_operand(|value| *uses.entry(value).or_default() += 1);
    for inst in body.insts() {
        if let (Op::Store, &[_, value]) | (Op::Extract | Op::DebugValue, &[value, ..]) = (inst.op, body.args(inst)) {
            *uses.entry(value).or_default() -= 1;
        }
    }
    uses
}

fn copy_value(b: &mut Builder<'_>, access: &Inst, [destination, source]: [Value; 2], ty: Type) {
    let args = [destination, source, b.int(Type::I64, b.cx.size(ty) as i64)];
    let align = access.align.min(b.cx.align(ty));
    b.with_flags(access.flags, |b| b.emit_aligned(Op::MemCopy, Type::VOID, &args, align));
}

fn load_member(b: &mut Builder<'_>, copy: Value, mut ty: Type, path: &[Value]) -> Value {
    let mut place = Place::new(copy, b.cx.align(ty), ty);
    for index in path.iter().filter_map(|index| index.as_literal()) {
        if b.cx.lanes(ty).is_some() {
            let vector = place.load(b, ty);
            return b.extract(vector, index as u32);
        }
        place = place.advanced(b.cx.member_offset(ty, index as u64));
        ty = b.cx.member(ty, index as u64).unwrap_or(ty);
    }
    place.load(b, ty)
}
