// Members are aligned by their components, as in Direct3D, unless `packoffset` says otherwise.
//
// CLANG: -Od
// CLANG: -O3
// LAUNCH: main groups=1
// UNIFORM: binding=0 u32 1 2 3 4   5 6 7 0   8 0 0 0  9 10 11 12
// UNIFORM: binding=1 u32 0 21 0 0   0 0 0 0   22 23 24 0
// BUFFER: binding=2 u32 31 0 32 0 33 0   34 0 35 0 36 0
// BUFFER: binding=3 u32 0*12
// EXPECT: 1 4 5 7 8 12   21 24   32 34 35 36

struct Light {
  uint kind;
  uint4 colour;
};
struct Record {
  uint narrow;
  unsigned long wide;
  uint last;
};

[[vk::binding(0)]] cbuffer Natural {
  uint scale;
  uint3 direction;
  uint count;
  uint2 size;
  Light light;
}
[[vk::binding(1)]] cbuffer Stated {
  uint first : packoffset(c0.y);
  uint3 second : packoffset(c2);
}
[[vk::binding(2)]] StructuredBuffer<Record> records;
[[vk::binding(3)]] RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Record copy = records[zero + 1];
  uint all[] = {scale, direction.z, count,       size.y,      light.kind,      light.colour.w,
                first, second.z,    (uint)records[zero].wide, copy.narrow, (uint)copy.wide, copy.last};
  for (uint i = 0; i < 12; i++) results[i] = all[i];
}
