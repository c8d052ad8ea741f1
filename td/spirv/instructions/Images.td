// The instructions that make, read, write and ask about images.

defm Op : PureInstrs<(ObjectReg ObjectReg, ObjectReg), ["SampledImage"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg), ["Image"]>;
defm Op : PureInstrs<(PointerReg PointerReg, IntReg, IntScalarReg), ["ImageTexelPointer"]>;

// A storage image can change between two reads.
defm Op : EffectfulInstrs<(NumberReg ObjectReg, NumberReg, Imm), ["ImageRead"]>;
defm Op : EffectfulInstrs<(ObjectReg ObjectReg, NumberReg, Imm), ["ImageSparseRead"]>;
defm Op : EffectfulInstrs<(NoResult ObjectReg, NumberReg, NumberReg, Imm), ["ImageWrite"]>;

defm Op : PureInstrs<(NumberReg ObjectReg, NumberReg, Imm), [
  "ImageSampleExplicitLod", "ImageSampleProjExplicitLod", "ImageFetch"]>;
defm Op : PureInstrs<(NumberReg ObjectReg, NumberReg, FloatScalarReg, Imm), [
  "ImageSampleDrefExplicitLod", "ImageSampleProjDrefExplicitLod", "ImageDrefGather"]>;
defm Op : PureInstrs<(NumberReg ObjectReg, NumberReg, IntScalarReg, Imm), ["ImageGather"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg, NumberReg, Imm), ["ImageSparseSampleExplicitLod", "ImageSparseFetch"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg, NumberReg, FloatScalarReg, Imm), [
  "ImageSparseSampleDrefExplicitLod", "ImageSparseDrefGather"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg, NumberReg, IntScalarReg, Imm), ["ImageSparseGather"]>;
defm Op : PureInstrs<(IntScalarReg IntScalarReg), ["ImageSparseTexelsResident"]>;

// An implicit level of detail comes from the neighbouring invocations' coordinates.
defm Op : ConvergentInstrs<(NumberReg ObjectReg, NumberReg, Imm), [
  "ImageSampleImplicitLod", "ImageSampleProjImplicitLod"]>;
defm Op : ConvergentInstrs<(NumberReg ObjectReg, NumberReg, FloatScalarReg, Imm), [
  "ImageSampleDrefImplicitLod", "ImageSampleProjDrefImplicitLod"]>;
defm Op : ConvergentInstrs<(ObjectReg ObjectReg, NumberReg, Imm), ["ImageSparseSampleImplicitLod"]>;
defm Op : ConvergentInstrs<(ObjectReg ObjectReg, NumberReg, FloatScalarReg, Imm), ["ImageSparseSampleDrefImplicitLod"]>;
defm Op : ConvergentInstrs<(FloatVectorReg ObjectReg, NumberReg), ["ImageQueryLod"]>;

defm Op : PureInstrs<(IntScalarReg ObjectReg), [
  "ImageQueryFormat", "ImageQueryOrder", "ImageQueryLevels", "ImageQuerySamples"]>;
defm Op : PureInstrs<(IntReg ObjectReg), ["ImageQuerySize"]>;
defm Op : PureInstrs<(IntReg ObjectReg, IntScalarReg), ["ImageQuerySizeLod"]>;
