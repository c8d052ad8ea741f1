// A routine is built once and only when it is needed. Fast-math flags choose the device's instruction, and lift the
// constraints on arithmetic.
//
// RUN: %opencl %s | spirv-llc %vulkan | FileCheck %s --implicit-check-not=' Sin ' --implicit-check-not=sincos.double
// RUN: %opencl -cl-fast-relaxed-math %s | spirv-llc %vulkan \
// RUN:   | FileCheck %s --check-prefix=FAST --implicit-check-not=NoContraction --implicit-check-not=Preserve
//
// CHECK: OpExecutionMode %{{.*}} SignedZeroInfNanPreserve 32
// CHECK: OpDecorate %{{.*}} NoContraction
// CHECK: OpExtInst %{{.*}} Exp
// FAST: OpExtInst %{{.*}} Sin

kernel void waves(global float *x) { x[0] = sin(x[0]) + sin(x[1]) + native_exp(x[2]); }
