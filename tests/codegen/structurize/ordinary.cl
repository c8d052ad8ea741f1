// A loop with an `if`, a `continue` and a `break` needs no variable to steer it.
// RUN: %opencl %s | spirv-llc %vulkan -o - | FileCheck %s --implicit-check-not=OpUndef --implicit-check-not=OpIEqual
// CHECK: OpLoopMerge %[[MERGE:[0-9]+]] %[[CONTINUE:[0-9]+]]
// CHECK: OpBranchConditional {{.*}}%[[MERGE]]
// CHECK: %[[CONTINUE]] = OpLabel
// CHECK: %[[MERGE]] = OpLabel
kernel void search(volatile global int *data, int count) {
  for (int index = 0; index < count; index++) {
    if (data[index] < 0) continue;
    if (data[index] > 9) data[index] = 9;
    else data[0] += 1;
    if (data[0] > 100) break;
  }
}
