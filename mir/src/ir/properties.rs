//! What passes need to know about an operation, and its name.

use super::Op;
use spirv_mc::{ExtSet, InstrDesc, describe, describe_ext};
use std::fmt;

impl Op {
    /// Whether this is none of SPIR-V's core or extended instructions.
    #[inline]
    pub fn is_generic(self) -> bool {
        !matches!(self, Self::Spirv(_) | Self::OpenCl(_) | Self::Glsl(_) | Self::DebugInfo(_))
    }

    /// The descriptor, unless the operation is generic.
    #[inline]
    pub fn descriptor(self) -> Option<&'static InstrDesc> {
        match self {
            Self::Spirv(opcode) => Some(describe(opcode)),
            Self::OpenCl(number) => describe_ext(ExtSet::OpenCl, number as u32),
            Self::Glsl(number) => describe_ext(ExtSet::Glsl, number as u32),
            Self::DebugInfo(number) => describe_ext(ExtSet::DebugInfo, number as u32),
            _ => None,
        }
    }

    /// Whether the result depends on the operands alone, and nothing else happens. It may be computed again.
    #[inline]
    pub fn is_pure(self) -> bool {
        !self.has_effect() && !self.only_reads()
    }

    /// Whether the instruction must stay even if its result is unused. So must any volatile one.
    #[inline]
    pub fn has_effect(self) -> bool {
        use Op::*;
        match self {
            Store | MemCopy | MemMove | MemSet | LifetimeStart | LifetimeEnd | StackRestore | MaskedStore | Scatter
            | CompressStore | VaStart | VaCopy | VaArg | Trap | LoopToken | InIteration | DebugValue | DebugDeclare
            | AtomicLoad(_) | AtomicStore(_) | AtomicRmw(..) | CmpXchg(..) | Fence(_) | Call(_) | CallIndirect(_)
            | DebugInfo(_) => true,
            _ => self.descriptor().is_some_and(|descriptor| !descriptor.is_pure),
        }
    }

    /// Whether it has no effect, but may give something else each time.
    #[inline]
    fn only_reads(self) -> bool {
        use Op::*;
        matches!(self, Load | MaskedLoad | Gather | ExpandLoad | Alloca(_) | StackSave | Freeze)
    }

    /// Whether on vectors it does to each lane what it does to a scalar.
    pub fn is_lanewise(self) -> bool {
        use Op::*;
        match self {
            Bitcast | Extract | Insert | Construct | ExtractLane | InsertLane | Shuffle | Reduce(_) => false,
            Freeze => true,
            _ => self.descriptor().map_or(self.is_pure(), |descriptor| descriptor.is_lanewise),
        }
    }

    /// Whether it communicates with other invocations. For a call, that depends on the callee, and this is false.
    #[inline]
    pub fn is_convergent(self) -> bool {
        self.descriptor().is_some_and(|descriptor| descriptor.is_convergent)
    }
}

/// The name in the text form, without the type or function that the operation may carry.
impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let atomic = |atomicity: super::Atomicity| format!("{}.{}", atomicity.ordering.name(), atomicity.scope.name());
        let described = self.descriptor().map_or("", |descriptor| descriptor.name);
        match *self {
            Self::ICmp(predicate) => write!(f, "icmp.{}", predicate.name()),
            Self::FCmp(predicate) => write!(f, "fcmp.{}", predicate.name()),
            Self::Reduce(reduction) => write!(f, "reduce.{}", reduction.name()),
            Self::Convert(conversion) => {
                let sign = |signed| if signed { 's' } else { 'u' };
                write!(f, "convert.{}.{}", sign(conversion.from_signed), sign(conversion.to_signed))?;
                let suffixes = [conversion.saturate.then_some("sat"), conversion.rounding.map(|mode| mode.name())];
                suffixes.into_iter().flatten().try_for_each(|suffix| write!(f, ".{suffix}"))
            }
            Self::Alloca(_) => f.write_str("alloca"),
            Self::PtrAdd(_) => f.write_str("ptr_add"),
            Self::AtomicLoad(atomicity) => write!(f, "atomic_load.{}", atomic(atomicity)),
            Self::AtomicStore(atomicity) => write!(f, "atomic_store.{}", atomic(atomicity)),
            Self::AtomicRmw(update, atomicity) => write!(f, "atomic_rmw.{}.{}", update.name(), atomic(atomicity)),
            Self::CmpXchg(atomicity, failure) => write!(f, "cmpxchg.{}.{}", failure.name(), atomic(atomicity)),
            Self::Fence(atomicity) => write!(f, "fence.{}", atomic(atomicity)),
            Self::Call(_) => f.write_str("call"),
            Self::CallIndirect(_) => f.write_str("call_indirect"),
            Self::Spirv(_) => f.write_str(described),
            Self::OpenCl(_) => write!(f, "opencl.{described}"),
            Self::Glsl(_) => write!(f, "glsl.{described}"),
            Self::DebugInfo(_) => write!(f, "debug.{described}"),
            _ => f.write_str(self.plain_name().unwrap_or_default()),
        }
    }
}
