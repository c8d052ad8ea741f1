// The report is the buffer after the kernel's own. It holds the number of the second trap.
// CLANG: -O0
// FLAGS: --report-traps
// LAUNCH: run global=4 local=4
// BUFFER: u32 1 2 3 4
// EXPECT: 0 0 3 0
// BUFFER: u32 0
// EXPECT: 2
static void stop(void) { __builtin_trap(); }

kernel void run(global uint *data) {
  size_t id = get_global_id(0);
  if (data[id] == 7) __builtin_trap();
  if (data[id] == 3) stop();
  data[id] = 0;
}
