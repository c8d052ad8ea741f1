; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s
; CHECK: OpEntryPoint Kernel {{%[0-9]+}} "__unnamed_2"
; CHECK: OpEntryPoint Kernel {{%[0-9]+}} "__unnamed_3"
; CHECK: OpEntryPoint Kernel [[START:%[0-9]+]] "__global_constructors"
; CHECK: OpEntryPoint Kernel [[END:%[0-9]+]] "__global_destructors"
; CHECK: OpExecutionMode [[START]] Initializer
; CHECK: OpExecutionMode [[END]] Finalizer
; CHECK-DAG: OpName [[EARLY:%[0-9]+]] "early"
; CHECK-DAG: OpName [[LATE:%[0-9]+]] "late"
; CHECK: [[START]] = OpFunction
; CHECK: OpFunctionCall {{%[0-9]+}} [[EARLY]]
; CHECK-NEXT: OpFunctionCall {{%[0-9]+}} [[LATE]]
; CHECK-NEXT: OpReturn
; CHECK: [[END]] = OpFunction
; CHECK: OpFunctionCall {{%[0-9]+}} [[LATE]]
; CHECK-NEXT: OpFunctionCall {{%[0-9]+}} [[EARLY]]
; RUN: spirv-llc -mtriple=spirv64v1.0 %s -o - | grep 'OpEntryPoint.*__global_constructors'

%entry = type { i32, ptr, ptr }
@state = internal addrspace(1) global i32 0
@llvm.global_ctors = appending global [3 x %entry]
  [%entry { i32 200, ptr @late, ptr null }, %entry { i32 150, ptr @0, ptr null }, %entry { i32 100, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x %entry]
  [%entry { i32 100, ptr @early, ptr null }, %entry { i32 200, ptr @late, ptr null }]

define internal void @late() {
  store i32 2, ptr addrspace(1) @state
  ret void
}

define internal void @early() {
  store i32 1, ptr addrspace(1) @state
  ret void
}

define spir_kernel void @0() {
  ret void
}

define spir_kernel void @1() {
  ret void
}
