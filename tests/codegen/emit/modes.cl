// RUN: %opencl %s | spirv-llc --workgroup-size=16 | FileCheck %s
// CHECK: OpEntryPoint Kernel [[INNER:%[0-9]+]] "inner"
// CHECK: OpEntryPoint Kernel [[OUTER:%[0-9]+]] "outer"
// CHECK-DAG: OpExecutionMode [[INNER]] LocalSize 8 4 1
// CHECK-DAG: OpExecutionMode [[INNER]] VecTypeHint 262149
// CHECK-DAG: OpExecutionMode [[OUTER]] LocalSizeHint 2 1 1
// CHECK-DAG: OpExecutionMode [[OUTER]] LocalSize 16 1 1
// CHECK: OpSource OpenCL_C 300000
kernel __attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(float4))) void inner(global int *out) { *out = 1; }
kernel __attribute__((work_group_size_hint(2, 1, 1))) void outer(global int *out) { inner(out); }
