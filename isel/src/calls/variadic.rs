//! Variable arguments. The caller packs them on its stack and passes their address, which is what a `va_list` holds.

use super::rewrite_some;
use crate::Target;
use spirv_mir::*;

/// Each argument starts at a multiple of this many bytes.
const SLOT_BYTES: u64 = 8;

pub(super) fn is_list_op(op: Op) -> bool {
    matches!(op, Op::VaStart | Op::VaCopy | Op::VaArg)
}

pub(super) fn lower(module: &mut Module, target: &Target, workers: &Workers) -> Result<()> {
    let pack_type = module.cx.pointer_type(AddrSpace::FUNCTION);
    module.for_each_body(workers, |module, id, body| {
        let cx = &module.cx;
        let own_pack = module.functions[id].variadic.then(|| body.add_param(body.entry(), pack_type).into());
        let has_work = |op| is_list_op(op) || fixed_operands(module, op).is_some();
        rewrite_some(cx, body, has_work, |b, inst| match fixed_operands(module, inst.op) {
            Some(fixed) => {
                pack_arguments(b, inst, fixed);
                Ok(Outcome::Keep)
            }
            None if target.host_input => {
                Err(Error::unsupported("a CPU's `va_list` follows its registers, which a SPIR-V device does not have"))
            }
            None => use_list(b, inst, own_pack),
        })
    })?;
    for function in module.functions.values_mut().filter(|function| function.variadic) {
        function.variadic = false;
        function.params.push(pack_type.into());
    }
    Ok(())
}

/// How many operands come before the variable ones, if this is a variadic call.
fn fixed_operands(module: &Module, op: Op) -> Option<usize> {
    match op {
        Op::Call(callee) => {
            Some(&module.functions[callee]).filter(|callee| callee.variadic).map(|callee| callee.params.len())
        }
        Op::CallIndirect(signature) => match module.cx.type_data(signature) {
            TypeData::Function(signature) if signature.variadic => Some(1 + signature.params.len()),
            _ => None,
        },
        _ => None,
    }
}

fn slot_bytes(cx: &Context, ty: Type) -> u64 {
    Align::of(SLOT_BYTES).round_up(cx.size(ty))
}

fn pack_arguments(b: &mut Builder<'_>, call: &mut Inst, fixed: usize) {
    let (cx, mut args, align) = (b.cx, b.args(call), Align::of(SLOT_BYTES));
    let extra: Args = args.drain(fixed..).collect();
    let bytes = extra.iter().map(|&arg| slot_bytes(cx, b.ty(arg))).fold(0, u64::saturating_add);
    let pack = b.alloca(cx.array_type(Type::I32, bytes.max(SLOT_BYTES) / cx.size(Type::I32)), align);
    extra.into_iter().fold(pack, |slot, arg| {
        b.store(slot, arg, align);
        b.ptr_add(slot, slot_bytes(cx, b.ty(arg)) as i64, &[])
    });
    args.push(pack);
    call.args = b.body.list(&args);
    if let Op::CallIndirect(_) = call.op {
        let params: Vec<Type> = args[1..].iter().map(|&arg| b.ty(arg)).collect();
        call.op = Op::CallIndirect(cx.function_type(b.body.result_type(call), params));
    }
}

fn use_list(b: &mut Builder<'_>, inst: &Inst, own_pack: Option<Value>) -> Result<Outcome> {
    let (args, pack_type) = (b.args(inst), b.cx.pointer_type(AddrSpace::FUNCTION));
    let align = b.cx.align(pack_type);
    let (position, outcome) = match inst.op {
        Op::VaStart => (
            own_pack.ok_or_else(|| Error::invalid("`va_start` is used in a function that is not variadic"))?,
            Outcome::Remove,
        ),
        Op::VaCopy => (b.load(pack_type, args[1], align), Outcome::Remove),
        _ => {
            let (ty, slot) = (b.body.result_type(inst), b.load(pack_type, args[0], align));
            let value = b.load(ty, slot, Align::of(SLOT_BYTES));
            (b.ptr_add(slot, slot_bytes(b.cx, ty) as i64, &[]), value.into())
        }
    };
    b.store(args[0], position, align);
    Ok(outcome)
}
