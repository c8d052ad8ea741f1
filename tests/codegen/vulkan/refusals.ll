; RUN: split-file %s %t
; RUN: not spirv-llc %vulkan %t/import.ll -o - 2>&1 | FileCheck %s --check-prefix=IMPORT
; RUN: not spirv-llc %vulkan %t/variable.ll -o - 2>&1 | FileCheck %s --check-prefix=VARIABLE
; RUN: not spirv-llc %vulkan %t/foreign.ll -o - 2>&1 | FileCheck %s --check-prefix=FOREIGN
; RUN: not spirv-llc %vulkan %t/kept.ll -o - 2>&1 | FileCheck %s --check-prefix=FOREIGN
; RUN: not spirv-llc %vulkan %t/stack.ll -o - 2>&1 | FileCheck %s --check-prefix=STACK
; RUN: not spirv-llc %vulkan --profile=wgpu %t/local.ll -o - 2>&1 | FileCheck %s --check-prefix=SIZE
; RUN: not spirv-llc %vulkan --profile=wgpu --workgroup-size=4 %t/local.ll -o - 2>&1 | FileCheck %s --check-prefix=LOCAL

; IMPORT: `missing` has no definition
; IMPORT: kernel -> helper -> missing
; VARIABLE: `elsewhere` has no definition
; FOREIGN: cannot follow an address that comes from outside the kernel
; STACK: no stack memory whose size is known only at run time
; SIZE: wgpu must know the workgroup size
; LOCAL: wgpu has no workgroup memory that the host sizes

;--- import.ll
declare void @missing()

define void @helper() {
  call void @missing()
  ret void
}

define spir_kernel void @kernel() {
  call void @helper()
  ret void
}

;--- variable.ll
@elsewhere = external addrspace(1) global i32

define spir_kernel void @kernel(ptr addrspace(1) %out) {
  %value = load i32, ptr addrspace(1) @elsewhere
  store i32 %value, ptr addrspace(1) %out
  ret void
}

;--- foreign.ll
define spir_kernel void @kernel(ptr addrspace(1) %table) {
  %pointer = load ptr addrspace(1), ptr addrspace(1) %table
  store i32 1, ptr addrspace(1) %pointer
  ret void
}

;--- stack.ll
define spir_kernel void @kernel(ptr addrspace(1) %out, i32 %count) {
  %array = alloca i32, i32 %count
  %element = getelementptr i32, ptr %array, i32 %count
  %value = load volatile i32, ptr %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}

;--- local.ll
define spir_kernel void @kernel(ptr addrspace(3) %shared) {
  store i32 1, ptr addrspace(3) %shared
  ret void
}

;--- kept.ll
@kept = addrspace(1) global ptr addrspace(1) null

define spir_kernel void @keep(ptr addrspace(1) %buffer) {
  store ptr addrspace(1) %buffer, ptr addrspace(1) @kept
  ret void
}

define spir_kernel void @use() {
  %buffer = load ptr addrspace(1), ptr addrspace(1) @kept
  store i32 1, ptr addrspace(1) %buffer
  ret void
}
