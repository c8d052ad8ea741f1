// The core instructions that one invocation runs alone: types, constants, memory, arithmetic and control flow.
// Those that only declare, name or decorate have nothing to constrain, and so no record.

// Types.
defm Op : PureInstrs<(TypeReg), [
  "TypeVoid", "TypeBool", "TypeSampler", "TypeEvent", "TypeDeviceEvent", "TypeReserveId", "TypeQueue",
  "TypePipeStorage", "TypeNamedBarrier"]>;
defm Op : PureInstrs<(TypeReg Imm, Imm), ["TypeInt", "TypeFloat"]>;
defm Op : PureInstrs<(TypeReg TypeReg, Imm), ["TypeVector", "TypeMatrix"]>;
defm Op : PureInstrs<(TypeReg TypeReg, Imm, Imm, Imm, Imm, Imm, Imm, Imm), ["TypeImage"]>;
defm Op : PureInstrs<(TypeReg TypeReg), ["TypeSampledImage", "TypeRuntimeArray", "TypeStruct"]>;
defm Op : PureInstrs<(TypeReg TypeReg, IntScalarReg), ["TypeArray"]>;
defm Op : PureInstrs<(TypeReg Imm), ["TypeOpaque", "TypePipe"]>;
defm Op : PureInstrs<(TypeReg Imm, TypeReg), ["TypePointer"]>;
defm Op : PureInstrs<(TypeReg TypeReg, TypeReg), ["TypeFunction"]>;

// Constants.
defm Op : PureInstrs<(ValueReg), ["Undef", "ConstantNull"]>;
defm Op : PureInstrs<(IntScalarReg), ["ConstantTrue", "ConstantFalse", "SpecConstantTrue", "SpecConstantFalse"]>;
defm Op : PureInstrs<(ScalarReg Imm), ["Constant", "SpecConstant"]>;
defm Op : PureInstrs<(CompositeReg ValueReg), ["ConstantComposite", "SpecConstantComposite"]>;
defm Op : PureInstrs<(ObjectReg Imm, Imm, Imm), ["ConstantSampler", "ConstantPipeStorage"]>;
defm Op : PureInstrs<(ValueReg Imm), ["SpecConstantOp"]>;

// Memory.
defm Op : EffectfulInstrs<(PointerReg Imm, AnyReg), ["Variable"]>;
defm Op : EffectfulInstrs<(ValueReg PointerReg, Imm), ["Load"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, ValueReg, Imm), ["Store"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, PointerReg, Imm, Imm), ["CopyMemory"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, PointerReg, IntScalarReg, Imm, Imm), ["CopyMemorySized"]>;
defm Op : EffectfulInstrs<(NoResult PointerReg, Imm), ["LifetimeStart", "LifetimeStop"]>;
defm Op : PureInstrs<(PointerReg PointerReg, IntScalarReg), ["AccessChain", "InBoundsAccessChain"]>;
defm Op : PureInstrs<(PointersReg PointersReg, IntReg, IntReg), ["PtrAccessChain", "InBoundsPtrAccessChain"]>;
defm Op : PureInstrs<(IntScalarReg PointerReg, Imm), ["ArrayLength"]>;
defm Op : PureInstrs<(IntScalarReg PointerReg), ["GenericPtrMemSemantics", "SizeOf"]>;
defm Op : PureInstrs<(IntScalarReg PointerReg, PointerReg), ["PtrEqual", "PtrNotEqual", "PtrDiff"]>;

// Composites.
defm Op : PureInstrs<(ValueReg VectorReg, IntScalarReg), ["VectorExtractDynamic"]>;
defm Op : PureInstrs<(VectorReg VectorReg, ValueReg, IntScalarReg), ["VectorInsertDynamic"]>;
defm Op : PureInstrs<(VectorReg VectorReg, VectorReg, Imm), ["VectorShuffle"]>;
defm Op : PureInstrs<(CompositeReg ValueReg), ["CompositeConstruct"]>;
defm Op : PureInstrs<(ValueReg CompositeReg, Imm), ["CompositeExtract"]>;
defm Op : PureInstrs<(CompositeReg ValueReg, CompositeReg, Imm), ["CompositeInsert"]>;
defm Op : PureInstrs<(ValueReg ValueReg), ["CopyObject"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg), ["CopyLogical", "Transpose"]>;

// Conversions.
defm Op : LanewiseInstrs<(IntOrMatrixReg FloatOrMatrixReg), ["ConvertFToU", "ConvertFToS"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg IntOrMatrixReg), ["ConvertSToF", "ConvertUToF"]>;
defm Op : LanewiseInstrs<(IntOrMatrixReg IntOrMatrixReg), ["UConvert", "SConvert"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg FloatOrMatrixReg), ["FConvert"]>;
defm Op : LanewiseInstrs<(FloatReg FloatReg), ["QuantizeToF16"]>;
defm Op : LanewiseInstrs<(IntReg IntReg), ["SatConvertSToU", "SatConvertUToS"]>;
defm Op : PureInstrs<(IntReg PointersReg), ["ConvertPtrToU"]>;
defm Op : PureInstrs<(PointersReg IntReg), ["ConvertUToPtr"]>;
defm Op : PureInstrs<(PointersReg PointersReg), ["PtrCastToGeneric", "GenericCastToPtr"]>;
defm Op : PureInstrs<(PointersReg PointersReg, Imm), ["GenericCastToPtrExplicit"]>;
defm Op : PureInstrs<(ValueReg ValueReg), ["Bitcast"]>;

