// RUN: %opencl -DFIXED %s | spirv-llc %vulkan | FileCheck %s --check-prefix=MIXED
// RUN: %opencl -DFIXED %s | spirv-llc %vulkan --workgroup-size=16,2 | FileCheck %s --check-prefix=FLAG
// RUN: %opencl %s | spirv-llc -mtriple=spirv1.5-unknown-vulkan1.2-compute | FileCheck %s --check-prefix=OLD
// RUN: %opencl -DFIXED %s | not spirv-llc -mtriple=spirv1.5-unknown-vulkan1.2-compute 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CLASH

// MIXED-DAG: LocalSize 8 1 1
// MIXED-DAG: LocalSizeId
// FLAG-DAG: LocalSize 8 1 1
// FLAG-DAG: LocalSize 16 2 1
// OLD: OpDecorate [[SIZE:%[0-9]+]] BuiltIn WorkgroupSize
// OLD: [[SIZE]] = OpSpecConstantComposite
// CLASH: `free` states no workgroup size
// CLASH: --workgroup-size

#ifdef FIXED
__attribute__((reqd_work_group_size(8, 1, 1))) kernel void fixed(global uint *out) { *out = get_local_size(0); }
#endif

kernel void free(global uint *out) { *out = get_local_size(0); }
