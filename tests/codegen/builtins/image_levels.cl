// OpenCL lets a write name its mipmap level, which spirv-val does not know. Vulkan does not let it.
// VALIDATOR: none
// RUN: %opencl -Xclang -cl-ext=+cl_khr_mipmap_image,+cl_khr_mipmap_image_writes %s > %t.bc
// RUN: spirv-llc %t.bc -o - | FileCheck %s
// CHECK: OpCapability ImageMipmap
// CHECK: OpImageWrite {{.*}} Lod
// RUN: not spirv-llc %vulkan %t.bc -o %t 2>&1 | FileCheck %s --check-prefix=VULKAN
// VULKAN: Vulkan cannot write to a mipmap level

kernel void clear(write_only image2d_t image, int level) { write_imagef(image, (int2)(0), level, (float4)(0)); }
