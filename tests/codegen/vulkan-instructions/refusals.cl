// RUN: %opencl -cl-std=CL2.0 -O0 %s -o %t.bc
// RUN: not spirv-llc %vulkan %t.bc -o %t.spv 2>&1 | FileCheck %s
//
// CHECK: Vulkan has no pipes
// CHECK: consume -> next -> receive

int receive(read_only pipe int from) {
  int packet = 0;
  read_pipe(from, &packet);
  return packet;
}

int next(read_only pipe int from) { return receive(from) + 1; }

kernel void consume(read_only pipe int from, global int *out) { *out = next(from); }
