// Many work-items contend for the same words, in global and in local memory.
//
// OPENCL-BUILD: -cl-std=CL3.0
// CLANG: -O0
// CLANG: -O2
// LAUNCH: contend global=64 local=16
// BUFFER: i32 0 0 1000 -1000 0 -1 0 0
// EXPECT: 2016 -64 -32 31 -1 0 64 192
// BUFFER: u32 0 99
// EXPECT: 0xffffffff 0
//
// LAUNCH: histogram global=64 local=32
// BUFFER: u32 0..4*8 0*32
// BUFFER: u32 0*4
// EXPECT: 40 8 8 8
//
// LAUNCH: take_tickets global=32 local=8
// BUFFER: u32 0
// EXPECT: 32
// BUFFER: u32 0*33
// EXPECT: 1*32 0

kernel void contend(global int *words, global uint *unsigned_words) {
  int id = get_global_id(0);
  atomic_add(&words[0], id);
  atomic_dec(&words[1]);
  atomic_min(&words[2], id - 32);
  atomic_max(&words[3], id - 32);
  atomic_or(&words[4], 1 << (id & 31));
  atomic_and(&words[5], ~(1 << (id & 31)));
  atomic_xor(&words[6], id + 1);
  int seen = 0, expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg(&words[7], expected, expected + 3);
  } while (seen != expected);
  atomic_max(&unsigned_words[0], (uint)(id - 32));
  atomic_min(&unsigned_words[1], (uint)(id - 32));
}

kernel void histogram(global const uint *samples, global uint *totals) {
  local uint counts[4];
  size_t own = get_local_id(0);
  if (own < 4) counts[own] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[samples[get_global_id(0)]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own < 4) atomic_add(&totals[own], counts[own]);
}

// Each old value is returned exactly once.
kernel void take_tickets(global atomic_uint *next, global uint *taken) {
  taken[atomic_fetch_add_explicit(next, 1, memory_order_relaxed, memory_scope_device)] += 1;
}
