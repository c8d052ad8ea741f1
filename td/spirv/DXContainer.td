// The enumerations and flag sets of DXContainer files. The names are the ones that JSON dumps use.

class NamedNumbers<string shape, string summary, list<string> names, list<int> values> {
  string Shape = shape;
  string Number = "u32"; // The Rust type that holds one.
  string Summary = summary;
  list<string> Names = names;
  list<int> Values = values;
  list<list<string>> Exclusive = []; // At most one flag of each group may be set.
}

// The values count from 0, unless they are given.
class Choice<string summary, list<string> names, list<int> values = !range(names)>
    : NamedNumbers<"choice", summary, names, values>;

// The bits count from the lowest, unless their positions are given.
class FlagSet<string summary, list<string> names, list<int> positions = !range(names)>
    : NamedNumbers<"flags", summary, names, !foreach(position, positions, !shl(1, position))>;

def PartType : Choice<"The parts whose contents are known.",
  ["DXIL", "SFI0", "HASH", "PSV0", "RTS0", "ISG1", "OSG1", "PSG1"]>;

// Root signatures.

def RootSignatureVersion : Choice<"The version of a root signature.", ["V1_0", "V1_1", "V1_2"], [1, 2, 3]>;
def RootParameterType : Choice<"What a root parameter holds.",
  ["DescriptorTable", "Constants32Bit", "CBV", "SRV", "UAV"]>;
def RangeType : Choice<"A class of registers: `t`, `u`, `b` or `s` in HLSL.", ["SRV", "UAV", "CBV", "Sampler"]>;
def ShaderVisibility : Choice<"The stage that sees a binding.",
  ["All", "Vertex", "Hull", "Domain", "Geometry", "Pixel", "Amplification", "Mesh"]>;

def RootFlags : FlagSet<"The options of a root signature.", [
  "AllowInputAssemblerInputLayout", "DenyVertexShaderRootAccess", "DenyHullShaderRootAccess",
  "DenyDomainShaderRootAccess", "DenyGeometryShaderRootAccess", "DenyPixelShaderRootAccess", "AllowStreamOutput",
  "LocalRootSignature", "DenyAmplificationShaderRootAccess", "DenyMeshShaderRootAccess",
  "CBVSRVUAVHeapDirectlyIndexed", "SamplerHeapDirectlyIndexed"]>;

defvar DataFlags = ["DataVolatile", "DataStaticWhileSetAtExecute", "DataStatic"];

def RootDescriptorFlags : FlagSet<"When the data behind a root descriptor may change.", DataFlags, [1, 2, 3]> {
  let Exclusive = [DataFlags];
}

def RangeFlags : FlagSet<"When a range's descriptors, and the data behind them, may change.",
    ["DescriptorsVolatile"] # DataFlags # ["DescriptorsStaticKeepingBufferBoundsChecks"], [0, 1, 2, 3, 16]> {
  let Exclusive = [DataFlags, ["DescriptorsVolatile", "DescriptorsStaticKeepingBufferBoundsChecks"],
                   ["DescriptorsVolatile", "DataStatic"]];
}

def StaticSamplerFlags : FlagSet<"The options of a static sampler.", ["UintBorderColor", "NonNormalizedCoordinates"]>;

// A filter is a reduction, in the high bits, together with a way to sample.
defvar Reductions = ["", "Comparison", "Minimum", "Maximum"];
defvar Samplings = [
  "MinMagMipPoint", "MinMagPointMipLinear", "MinPointMagLinearMipPoint", "MinPointMagMipLinear", "MinLinearMagMipPoint",
  "MinLinearMagPointMipLinear", "MinMagLinearMipPoint", "MinMagMipLinear", "MinMagAnisotropicMipPoint", "Anisotropic"];
defvar SamplingBits = [0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x54, 0x55];

