; SPIR 1.2 passes a sampler as its bits, and mangles an image without its access.
;
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s
; CHECK: OpConstantSampler {{%[0-9]+}} Clamp 0 Linear

define <4 x float> @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %texel = call <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, i32 36, <2 x float> zeroinitializer)
  ret <4 x float> %texel
}

declare <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32, <2 x float>)