// Arithmetic.
defm Op : LanewiseInstrs<(IntOrMatrixReg IntOrMatrixReg), ["SNegate"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg FloatOrMatrixReg), ["FNegate"]>;
defm Op : LanewiseInstrs<(IntOrMatrixReg IntOrMatrixReg, IntOrMatrixReg), ["IAdd", "ISub", "IMul", "UDiv", "SDiv"]>;
defm Op : LanewiseInstrs<(FloatOrMatrixReg FloatOrMatrixReg, FloatOrMatrixReg), ["FAdd", "FSub", "FMul", "FDiv"]>;
defm Op : LanewiseInstrs<(IntReg IntReg, IntReg), ["UMod", "SRem", "SMod"]>;
defm Op : LanewiseInstrs<(FloatReg FloatReg, FloatReg), ["FRem", "FMod"]>;
defm Op : PureInstrs<(ObjectReg IntReg, IntReg), ["IAddCarry", "ISubBorrow", "UMulExtended", "SMulExtended"]>;
defm Op : PureInstrs<(FloatVectorReg FloatVectorReg, FloatScalarReg), ["VectorTimesScalar"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg, ScalarReg), ["MatrixTimesScalar"]>;
defm Op : PureInstrs<(FloatVectorReg FloatVectorReg, ObjectReg), ["VectorTimesMatrix"]>;
defm Op : PureInstrs<(FloatVectorReg ObjectReg, FloatVectorReg), ["MatrixTimesVector"]>;
defm Op : PureInstrs<(ObjectReg ObjectReg, ObjectReg), ["MatrixTimesMatrix"]>;
defm Op : PureInstrs<(ObjectReg FloatVectorReg, FloatVectorReg), ["OuterProduct"]>;
defm Op : PureInstrs<(FloatScalarReg FloatVectorReg, FloatVectorReg), ["Dot"]>;
defm Op : PureInstrs<(IntScalarReg IntReg, IntReg, Imm), ["SDot", "UDot", "SUDot"]>;
defm Op : PureInstrs<(IntScalarReg IntReg, IntReg, IntScalarReg, Imm), ["SDotAccSat", "UDotAccSat", "SUDotAccSat"]>;

// Bits.
defm Op : LanewiseInstrs<(IntReg IntReg), ["Not", "BitReverse", "BitCount"]>;
defm Op : LanewiseInstrs<(IntReg IntReg, IntReg), [
  "ShiftRightLogical", "ShiftRightArithmetic", "ShiftLeftLogical", "BitwiseOr", "BitwiseXor", "BitwiseAnd"]>;
defm Op : PureInstrs<(IntReg IntReg, IntReg, IntScalarReg, IntScalarReg), ["BitFieldInsert"]>;
defm Op : PureInstrs<(IntReg IntReg, IntScalarReg, IntScalarReg), ["BitFieldSExtract", "BitFieldUExtract"]>;

// Comparisons and logic.
defm Op : PureInstrs<(IntScalarReg IntVectorReg), ["Any", "All"]>;
defm Op : LanewiseInstrs<(IntReg IntReg), ["LogicalNot"]>;
defm Op : LanewiseInstrs<(IntReg IntReg, IntReg), [
  "LogicalEqual", "LogicalNotEqual", "LogicalOr", "LogicalAnd", "IEqual", "INotEqual", "UGreaterThan", "SGreaterThan",
  "UGreaterThanEqual", "SGreaterThanEqual", "ULessThan", "SLessThan", "ULessThanEqual", "SLessThanEqual"]>;
defm Op : LanewiseInstrs<(IntReg FloatReg), ["IsNan", "IsInf", "IsFinite", "IsNormal", "SignBitSet"]>;
defm Op : LanewiseInstrs<(IntReg FloatReg, FloatReg), [
  "LessOrGreater", "Ordered", "Unordered", "FOrdEqual", "FUnordEqual", "FOrdNotEqual", "FUnordNotEqual", "FOrdLessThan",
  "FUnordLessThan", "FOrdGreaterThan", "FUnordGreaterThan", "FOrdLessThanEqual", "FUnordLessThanEqual",
  "FOrdGreaterThanEqual", "FUnordGreaterThanEqual"]>;
defm Op : LanewiseInstrs<(ValueReg IntReg, ValueReg, ValueReg), ["Select"]>;

// Functions and control flow.
defm Op : EffectfulInstrs<(AnyReg Imm, TypeReg), ["Function"]>;
defm Op : EffectfulInstrs<(ValueReg), ["FunctionParameter"]>;
defm Op : EffectfulInstrs<(AnyReg AnyReg, ValueReg), ["FunctionCall"]>;
defm Op : PureInstrs<(ValueReg AnyReg), ["Phi"]>;
defm Op : EffectfulInstrs<(AnyReg), ["Label"]>;
defm Op : EffectfulInstrs<(NoResult AnyReg, AnyReg, Imm), ["LoopMerge"]>;
defm Op : EffectfulInstrs<(NoResult AnyReg, Imm), ["SelectionMerge"]>;
defm Op : EffectfulInstrs<(NoResult AnyReg), ["Branch"]>;
defm Op : EffectfulInstrs<(NoResult IntScalarReg, AnyReg, AnyReg, Imm), ["BranchConditional"]>;
defm Op : EffectfulInstrs<(NoResult IntScalarReg, AnyReg, AnyReg), ["Switch"]>;
defm Op : EffectfulInstrs<(NoResult ValueReg), ["ReturnValue"]>;
defm Op : EffectfulInstrs<(NoResult), ["FunctionEnd", "Return", "Unreachable", "Nop"]>;

// Graphics stages.
defm Op : EffectfulInstrs<(NoResult), [
  "Kill", "TerminateInvocation", "DemoteToHelperInvocation", "EmitVertex", "EndPrimitive"]>;
defm Op : EffectfulInstrs<(NoResult IntScalarReg), ["EmitStreamVertex", "EndStreamPrimitive"]>;
