; Byte offsets lead back to members, and parameters take their pointees from their uses.
; RUN: spirv-llc %s -o - | FileCheck %s --implicit-check-not=OpBitcast
target triple = "spirv64"

; CHECK-DAG: [[FLOAT:%[0-9]+]] = OpTypeFloat 32
; CHECK-DAG: [[FLOATS:%[0-9]+]] = OpTypePointer CrossWorkgroup [[FLOAT]]
; CHECK-DAG: [[ONE:%[0-9]+]] = OpConstant %{{[0-9]+}} 1
; CHECK-DAG: [[TWO:%[0-9]+]] = OpConstant %{{[0-9]+}} 2
; CHECK-DAG: [[THREE:%[0-9]+]] = OpConstant %{{[0-9]+}} 3
; CHECK: [[DATA:%[0-9]+]] = OpFunctionParameter [[FLOATS]]
; CHECK: [[RECORD:%[0-9]+]] = OpVariable
; CHECK: OpInBoundsPtrAccessChain [[FLOATS]] [[DATA]] [[THREE]]
; CHECK: OpInBoundsAccessChain %{{[0-9]+}} [[RECORD]] [[ONE]] [[TWO]]
define spir_kernel void @copy(ptr addrspace(1) %data) {
  %record = alloca { i64, [4 x float] }
  %from = getelementptr inbounds i8, ptr addrspace(1) %data, i64 12
  %to = getelementptr inbounds i8, ptr %record, i64 16
  %value = load float, ptr addrspace(1) %from
  store volatile float %value, ptr %to
  ret void
}
