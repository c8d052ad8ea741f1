// RUN: %opencl %s > %t.bc
// RUN: spirv-llc --print-after=read,select %t.bc -o %t 2>&1 | FileCheck %s --check-prefix=MIR
// MIR: MIR after read
// MIR: fmul
// MIR: MIR after select
// MIR: OpFMul
// RUN: not spirv-llc --print-after=nothing %t.bc -o %t 2>&1 | grep 'no pass called `nothing`'
// RUN: spirv-llc --time-passes %t.bc -o %t 2>&1 | FileCheck %s --check-prefix=TIME
// TIME: ms select
// TIME: ms total
// RUN: spirv-llc --print-reg-pressure %t.bc -o %t 2>&1 | FileCheck %s --check-prefix=PRESSURE
// PRESSURE: square: int: {{[1-9][0-9]*}} registers, 0 spills; float: {{[1-9]}} registers, 0 spills
// RUN: spirv-llc --completions=bash > %t.bash && grep -q -e --mtriple %t.bash
kernel void square(global float *data) { data[get_global_id(0)] *= data[get_global_id(0)]; }
