// Arrays of resources, with an array of counters.
//
// CLANG: -Od
// CLANG: -O3
// LAUNCH: main groups=2
// BUFFER: binding=0 u32 0*4
// EXPECT: 0 10 0 12
// BUFFER: binding=0 u32 0*4
// EXPECT: 0 0 11 12
// BUFFER: binding=1 u32 1
// EXPECT: 2
// BUFFER: binding=1 u32 2
// EXPECT: 3

RWStructuredBuffer<uint> lists[2] : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  RWStructuredBuffer<uint> list = lists[group.x];
  list[list.IncrementCounter()] = 10 + group.x;
  list.IncrementCounter();
  list[3] = 11 + list.DecrementCounter() - 1 - group.x;
}
