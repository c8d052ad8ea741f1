// Every shape of image, with the sampled type that its use implies. Validation does most of the checking.
//
// RUN: %opencl -cl-std=CL2.0 -O0 %s | spirv-llc %vulkan | FileCheck %s
// RUN: %opencl -cl-std=CL2.0 %s | spirv-llc %vulkan | FileCheck %s
//
// CHECK-DAG: OpTypeImage %{{.*}} 3D 0 0 0 1 Unknown
// CHECK-DAG: OpTypeImage %{{.*}} 2D 0 1 0 2 Unknown
// CHECK-DAG: OpImageFetch {{.*}} Lod|SignExtend

constant sampler_t texels = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 at(read_only image3d_t volume, sampler_t sampler, int4 point) { return read_imagef(volume, sampler, point); }

kernel void shapes(read_only image3d_t volume, read_only image1d_t row, read_only image1d_buffer_t buffer,
                   read_only image2d_depth_t depth, read_write image2d_array_t layers, write_only image2d_t out) {
  int4 point = (int4)(get_global_id(0), get_global_id(1), get_image_array_size(layers), 0);
  float4 colour = at(volume, texels, point) + read_imagef(depth, texels, point.xy) + read_imagef(layers, point);
  write_imagef(layers, point, colour);
  write_imagei(out, get_image_dim(out) - 1, read_imagei(row, point.x) + read_imagei(buffer, get_image_width(buffer) - 1));
}
