// A module declares what it needs and no more.
// RUN: %opencl %s -DPLAIN | spirv-llc --spirv-ext=all | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpCapability --implicit-check-not=OpExtension
// PLAIN: OpCapability Addresses
// PLAIN: OpCapability Linkage
// PLAIN: OpCapability Kernel
// RUN: %opencl %s -DHALF_POINTER | spirv-llc | FileCheck %s --check-prefix=BUFFER --implicit-check-not='Float16{{$}}'
// BUFFER: OpCapability Float16Buffer
// RUN: %opencl %s -DSHUFFLE > %t.bc && not spirv-llc -mtriple=spirv64v1.2 %t.bc -o - 2>&1 | grep 'needs SPIR-V 1.3'
// RUN: spirv-llc -mtriple=spirv64v1.3 %t.bc -o - | grep 'OpCapability GroupNonUniformShuffle'
#if PLAIN
kernel void one(global int *out) { *out = 1; }
#elif HALF_POINTER
kernel void widen(global float *out, global half *in) { *out = vload_half(0, in); }
#elif SHUFFLE
int __attribute__((overloadable)) sub_group_shuffle(int, uint);
kernel void swap(global int *data) { data[0] = sub_group_shuffle(data[1], 1); }
#endif
