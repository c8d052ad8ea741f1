// A pixel shader with resources of every kind.
//
// RUN: %hlsl -T ps_6_5 -enable-16bit-types -O3 %s > %t.ll
// RUN: spirv-llc -mtriple=spirv1.6-unknown-vulkan1.3-pixel %t.ll -o - | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: spirv-llc -mtriple=spirv1.5-unknown-vulkan1.2-pixel %t.ll -o - | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: spirv-llc -mtriple=spirv1.3-unknown-vulkan1.1-pixel --spirv-ext=+SPV_EXT_descriptor_indexing %t.ll -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: %hlsl -T ps_6_5 -enable-16bit-types -Od %s | spirv-llc | FileCheck %s --check-prefixes=CHECK,NEW
//
// CHECK-DAG: OpCapability StorageTexelBufferArrayNonUniformIndexing
// CHECK-DAG: OpCapability RuntimeDescriptorArray
// CHECK-DAG: OpDecorate [[CELL:%[0-9a-z_]+]] Location 0
// CHECK-DAG: OpDecorate [[CELL]] Flat
// CHECK-DAG: OpDecorate [[DEPTH:%[0-9a-z_]+]] Location 2
// CHECK-DAG: OpDecorate [[DEPTH]] Flat
// CHECK-DAG: OpDecorate [[LANE:%[0-9a-z_]+]] BuiltIn SubgroupLocalInvocationId
// CHECK-DAG: OpDecorate [[LANE]] Flat
// CHECK-DAG: OpDecorate {{.*}} NonUniform
// NEW-DAG: OpDemoteToHelperInvocation
// OLD-DAG: OpKill
// CHECK-DAG: OpDPdxCoarse
// CHECK-DAG: OpImageFetch
// CHECK-DAG: OpAtomicIAdd

RWBuffer<float4> layers[4];
RWStructuredBuffer<int> lists[];
RWBuffer<half4> halves;
Buffer<int2> offsets;
float scale;

float4 main(float4 position : SV_Position, int2 cell : CELL, float shade : SHADE, double depth : DEPTH) : SV_Target {
  __builtin_hlsl_elementwise_clip(shade);
  layers[__builtin_hlsl_resource_nonuniformindex((uint)cell.x)][0].y = scale;
  lists[cell.y].IncrementCounter();
  halves[__builtin_hlsl_wave_get_lane_index()].x = __builtin_hlsl_elementwise_ddx_coarse((half)shade);
  return position + (float)offsets[0].y + (float)depth;
}
