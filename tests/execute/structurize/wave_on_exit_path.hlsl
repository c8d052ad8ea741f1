// Each invocation leaves the loop in another iteration, so it is alone in the first sum. All meet again for the second.
// CLANG: -O3
// CLANG: -Od
// LAUNCH: main groups=1
// BUFFER: u32 0*16
// EXPECT: 1*4 4*4 0..4 0*4
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(4, 1, 1)] void main(uint3 id : SV_GroupThreadID) {
  for (uint index = 0;; ++index) {
    Out[8 + id.x] = index;
    if (index + Out[12 + index] == id.x) {
      Out[id.x] = __builtin_hlsl_wave_active_sum(1u);
      break;
    }
  }
  Out[id.x + 4] = __builtin_hlsl_wave_active_sum(1u);
}
