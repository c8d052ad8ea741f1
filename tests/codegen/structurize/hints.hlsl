// RUN: %hlsl -T cs_6_5 %s | spirv-llc -o - | FileCheck %s
// CHECK: OpLoopMerge {{.*}} DontUnroll
// CHECK: OpSelectionMerge {{.*}} DontFlatten
RWStructuredBuffer<uint> Data : register(u0);

[numthreads(8, 1, 1)] void main(uint3 id : SV_GroupThreadID) {
  [loop] for (uint index = 0; index < id.x; ++index) {
    [branch] if (Data[index] > 3) Data[index + 8] = index;
  }
}
