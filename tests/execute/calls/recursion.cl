// CLANG: -O0
// CLANG: -O2
// FLAGS: --max-recursion-depth=24

// Two calls a level would be 2^24 copies once a driver has inlined them.
// LAUNCH: fibonacci global=4 local=4
// BUFFER: u32 0 1 7 12
// EXPECT: 0 1 13 144
static uint fib(uint n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
kernel void fibonacci(global uint *data) { data[get_global_id(0)] = fib(data[get_global_id(0)]); }

// A cycle of different signatures. The last one goes too deep, and leaves its word alone.
// LAUNCH: mutual global=4 local=4
// BUFFER: u32 0 3 11 12
// EXPECT: 0 6 66 12
__attribute__((noinline)) static float add_rest(uint n);
__attribute__((noinline)) static void step(uint n, uint *sum) { *sum = n ? n + (uint)add_rest(n - 1) : 0; }
static float add_rest(uint n) {
  uint sum;
  step(n, &sum);
  return sum;
}
kernel void mutual(global uint *data) { data[get_global_id(0)] = add_rest(data[get_global_id(0)]); }
