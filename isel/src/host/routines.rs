//! The routines of the C library and of compiler-rt that compilers call without defining them.
//!
//! Each call is replaced by the routine's code, so that its pointers keep the spaces of the caller's.

use cranelift_entity::SecondaryMap;
use spirv_mir::IntPredicate::{Eq, Ne, Ult};
use spirv_mir::{
    Align, Builder, Context, Flags, FuncId, Function, Module, Op, Outcome, Result, Type, Value, Workers, rewrite,
};

#[derive(Clone, Copy)]
enum Routine {
    Compare,
    Length,
    Find,
    /// `memcpy`, `memmove` or `memset`.
    Transfer(Op),
    /// An operation in the type of the first operand.
    Integer(Op),
    Cast(Op),
}

/// The routine of this name, with a letter for its result and for each parameter: pointer, integer or float.
fn routine_named(name: &str) -> Option<(Routine, &'static str)> {
    use Routine::*;
    Some(match name {
        "memcmp" | "bcmp" => (Compare, "ippi"),
        "strlen" => (Length, "ip"),
        "memchr" => (Find, "ppii"),
        "memcpy" => (Transfer(Op::MemCopy), "pppi"),
        "memmove" => (Transfer(Op::MemMove), "pppi"),
        "memset" => (Transfer(Op::MemSet), "ppii"),
        "__multi3" => (Integer(Op::Mul), "iii"),
        "__divti3" | "__divdi3" => (Integer(Op::SDiv), "iii"),
        "__udivti3" | "__udivdi3" => (Integer(Op::UDiv), "iii"),
        "__modti3" | "__moddi3" => (Integer(Op::SRem), "iii"),
        "__umodti3" | "__umoddi3" => (Integer(Op::URem), "iii"),
        "__ashlti3" => (Integer(Op::Shl), "iii"),
        "__lshrti3" => (Integer(Op::LShr), "iii"),
        "__ashrti3" => (Integer(Op::AShr), "iii"),
        "__clzsi2" | "__clzdi2" | "__clzti2" => (Integer(Op::Ctlz), "ii"),
        "__ctzsi2" | "__ctzdi2" | "__ctzti2" => (Integer(Op::Cttz), "ii"),
        "__popcountsi2" | "__popcountdi2" | "__popcountti2" => (Integer(Op::Ctpop), "ii"),
        "__floattisf" | "__floattidf" => (Cast(Op::SiToFp), "fi"),
        "__floatuntisf" | "__floatuntidf" => (Cast(Op::UiToFp), "fi"),
        "__fixsfti" | "__fixdfti" => (Cast(Op::FpToSiSat), "if"),
        "__fixunssfti" | "__fixunsdfti" => (Cast(Op::FpToUiSat), "if"),
        _ => return None,
    })
}

/// The routine that a declaration stands for, if it has the name and the signature of one.
fn routine_of(cx: &Context, function: &Function) -> Option<Routine> {
    let (routine, signature) = routine_named(&function.name)?;
    let letter = |ty| match ty {
        _ if cx.space(ty).is_some() => 'p',
        _ if cx.lanes(ty).is_none() && cx.is_int(ty) => 'i',
        _ if cx.lanes(ty).is_none() && cx.is_float(ty) => 'f',
        _ => '?',
    };
    let result = function.result.ty;
    let has_letters = [result].into_iter().chain(function.param_types()).map(letter).eq(signature.chars());
    // A pointer that is returned is made from the first argument.
    (has_letters && (letter(result) != 'p' || result == function.params[0].ty)).then_some(routine)
}

pub(super) fn expand_calls(module: &mut Module, workers: &Workers) -> Result<()> {
    let mut routines = SecondaryMap::<FuncId, Option<Routine>>::new();
    for (id, function) in module.functions.iter().filter(|&(id, _)| module.bodies[id].is_none()) {
        routines[id] = routine_of(&module.cx, function);
    }
    let routine_at = |op| if let Op::Call(callee) = op { routines[callee] } else { None };
    let expanded = module.for_each_body(workers, |module, _, body| {
        if body.insts().all(|inst| routine_at(inst.op).is_none()) {
            return Ok(());
        }
        rewrite(&module.cx, body, |b, inst| {
            let (args, ty) = (b.args(inst), b.body.result_type(inst));
            Ok(Outcome::from(routine_at(inst.op).map(|routine| expand(b, routine, ty, &args))))
        })
    });
    expanded.map(drop)
}

fn expand(b: &mut Builder<'_>, routine: Routine, ty: Type, args: &[Value]) -> Value {
    match routine {
        Routine::Compare => compare(b, ty, args[0], args[1], args[2]),
        Routine::Find => find(b, args[0], args[1], args[2]),
        Routine::Length => {
            let is_text = |b: &mut Builder<'_>, [index]: [Value; 1]| {
                let byte = byte_at(b, args[0], index, Type::I8);
                b.icmp(Ne, byte, b.zero(Type::I8))
            };
            b.while_loop([b.zero(ty)], is_text, |b, [index]| [next(b, index)])[0]
        }
        Routine::Transfer(op) => {
            let second = if op == Op::MemSet { b.resize_unsigned(args[1], Type::I8) } else { args[1] };
            b.emit(op, Type::VOID, &[args[0], second, args[2]]);
            args[0]
        }
        Routine::Integer(op) => {
            let operands: Vec<_> = args.iter().map(|&arg| b.resize_unsigned(arg, b.ty(args[0]))).collect();
            let result = b.apply(op, &operands);
            b.resize_unsigned(result, ty)
        }
        Routine::Cast(op) => b.cast(op, args[0], ty),
    }
}

fn next(b: &mut Builder<'_>, index: Value) -> Value {
    b.add(index, b.int_like(index, 1))
}

fn byte_at(b: &mut Builder<'_>, pointer: Value, index: Value, ty: Type) -> Value {
    let address = b.with_flags(Flags::IN_BOUNDS, |b| b.ptr_add(pointer, 0, &[(index, Type::I8)]));
    let byte = b.load(Type::I8, address, Align::ONE);
    b.resize_unsigned(byte, ty)
}

/// Runs `step` on each index below `length` for as long as it gives zero. Gives how many ran, and what the last gave.
fn scan(
    b: &mut Builder<'_>,
    length: Value,
    ty: Type,
    step: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> [Value; 2] {
    let goes_on = |b: &mut Builder<'_>, [index, found]: [Value; 2]| {
        let (in_range, is_zero) = (b.icmp(Ult, index, length), b.icmp(Eq, found, b.zero(ty)));
        b.and(in_range, is_zero)
    };
    b.while_loop([b.int_like(length, 0), b.zero(ty)], goes_on, |b, [index, _]| [next(b, index), step(b, index)])
}

fn compare(b: &mut Builder<'_>, ty: Type, left: Value, right: Value, length: Value) -> Value {
    let [_, difference] = scan(b, length, ty, |b, index| {
        let [left, right] = [left, right].map(|pointer| byte_at(b, pointer, index, ty));
        b.sub(left, right)
    });
    difference
}

fn find(b: &mut Builder<'_>, pointer: Value, wanted: Value, length: Value) -> Value {
    let wanted = b.resize_unsigned(wanted, Type::I8);
    let [count, found] = scan(b, length, Type::BOOL, |b, index| {
        let byte = byte_at(b, pointer, index, Type::I8);
        b.icmp(Eq, byte, wanted)
    });
    let last = b.ptr_add(pointer, -1, &[(count, Type::I8)]);
    b.select(found, last, b.zero(b.ty(pointer)))
}
