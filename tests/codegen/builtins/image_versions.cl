// How integer texels are extended can be said from SPIR-V 1.4 on.
//
// RUN: %opencl %s > %t.bc
// RUN: spirv-llc -mtriple=spirv64v1.3 %t.bc -o - | FileCheck %s --check-prefix=OLD --implicit-check-not=Extend
// RUN: spirv-llc -mtriple=spirv64v1.4 %t.bc -o - | FileCheck %s
// OLD: OpImageWrite
// CHECK: OpConstantSampler {{.*}} Repeat 1 Linear
// CHECK: OpImageSampleExplicitLod {{.*}} Lod|SignExtend
// CHECK: OpImageWrite {{.*}} ZeroExtend

constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void f(read_only image2d_t from, write_only image2d_t to) {
  write_imageui(to, (int2)0, as_uint4(read_imagei(from, repeat, (float2)0.5f)));
}
