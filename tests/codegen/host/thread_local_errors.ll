; RUN: not spirv-llc -mtriple=spirv64 %s -o - 2>&1 | FileCheck %s
; CHECK-DAG: `in_global_memory` cannot be thread-local on OpenCL, since it is not in address space 0
; CHECK-DAG: `foreign` cannot be thread-local on OpenCL, since it has no definition
; CHECK-DAG: only kernels and what they call by name can use a thread-local variable

@in_global_memory = internal thread_local addrspace(1) global i32 0
@foreign = external thread_local global i32

define spir_func void @exported(i32 %value) {
  store i32 %value, ptr addrspace(1) @in_global_memory
  store i32 %value, ptr @foreign
  ret void
}
