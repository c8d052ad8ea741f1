; OpSelect takes no handles, SPIR-V has no null sampler, and sampling always gives four channels.
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --implicit-check-not=OpSelect
; CHECK: OpVariable {{%[0-9]+}} CrossWorkgroup{{$}}
; CHECK: OpPhi
; CHECK: [[TEXEL:%[0-9]+]] = OpImageSampleExplicitLod
; CHECK: OpCompositeExtract {{%[0-9]+}} [[TEXEL]] 0

@sampler = addrspace(1) global target("spirv.Sampler") zeroinitializer

define target("spirv.Event") @choose(i1 %first, target("spirv.Event") %a, target("spirv.Event") %b) {
  %chosen = select i1 %first, target("spirv.Event") %a, target("spirv.Event") %b
  ret target("spirv.Event") %chosen
}

declare float @__spirv_ImageSampleExplicitLod(target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0), <2 x float>, i32, float)

define float @depth(target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0) %image, <2 x float> %at) {
  %depth = call float @__spirv_ImageSampleExplicitLod(target("spirv.SampledImage", void, 1, 1, 0, 0, 0, 0, 0) %image, <2 x float> %at, i32 2, float 0.0)
  ret float %depth
}
