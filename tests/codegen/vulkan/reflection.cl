// RUN: %opencl -cl-std=CL2.0 -cl-kernel-arg-info %s | spirv-llc %vulkan --reflect=%t.json -o %t
// RUN: tr -d ' \n' < %t.json | FileCheck %s

// CHECK: "version":1
// CHECK-SAME: "name":"everything","stage":"compute","workgroup_size":null
// CHECK-SAME: {"name":"small","kind":"value","offset":0,"size":1}
// CHECK-SAME: {"name":"unused","kind":"resource","binding":0}
// CHECK-SAME: {"name":"wide","kind":"value","offset":16,"size":16}
// CHECK-SAME: {"name":"shared","kind":"local","specialization_id":3}
// CHECK-SAME: {"name":"image","kind":"resource","binding":1}
// CHECK-SAME: "binding":0,"descriptor":"storage_buffer","count":1,"used":false,"writable":false
// CHECK-SAME: "binding":1,"descriptor":"sampled_image"
// CHECK-SAME: "binding":2,"descriptor":"storage_buffer"{{[^}]*}}"role":"globals","initial_bytes":[7,0,0,0]
// CHECK-SAME: "binding":3,"descriptor":"sampler"{{[^}]*}}"address_mode":"repeat"
// CHECK-SAME: "binding":4,"descriptor":"storage_buffer"{{[^}]*}}"role":"printf"
// CHECK-SAME: "push_constant_bytes":32
// CHECK-SAME: {"id":3,"size":4,"default":1,"meaning":"local_bytes"}

global int launches = 7;
constant sampler_t wrapping = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void everything(char small, global int *unused, float4 wide, local float *shared, read_only image2d_t image) {
  printf("%d\n", small);
  shared[get_local_id(0)] = read_imagef(image, wrapping, wide.xy).x;
  launches++;
}
