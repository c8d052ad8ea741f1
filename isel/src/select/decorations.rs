//! Passes on to OpenCL drivers what an instruction's flags let them assume.

use crate::Target;
use spirv::Op::{FAdd, FDiv, FMul, FRem, FSub, IAdd, IMul, ISub, ShiftLeftLogical};
use spirv::{Decoration, FPFastMathMode};
use spirv_mc::Version;
use spirv_mir::{Builder, Flags, Inst, Op, Value};

const FAST_MATH: [(Flags, FPFastMathMode); 5] = [
    (Flags::NNAN, FPFastMathMode::NOT_NAN),
    (Flags::NINF, FPFastMathMode::NOT_INF),
    (Flags::NSZ, FPFastMathMode::NSZ),
    (Flags::ARCP, FPFastMathMode::ALLOW_RECIP),
    (Flags::FAST, FPFastMathMode::FAST),
];

/// Decorates the result of a selected instruction.
pub(super) fn from_flags(target: &Target, b: &mut Builder<'_>, inst: &Inst) {
    let (Op::Spirv(opcode), Some(result)) = (inst.op, inst.result.expand()) else { return };
    match opcode {
        IAdd | ISub | IMul | ShiftLeftLogical if has_wrap_decorations(target) => {
            for (flag, decoration) in [(Flags::NSW, Decoration::NoSignedWrap), (Flags::NUW, Decoration::NoUnsignedWrap)]
            {
                if inst.flags.contains(flag) {
                    b.decorate(result.into(), decoration, &[]);
                }
            }
        }
        FAdd | FSub | FMul | FDiv | FRem => {
            let allowed = FAST_MATH.into_iter().filter(|&(flags, _)| inst.flags.contains(flags));
            let mut mode: FPFastMathMode = allowed.map(|(_, mode)| mode).collect();
            // It cannot stand in a kernel that states a default.
            if mode.contains(FPFastMathMode::FAST) && target.has_extension("SPV_KHR_float_controls2") {
                mode.remove(FPFastMathMode::FAST);
            }
            if !mode.is_empty() {
                b.decorate(result.into(), Decoration::FPFastMathMode, &[Value::literal(mode.bits() as i32)]);
            }
        }
        _ => {}
    }
}

fn has_wrap_decorations(target: &Target) -> bool {
    target.version >= Version::V1_4 || target.has_extension("SPV_KHR_no_integer_wrap_decoration")
}
