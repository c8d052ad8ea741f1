// The core instructions through which invocations and kernels work together.

// Barriers.
defm Op : ConvergentInstrs<(NoResult ScopeReg, ScopeReg, OrderReg), ["ControlBarrier"]>;
defm Op : EffectfulInstrs<(NoResult ScopeReg, OrderReg), ["MemoryBarrier"]>;
defm Op : ConvergentInstrs<(ObjectReg IntScalarReg), ["NamedBarrierInitialize"]>;
defm Op : ConvergentInstrs<(NoResult ObjectReg, ScopeReg, OrderReg), ["MemoryNamedBarrier"]>;

// Atomics. An extension lets some of them work on vectors of halves.
defm Op : EffectfulInstrs<(NumberReg PointerReg, ScopeReg, OrderReg), ["AtomicLoad"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, ScopeReg, OrderReg, NumberReg), ["AtomicStore"]>;
defm Op : EffectfulInstrs<(NumberReg PointerReg, ScopeReg, OrderReg, NumberReg), ["AtomicExchange"]>;
defm Op : EffectfulInstrs<(IntScalarReg PointerReg, ScopeReg, OrderReg, OrderReg, IntScalarReg, IntScalarReg), [
  "AtomicCompareExchange", "AtomicCompareExchangeWeak"]>;
defm Op : EffectfulInstrs<(IntScalarReg PointerReg, ScopeReg, OrderReg), [
  "AtomicIIncrement", "AtomicIDecrement", "AtomicFlagTestAndSet"]>;
defm Op : EffectfulInstrs<(IntScalarReg PointerReg, ScopeReg, OrderReg, IntScalarReg), [
  "AtomicIAdd", "AtomicISub", "AtomicSMin", "AtomicUMin", "AtomicSMax", "AtomicUMax", "AtomicAnd", "AtomicOr",
  "AtomicXor"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, ScopeReg, OrderReg), ["AtomicFlagClear"]>;

// Derivatives.
defm Op : ConvergentInstrs<(FloatReg FloatReg), [
  "DPdx", "DPdy", "Fwidth", "DPdxFine", "DPdyFine", "FwidthFine", "DPdxCoarse", "DPdyCoarse", "FwidthCoarse"]>;

// Groups in which every invocation takes part.
defm Op : ConvergentInstrs<(ObjectReg ScopeReg, PointerReg, PointerReg, IntScalarReg, IntScalarReg, ObjectReg), [
  "GroupAsyncCopy"]>;
defm Op : ConvergentInstrs<(NoResult ScopeReg, IntScalarReg, PointerReg), ["GroupWaitEvents"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, IntScalarReg), ["GroupAll", "GroupAny"]>;
defm Op : ConvergentInstrs<(NumberReg ScopeReg, NumberReg, IntReg), ["GroupBroadcast"]>;
defm Op : ConvergentInstrs<(IntReg ScopeReg, Imm, IntReg), [
  "GroupIAdd", "GroupUMin", "GroupSMin", "GroupUMax", "GroupSMax"]>;
defm Op : ConvergentInstrs<(FloatReg ScopeReg, Imm, FloatReg), ["GroupFAdd", "GroupFMin", "GroupFMax"]>;

// Groups in which the active invocations take part.
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg), ["GroupNonUniformElect"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, IntScalarReg), ["GroupNonUniformAll", "GroupNonUniformAny"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, NumberReg), ["GroupNonUniformAllEqual"]>;
defm Op : ConvergentInstrs<(NumberReg ScopeReg, NumberReg), ["GroupNonUniformBroadcastFirst"]>;
defm Op : ConvergentInstrs<(NumberReg ScopeReg, NumberReg, IntScalarReg), [
  "GroupNonUniformBroadcast", "GroupNonUniformShuffle", "GroupNonUniformShuffleXor", "GroupNonUniformShuffleUp",
  "GroupNonUniformShuffleDown", "GroupNonUniformQuadBroadcast", "GroupNonUniformQuadSwap"]>;
