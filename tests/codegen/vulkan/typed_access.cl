// Ordinary kernels come out as typed access chains, in 32-bit arithmetic.
// RUN: %opencl -cl-kernel-arg-info %s | spirv-llc %vulkan | FileCheck %s \
// RUN:   --implicit-check-not=OpBitcast --implicit-check-not=OpShiftRight --implicit-check-not=Int64
// RUN: %opencl -cl-kernel-arg-info -O0 %s | spirv-llc %vulkan | FileCheck %s \
// RUN:   --implicit-check-not=OpBitcast --implicit-check-not=OpShiftRight --implicit-check-not=Int64

// CHECK-DAG: OpName [[PARTICLES:%[0-9]+]] "particles"
// CHECK-DAG: OpName [[MASSES:%[0-9]+]] "masses"
// CHECK-DAG: OpDecorate [[PARTICLES]] Aliased
// CHECK-DAG: OpDecorate [[MASSES]] Restrict
// CHECK-DAG: OpDecorate [[MASSES]] NonWritable
// CHECK-DAG: OpDecorate [[MASSES]] Binding 1
// CHECK-DAG: OpMemberDecorate [[PARTICLE:%[0-9]+]] 1 Offset 16
// CHECK-DAG: OpDecorate [[ARRAY:%[0-9]+]] ArrayStride 32
// CHECK-DAG: [[FLOAT:%[0-9]+]] = OpTypeFloat 32
// CHECK-DAG: [[INT:%[0-9]+]] = OpTypeInt 32 0
// CHECK-DAG: [[VECTOR:%[0-9]+]] = OpTypeVector [[FLOAT]] 4
// CHECK-DAG: [[PARTICLE]] = OpTypeStruct [[VECTOR]] [[INT]]
// CHECK-DAG: [[ARRAY]] = OpTypeRuntimeArray [[PARTICLE]]
// CHECK: OpAccessChain {{%[0-9]+}} [[MASSES]]
// CHECK: OpAccessChain {{%[0-9]+}} [[PARTICLES]]

typedef struct {
  float4 position;
  int steps;
} Particle;

static void push(global Particle *particle, float force) {
  particle->position += force;
  particle->steps++;
}

kernel void step(global Particle *particles, global const float *restrict masses, uint width) {
  size_t id = get_global_id(1) * width + get_global_id(0);
  push(&particles[id], masses[(int)id]);
}

// A pointer that a loop moves is an index too.
kernel void walk(global Particle *first, uint count) {
  for (global Particle *particle = first; particle != first + count; particle++)
    push(particle, 1);
}
