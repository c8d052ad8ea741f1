// naga must accept special values in code and in tables, and routines on every width.
//
// RUN: %opencl -cl-std=CL2.0 %s | spirv-llc %vulkan --profile=wgpu --workgroup-size=16 \
// RUN:   | FileCheck %s --implicit-check-not=0x1p+128 --implicit-check-not=OpConvertSToF --implicit-check-not=Preserve
//
// CHECK: OpEntryPoint

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

constant float table[4] = {1, INFINITY, -INFINITY, __builtin_nanf("")};

kernel void mixed(global float *x, global double *wide, global half *narrow) {
  int id = get_global_id(0);
  x[id] = table[id & 3] + tgamma(x[id]) + work_group_reduce_max(x[id]);
  wide[id] = sin(wide[id]) + fma(wide[0], wide[1], wide[2]);
  narrow[id] = log(narrow[id]) * (half)INFINITY + fma(narrow[0], narrow[1], narrow[2]);
}
