// RUN: %opencl -O0 %s | spirv-llc | FileCheck %s
// CHECK: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} Unroll
// CHECK: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} DontUnroll
void fill(global int *out, int count) {
    __attribute__((opencl_unroll_hint)) for (int i = 0; i < 8; ++i) out[i] = i;
    __attribute__((opencl_unroll_hint(1))) for (int i = 0; i < count; ++i) out[i] += i;
}
