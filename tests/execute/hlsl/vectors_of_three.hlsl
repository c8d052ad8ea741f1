// A vector of three takes twelve bytes, wherever clang's data layout would put what follows it.
//
// CLANG: -Od
// CLANG: -O3
// LAUNCH: main groups=2
// UNIFORM: binding=0 u32 1 2 3 4   10 20 30 0  40 50 60 0  70 80 90 0   100 0 0 0  200
// BUFFER: binding=1 u32 1..15
// BUFFER: binding=2 u32 0*14
// EXPECT: 8 9 10 11 12 13 14   1 2 3 4 5 6 7
// BUFFER: binding=3 u32 0*6
// EXPECT: 160 4 8   290 11 6

struct Record {
  uint3 first;
  uint between;
  uint3 last;
};

[[vk::binding(0)]] cbuffer Constants {
  uint3 direction;
  uint beside;
  uint3 rows[3];
  uint after[2];
}
[[vk::binding(1)]] StructuredBuffer<Record> records;
[[vk::binding(2)]] RWStructuredBuffer<Record> swapped;
[[vk::binding(3)]] RWStructuredBuffer<uint3> results;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  uint i = group.x, count, stride;
  records.GetDimensions(count, stride);
  swapped[1 - i] = records[i];
  results[i] = uint3(rows[i + 1].z + after[i], records[i].between, i == 0 ? beside * count : records[0].last.y);
}
