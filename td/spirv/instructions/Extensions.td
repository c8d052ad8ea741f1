// The instructions that extensions add for compute work.

// Hints.
defm Op : EffectfulInstrs<(NoResult IntScalarReg), ["AssumeTrueKHR"]>;
defm Op : LanewiseInstrs<(IntReg IntReg, IntReg), ["ExpectKHR"]>;
defm Op : LanewiseInstrs<(FloatReg FloatReg), ["ArithmeticFenceEXT"]>;

// Arithmetic.
defm Op : LanewiseInstrs<(FloatReg FloatReg, FloatReg, FloatReg), ["FmaKHR"]>;
defm Op : LanewiseInstrs<(IntReg IntReg), ["UCountLeadingZerosINTEL", "UCountTrailingZerosINTEL"]>;
defm Op : LanewiseInstrs<(IntReg IntReg, IntReg), [
  "AbsISubINTEL", "AbsUSubINTEL", "IAddSatINTEL", "UAddSatINTEL", "IAverageINTEL", "UAverageINTEL",
  "IAverageRoundedINTEL", "UAverageRoundedINTEL", "ISubSatINTEL", "USubSatINTEL", "IMul32x16INTEL", "UMul32x16INTEL"]>;
defm Op : PureInstrs<(IntReg IntReg, IntReg, IntReg, IntScalarReg), ["BitwiseFunctionINTEL"]>;
defm Op : LanewiseInstrs<(IntOrMatrixReg FloatOrMatrixReg), ["ConvertFToBF16INTEL"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg IntOrMatrixReg), ["ConvertBF16ToFINTEL"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg FloatOrMatrixReg), ["RoundFToTF32INTEL"]>;

// Composites.
defm Op : PureInstrs<(CompositeReg ValueReg), [
  "ConstantCompositeReplicateEXT", "SpecConstantCompositeReplicateEXT", "CompositeConstructReplicateEXT"]>;
defm Op : EffectfulInstrs<(NoResult TypeReg), ["TypeStructContinuedINTEL"]>;
defm Op : EffectfulInstrs<(NoResult ValueReg), [
  "ConstantCompositeContinuedINTEL", "SpecConstantCompositeContinuedINTEL"]>;
defm Op : EffectfulInstrs<(AnyReg ValueReg), ["CompositeConstructContinuedINTEL"]>;

// Atomics, barriers and clocks.
defm Op : EffectfulInstrs<(FloatReg PointerReg, ScopeReg, OrderReg, FloatReg), [
  "AtomicFAddEXT", "AtomicFMinEXT", "AtomicFMaxEXT"]>;
defm Op : ConvergentInstrs<(NoResult ScopeReg, ScopeReg, OrderReg), [
  "ControlBarrierArriveINTEL", "ControlBarrierWaitINTEL"]>;
defm Op : EffectfulInstrs<(IntReg ScopeReg), ["ReadClockKHR"]>;

// Groups.
defm Op : ConvergentInstrs<(IntVectorReg IntScalarReg), ["SubgroupBallotKHR"]>;
defm Op : ConvergentInstrs<(NumberReg NumberReg), ["SubgroupFirstInvocationKHR"]>;
defm Op : ConvergentInstrs<(IntScalarReg IntScalarReg), [
  "SubgroupAllKHR", "SubgroupAnyKHR", "GroupNonUniformQuadAllKHR", "GroupNonUniformQuadAnyKHR"]>;
defm Op : ConvergentInstrs<(IntScalarReg NumberReg), ["SubgroupAllEqualKHR"]>;
defm Op : ConvergentInstrs<(IntVectorReg NumberReg), ["GroupNonUniformPartitionEXT"]>;
defm Op : ConvergentInstrs<(NumberReg NumberReg, IntScalarReg), [
  "SubgroupReadInvocationKHR", "SubgroupShuffleINTEL", "SubgroupShuffleXorINTEL"]>;
defm Op : ConvergentInstrs<(NumberReg NumberReg, NumberReg, IntScalarReg), [
  "SubgroupShuffleDownINTEL", "SubgroupShuffleUpINTEL"]>;
defm Op : ConvergentInstrs<(NumberReg ScopeReg, NumberReg, IntScalarReg, IntScalarReg), ["GroupNonUniformRotateKHR"]>;
defm Op : ConvergentInstrs<(IntReg ScopeReg, Imm, IntReg), [
  "GroupIMulKHR", "GroupBitwiseAndKHR", "GroupBitwiseOrKHR", "GroupBitwiseXorKHR", "GroupLogicalAndKHR",
  "GroupLogicalOrKHR", "GroupLogicalXorKHR"]>;
defm Op : ConvergentInstrs<(FloatReg ScopeReg, Imm, FloatReg), ["GroupFMulKHR"]>;

// Blocks that a subgroup reads and writes together.
defm Op : ConvergentInstrs<(NumberReg PointerReg), ["SubgroupBlockReadINTEL"]>;
defm Op : ConvergentInstrs<(NoResult PointerReg, NumberReg), ["SubgroupBlockWriteINTEL"]>;
defm Op : ConvergentInstrs<(NoResult PointerReg, IntScalarReg, Imm), ["SubgroupBlockPrefetchINTEL"]>;
defm Op : ConvergentInstrs<(NumberReg ObjectReg, IntReg), ["SubgroupImageBlockReadINTEL"]>;
defm Op : ConvergentInstrs<(NoResult ObjectReg, IntReg, NumberReg), ["SubgroupImageBlockWriteINTEL"]>;
defm Op : ConvergentInstrs<(NumberReg ObjectReg, IntReg, IntScalarReg, IntScalarReg), [
  "SubgroupImageMediaBlockReadINTEL"]>;
