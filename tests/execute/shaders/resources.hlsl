// One resource of each kind, at bindings that the shader states.
//
// LAUNCH: main groups=2
// BUFFER: binding=3 u32 1..5
// TEXELS: read r32ui set=1 binding=0 u32 10 20 30 40
// UNIFORM: binding=5 u32 100
// BUFFER: binding=1 u32 0*4
// EXPECT: 110 220 330 440

[[vk::binding(3)]] StructuredBuffer<uint> factors;
[[vk::binding(0, 1)]] Buffer<uint> offsets;
[[vk::binding(5)]] cbuffer Constants { uint scale; }
[[vk::binding(1)]] RWStructuredBuffer<uint> results;

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { results[id.x] = factors[id.x] * scale + offsets[id.x]; }
