// Bytes are stored as bytes, unless the device cannot. Then a store must leave the rest of its word alone.
// RUN: %opencl %s | spirv-llc %vulkan | FileCheck %s --check-prefix=BYTES --implicit-check-not=OpAtomic
// RUN: %opencl %s | spirv-llc %vulkan --avoid-spirv-capabilities=Int8 | FileCheck %s --implicit-check-not=8Bit
// RUN: %opencl %s | spirv-llc %vulkan --avoid-spirv-capabilities=StorageBuffer8BitAccess | FileCheck %s
// RUN: %opencl %s | spirv-llc %vulkan --profile=wgpu --workgroup-size=4 | FileCheck %s

// BYTES: OpCapability StorageBuffer8BitAccess
// BYTES: ArrayStride 1
// CHECK: ArrayStride 4
// CHECK: OpAtomicAnd
// CHECK-NEXT: OpAtomicOr

kernel void increment(global uchar *bytes) { bytes[get_global_id(0)]++; }
