// More exits in a row than a driver can nest, by returning, by trapping, and by leaving or continuing a loop.
// ENV: vulkan
#define TIMES_4(step) step step step step
#define TIMES_128(step) TIMES_4(TIMES_4(TIMES_4(step step)))
#define COUNT_UNTIL(exit) TIMES_128(if (++*count == limit) exit;)
#define KERNEL(name, code)                                                                                             \
  kernel void name(volatile global uint *data) {                                                                       \
    volatile global uint *count = data + get_global_id(0);                                                             \
    uint limit = *count;                                                                                               \
    *count = 0;                                                                                                        \
    code                                                                                                               \
  }

// LAUNCH: returns global=4 local=4
// BUFFER: u32 1 50 120 999
// EXPECT: 1 50 120 128
KERNEL(returns, COUNT_UNTIL(return))

// LAUNCH: traps global=4 local=4
// BUFFER: u32 1 50 120 999
// EXPECT: 1 50 120 128
KERNEL(traps, COUNT_UNTIL(__builtin_trap()))

// LAUNCH: breaks global=4 local=4
// BUFFER: u32 1 50 120 999
// EXPECT: 1 50 120 999
KERNEL(breaks, for (;;){COUNT_UNTIL(break)})

// LAUNCH: continues global=4 local=4
// BUFFER: u32 1 50 120 999
// EXPECT: 129 178 120 128
KERNEL(continues, while (*count < 100){COUNT_UNTIL(continue)})
