// Without a depth, OpenCL keeps recursion for the driver. A trap still ends all the open calls.
// RUN: %opencl -O0 %s | spirv-llc -o - | FileCheck %s
// CHECK: OpName [[FIB:%[0-9]+]] "fib"
// CHECK: [[FIB]] = OpFunction
// CHECK-NOT: OpFunctionEnd
// CHECK: OpFunctionCall %{{[0-9]+}} [[FIB]] %{{[0-9]+}} [[STATUS:%[0-9]+]]
// CHECK-NEXT: OpLoad %{{[0-9]+}} [[STATUS]]
static uint fib(uint n) {
  if (n == 50) __builtin_trap();
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
kernel void fibonacci(global uint *data) { data[get_global_id(0)] = fib(data[get_global_id(0)]); }
