; Declarations that are valid only with more than their instruction shows.
; RUN: split-file %s %t

; RUN: spirv-llc %vulkan %t/zeroed.ll -o - | FileCheck %s --check-prefix=ZEROED
; ZEROED: %[[#NULL:]] = OpConstantNull
; ZEROED: OpVariable %[[#]] Workgroup %[[#NULL]]

; RUN: spirv-llc %vulkan %t/samples.ll -o - | FileCheck %s --check-prefix=SAMPLES
; SAMPLES-DAG: OpCapability StorageImageMultisample
; SAMPLES-DAG: OpCapability ImageMSArray

; RUN: not spirv-llc %vulkan --spirv-ext=all %t/matrix.ll -o - 2>&1 | FileCheck %s --check-prefix=MATRIX
; MATRIX: CooperativeMatrixKHR

; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=+SPV_KHR_float_controls2 %t/transform.ll -o - | FileCheck %s --check-prefix=TRANSFORM
; TRANSFORM: FPFastMathMode AllowReassoc{{$}}

;--- zeroed.ll
@count = internal addrspace(3) global i32 0

define spir_kernel void @swap(ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  store i32 %old, ptr addrspace(1) %out
  ret void
}

;--- samples.ll
%image = type target("spirv.Image", float, 1, 0, 1, 1, 2, 1)

define spir_kernel void @count(%image %image, ptr addrspace(1) %out) {
  %samples = call i32 @__spirv_ImageQuerySamples(%image %image)
  store i32 %samples, ptr addrspace(1) %out
  ret void
}

declare i32 @__spirv_ImageQuerySamples(%image)

;--- matrix.ll
define void @pass(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix) {
  ret void
}

;--- transform.ll
define float @sum(float %x, float %y) {
  %sum = fadd float %x, %y, !spirv.Decorations !{!{i32 40, i32 u0x60000}}
  ret float %sum
}
