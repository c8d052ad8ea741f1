//! The generated tables, against facts from the SPIR-V specification and LLVM's register info.

use spirv_mc::spirv::{Capability, Decoration, GlslStd450Op, MemoryAccess, Op, OpenclStd100Op, StorageClass};
use spirv_mc::*;

#[test]
fn register_classes_are_llvms() {
    use RegClass::{Any, Id};
    let expected: [(_, _, _, _, _, _, &[RegClass]); 9] = [
        ("ANY", "TYPE0 ID0 fID0 pID0 viID0 vfID0 vpID0", 64, 1, 0x7f, 0x1ff, &[]),
        ("ID", "ID0 fID0 pID0 viID0 vfID0 vpID0", 64, 1, 0x7d, 0x1fa, &[Any]),
        ("TYPE", "TYPE0", 64, 2, 0x01, 0x004, &[Any]),
        ("fID", "fID0", 64, 3, 0x01, 0x008, &[Any, Id]),
        ("iID", "ID0", 64, 1, 0x01, 0x010, &[Any, Id]),
        ("pID", "pID0", 64, 4, 0x01, 0x020, &[Any, Id]),
        ("vpID", "vpID0", 64, 7, 0x01, 0x040, &[Any, Id]),
        ("vfID", "vfID0", 128, 5, 0x01, 0x080, &[Any, Id]),
        ("viID", "viID0", 128, 6, 0x01, 0x100, &[Any, Id]),
    ];
    for (class, expected) in RegClass::ALL.into_iter().zip(expected) {
        let members = class.members().iter().map(|register| register.name()).collect::<Vec<_>>().join(" ");
        let (size, first) = (class.size_in_bits(), class.first_register().number());
        let (bitset, mask) = (class.member_bitset(), class.subclass_mask());
        assert_eq!((class.name(), &*members, size, first, bitset, mask, class.superclasses()), expected);
        assert!(Reg::ALL.iter().all(|register| class.contains(*register) == class.members().contains(register)));
    }
    assert_eq!(Reg::ALL.map(Reg::name), ["ID0", "TYPE0", "fID0", "pID0", "vfID0", "viID0", "vpID0"]);
    assert_eq!(Reg::ALL.map(Reg::units), [[0], [1], [2], [3], [4], [5], [6]]);
}

#[test]
fn class_queries() {
    assert!(RegClass::Id.has_subclass(RegClass::VfId) && !RegClass::Id.has_subclass(RegClass::Type));
    assert!(RegClass::Id.has_subclass_eq(RegClass::Id) && !RegClass::Id.has_subclass(RegClass::Id));
    assert_eq!(RegClass::Any.common_subclass(RegClass::Id), Some(RegClass::Id));
    assert_eq!(RegClass::FId.common_subclass(RegClass::IId), None);
    assert_eq!(Reg::Id0.minimal_class(), RegClass::IId);
    assert_eq!(RegClass::from_name("vpID"), Some(RegClass::VpId));
}

#[test]
fn every_opcode_is_found_by_number_and_by_name() {
    for opcode in 0..=u32::from(u16::MAX) {
        let found = describe_opcode(opcode).map(|desc| (desc.opcode, op_named(desc.name)));
        assert_eq!(found, Op::from_u32(opcode).map(|op| (opcode, Some(op))));
    }
    assert_eq!(ExtSet::ALL.map(|set| set.instructions().len()), [162, 81, 44, 1]);
    assert_eq!(describe_ext(ExtSet::OpenCl, OpenclStd100Op::acos as u32).unwrap().name, "acos");
    assert_eq!(describe_ext_named(ExtSet::Glsl, "Acos").unwrap().opcode, GlslStd450Op::Acos as u32);
    assert!(describe_ext(ExtSet::Glsl, 0).is_none());
}

#[test]
fn descriptors_carry_the_records() {
    let add = describe(Op::FAdd);
    assert!(add.has_result && add.has_result_type && add.is_pure && add.is_lanewise && !add.is_convergent);
    assert_eq!(add.operands[1].classes.to_string(), "ID or fID or vfID");
    assert!(!add.result_classes.accepts(RegClass::IId));
    assert!(describe(Op::ControlBarrier).is_convergent && !describe(Op::Load).is_pure);
    assert!(!describe_ext_named(ExtSet::OpenCl, "select").unwrap().is_lanewise);
    let undescribed = describe(Op::TraceRayKHR);
    assert!(!undescribed.is_pure && undescribed.operands[0].classes == ClassSet::ALL);
}

#[test]
fn availability_follows_the_specification() {
    let variable_pointers = capability_availability(Capability::VariablePointers);
    assert_eq!(variable_pointers.since, Some(Version::V1_3));
    assert_eq!(variable_pointers.extensions, ["SPV_KHR_variable_pointers"]);
    assert_eq!(capability_availability(Capability::BitInstructions).since, None);
    assert_eq!(implied_capabilities(Capability::Int64Atomics), [Capability::Int64]);
    assert_eq!(describe(Op::AtomicCompareExchangeWeak).availability.until, Some(Version::V1_3));
    assert_eq!((Version::V1_5.word(), Version::V1_5.to_string()), (0x0001_0500, "1.5".to_owned()));
}

fn needs(op: Op, operands: &[u32]) -> Vec<&'static str> {
    let mut words = Words::new();
    words.emit(op, operands).unwrap();
    let mut names = Vec::new();
    for_each_need(&words, |name, _| names.push(name));
    names
}

#[test]
fn needs_come_from_the_opcode_and_each_enumerant() {
    let aligned = MemoryAccess::ALIGNED.bits();
    let visible = aligned | MemoryAccess::MAKE_POINTER_VISIBLE.bits();
    assert!(needs(Op::IAdd, &[1, 2, 3, 4]).is_empty());
    assert!(needs(Op::Load, &[1, 2, 3]).is_empty() && needs(Op::Store, &[1, 2, aligned, 32]).is_empty());
    assert_eq!(needs(Op::Load, &[1, 2, 3, visible, 4, 5]), ["MakePointerVisible"]);
    assert_eq!(needs(Op::CopyMemory, &[1, 2, aligned, 4, visible, 4, 5]), ["MakePointerVisible"]);
    assert_eq!(needs(Op::TypePointer, &[1, StorageClass::Generic as u32, 2]), ["Generic"]);
    assert_eq!(needs(Op::SpecConstantOp, &[1, 2, Op::PtrCastToGeneric as u32, 3]), ["OpPtrCastToGeneric"]);
    assert_eq!(needs(Op::DecorateId, &[1, Decoration::AlignmentId as u32, 2]), ["OpDecorateId", "AlignmentId"]);
    let link_once = [1, Decoration::LinkageAttributes as u32, u32::from_le_bytes(*b"name"), 0, 2];
    assert_eq!(needs(Op::Decorate, &link_once), ["LinkageAttributes", "LinkOnceODR"]);
}
