// Integer work in a long loop. `spirv-bench drivers` times a small launch, and then a large one.
//
// LAUNCH: main groups=1
// BUFFER: u32 0*64
// EXPECT: 1367557265 662907042 7163111 2583571739
// LAUNCH: main groups=1024
// BUFFER: u32 0*65536
// EXPECT: 1367557265 662907042 7163111 2583571739

RWStructuredBuffer<uint> results : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint state = id;
  for (uint round = 0; round < 2000; round++) {
    state = state * 0x9e3779b1 + round;
    state = (state & 4) != 0 ? state ^ state >> 15 : state << 7 | state >> 25;
  }
  results[id] = state;
}
