// Channels of a texel, and a store that the optimizer shares between typed and structured buffers.
//
// CLANG: -Od
// CLANG: -O3
// LAUNCH: main groups=3
// TEXELS: write rgba32f binding=0 f32 1 2 3 4  1 2 3 4  1 2 3 4
// EXPECT: 9 2 3 4  1 9 3 4  1 2 9 4
// TEXELS: write r32i binding=1 i32 0 0 0
// EXPECT: -4 0 0
// TEXELS: write r32ui binding=2 u32 0 0 0
// EXPECT: 0 0xfffffffc 0
// BUFFER: binding=3 i32 0 0 0
// EXPECT: 0 0 -4

[[vk::binding(0)]] RWBuffer<float4> colours;
[[vk::binding(1)]] RWBuffer<int> with_sign;
[[vk::binding(2)]] RWBuffer<uint> without_sign;
[[vk::binding(3)]] RWStructuredBuffer<int> plain;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  uint i = group.x;
  colours[i][i] = 9;
  int value = -(int)colours[i].w;
  if (i == 0)
    with_sign[i] = value;
  else if (i == 1)
    without_sign[i] = value;
  else
    plain[i] = value;
}
