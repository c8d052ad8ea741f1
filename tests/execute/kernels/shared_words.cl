// Neighbours store different bytes of one word at the same time, in buffers that are also read as words.
//
// LAUNCH: store_bytes global=16 local=8
// BUFFER: u8 0xee*20 u32 0x01020304
// EXPECT: u8 0xee 5..21 0xee*3
//
// LAUNCH: store_twice_bound
// BUFFER: u32 1 0
// EXPECT: 7 8
// BUFFER: same=0

kernel void store_bytes(global uint *words) {
  ((global uchar *)words)[1 + get_global_id(0)] = get_global_id(0) + (words[5] & 0xff) + 1;
}

// A host may pass one buffer for both parameters.
kernel void store_twice_bound(global uint *first, global uint *second) {
  uint before = first[0];
  second[0] = 7;
  first[1] = before + first[0];
}
