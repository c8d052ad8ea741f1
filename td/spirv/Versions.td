// The versions of SPIR-V that have each instruction and enumerant.
//
// Unless it is listed here, a name that ends in a vendor's tag (KHR, EXT, INTEL, ...) is in no version, and any other
// name is in all of them.

class SpirvVersion<int major, int minor> {
  int Major = major;
  int Minor = minor;
}

foreach minor = 0...6 in
  def SPIRV_1_ # minor : SpirvVersion<1, minor>;

class VersionBound<SpirvVersion version, string kind, list<string> names> {
  SpirvVersion Version = version;
  string Kind = kind; // An operand kind, or "Op" for instructions.
  list<string> Names = names;
}

class Since<SpirvVersion first, string kind, list<string> names> : VersionBound<first, kind, names>;
class Until<SpirvVersion last, string kind, list<string> names> : VersionBound<last, kind, names>;
class NeverCore<string kind, list<string> names> : Since<?, kind, names>;

def : Since<SPIRV_1_0, "ImageChannelDataType", [
  "UnormInt10X6EXT", "UnsignedIntRaw10EXT", "UnsignedIntRaw12EXT", "UnormInt2_101010EXT", "UnsignedInt10X6EXT",
  "UnsignedInt12X4EXT", "UnsignedInt14X2EXT", "UnormInt12X4EXT", "UnormInt14X2EXT"]>;
def : Since<SPIRV_1_0, "FunctionParameterAttribute", ["RuntimeAlignedALTERA"]>;
def : Since<SPIRV_1_0, "BuiltIn", ["CoreIDARM", "CoreCountARM", "CoreMaxIDARM", "WarpIDARM", "WarpMaxIDARM"]>;

def : Since<SPIRV_1_1, "Op", [
  "SizeOf", "TypePipeStorage", "ConstantPipeStorage", "CreatePipeFromPipeStorage", "GetKernelLocalSizeForSubgroupCount",
  "GetKernelMaxNumSubgroups", "TypeNamedBarrier", "NamedBarrierInitialize", "MemoryNamedBarrier", "ModuleProcessed"]>;
def : Since<SPIRV_1_1, "LoopControl", ["DependencyInfinite", "DependencyLength"]>;
def : Since<SPIRV_1_1, "ExecutionMode", ["Initializer", "Finalizer", "SubgroupSize", "SubgroupsPerWorkgroup"]>;
def : Since<SPIRV_1_1, "Decoration", ["MaxByteOffset"]>;
def : Since<SPIRV_1_1, "Capability", ["SubgroupDispatch", "NamedBarrier", "PipeStorage"]>;

def : Since<SPIRV_1_2, "Op", ["ExecutionModeId", "DecorateId"]>;
def : Since<SPIRV_1_2, "ExecutionMode", ["SubgroupsPerWorkgroupId", "LocalSizeId", "LocalSizeHintId"]>;
def : Since<SPIRV_1_2, "Decoration", ["AlignmentId", "MaxByteOffsetId"]>;

def : Since<SPIRV_1_3, "Op", [
  "GroupNonUniformElect", "GroupNonUniformAll", "GroupNonUniformAny", "GroupNonUniformAllEqual",
  "GroupNonUniformBroadcast", "GroupNonUniformBroadcastFirst", "GroupNonUniformBallot", "GroupNonUniformInverseBallot",
  "GroupNonUniformBallotBitExtract", "GroupNonUniformBallotBitCount", "GroupNonUniformBallotFindLSB",
  "GroupNonUniformBallotFindMSB", "GroupNonUniformShuffle", "GroupNonUniformShuffleXor", "GroupNonUniformShuffleUp",
  "GroupNonUniformShuffleDown", "GroupNonUniformIAdd", "GroupNonUniformFAdd", "GroupNonUniformIMul",
  "GroupNonUniformFMul", "GroupNonUniformSMin", "GroupNonUniformUMin", "GroupNonUniformFMin", "GroupNonUniformSMax",
  "GroupNonUniformUMax", "GroupNonUniformFMax", "GroupNonUniformBitwiseAnd", "GroupNonUniformBitwiseOr",
  "GroupNonUniformBitwiseXor", "GroupNonUniformLogicalAnd", "GroupNonUniformLogicalOr", "GroupNonUniformLogicalXor",
  "GroupNonUniformQuadBroadcast", "GroupNonUniformQuadSwap"]>;
def : Since<SPIRV_1_3, "StorageClass", ["StorageBuffer"]>;
def : Since<SPIRV_1_3, "BuiltIn", [
  "SubgroupEqMask", "SubgroupGeMask", "SubgroupGtMask", "SubgroupLeMask", "SubgroupLtMask", "BaseVertex",
  "BaseInstance", "DrawIndex", "DeviceIndex", "ViewIndex"]>;
def : Since<SPIRV_1_3, "GroupOperation", ["ClusteredReduce"]>;
def : Since<SPIRV_1_3, "Capability", [
  "GroupNonUniform", "GroupNonUniformVote", "GroupNonUniformArithmetic", "GroupNonUniformBallot",
  "GroupNonUniformShuffle", "GroupNonUniformShuffleRelative", "GroupNonUniformClustered", "GroupNonUniformQuad",
  "DrawParameters", "StorageBuffer16BitAccess", "UniformAndStorageBuffer16BitAccess", "StoragePushConstant16",
  "StorageInputOutput16", "DeviceGroup", "MultiView", "VariablePointersStorageBuffer", "VariablePointers"]>;

def : Since<SPIRV_1_4, "Op", [
  "CopyLogical", "PtrEqual", "PtrNotEqual", "PtrDiff", "DecorateString", "MemberDecorateString"]>;
