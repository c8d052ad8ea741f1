// A loop may end because its counter wraps round, which Mesa miscounts if it may unroll the loop.
// CLANG: -O0
// LAUNCH: test
// BUFFER: u32 0 0 9
// EXPECT: 5 3 9
kernel void test(global uint *counts) {
  for (uint i = -5; i > 11; i++) counts[0]++;
  for (ulong i = -3; 7 <= i; i++) {
    if (counts[2] == 0) return;
    counts[1]++;
  }
}
