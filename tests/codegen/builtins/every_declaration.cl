// Every function that clang declares for OpenCL C becomes valid SPIR-V, and none is left as an import.
//
// RUN: %opencl -cl-std=CL2.0 -cl-no-stdinc -Xclang -cl-ext=+all -include opencl-c.h -E %s \
// RUN:   | python3 %S/Inputs/call_each.py > %t.cl
// RUN: test $(wc -l < %t.cl) -gt 12000
// RUN: %opencl -cl-std=CL2.0 -cl-no-stdinc -Xclang -cl-ext=+all -include opencl-c.h -w -O0 %t.cl \
// RUN:   | spirv-llc -mtriple=spirv64v1.6 --spirv-ext=all | FileCheck %s --implicit-check-not='"_Z{{.*}} Import'
// CHECK: OpExtInst
