// An instruction of an extension is used only if that is enabled, and plain code stands in for it otherwise.
//
// RUN: %opencl -Xclang -cl-ext=+all %s > %t.bc
// RUN: spirv-llc -mtriple=spirv64v1.4 %t.bc -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpExtension
// RUN: spirv-llc -mtriple=spirv64v1.4 --spirv-ext=all %t.bc -o - | FileCheck %s
// PLAIN: OpIMul
// CHECK-DAG: OpAssumeTrueKHR
// CHECK-DAG: OpSUDot
// CHECK-DAG: OpBitFieldSExtract

int f(uchar4 a, char4 b, int n) {
  __builtin_assume(n != 12345);
  return dot(a, b) + bitfield_extract_signed(n, 3, 4);
}
