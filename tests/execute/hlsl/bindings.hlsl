// Implicit bindings fill the gaps that explicit ones leave, and unused resources take none.
//
// CLANG: -Od
// CLANG: -O3
// LAUNCH: main groups=1
// BUFFER: binding=1 u32 1
// BUFFER: binding=0 u32 20
// UNIFORM: binding=2 u32 0 0 0 0  300 0 0 0  4000 0 0 0
// BUFFER: binding=3 u32 0 0
// EXPECT: 4321 2

[[vk::binding(1)]] StructuredBuffer<uint> first;
[[vk::binding(2)]] StructuredBuffer<uint> unused;
StructuredBuffer<uint> second;
cbuffer Constants {
  uint skipped;
  uint table[2];
}
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
  uint count, stride;
  results.GetDimensions(count, stride);
  results[0] = first[0] + second[0] + table[0] + table[first[0]];
  results[1] = count;
}
