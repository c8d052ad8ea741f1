// RUN: %opencl -g %s | spirv-llc | FileCheck %s
// CHECK: [[FILE:%[0-9]+]] = OpString "{{.*}}lines_and_errors.cl"
// CHECK: OpName %{{[0-9]+}} "twice"
kernel void twice(global float *data) {
    // CHECK: OpLine [[FILE]] [[@LINE+2]] 23
    // CHECK-NEXT: OpFAdd
    data[0] = data[1] + data[2];
}

// Every fault is reported, each at its source line.
// RUN: %opencl -g -DFAULTS %s > %t.bc && not spirv-llc %t.bc -o - 2>&1 | FileCheck %s --check-prefix=ERROR
#if FAULTS
int __attribute__((overloadable)) sqrt(int, int);
// ERROR: lines_and_errors.cl:[[@LINE+2]]:47
// ERROR: *data = sqrt(*data, 1)
kernel void first(global int *data) { *data = sqrt(*data, 1); }
// ERROR: lines_and_errors.cl:[[@LINE+1]]:48
kernel void second(global int *data) { *data = sqrt(*data, 2); }
#endif
