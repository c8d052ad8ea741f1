// Formats go to the reflection, also where the optimizer has merged two calls into one.
//
// RUN: %opencl %s | spirv-llc %vulkan --reflect=%t.json -o %t.spvasm
// RUN: FileCheck %s < %t.json
//
// CHECK-DAG: "odd %d\n"
// CHECK-DAG: "even %d\n"
// CHECK-DAG: "%s %v2ld\n"
// CHECK-DAG: "text"
// CHECK-DAG: "bytes": 8

kernel void report(global int *x, long2 pair) {
  if (*x & 1)
    printf("odd %d\n", *x);
  else
    printf("even %d\n", *x);
  printf("%s %v2ld\n", "text", pair);
}
