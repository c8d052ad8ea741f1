// clang 15 writes typed pointers, and calls where later versions write debug records.
//
// RUN: clang-15 --target=spir64 -cl-std=CL2.0 -O1 -g -c -emit-llvm %s -o %t.bc
// RUN: spirv-llc -g --print-after=read %t.bc -o %t 2>&1 | FileCheck %s

// CHECK:      [[NODE:\$[0-9]+]] = "struct.node" {ptr addrspace(1), i32}
// CHECK:      function @walk(ptr addrspace(1) no_write pointee([[NODE]])
// CHECK-SAME: target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), target("spirv.Sampler"),
// CHECK-SAME: pointee(<4 x float>)
// CHECK:      debug_value %0
// CHECK-NOT:  bitcast
// CHECK:      return
struct node {
  global struct node *next;
  int value;
};

kernel void walk(global struct node *list, read_only image2d_array_t image, sampler_t sampler, global float4 *out) {
  int sum = 0;
  for (; list; list = list->next)
    sum += list->value;
  out[0] = read_imagef(image, sampler, (float4)(sum));
  ((global int *)out)[8] = sum;
}