defm Op : ConvergentInstrs<(NoResult ObjectReg, IntReg, IntScalarReg, IntScalarReg, NumberReg), [
  "SubgroupImageMediaBlockWriteINTEL"]>;
defm Op : ConvergentInstrs<(NoResult IntScalarReg, IntScalarReg, IntScalarReg, IntScalarReg, PointerReg, IntScalarReg,
    IntScalarReg, IntScalarReg, IntVectorReg, PointerReg), [
  "Subgroup2DBlockLoadINTEL", "Subgroup2DBlockLoadTransformINTEL", "Subgroup2DBlockLoadTransposeINTEL"]>;
defm Op : ConvergentInstrs<(NoResult IntScalarReg, IntScalarReg, IntScalarReg, IntScalarReg, PointerReg, IntScalarReg,
    IntScalarReg, IntScalarReg, IntVectorReg), ["Subgroup2DBlockPrefetchINTEL"]>;
defm Op : ConvergentInstrs<(NoResult IntScalarReg, IntScalarReg, IntScalarReg, IntScalarReg, PointerReg, PointerReg,
    IntScalarReg, IntScalarReg, IntScalarReg, IntVectorReg), ["Subgroup2DBlockStoreINTEL"]>;

// Matrices that a group holds together.
defm Op : PureInstrs<(TypeReg TypeReg, ScopeReg, IntScalarReg, IntScalarReg, IntScalarReg), [
  "TypeCooperativeMatrixKHR"]>;
defm Op : ConvergentInstrs<(ObjectReg PointerReg, IntScalarReg, IntScalarReg, Imm), ["CooperativeMatrixLoadKHR"]>;
defm Op : ConvergentInstrs<(NoResult PointerReg, ObjectReg, IntScalarReg, IntScalarReg, Imm), [
  "CooperativeMatrixStoreKHR"]>;
defm Op : ConvergentInstrs<(ObjectReg ObjectReg, ObjectReg, ObjectReg, Imm), ["CooperativeMatrixMulAddKHR"]>;
defm Op : PureInstrs<(IntScalarReg AnyReg), ["CooperativeMatrixLengthKHR"]>;
defm Op : ConvergentInstrs<(NumberReg IntScalarReg, NumberReg, NumberReg, NumberReg, Imm), [
  "SubgroupMatrixMultiplyAccumulateINTEL"]>;

// Pointers and memory.
defm Op : PureInstrs<(PointerReg AnyReg), ["ConstantFunctionPointerINTEL"]>;
defm Op : EffectfulInstrs<(AnyReg ValueReg), ["FunctionPointerCallINTEL"]>;
defm Op : EffectfulInstrs<(PointerReg IntScalarReg), ["VariableLengthArrayINTEL"]>;
defm Op : EffectfulInstrs<(PointerReg), ["SaveMemoryINTEL"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg), ["RestoreMemoryINTEL"]>;
defm Op : PureInstrs<(PointerReg PointerReg), ["PtrCastToCrossWorkgroupALTERA", "CrossWorkgroupCastToPtrALTERA"]>;
defm Op : EffectfulInstrs<(VectorReg VectorReg, Imm, IntVectorReg, ValueReg), ["MaskedGatherINTEL"]>;
defm Op : EffectfulInstrs<(NoResult VectorReg, VectorReg, Imm, IntVectorReg), ["MaskedScatterINTEL"]>;
defm Op : EffectfulInstrs<(AnyReg AnyReg, AnyReg), ["ReadPipeBlockingALTERA", "WritePipeBlockingALTERA"]>;
defm Op : PureInstrs<(ValueReg ValueReg), ["FPGARegALTERA"]>;
defm Op : PureInstrs<(ObjectReg IntScalarReg), [
  "ConvertHandleToImageINTEL", "ConvertHandleToSamplerINTEL", "ConvertHandleToSampledImageINTEL"]>;

// Untyped pointers.
defm Op : PureInstrs<(TypeReg Imm), ["TypeUntypedPointerKHR"]>;
defm Op : EffectfulInstrs<(PointerReg Imm, TypeReg, AnyReg), ["UntypedVariableKHR"]>;
defm Op : PureInstrs<(PointerReg TypeReg, PointerReg, IntScalarReg), [
  "UntypedAccessChainKHR", "UntypedInBoundsAccessChainKHR"]>;
defm Op : PureInstrs<(PointerReg TypeReg, PointerReg, IntScalarReg, IntScalarReg), [
  "UntypedPtrAccessChainKHR", "UntypedInBoundsPtrAccessChainKHR"]>;
defm Op : PureInstrs<(IntScalarReg TypeReg, PointerReg, Imm), ["UntypedArrayLengthKHR"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, IntScalarReg, IntScalarReg, IntScalarReg, IntScalarReg), [
  "UntypedPrefetchKHR"]>;
