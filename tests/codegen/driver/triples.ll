; The triple decides the addressing model, the memory model and the version.

; RUN: spirv-llc -mtriple=spirv32 %s -o - | FileCheck %s --check-prefix=BITS32
; RUN: spirv-llc -mtriple=spir-unknown-unknown %s -o - | FileCheck %s --check-prefix=BITS32
; BITS32: OpMemoryModel Physical32 OpenCL

; RUN: for triple in spirv64 spir64 spirv64-unknown-opencl spirv64-intel spirv64-unknown-chipstar \
; RUN:     spirv64-unknown-mesa3d spirv64-unknown-unknown-unknown spirv; do \
; RUN:   spirv-llc -mtriple=$triple %s -o - | FileCheck %s --check-prefix=BITS64 || exit; done
; BITS64: OpMemoryModel Physical64 OpenCL

; RUN: for minor in 0 1 2 3 4 5 6; do \
; RUN:   spirv-llc -mtriple=spirv64v1.$minor -filetype=obj %s -o - | spirv-dis - | grep "Version: 1.$minor" || exit; done
; RUN: spirv-llc -mtriple=spirv64 -filetype=obj %s -o - | spirv-dis - | grep 'Version: 1.4'

; RUN: for triple in spirv-unknown-vulkan1.1-compute spirv1.5-unknown-vulkan1.2-compute spirv1.6-unknown-vulkan1.3-compute; do \
; RUN:   spirv-llc -mtriple=$triple -filetype=obj %s -o %t && spirv-val --target-env $(echo $triple | cut -d- -f3) %t && \
; RUN:   spirv-dis %t | FileCheck %s --check-prefix=VULKAN || exit; done
; VULKAN: OpMemoryModel Logical GLSL450
; VULKAN: OpEntryPoint GLCompute %{{.*}} "fill"

; RUN: not spirv-llc -mtriple=spirv64v1.7 %s -o - 2>&1 | grep spirv64v1.7

define spir_kernel void @fill(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
