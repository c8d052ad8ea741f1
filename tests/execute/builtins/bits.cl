// Bit fields and integer dot products, without their extensions.
//
// CLANG: -O0 -Xclang -cl-ext=+all
// LAUNCH: fields
// BUFFER: u32 0xdeadbeef 0 4 8 32
// BUFFER: u32 0*8
// EXPECT: 0xee 0xffffffee 0 0xdeadbeef 0xdeadb12f 0xdeadbeef 0x12 0xf77db57b
kernel void fields(global uint *in, global uint *out) {
  uint x = in[0], none = in[1], offset = in[2], count = in[3], all = in[4];
  out[0] = bitfield_extract_unsigned(x, offset, count);
  out[1] = bitfield_extract_signed(x, offset, count);
  out[2] = bitfield_extract_signed(x, all, none);
  out[3] = bitfield_extract_unsigned(x, none, all);
  out[4] = bitfield_insert(x, 0xf12u, offset, count);
  out[5] = bitfield_insert(x, 0x12u, offset, none);
  out[6] = bitfield_insert(x, 0x12u, none, all);
  out[7] = bit_reverse(x);
}

// The bytes of the first word are 1, 2, 3 and 255 or -1; those of the second 254 or -2, 1, 1 and 2.
// LAUNCH: dots
// BUFFER: u32 0xff030201 0x020101fe
// BUFFER: i32 0*7
// EXPECT: 769 1 513 257 513 2147483647 -1
kernel void dots(global uint *in, global int *out) {
  out[0] = dot_4x8packed_uu_uint(in[0], in[1]);
  out[1] = dot_4x8packed_ss_int(in[0], in[1]);
  out[2] = dot_4x8packed_us_int(in[0], in[1]);
  out[3] = dot_4x8packed_su_int(in[0], in[1]);
  out[4] = dot(as_uchar4(in[0]), as_char4(in[1]));
  out[5] = dot_acc_sat(as_char4(in[0]), as_uchar4(in[1]), INT_MAX - 5);
  out[6] = dot_acc_sat_4x8packed_uu_uint(in[0], in[1], UINT_MAX - 5);
}
