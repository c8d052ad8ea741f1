//! Operations.

use super::{FuncId, Type};

/// Declares [`Op`] from its operations that carry nothing, with their names in the text form.
macro_rules! operations {
    (plain { $($(#[$doc:meta])* $variant:ident = $name:literal,)* } $($other:tt)*) => {
        /// What an instruction does. A generic operation means what its namesake in LLVM IR means, on the same types.
        ///
        /// Operands are given as `(first, second)` where their order is not LLVM's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* $variant,)*
            $($other)*
        }

        impl Op {
            /// The operations that carry nothing, with their names.
            pub const PLAIN: &[(Op, &str)] = &[$((Op::$variant, $name),)*];

            /// The name, if this operation carries nothing.
            pub fn plain_name(self) -> Option<&'static str> {
                match self {
                    $(Op::$variant => Some($name),)*
                    _ => None,
                }
            }
        }
    };
}

operations! {
    plain {
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        UDiv = "udiv",
        SDiv = "sdiv",
        URem = "urem",
        SRem = "srem",
        Shl = "shl",
        LShr = "lshr",
        AShr = "ashr",
        And = "and",
        Or = "or",
        Xor = "xor",
        FNeg = "fneg",
        FAdd = "fadd",
        FSub = "fsub",
        FMul = "fmul",
        FDiv = "fdiv",
        FRem = "frem",
        Select = "select",
        Freeze = "freeze",

        Trunc = "trunc",
        ZExt = "zext",
        SExt = "sext",
        FpTrunc = "fptrunc",
        FpExt = "fpext",
        FpToUi = "fptoui",
        FpToSi = "fptosi",
        UiToFp = "uitofp",
        SiToFp = "sitofp",
        PtrToInt = "ptrtoint",
        IntToPtr = "inttoptr",
        /// Between pointers it changes only the pointee, which is how a pass asks for the one that an instruction needs.
        Bitcast = "bitcast",
        AddrSpaceCast = "addrspacecast",

        /// `(composite, literal indices...)`, on aggregates and vectors.
        Extract = "extract",
        /// `(composite, member, literal indices...)`, on aggregates and vectors.
        Insert = "insert",
        /// `(members...)`: an aggregate or vector from all of its members.
        Construct = "construct",
        /// `(vector, index)`, where the index is computed.
        ExtractLane = "extract_lane",
        /// `(vector, lane, index)`, where the index is computed.
        InsertLane = "insert_lane",
        /// `(first, second, literal lanes...)`, with -1 for an undefined lane.
        Shuffle = "shuffle",

        Load = "load",
        /// `(pointer, value)`.
        Store = "store",
        /// `(destination, source, bytes)`. The instruction's alignment holds for both pointers.
        MemCopy = "memcpy",
        /// `(destination, source, bytes)`. The instruction's alignment holds for both pointers.
        MemMove = "memmove",
        /// `(destination, byte, bytes)`.
        MemSet = "memset",
        /// `(pointer)`.
        LifetimeStart = "lifetime_start",
        /// `(pointer)`.
        LifetimeEnd = "lifetime_end",
        StackSave = "stacksave",
        StackRestore = "stackrestore",
        /// `(pointer, mask, fallback)`.
        MaskedLoad = "masked_load",
        /// `(pointer, value, mask)`.
        MaskedStore = "masked_store",
        /// `(pointers, mask, fallback)`.
        Gather = "gather",
        /// `(pointers, value, mask)`.
        Scatter = "scatter",
        /// `(pointer, mask, fallback)`.
        ExpandLoad = "expand_load",
        /// `(pointer, value, mask)`.
        CompressStore = "compress_store",
        PtrMask = "ptrmask",
        VaStart = "va_start",
        VaCopy = "va_copy",
        VaArg = "va_arg",

        /// `(value)`: defined for the most negative value too.
        Abs = "abs",
        SMin = "smin",
        SMax = "smax",
        UMin = "umin",
        UMax = "umax",
        SCmp = "scmp",
        UCmp = "ucmp",
        /// `(value)`: defined for zero too.
        Ctlz = "ctlz",
        /// `(value)`: defined for zero too.
        Cttz = "cttz",
        Ctpop = "ctpop",
        Bswap = "bswap",
        BitReverse = "bitreverse",
        Fshl = "fshl",
        Fshr = "fshr",
        /// The upper half of the unsigned product.
        UMulHigh = "umul_high",
        /// The upper half of the signed product.
        SMulHigh = "smul_high",
        SAddSat = "sadd_sat",
        UAddSat = "uadd_sat",
        SSubSat = "ssub_sat",
        USubSat = "usub_sat",
        SShlSat = "sshl_sat",
        UShlSat = "ushl_sat",
        SAddOverflow = "sadd_overflow",
        UAddOverflow = "uadd_overflow",
        SSubOverflow = "ssub_overflow",
        USubOverflow = "usub_overflow",
        SMulOverflow = "smul_overflow",
        UMulOverflow = "umul_overflow",

        FpToSiSat = "fptosi_sat",
        FpToUiSat = "fptoui_sat",
        /// `(value, literal mask)`.
        IsFpClass = "is_fpclass",
        FMulAdd = "fmuladd",
        MinNum = "minnum",
        MaxNum = "maxnum",
        Minimum = "minimum",
        Maximum = "maximum",
        MinimumNum = "minimumnum",
        MaximumNum = "maximumnum",

        /// Ends the invocation. Its operands, if any, say where it happened.
        Trap = "trap",
        /// Stands in a loop's header for its current iteration, as `llvm.experimental.convergence.loop` does.
        LoopToken = "loop_token",
        /// `(token)`: the code before this runs with the invocations of that iteration, even on the way out of the loop.
        InIteration = "in_iteration",
        /// `(value, variable, expression)`: the source variable has this value from here on.
        DebugValue = "debug_value",
        /// `(pointer, variable, expression)`: the source variable lives here.
        DebugDeclare = "debug_declare",
    }

    /// Compares integers or pointers.
    ICmp(IntPredicate),
    /// Compares floats.
    FCmp(FloatPredicate),
    /// `(vector)`, or `(start, vector)` for float sums and products, which keep their order.
    Reduce(Reduction),
    /// OpenCL's `convert_*`, between any integers and floats.
    Convert(Conversion),
    /// Reserves stack memory for one value of the type, or for `(count)` of them.
    Alloca(Type),
    /// Moves a pointer by bytes; see [`PtrAdd`](super::PtrAdd). The type is a hint at what the base points to.
    PtrAdd(Type),
    /// `(pointer)`.
    AtomicLoad(Atomicity),
    /// `(pointer, value)`.
    AtomicStore(Atomicity),
    /// `(pointer, value)`.
    AtomicRmw(RmwOp, Atomicity),
    /// `(pointer, expected, new)`, with the ordering on failure. Gives `{ old, succeeded }`.
    CmpXchg(Atomicity, Ordering),
    /// Orders memory accesses.
    Fence(Atomicity),
    /// Calls a function with arguments that fit its signature.
    Call(FuncId),
    /// `(callee, arguments...)`: calls a pointer as a function of this type.
    CallIndirect(Type),

    /// A SPIR-V instruction. Its operands are those after the result type and id.
    Spirv(spirv::Op),
    /// An instruction of `OpenCL.std`. These also stand for maths functions until Vulkan's lowering replaces them.
    OpenCl(spirv::OpenclStd100Op),
    /// An instruction of `GLSL.std.450`.
    Glsl(spirv::GlslStd450Op),
    /// An instruction of `NonSemantic.Shader.DebugInfo.100`.
    DebugInfo(spirv::NonsemanticShaderDebuginfo100Op),
}

impl From<spirv::Op> for Op {
    fn from(opcode: spirv::Op) -> Self {
        Self::Spirv(opcode)
    }
}

impl From<spirv::OpenclStd100Op> for Op {
    fn from(opcode: spirv::OpenclStd100Op) -> Self {
        Self::OpenCl(opcode)
    }
}

impl From<spirv::GlslStd450Op> for Op {
    fn from(opcode: spirv::GlslStd450Op) -> Self {
        Self::Glsl(opcode)
    }
}

impl From<spirv::NonsemanticShaderDebuginfo100Op> for Op {
    fn from(opcode: spirv::NonsemanticShaderDebuginfo100Op) -> Self {
        Self::DebugInfo(opcode)
    }
}

/// Declares an enum whose variants have names in the text form.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`.")] $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in the text form.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

pub(super) use named;

named! {
    /// How integers are compared, in LLVM's order.
    IntPredicate {
        Eq = "eq", Ne = "ne",
        Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

impl IntPredicate {
    /// Whether the operands are read as signed.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }

    /// Whether the predicate is true of operands that compare like this.
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
        }
    }
}

named! {
    /// How floats are compared, in LLVM's order.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

named! {
    /// How the lanes of a vector are combined.
    Reduction {
        Add = "add", Mul = "mul", And = "and", Or = "or", Xor = "xor",
        SMin = "smin", SMax = "smax", UMin = "umin", UMax = "umax",
        FAdd = "fadd", FMul = "fmul", FMin = "fmin", FMax = "fmax", FMinimum = "fminimum", FMaximum = "fmaximum",
    }
}

named! {
    /// What an atomic update computes, in the order of LLVM's bitcode.
    RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin",
        FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
        FMaximum = "fmaximum", FMinimum = "fminimum",
    }
}

named! {
    /// A memory ordering. LLVM's `unordered` and `monotonic` are both relaxed.
    Ordering { Relaxed = "relaxed", Acquire = "acquire", Release = "release", AcqRel = "acq_rel", SeqCst = "seq_cst" }
}

named! {
    /// The invocations with which an atomic operation synchronizes, in the order of SPIR-V's scopes.
    SyncScope {
        System = "system", Device = "device", Workgroup = "workgroup", Subgroup = "subgroup", Invocation = "invocation",
    }
}

/// The ordering and scope of an atomic operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomicity {
    /// What it orders.
    pub ordering: Ordering,
    /// For whom.
    pub scope: SyncScope,
}

/// How an [`Op::Convert`] reads its operand and makes its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    /// Whether an integer operand is signed.
    pub from_signed: bool,
    /// Whether an integer result is signed.
    pub to_signed: bool,
    /// Whether an integer result stops at its limits, with zero for NaN.
    pub saturate: bool,
    /// Without one, integer results round toward zero and float results to nearest.
    pub rounding: Option<Rounding>,
}

named! {
    /// A rounding mode, in SPIR-V's order.
    Rounding { NearestEven = "rte", TowardZero = "rtz", Up = "rtp", Down = "rtn" }
}
