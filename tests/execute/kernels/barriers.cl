// Local memory, declared and passed, between barriers in loops and in called functions.
//
// CLANG: -O0
// CLANG: -O2
// LAUNCH: sum global=32 local=16
// BUFFER: u32 0..32
// LOCAL: 64
// BUFFER: u32 0 0
// EXPECT: 120 376
//
// LAUNCH: transpose global=4,2 local=2,2
// BUFFER: f32 0..8
// EXPECT: 0 4 2 6 1 5 3 7
//
// LAUNCH: two_arguments global=8
// LOCAL: 8
// LOCAL: 64
// BUFFER: u64 0*8
// EXPECT: 0x100000007 0x200000006 0x300000005 0x400000004 0x500000003 0x600000002 0x700000001 0
//
// LAUNCH: uneven_work global=8
// BUFFER: u32 0*8
// EXPECT: 2 6 9 17 22 18 9 1

__attribute__((noinline)) static void fold(local uint *partial, size_t own, size_t stride) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own < stride) partial[own] += partial[own + stride];
}

kernel void sum(global const uint *terms, local uint *partial, global uint *sums) {
  size_t own = get_local_id(0);
  partial[own] = terms[get_global_id(0)];
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) fold(partial, own, stride);
  if (own == 0) sums[get_group_id(0)] = partial[0];
}

// Each workgroup transposes its own tile.
kernel void transpose(global float *matrix) {
  local float tile[2][2];
  global float *element = &matrix[get_global_id(1) * get_global_size(0) + get_global_id(0)];
  tile[get_local_id(1)][get_local_id(0)] = *element;
  barrier(CLK_LOCAL_MEM_FENCE);
  *element = tile[get_local_id(0)][get_local_id(1)];
}

kernel void two_arguments(local uchar *bytes, local ulong *longs, global ulong *results) {
  size_t own = get_local_id(0);
  bytes[own] = own;
  longs[own] = own << 32;
  barrier(CLK_LOCAL_MEM_FENCE);
  results[own] = bytes[7 - own] + longs[(own + 1) % 8];
}

// Between barriers, each work-item loops a different number of times. Then it takes over its neighbour's total.
kernel void uneven_work(global uint *results) {
  local uint totals[8];
  uint own = get_local_id(0), total = 0;
  for (uint round = 0; round < 3; round++) {
    for (uint step = 0; step < own; step++) {
      if (step % 2 == 0) continue;
      total += step;
    }
    totals[own] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    total = totals[(own + 1) % 8];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  results[own] = total;
}