def Filter : Choice<"How a sampler combines texels.",
  !listflatten(!foreach(reduction, Reductions, !foreach(sampling, Samplings, reduction # sampling))),
  !listflatten(!foreach(reduction, !range(Reductions), !foreach(low, SamplingBits, !or(!shl(reduction, 7), low))))>;

def AddressMode : Choice<"What a sampler does past a texture's edge.",
  ["Wrap", "Mirror", "Clamp", "Border", "MirrorOnce"], !range(1, 6)>;
def ComparisonFunction : Choice<"The test that a comparison sampler makes.",
  ["None", "Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"]>;
def BorderColor : Choice<"The colour past a texture's edge.",
  ["TransparentBlack", "OpaqueBlack", "OpaqueWhite", "OpaqueBlackUint", "OpaqueWhiteUint"]>;

// Input, output and patch signatures.

def ComponentType : Choice<"The type of an element's components.",
  ["Unknown", "UInt32", "SInt32", "Float32", "UInt16", "SInt16", "Float16", "UInt64", "SInt64", "Float64"]>;
def MinPrecision : Choice<"The least precision that an element needs.",
  ["Default", "Float16", "Float2_8", "Reserved", "SInt16", "UInt16", "Any16", "Any10"], !range(6) # [0xf0, 0xf1]>;

def SystemValue : Choice<"What the pipeline takes an element to be.", [
    "Undefined", "Position", "ClipDistance", "CullDistance", "RenderTargetArrayIndex", "ViewPortArrayIndex",
    "VertexID", "PrimitiveID", "InstanceID", "IsFrontFace", "SampleIndex", "FinalQuadEdgeTessfactor",
    "FinalQuadInsideTessfactor", "FinalTriEdgeTessfactor", "FinalTriInsideTessfactor", "FinalLineDetailTessfactor",
    "FinalLineDensityTessfactor",
    "Barycentrics", "ShadingRate", "CullPrimitive",
    "Target", "Depth", "Coverage", "DepthGE", "DepthLE", "StencilRef", "InnerCoverage"],
  !range(17) # !range(23, 26) # !range(64, 71)>;

// Pipeline state validation.

def ShaderStage : Choice<"The stage that a shader is for.", [
  "Pixel", "Vertex", "Geometry", "Hull", "Domain", "Compute", "Library", "RayGeneration", "Intersection", "AnyHit",
  "ClosestHit", "Miss", "Callable", "Mesh", "Amplification", "Node", "Invalid"]>;

def SemanticKind : Choice<"The meaning of an element's semantic.", [
  "Arbitrary", "VertexID", "InstanceID", "Position", "RenderTargetArrayIndex", "ViewPortArrayIndex", "ClipDistance",
  "CullDistance", "OutputControlPointID", "DomainLocation", "PrimitiveID", "GSInstanceID", "SampleIndex",
  "IsFrontFace", "Coverage", "InnerCoverage", "Target", "Depth", "DepthLessEqual", "DepthGreaterEqual", "StencilRef",
  "DispatchThreadID", "GroupID", "GroupIndex", "GroupThreadID", "TessFactor", "InsideTessFactor", "ViewID",
  "Barycentrics", "ShadingRate", "CullPrimitive"]>;

def InterpolationMode : Choice<"How an element varies across a primitive.", [
  "Undefined", "Constant", "Linear", "LinearCentroid", "LinearNoperspective", "LinearNoperspectiveCentroid",
  "LinearSample", "LinearNoperspectiveSample", "Invalid"]>;

def ResourceType : Choice<"How a resource is bound.", [
  "Invalid", "Sampler", "CBV", "SRVTyped", "SRVRaw", "SRVStructured", "UAVTyped", "UAVRaw", "UAVStructured",
  "UAVStructuredWithCounter"]>;

def ResourceKind : Choice<"The shape of a resource.", [
  "Invalid", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube", "Texture1DArray", "Texture2DArray",
  "Texture2DMSArray", "TextureCubeArray", "TypedBuffer", "RawBuffer", "StructuredBuffer", "CBuffer", "Sampler",
  "TBuffer", "RTAccelerationStructure", "FeedbackTexture2D", "FeedbackTexture2DArray"]>;

def ResourceFlags : FlagSet<"How a shader uses a resource.", ["UsedByAtomic64"]>;

// The hash, and the optional features.

def HashFlags : FlagSet<"What a shader's hash covers.", ["IncludesSource"]>;

let Number = "u64" in
def FeatureFlags : FlagSet<"The optional features that a shader needs.", [
  "Doubles", "ComputeShadersPlusRawAndStructuredBuffers", "UAVsAtEveryStage", "Max64UAVs", "MinimumPrecision",
  "DX11_1_DoubleExtensions", "DX11_1_ShaderExtensions", "LEVEL9ComparisonFiltering", "TiledResources", "StencilRef",
  "InnerCoverage", "TypedUAVLoadAdditionalFormats", "ROVs", "ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer",
  "WaveOps", "Int64Ops", "ViewID", "Barycentrics", "NativeLowPrecision", "ShadingRate", "Raytracing_Tier_1_1",
  "SamplerFeedback", "AtomicInt64OnTypedResource", "AtomicInt64OnGroupShared", "DerivativesInMeshAndAmpShaders",
  "ResourceDescriptorHeapIndexing", "SamplerDescriptorHeapIndexing", "RESERVED", "AtomicInt64OnHeapResource",
  "AdvancedTextureOps", "WriteableMSAATextures", "SampleCmpWithGradientOrBias", "ExtendedCommandInfo"]>;
