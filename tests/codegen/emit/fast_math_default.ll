; RUN: spirv-llc -mtriple=spirv64 --spirv-ext=+SPV_KHR_float_controls2 %s -o - | FileCheck %s
; CHECK: OpExecutionModeId {{%[0-9]+}} FPFastMathDefault [[FLOAT:%[0-9]+]]
; CHECK: OpExecutionModeId {{%[0-9]+}} FPFastMathDefault [[DOUBLE:%[0-9]+]]
; CHECK-DAG: [[FLOAT]] = OpTypeFloat 32
; CHECK-DAG: [[DOUBLE]] = OpTypeFloat 64
; RUN: spirv-llc -mtriple=spirv64 %s -o - | FileCheck %s --check-prefix=WITHOUT --implicit-check-not=OpExecutionMode
; WITHOUT: OpExecutionMode {{%[0-9]+}} ContractionOff

define spir_kernel void @twice(ptr addrspace(1) %out, float %x) !work_group_size_hint !{i32 0, i32 0, i32 0} {
  %sum = fadd fast float %x, %x
  store float %sum, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @twice, i32 6028, float poison, i32 0}
!1 = !{ptr @twice, i32 6028, double poison, i32 2}
