// The example of the README.
// RUN: %opencl %S/../../../examples/saxpy.cl | spirv-llc | FileCheck %s

// CHECK: OpMemoryModel Physical64 OpenCL
// CHECK: OpEntryPoint Kernel %{{.*}} "saxpy"
// CHECK: OpStore
