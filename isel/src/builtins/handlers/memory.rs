//! Plain accesses, and the builtins that need memory of their own.

use super::{Call, nothing};
use spirv::OpenclStd100Op;
use spirv_mir::{AddrSpace, Align, Args, Builder, Error, Flags, Op, Result, Type, Value};

/// Loads.
pub fn read(call: &mut Call, pointer: Value) -> Result<Value> {
    Ok(call.load_aligned(call.wanted, pointer))
}

/// Stores.
pub fn write(call: &mut Call, pointer: Value, value: Value) -> Result<Value> {
    call.store_aligned(pointer, value);
    Ok(nothing())
}

/// A pointer that lies a signed number of bytes further.
pub fn advance(call: &mut Call, pointer: Value, bytes: Value) -> Result<Value> {
    Ok(match call.cx.as_i64(bytes) {
        Some(offset) => call.ptr_add(pointer, offset, &[]),
        None => call.ptr_add(pointer, 0, &[(bytes, Type::I8)]),
    })
}

/// Makes the accesses that follow volatile, unless `flag` is false.
pub fn volatile_if(call: &mut Call, flag: Value) -> Result<Value> {
    let is_volatile = !call.cx.is_zero(flag);
    call.flags.set(Flags::VOLATILE, is_volatile);
    Ok(nothing())
}

/// States the alignment of the accesses that follow.
pub fn aligned_to(call: &mut Call, bytes: Value) -> Result<Value> {
    call.align = Align::of(call.constant(bytes, "an alignment")?.max(1));
    Ok(nothing())
}

/// Stores `pattern` in each of `count` elements.
pub fn fill(call: &mut Call, start: Value, pattern: Value, count: Value) -> Result<Value> {
    let ty = call.ty(pattern);
    let (align, count) = (call.align.at_offset(call.cx.size(ty)), call.resize_unsigned(count, Type::I64));
    call.for_each_index(count, |builder, index| {
        let element = builder.ptr_add(start, 0, &[(index, ty)]);
        builder.store(element, pattern, align);
    });
    Ok(nothing())
}

/// Both results of `frexp`. It goes lane by lane, since the shape of what a pointer points to cannot be legalized.
pub fn fraction_and_exponent(call: &mut Call, value: Value) -> Result<Value> {
    let (cx, pair, ty) = (call.cx, call.wanted, call.ty(value));
    let (exponent_type, align) = (cx.member(pair, 1).unwrap_or(Type::I32), cx.align(Type::I32));
    let slot = call.alloca(Type::I32, align);
    let typed_slot = call.as_pointer_to(slot, Type::I32);
    let split = |builder: &mut Builder<'_>, lane| {
        let fraction = builder.emit(OpenclStd100Op::frexp, cx.scalar(ty), &[lane, typed_slot]);
        let exponent = builder.load(Type::I32, slot, align);
        (fraction, builder.resize_signed(exponent, cx.scalar(exponent_type)))
    };
    let (fraction, exponent) = if cx.lanes(ty).is_some() {
        let (fractions, exponents): (Args, Args) =
            call.members(value).into_iter().map(|lane| split(call, lane)).unzip();
        (call.construct(ty, &fractions), call.construct(exponent_type, &exponents))
    } else {
        split(call, value)
    };
    Ok(call.construct(pair, &[fraction, exponent]))
}

/// `printf`, whose format comes first.
pub fn print(call: &mut Call, operands: &[Value]) -> Result<Value> {
    const RELAXED: &str = "SPV_EXT_relaxed_printf_string_address_space";
    let mut operands = Args::from_slice(operands);
    let target = call.target;
    let is_constant = |call: &Call, pointer| call.cx.space(call.ty(pointer)) == Some(AddrSpace::CONSTANT);
    for operand in &mut operands {
        *operand = Some(call.casts.origin(*operand)).filter(|&origin| is_constant(call, origin)).unwrap_or(*operand);
    }
    if !(is_constant(call, operands[0]) || target.is_vulkan() || target.host_input || target.has_extension(RELAXED)) {
        return Err(Error::unsupported("the format of `printf` is not in the constant address space")
            .help(format!("enable {RELAXED}")));
    }
    for operand in &mut operands {
        if call.cx.space(call.ty(*operand)).is_some() {
            *operand = call.as_pointer_to(*operand, Type::I8);
        }
    }
    call.apply_wanted(Op::OpenCl(OpenclStd100Op::printf), &operands)
}
