// Integer work in a long loop. `spirv-bench drivers` times a small launch, and then a large one.
//
// LAUNCH: hash global=64
// BUFFER: u32 0*4
// EXPECT: 1367557265 662907042 7163111 2583571739
// LAUNCH: hash global=65536 local=64
// BUFFER: u32 0*4
// EXPECT: 1367557265 662907042 7163111 2583571739

kernel void hash(global uint *results) {
  uint state = get_global_id(0) % 4;
  for (uint round = 0; round < 2000; round++) {
    state = state * 0x9e3779b1 + round;
    state = (state & 4) != 0 ? state ^ state >> 15 : state << 7 | state >> 25;
  }
  atomic_or(&results[get_global_id(0) % 4], state);
}
