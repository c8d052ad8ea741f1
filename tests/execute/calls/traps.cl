// CLANG: -O0
// CLANG: -O2

__attribute__((noinline)) uint checked(uint x) {
  if (x == 0) __builtin_trap();
  return x;
}

// LAUNCH: in_callee global=4 local=4
// BUFFER: u32 5 0 1 2
// EXPECT: 9 0 0 1
kernel void in_callee(global uint *data) {
  volatile global uint *own = data + get_global_id(0);
  *own = checked(*own) - 1;
  *own += checked(*own) + (*own > 1);
  if (*own == 2) *own = 1;
}

__attribute__((noinline)) void wait(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

// Whole subgroups trap in different rounds, and the others go on counting who is left.
// LAUNCH: before_barriers global=64 local=64
// BUFFER: u32 0*16 1*15 9 2*16 9*16
// EXPECT: 0*16 48*15 115 81*16 115*16
kernel void before_barriers(volatile global uint *data) {
  local uint present[4];
  size_t id = get_local_id(0);
  uint rounds = data[id];
  data[id] = 0;
  if (id < 4) present[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint round = 0; round < 4; round++) {
    checked(rounds - round);
    atomic_inc(&present[round]);
    wait();
    data[id] += present[round];
  }
}