defm Op : ConvergentInstrs<(IntVectorReg ScopeReg, IntScalarReg), ["GroupNonUniformBallot"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, IntVectorReg), [
  "GroupNonUniformInverseBallot", "GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, IntVectorReg, IntScalarReg), ["GroupNonUniformBallotBitExtract"]>;
defm Op : ConvergentInstrs<(IntScalarReg ScopeReg, Imm, IntVectorReg), ["GroupNonUniformBallotBitCount"]>;
// The last operand is a cluster size, or the ballot of a partition.
defm Op : ConvergentInstrs<(IntReg ScopeReg, Imm, IntReg, IntReg), [
  "GroupNonUniformIAdd", "GroupNonUniformIMul", "GroupNonUniformSMin", "GroupNonUniformUMin", "GroupNonUniformSMax",
  "GroupNonUniformUMax", "GroupNonUniformBitwiseAnd", "GroupNonUniformBitwiseOr", "GroupNonUniformBitwiseXor",
  "GroupNonUniformLogicalAnd", "GroupNonUniformLogicalOr", "GroupNonUniformLogicalXor"]>;
defm Op : ConvergentInstrs<(FloatReg ScopeReg, Imm, FloatReg, IntReg), [
  "GroupNonUniformFAdd", "GroupNonUniformFMul", "GroupNonUniformFMin", "GroupNonUniformFMax"]>;

// Pipes.
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg, PointerReg, IntScalarReg, IntScalarReg), ["ReadPipe", "WritePipe"]>;
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg, ObjectReg, IntScalarReg, PointerReg, IntScalarReg, IntScalarReg), [
  "ReservedReadPipe", "ReservedWritePipe"]>;
defm Op : EffectfulInstrs<(ObjectReg ObjectReg, IntScalarReg, IntScalarReg, IntScalarReg), [
  "ReserveReadPipePackets", "ReserveWritePipePackets"]>;
defm Op : EffectfulInstrs<(NoResult ObjectReg, ObjectReg, IntScalarReg, IntScalarReg), [
  "CommitReadPipe", "CommitWritePipe"]>;
defm Op : ConvergentInstrs<(ObjectReg ScopeReg, ObjectReg, IntScalarReg, IntScalarReg, IntScalarReg), [
  "GroupReserveReadPipePackets", "GroupReserveWritePipePackets"]>;
defm Op : ConvergentInstrs<(NoResult ScopeReg, ObjectReg, ObjectReg, IntScalarReg, IntScalarReg), [
  "GroupCommitReadPipe", "GroupCommitWritePipe"]>;
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg, IntScalarReg, IntScalarReg), [
  "GetNumPipePackets", "GetMaxPipePackets"]>;
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg), ["IsValidReserveId"]>;
defm Op : EffectfulInstrs<(ObjectReg ObjectReg), ["CreatePipeFromPipeStorage"]>;

// Enqueueing from the device. Producers disagree on whether a range is passed by value or by pointer.
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg, IntScalarReg, PointerReg, PointerReg), ["EnqueueMarker"]>;
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg, IntScalarReg, ValueReg, IntScalarReg, PointerReg, PointerReg,
    AnyReg, PointerReg, IntScalarReg, IntScalarReg, ValueReg), ["EnqueueKernel"]>;
defm Op : EffectfulInstrs<(IntScalarReg ValueReg, AnyReg, PointerReg, IntScalarReg, IntScalarReg), [
  "GetKernelNDrangeSubGroupCount", "GetKernelNDrangeMaxSubGroupSize"]>;
defm Op : EffectfulInstrs<(IntScalarReg AnyReg, PointerReg, IntScalarReg, IntScalarReg), [
  "GetKernelWorkGroupSize", "GetKernelPreferredWorkGroupSizeMultiple", "GetKernelMaxNumSubgroups"]>;
defm Op : EffectfulInstrs<(ValueReg IntScalarReg, AnyReg, PointerReg, IntScalarReg, IntScalarReg), [
  "GetKernelLocalSizeForSubgroupCount"]>;
defm Op : EffectfulInstrs<(ObjectReg), ["CreateUserEvent", "GetDefaultQueue"]>;
defm Op : EffectfulInstrs<(NoResult ObjectReg), ["RetainEvent", "ReleaseEvent"]>;
defm Op : EffectfulInstrs<(IntScalarReg ObjectReg), ["IsValidEvent"]>;
defm Op : EffectfulInstrs<(NoResult ObjectReg, IntScalarReg), ["SetUserEventStatus"]>;
defm Op : EffectfulInstrs<(NoResult ObjectReg, IntScalarReg, PointerReg), ["CaptureEventProfilingInfo"]>;
defm Op : PureInstrs<(ValueReg ValueReg, ValueReg, ValueReg), ["BuildNDRange"]>;
