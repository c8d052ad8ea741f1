// Text that is embedded is used. A file on disk is used only while it has the recorded checksum.
//
// RUN: tail -n 1 %s > %t.cl
// RUN: %opencl -gdwarf-5 %t.cl -o %t.checksum.bc
// RUN: %opencl -gdwarf-5 -gembed-source %t.cl -o %t.embedded.bc
// RUN: spirv-llc -g %t.checksum.bc -o - | FileCheck %s
// RUN: echo '// changed' >> %t.cl
// RUN: spirv-llc -g %t.checksum.bc -o - | FileCheck %s --check-prefix=STALE --implicit-check-not='kernel void'
// RUN: spirv-llc -g %t.embedded.bc -o - | FileCheck %s
// CHECK: [[TEXT:%[0-9]+]] = OpString "kernel void fill(
// CHECK: DebugSource {{%[0-9]+}} [[TEXT]]
// STALE: DebugSource {{%[0-9]+$}}
//
// A long text goes on in further instructions, even where its pieces are alike.
// RUN: awk 'BEGIN { for (i = 0; i < 300000; i++) print "//" }' | cat - %t.cl > %t.long.cl
// RUN: %opencl -gdwarf-5 -gembed-source %t.long.cl | spirv-llc -g -o - | grep -v '^//$' | FileCheck %s --check-prefix=LONG
// LONG:         DebugSource %
// LONG-COUNT-3: DebugSourceContinued
// LONG-NOT:     DebugSourceContinued
//
// A line past the end of the text would be invalid.
// RUN: (echo '#line 900'; cat %t.cl) > %t.moved.cl
// RUN: %opencl -gdwarf-5 -gembed-source %t.moved.cl | spirv-llc -g -o %t
kernel void fill(global int *out) { out[0] = 1; }
