// The checks are at the end, so that the lines of the source keep their numbers.
struct node {
  uchar tag;
  global struct node *next;
  float weights[3];
};

static int twice(int number) { return number * 2; }

kernel void total(global struct node *list, global int *out) {
  int sum = out[1];
  if (sum > 3) {
    int part = list->tag;
    sum ^= twice(part);
  }
  out[0] = sum;
}

// RUN: %opencl -O0 -g %s | spirv-llc -g -filetype=obj -o - | spirv-dis | FileCheck %s --check-prefixes=CHECK,STACK
// RUN: %opencl -O2 -g %s | spirv-llc -g -filetype=obj -o - | spirv-dis | FileCheck %s --check-prefixes=CHECK,INLINE
// RUN: %opencl -O2 -g %s | spirv-llc -g %vulkan -filetype=obj -o - | spirv-dis | FileCheck %s --check-prefixes=CHECK,INLINE
// RUN: %opencl -O0 -g %s | spirv-llc -g %vulkan -filetype=obj -o - | spirv-dis | FileCheck %s --check-prefixes=CHECK,SHADER
// RUN: %opencl -O2 -g %s | spirv-llc -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=NonSemantic

// CHECK-DAG: [[NODE:%[0-9]+]] = OpString "node"
// CHECK-DAG: [[NEXT:%[0-9]+]] = OpString "next"
// CHECK-DAG: [[WEIGHTS:%[0-9]+]] = OpString "weights"
// CHECK-DAG: [[TWICE_NAME:%[0-9]+]] = OpString "twice"
// CHECK-DAG: [[PART_NAME:%[0-9]+]] = OpString "part"

// The structure points to its own declaration, whose flags are `FlagFwdDecl`.
// CHECK-DAG: [[DECLARED:%[0-9]+]] = {{.*}} DebugTypeComposite [[NODE]] %uint_1 [[FILE:%[0-9]+]] %uint_2 {{.*}} %uint_16{{$}}
// CHECK-DAG: [[LINK:%[0-9]+]] = {{.*}} DebugTypePointer [[DECLARED]] %uint_5
// CHECK-DAG: [[SECOND:%[0-9]+]] = {{.*}} DebugTypeMember [[NEXT]] [[LINK]] [[FILE]] %uint_4 %uint_0 %uint_64 %uint_64
// CHECK-DAG: [[THIRD:%[0-9]+]] = {{.*}} DebugTypeMember [[WEIGHTS]] {{%[0-9]+}} [[FILE]] %uint_5 %uint_0 %uint_128 %uint_96
// CHECK-DAG: [[WHOLE:%[0-9]+]] = {{.*}} DebugTypeComposite [[NODE]] {{.*}} %uint_256 %uint_0 {{%[0-9]+}} [[SECOND]] [[THIRD]]
// CHECK-DAG: DebugTypePointer [[WHOLE]] %uint_5

// CHECK-DAG: [[TWICE:%[0-9]+]] = {{.*}} DebugFunction [[TWICE_NAME]] {{%[0-9]+}} [[FILE]] %uint_8
// CHECK-DAG: [[BLOCK:%[0-9]+]] = {{.*}} DebugLexicalBlock [[FILE]] %uint_12 %uint_16
// CHECK-DAG: [[PART:%[0-9]+]] = {{.*}} DebugLocalVariable [[PART_NAME]] {{%[0-9]+}} [[FILE]] %uint_13 %uint_0 [[BLOCK]]
// INLINE-DAG: [[CALL:%[0-9]+]] = {{.*}} DebugInlinedAt %uint_14 [[BLOCK]]

// STACK:      DebugScope [[BLOCK]]
// STACK-NEXT: DebugLine [[FILE]] %uint_13 %uint_13 %uint_9 %uint_9
// STACK-NEXT: DebugDeclare [[PART]]
// STACK:      DebugLine [[FILE]] %uint_14 %uint_14 %uint_9 %uint_9
// STACK:      OpBitwiseXor

// INLINE:      DebugValue [[PART]]
// INLINE:      DebugScope [[TWICE]] [[CALL]]
// INLINE:      DebugLine [[FILE]] %uint_8 %uint_8 %uint_46 %uint_46
// INLINE-NEXT: OpShiftLeftLogical

// SHADER: Debug{{Declare|Value}} [[PART]]
// SHADER: DebugLine [[FILE]] %uint_14 %uint_14 %uint_9 %uint_9
// SHADER: OpBitwiseXor

// PLAIN:      OpLine {{%[0-9]+}} 14 9
// PLAIN-NEXT: OpBitwiseXor
