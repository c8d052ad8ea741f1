// A chain of 400 structures, each pointing to the one before it, nests deeper than any other constant may.
//
// RUN: awk 'BEGIN { for (i = 1; i <= 400; i++) printf "struct s%%d { global struct s%%d *before; };\n", i, i - 1 }' > %t.h
// RUN: %opencl -g -include %t.h %s -o %t.bc
// RUN: spirv-llc -g %t.bc -o - | grep -c "DebugType[M]ember" | FileCheck %s
// CHECK: {{^}}400{{$}}
kernel void last(global struct s400 *chain) { chain->before = 0; }
