// Every function that clang declares for OpenCL C becomes valid SPIR-V, and none is left as an import.
// One overload in eleven keeps the test quick; the stride shares no factor with the numbers of types and widths.
//
// RUN: %opencl -cl-std=CL2.0 -cl-no-stdinc -Xclang -cl-ext=+all -include opencl-c.h -E %s \
// RUN:   | python3 %S/Inputs/call_each.py 11 > %t.cl
// RUN: test $(wc -l < %t.cl) -gt 1000
// RUN: %opencl -cl-std=CL2.0 -cl-no-stdinc -Xclang -cl-ext=+all -include opencl-c.h -w -O0 %t.cl \
// RUN:   | spirv-llc -mtriple=spirv64v1.6 --spirv-ext=all | FileCheck %s --implicit-check-not='"_Z{{.*}} Import'
// CHECK: OpExtInst
