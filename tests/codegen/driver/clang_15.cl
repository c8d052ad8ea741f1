// The oldest bitcode that is accepted, which still has typed pointers.
// RUN: for level in -O0 -O2; do \
// RUN:   clang-15 --target=spir64 -cl-std=CL1.2 $level -c -emit-llvm %s -o - | spirv-llc | FileCheck %s || exit; done

// CHECK: OpTypeImage %{{.*}} 2D 0 0 0 0 Unknown ReadOnly
// CHECK: OpImageSampleExplicitLod

kernel void sample(read_only image2d_t image, sampler_t sampler, global float4 *out) {
  out[get_global_id(0)] = read_imagef(image, sampler, (float2)(0.5f, 0.5f));
}
