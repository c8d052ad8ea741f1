// What only the mangling says: signs, and the truth of scalars and of vectors.
//
// CLANG: -O0
// LAUNCH: signs
// BUFFER: i32 -2 3
// BUFFER: i32 0*14
// EXPECT: -2 3 2 -2 0 254 127 1 -1 0 1 0 -2 3
kernel void signs(global int *in, global int *out) {
  int a = in[0], b = in[1];
  out[0] = min(a, b);
  out[1] = min((uint)a, (uint)b);
  out[2] = abs(a);
  out[3] = abs((uint)a);
  out[4] = convert_uchar_sat(a);
  out[5] = convert_int((uchar)a);
  out[6] = convert_char_sat((uint)a);
  out[7] = isless((float)a, (float)b);
  out[8] = isless((float2)a, (float2)b).y;
  out[9] = any((int2)b);
  out[10] = any((int2)(a, b));
  out[11] = all((int2)(a, b));
  out[12] = out[13] = b;
  atomic_min(&out[12], a);
  atomic_min((global uint *)&out[13], (uint)a);
}

// LAUNCH: dimensions global=4,2 local=2,1
// BUFFER: u32 1 3
// BUFFER: u32 0*5
// EXPECT: 2 1 0 1 0
kernel void dimensions(global uint *in, global uint *out) {
  out[0] = get_global_size(in[0]);
  out[1] = get_global_size(in[1]);
  out[2] = get_global_id(in[1]);
  out[3] = get_local_size(7);
  out[4] = get_group_id(7);
}
