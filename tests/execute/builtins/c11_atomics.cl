// C11's atomics, also with an order that is only known when the code runs.
//
// CLANG: -O0
// CLANG: -O2
// LAUNCH: update
// BUFFER: i32 5 7 0 f32 1.5
// EXPECT: i32 9 -1 0 f32 2.5
// BUFFER: i32 0*7
// EXPECT: 0 5 1 7 0 1 1
// VALUE: i32 0
kernel void update(global atomic_int *cells, global int *out, int order) {
  int expected = 4;
  out[0] = atomic_compare_exchange_strong(&cells[0], &expected, 9);
  out[1] = expected;
  out[2] = atomic_compare_exchange_strong(&cells[0], &expected, 9);
  out[3] = atomic_fetch_min_explicit(&cells[1], -1, (memory_order)order);

  global atomic_flag *flag = (global atomic_flag *)&cells[2];
  out[4] = atomic_flag_test_and_set(flag);
  out[5] = atomic_flag_test_and_set(flag);
  atomic_flag_clear(flag);

  float old = 1.5f;
  out[6] = atomic_compare_exchange_strong((global atomic_float *)&cells[3], &old, 2.5f);
}
