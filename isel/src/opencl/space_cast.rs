//! The instructions that take a pointer from one address space to another, in code and in initializers alike.

use crate::Target;
use spirv::Op::{
    ConvertPtrToU, ConvertUToPtr, CrossWorkgroupCastToPtrALTERA, GenericCastToPtr, PtrCastToCrossWorkgroupALTERA,
    PtrCastToGeneric,
};
use spirv_mir::{AddrSpace, Context, Type, TypeData};

/// Each instruction with its result type. The pointee stays as it is, which SPIR-V demands of these casts.
pub(super) fn steps(cx: &Context, target: &Target, from: Type, to: AddrSpace) -> Vec<(spirv::Op, Type)> {
    let pointer = |space| cx.intern_type(TypeData::Pointer { space, pointee: cx.pointee(from) });
    let is_shared_memory = |space| matches!(space, AddrSpace::DEVICE_ONLY | AddrSpace::HOST_ONLY);
    let has_generic = |space| matches!(space, AddrSpace::FUNCTION | AddrSpace::GLOBAL | AddrSpace::WORKGROUP);
    // Without their extension, the two kinds of shared memory are written as global memory.
    let between_globals = |opcode| if target.has_usm_storage_classes() { opcode } else { spirv::Op::Bitcast };
    let mut steps = Vec::new();
    let mut space = cx.space(from).unwrap_or(to);
    while space != to {
        let (opcode, next) = match (space, to) {
            _ if is_shared_memory(space) => (between_globals(PtrCastToCrossWorkgroupALTERA), AddrSpace::GLOBAL),
            (AddrSpace::GLOBAL, _) if is_shared_memory(to) => (between_globals(CrossWorkgroupCastToPtrALTERA), to),
            (AddrSpace::GENERIC, _) if is_shared_memory(to) => (GenericCastToPtr, AddrSpace::GLOBAL),
            (AddrSpace::GENERIC, _) if has_generic(to) => (GenericCastToPtr, to),
            (_, AddrSpace::GENERIC) if has_generic(space) => (PtrCastToGeneric, to),
            // SPIR-V has no cast between these two, so only the address is kept.
            _ => {
                steps.push((ConvertPtrToU, cx.address_type(space)));
                (ConvertUToPtr, to)
            }
        };
        steps.push((opcode, pointer(next)));
        space = next;
    }
    steps
}
