// Memory that is read as one type and written as another.
// CLANG: -O0
// CLANG: -O2

typedef struct __attribute__((packed)) {
  uint word;
  ushort half_word;
} packed;

// Every record shares words with its neighbours, which other invocations write.
// LAUNCH: unaligned global=4 local=4
// BUFFER: u8 0..28
// EXPECT: 0 2 3 4 5 7 8 8 9 10 11 13 14 14 15 16 17 19 20 20 21 22 23 25 26 25 26 27
kernel void unaligned(global uchar *bytes) {
  global packed *record = (global packed *)(bytes + 1) + get_global_id(0);
  record->word += 0x01010101;
  record->half_word += 0x0202;
}

// LAUNCH: in_union global=4 local=4
// BUFFER: u64 0*4
// EXPECT: 0x3f8000000000abcd 0x3f800000abcd0000 0x3f80abcd00000000 0xabcd000000000000
kernel void in_union(global ulong *out) {
  union {
    ulong whole;
    float2 floats;
    ushort parts[4];
  } value;
  value.floats = (float2)(0, 1);
  value.parts[get_global_id(0)] = 0xabcd;
  out[get_global_id(0)] = value.whole;
}

// An index may run from one member into the next.
// LAUNCH: across_members global=4 local=4
// BUFFER: u32 0*4
// EXPECT: 1 2 0x3f800000 0x40000000
kernel void across_members(global uint *out) {
  struct {
    uint numbers[2];
    float floats[2];
  } both = {{1, 2}, {1, 2}};
  out[get_global_id(0)] = ((uint __attribute__((may_alias)) *)&both)[get_global_id(0)];
}

// LAUNCH: counter_beside_bytes global=4 local=4
// LOCAL: 8
// BUFFER: u32 0 0
// EXPECT: 10 0x04030201
kernel void counter_beside_bytes(local uint *shared, global uint *out) {
  uint id = get_local_id(0);
  shared[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(shared, id + 1);
  ((local uchar *)shared)[4 + id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id & 1] = shared[id & 1];
}
