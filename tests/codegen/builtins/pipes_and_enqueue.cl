// Pipes and device-side enqueue, from today's clang and from one with typed pointers.
//
// RUN: %opencl -cl-std=CL2.0 %s | spirv-llc -mtriple=spirv64 | FileCheck %s --implicit-check-not=' Import'
// RUN: clang-15 -target spir64 -cl-std=CL2.0 -O2 -c -emit-llvm %s -o - | spirv-llc -mtriple=spirv64 \
// RUN:   | FileCheck %s --implicit-check-not=' Import'

// CHECK-DAG: OpReadPipe
// CHECK-DAG: OpGroupReserveWritePipePackets
// CHECK-DAG: OpReservedWritePipe
// CHECK-DAG: OpGroupCommitWritePipe
// CHECK-DAG: OpGetMaxPipePackets
kernel void forward(read_only pipe int from, write_only pipe int to) {
  int packet;
  read_pipe(from, &packet);
  reserve_id_t id = work_group_reserve_write_pipe(to, get_pipe_max_packets(from));
  if (is_valid_reserve_id(id)) {
    write_pipe(to, id, 0, &packet);
    work_group_commit_write_pipe(to, id);
  }
}

// CHECK-DAG: [[BYTE:%[0-9]+]] = OpTypeInt 8 0
// CHECK-DAG: [[LITERAL:%[0-9]+]] = OpTypePointer Generic [[BYTE]]
// CHECK-DAG: [[SCRATCH:%[0-9]+]] = OpTypePointer Workgroup [[BYTE]]
// CHECK-DAG: OpTypeFunction {{%[0-9]+}} [[LITERAL]] [[SCRATCH]]
// CHECK-DAG: OpBuildNDRange
// CHECK-DAG: OpEnqueueKernel
// CHECK-DAG: OpGetKernelWorkGroupSize
// CHECK-DAG: OpEnqueueMarker
// CHECK-DAG: OpGenericCastToPtrExplicit {{.*}} CrossWorkgroup
kernel void spawn(global int *data) {
  size_t sizes[] = {8, 8};
  clk_event_t first = create_user_event(), second;
  queue_t queue = get_default_queue();
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ data[0] = 1; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(sizes), 1, &first, &second,
                 ^(local void *scratch) { data[1] = 2; }, 64u);
  enqueue_marker(queue, 1, &second, &first);
  *to_global((int *)data) = get_kernel_work_group_size(^{ data[2] = 3; });
}
