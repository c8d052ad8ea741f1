// RUN: %hlsl -T cs_6_5 -Od -Zi %s | spirv-llc -g -filetype=obj -o - | spirv-dis | FileCheck %s
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  matrix<float, 2, 3> transform;
  float scale = Out[1];
  Out[0] = scale * scale;
}

// CHECK-DAG: [[MAIN_NAME:%[0-9]+]] = OpString "main"
// CHECK-DAG: [[SCALE_NAME:%[0-9]+]] = OpString "scale"
// CHECK-DAG: [[UNIT:%[0-9]+]] = {{.*}} DebugCompilationUnit %uint_100 %uint_4 [[FILE:%[0-9]+]] %uint_5
// CHECK-DAG: [[MAIN:%[0-9]+]] = {{.*}} DebugFunction [[MAIN_NAME]] {{%[0-9]+}} [[FILE]] %uint_5
// CHECK-DAG: DebugEntryPoint [[MAIN]] [[UNIT]]
// CHECK-DAG: [[COLUMN:%[0-9]+]] = {{.*}} DebugTypeVector {{%[0-9]+}} %uint_2
// CHECK-DAG: DebugTypeMatrix [[COLUMN]] %uint_3 %true
// CHECK-DAG: [[SCALE:%[0-9]+]] = {{.*}} DebugLocalVariable [[SCALE_NAME]] {{%[0-9]+}} [[FILE]] %uint_7 %uint_0 [[MAIN]]
// CHECK:      Debug{{Declare|Value}} [[SCALE]]
// CHECK:      DebugLine [[FILE]] %uint_8 %uint_8 %uint_18 %uint_18
// CHECK-NEXT: OpFMul