def : Since<SPIRV_1_4, "ImageOperands", ["SignExtend", "ZeroExtend"]>;
def : Since<SPIRV_1_4, "LoopControl", [
  "MinIterations", "MaxIterations", "IterationMultiple", "PeelCount", "PartialCount"]>;
def : Since<SPIRV_1_4, "ExecutionMode", [
  "DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve", "RoundingModeRTE", "RoundingModeRTZ"]>;
def : Since<SPIRV_1_4, "StorageClass", ["TaskPayloadWorkgroupEXT"]>;
def : Since<SPIRV_1_4, "Decoration", ["UniformId", "NoSignedWrap", "NoUnsignedWrap", "CounterBuffer", "UserSemantic"]>;
def : Since<SPIRV_1_4, "Capability", [
  "DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve", "RoundingModeRTE", "RoundingModeRTZ"]>;

def : Since<SPIRV_1_5, "ImageOperands", ["MakeTexelAvailable", "MakeTexelVisible", "NonPrivateTexel", "VolatileTexel"]>;
def : Since<SPIRV_1_5, "MemorySemantics", ["OutputMemory", "MakeAvailable", "MakeVisible", "Volatile"]>;
def : Since<SPIRV_1_5, "MemoryAccess", ["MakePointerAvailable", "MakePointerVisible", "NonPrivatePointer"]>;
def : Since<SPIRV_1_5, "AddressingModel", ["PhysicalStorageBuffer64"]>;
def : Since<SPIRV_1_5, "MemoryModel", ["Vulkan"]>;
def : Since<SPIRV_1_5, "StorageClass", ["PhysicalStorageBuffer"]>;
def : Since<SPIRV_1_5, "Decoration", ["NonUniform", "RestrictPointer", "AliasedPointer"]>;
def : Since<SPIRV_1_5, "Scope", ["QueueFamily"]>;
def : Since<SPIRV_1_5, "Capability", [
  "ShaderLayer", "ShaderViewportIndex", "StorageBuffer8BitAccess", "UniformAndStorageBuffer8BitAccess",
  "StoragePushConstant8", "ShaderNonUniform", "RuntimeDescriptorArray", "InputAttachmentArrayDynamicIndexing",
  "UniformTexelBufferArrayDynamicIndexing", "StorageTexelBufferArrayDynamicIndexing",
  "UniformBufferArrayNonUniformIndexing", "SampledImageArrayNonUniformIndexing", "StorageBufferArrayNonUniformIndexing",
  "StorageImageArrayNonUniformIndexing", "InputAttachmentArrayNonUniformIndexing",
  "UniformTexelBufferArrayNonUniformIndexing", "StorageTexelBufferArrayNonUniformIndexing", "VulkanMemoryModel",
  "VulkanMemoryModelDeviceScope", "PhysicalStorageBufferAddresses"]>;

def : Since<SPIRV_1_6, "Op", [
  "TerminateInvocation", "SDot", "UDot", "SUDot", "SDotAccSat", "UDotAccSat", "SUDotAccSat",
  "DemoteToHelperInvocation"]>;
def : Since<SPIRV_1_6, "ImageOperands", ["Nontemporal"]>;
def : Since<SPIRV_1_6, "Capability", [
  "UniformDecoration", "DemoteToHelperInvocation", "DotProductInputAll", "DotProductInput4x8Bit",
  "DotProductInput4x8BitPacked", "DotProduct"]>;
def : Since<SPIRV_1_6, "PackedVectorFormat", ["PackedVectorFormat4x8Bit"]>;

def : NeverCore<"Op", [
  "ImageSparseSampleProjImplicitLod", "ImageSparseSampleProjExplicitLod", "ImageSparseSampleProjDrefImplicitLod",
  "ImageSparseSampleProjDrefExplicitLod"]>;
def : NeverCore<"FPFastMathMode", ["AllowContract", "AllowReassoc", "AllowTransform"]>;
def : NeverCore<"FragmentShadingRate", [
  "Vertical2Pixels", "Vertical4Pixels", "Horizontal2Pixels", "Horizontal4Pixels"]>;
def : NeverCore<"ExecutionMode", ["PostDepthCoverage", "FPFastMathDefault"]>;
def : NeverCore<"FPDenormMode", ["Preserve", "FlushToZero"]>;
def : NeverCore<"QuantizationModes", ["TRN", "TRN_ZERO", "RND", "RND_ZERO", "RND_INF", "RND_MIN_INF", "RND_CONV_ODD"]>;
def : NeverCore<"FPOperationMode", ["IEEE", "ALT"]>;
def : NeverCore<"OverflowModes", ["WRAP", "SAT", "SAT_ZERO", "SAT_SYM"]>;
def : NeverCore<"LinkageType", ["LinkOnceODR"]>;
def : NeverCore<"Capability", ["AtomicStorageOps", "SampleMaskPostDepthCoverage", "BitInstructions", "FloatControls2"]>;
def : NeverCore<"CooperativeMatrixReduce", ["Row", "Column", "2x2"]>;
def : NeverCore<"MatrixMultiplyAccumulateOperands", ["MatrixATF32INTEL", "MatrixBTF32INTEL"]>;
def : NeverCore<"TensorClampMode", ["Undefined", "Constant", "ClampToEdge", "Repeat", "RepeatMirrored"]>;
def : NeverCore<"TensorAddressingOperands", ["TensorView", "DecodeFunc"]>;

def : Until<SPIRV_1_5, "Op", ["LessOrGreater"]>;
def : Until<SPIRV_1_3, "Op", ["AtomicCompareExchangeWeak"]>;
def : Until<SPIRV_1_3, "Decoration", ["BufferBlock"]>;
