// A kernel's signature follows the Vulkan kernel ABI. OpenCL has none.
// RUN: %opencl %s | spirv-llc %vulkan -filetype=null --root-signature=%t.rts
// RUN: obj2yaml %t.rts | FileCheck %s
// RUN: %opencl %s | not spirv-llc -filetype=null --root-signature=%t.rts 2>&1 | FileCheck %s --check-prefix=OPENCL

// CHECK:      RangeType: SRV
// CHECK-NEXT: NumDescriptors: 1
// CHECK-NEXT: BaseShaderRegister: 1
// CHECK:      RangeType: UAV
// CHECK-NEXT: NumDescriptors: 1
// CHECK-NEXT: BaseShaderRegister: 0
// CHECK:      Num32BitValues: 2
// OPENCL:     only a Vulkan module with an entry point has a root signature

kernel void scale(global float *restrict out, global const float *restrict in, float factor, int index) {
    out[index] = in[index] * factor;
}
