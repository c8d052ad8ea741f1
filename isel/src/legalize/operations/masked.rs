//! Masked accesses, as one guarded access for each lane, and masked pointers.

use super::{Operation, no_result};
use spirv_mir::{Align, Args, Builder, Flags, Op, Type, Value};

/// Walks over the addresses of an access's lanes.
struct Lanes {
    ty: Type,
    /// How many lanes were enabled so far. Expanding loads and compressing stores keep those side by side.
    enabled: Value,
}

impl Lanes {
    fn new(b: &Builder<'_>, vector: Type) -> Self {
        Self { ty: b.cx.scalar(vector), enabled: b.u32(0) }
    }

    fn address(&mut self, b: &mut Builder<'_>, it: &Operation<'_>, lane: u32, is_enabled: Value) -> (Value, Align) {
        let (base, stride) = (it.args[0], b.cx.layout(self.ty).store_size);
        match it.op {
            Op::Gather | Op::Scatter => (b.extract(base, lane), it.align),
            Op::MaskedLoad | Op::MaskedStore => {
                let offset = stride * u64::from(lane);
                // The base need not be in bounds: the lanes before the object may be disabled.
                (b.ptr_add(base, offset as i64, &[]), it.align.at_offset(offset))
            }
            _ => {
                let pointer = b.with_flags(Flags::IN_BOUNDS, |b| b.ptr_add(base, 0, &[(self.enabled, self.ty)]));
                let step = b.resize_unsigned(is_enabled, Type::I32);
                self.enabled = b.add(self.enabled, step);
                (pointer, it.align.at_offset(b.cx.size(self.ty)))
            }
        }
    }
}

pub(super) fn load(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [_, mask, fallback] = it.operands();
    let mut lanes = Lanes::new(b, it.ty);
    let mut loaded = Args::new();
    for (lane, is_enabled) in (0..).zip(b.members(mask)) {
        let (pointer, align) = lanes.address(b, it, lane, is_enabled);
        loaded.extend(b.if_else(is_enabled, |b| [b.load(lanes.ty, pointer, align)], |b| [b.extract(fallback, lane)]));
    }
    b.construct(it.ty, &loaded)
}

pub(super) fn store(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [_, vector, mask] = it.operands();
    let mut lanes = Lanes::new(b, b.ty(vector));
    for (lane, is_enabled) in (0..).zip(b.members(mask)) {
        let (pointer, align) = lanes.address(b, it, lane, is_enabled);
        let value = b.extract(vector, lane);
        b.if_then(is_enabled, |b| b.store(pointer, value, align));
    }
    no_result()
}

/// Moves the pointer back by the bits that the mask clears, so that it still points into the same object.
pub(super) fn pointer(b: &mut Builder<'_>, it: &Operation<'_>) -> Value {
    let [pointer, mask] = it.operands();
    let address = b.cast(Op::PtrToInt, pointer, b.ty(mask));
    let masked = b.and(address, mask);
    let distance = b.sub(masked, address);
    b.ptr_add(pointer, 0, &[(distance, Type::I8)])
}
