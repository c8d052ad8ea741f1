# The container of hull.json, as yaml2obj takes it.
--- !dxcontainer
Header:
  Hash: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  Version: { Major: 1, Minor: 0 }
  PartCount: 8
Parts:
  - Name: SFI0
    Size: 8
    Flags: {
      Doubles: true, ComputeShadersPlusRawAndStructuredBuffers: false, UAVsAtEveryStage: false, Max64UAVs: false,
      MinimumPrecision: false, DX11_1_DoubleExtensions: false, DX11_1_ShaderExtensions: false,
      LEVEL9ComparisonFiltering: false, TiledResources: false, StencilRef: false, InnerCoverage: false,
      TypedUAVLoadAdditionalFormats: false, ROVs: false, ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer: false,
      WaveOps: true, Int64Ops: false, ViewID: false, Barycentrics: false, NativeLowPrecision: false,
      ShadingRate: false, Raytracing_Tier_1_1: false, SamplerFeedback: false, AtomicInt64OnTypedResource: false,
      AtomicInt64OnGroupShared: false, DerivativesInMeshAndAmpShaders: false, ResourceDescriptorHeapIndexing: false,
      SamplerDescriptorHeapIndexing: false, RESERVED: false, AtomicInt64OnHeapResource: false,
      AdvancedTextureOps: false, WriteableMSAATextures: false, SampleCmpWithGradientOrBias: false,
      ExtendedCommandInfo: true, NextUnusedBit: false }
  - Name: ISG1
    Size: 84
    Signature:
      Parameters:
        - { Stream: 0, Name: TEXCOORD, Index: 1, SystemValue: Undefined, CompType: Float32, Register: 2, Mask: 3,
            ExclusiveMask: 1, MinPrecision: Any16 }
        - { Stream: 0, Name: TEXCOORD, Index: 2, SystemValue: Undefined, CompType: SInt16, Register: 3, Mask: 12,
            ExclusiveMask: 0, MinPrecision: Default }
  - Name: OSG1
    Size: 52
    Signature:
      Parameters:
        - { Stream: 1, Name: SV_Position, Index: 0, SystemValue: Position, CompType: Float32, Register: 0, Mask: 15,
            ExclusiveMask: 0, MinPrecision: Default }
  - Name: PSG1
    Size: 56
    Signature:
      Parameters:
        - { Stream: 0, Name: SV_TessFactor, Index: 0, SystemValue: FinalTriEdgeTessfactor, CompType: Float32,
            Register: 0, Mask: 8, ExclusiveMask: 0, MinPrecision: Default }
  - Name: PSV0
    Size: 248
    PSVInfo:
      Version: 3
      ShaderStage: 3
      InputControlPointCount: 3
      OutputControlPointCount: 4
      TessellatorDomain: 2
      TessellatorOutputPrimitive: 1
      MinimumWaveLaneCount: 4
      MaximumWaveLaneCount: 64
      UsesViewID: 1
      SigPatchConstOrPrimVectors: 1
      SigInputVectors: 1
      SigOutputVectors: [1, 0, 0, 0]
      NumThreadsX: 1
      NumThreadsY: 2
      NumThreadsZ: 3
      EntryName: main
      ResourceStride: 24
      Resources:
        - { Type: UAVTyped, Space: 1, LowerBound: 5, UpperBound: 6, Kind: Texture2D, Flags: { UsedByAtomic64: true } }
        - { Type: CBV, Space: 0, LowerBound: 2, UpperBound: 2, Kind: CBuffer, Flags: { UsedByAtomic64: false } }
      SigInputElements:
        - { Name: TEXCOORD, Indices: [1, 2], StartRow: 2, Cols: 2, StartCol: 1, Allocated: true, Kind: Arbitrary,
            ComponentType: Float32, Interpolation: LinearSample, DynamicMask: 5, Stream: 2 }
      SigOutputElements:
        - { Name: OUT, Indices: [2], StartRow: 0, Cols: 4, StartCol: 0, Allocated: false, Kind: Position,
            ComponentType: Unknown, Interpolation: Undefined, DynamicMask: 0, Stream: 0 }
      SigPatchOrPrimElements:
        - { Name: EDGE, Indices: [7], StartRow: 0, Cols: 1, StartCol: 0, Allocated: false, Kind: TessFactor,
            ComponentType: Unknown, Interpolation: Undefined, DynamicMask: 0, Stream: 0 }
      OutputVectorMasks: [[9], [], [], []]
      PatchOrPrimMasks: [1]
      InputOutputMap: [[1, 2, 4, 8], [], [], []]
      InputPatchMap: [8, 4, 2, 1]
  - Name: RTS0
    Size: 196
    RootSignature:
      Version: 3
      NumRootParameters: 3
      NumStaticSamplers: 1
      AllowInputAssemblerInputLayout: true
      DenyPixelShaderRootAccess: true
      Parameters:
        - ParameterType: Constants32Bit
          ShaderVisibility: Hull
          Constants: { Num32BitValues: 5, ShaderRegister: 2, RegisterSpace: 0 }
        - ParameterType: SRV
          ShaderVisibility: All
          Descriptor: { ShaderRegister: 3, RegisterSpace: 4, DATA_STATIC: true }
        - ParameterType: DescriptorTable
          ShaderVisibility: All
          Table:
            NumRanges: 2
            Ranges:
              - { RangeType: UAV, NumDescriptors: 3, BaseShaderRegister: 4, RegisterSpace: 1,
                  OffsetInDescriptorsFromTableStart: 7, DESCRIPTORS_VOLATILE: true }
              - { RangeType: CBuffer, NumDescriptors: -1, BaseShaderRegister: 9, RegisterSpace: 0,
                  OffsetInDescriptorsFromTableStart: 4294967295 }
      Samplers:
        - { Filter: ComparisonMinMagMipLinear, AddressU: Mirror, AddressV: Clamp, AddressW: Border, MipLODBias: -1.5,
            MaxAnisotropy: 8, ComparisonFunc: Greater, BorderColor: OpaqueBlack, MinLOD: 0.25, MaxLOD: 12,
            ShaderRegister: 1, RegisterSpace: 2, ShaderVisibility: Domain,
            SAMPLER_FLAG_NON_NORMALIZED_COORDINATES: true }
  - Name: HASH
    Size: 20
    Hash: { IncludesSource: true, Digest: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] }
  - Name: DXIL
    Size: 28
    Program: { MajorVersion: 6, MinorVersion: 6, ShaderKind: 3, Size: 7, DXILMajorVersion: 1, DXILMinorVersion: 6,
               DXIL: [0x42, 0x43, 0xc0, 0xde] }
