//! Kernels that enqueue blocks.

use super::Call;
use spirv_mir::{AddrSpace, Args, ConstData, Error, Module, Result, Type, Value};

/// More local pointers than any block can have: a kernel's arguments take at most 1024 bytes on many devices.
const MAX_LOCAL_POINTERS: u64 = 1024;

/// Makes the parameters of blocks' kernels point to bytes, as `OpEnqueueKernel` wants. No other kernel can take a
/// generic pointer.
pub fn type_block_kernels(module: &mut Module) {
    for kernel in module.functions.values_mut().filter(|function| function.entry_point.is_some()) {
        if kernel.params.first().is_some_and(|literal| module.cx.space(literal.ty) == Some(AddrSpace::GENERIC)) {
            let pointers = kernel.params.iter_mut().filter(|param| module.cx.space(param.ty).is_some());
            pointers.for_each(|param| _ = param.pointee.get_or_insert(Type::I8));
        }
    }
}

/// The array of `count` sizes at `pointer`.
pub fn read_sizes(call: &mut Call, pointer: Value, count: Value) -> Result<Value> {
    let count = call.constant(count, "the number of dimensions")?;
    Ok(call.load_aligned(call.cx.array_type(call.cx.address_type(AddrSpace::GLOBAL), count), pointer))
}

/// The function that a pointer to a block's kernel names.
pub fn block_kernel(call: &mut Call, pointer: Value) -> Result<Value> {
    let function = call.casts.origin(pointer);
    match call.cx.data_of(function) {
        Some(ConstData::Function(_)) => Ok(function),
        _ => Err(Error::unsupported("the block that is enqueued must be known when compiling")),
    }
}

/// `OpEnqueueKernel`, where the last two operands are the number of local sizes and their array.
pub fn enqueue(call: &mut Call, operands: &[Value]) -> Result<Value> {
    let (fixed, &[count, sizes]) = operands.split_last_chunk().ok_or_else(|| Error::internal("no local sizes"))?;
    let (count, size_type) =
        (call.constant(count, "the number of local sizes")?, call.cx.address_type(AddrSpace::GLOBAL));
    if count > MAX_LOCAL_POINTERS {
        return Err(Error::limit(format!("a block may take at most {MAX_LOCAL_POINTERS} local pointers")));
    }
    let mut operands = Args::from_slice(fixed);
    for index in 0..count {
        let offset = index * call.cx.size(size_type);
        let size = call.ptr_add(sizes, offset as i64, &[]);
        operands.push(call.as_pointer_to(size, size_type));
    }
    call.apply_wanted(spirv::Op::EnqueueKernel, &operands)
}
