// Saturation and rounding modes.
//
// LAUNCH: to_float
// BUFFER: i32 16777217 -16777217 16777219 -2147483648
// BUFFER: f32 0*16
// EXPECT: 16777216 -16777216 16777220 -2147483648
// EXPECT: 16777216 -16777216 16777218 -2147483648
// EXPECT: 16777218 -16777216 16777220 -2147483648
// EXPECT: 16777216 -16777218 16777218 -2147483648
//
// LAUNCH: to_int
// BUFFER: f32 2.5 -2.5 1e20 nan
// BUFFER: i32 0*12
// EXPECT: 2 -2 2147483647 0  3 -2 2147483647 0  2 0 255 0
//
// LAUNCH: between_ints
// BUFFER: i32 -1 200 -200 70000
// BUFFER: i32 0*16
// EXPECT: -1 127 -128 127  0 200 0 65535  0 200 0 70000  2147483647 200 2147483647 70000
//
// LAUNCH: narrow
// BUFFER: f64 1.00000001 -1.00000001 1e300 1e-300
// BUFFER: u32 0*8
// EXPECT: 0x3f800001 0xbf800000 0x7f800000 1  0x3f800000 0xbf800000 0x7f7fffff 0
//
// LAUNCH: halves
// BUFFER: f32 1.00048828125 -65520 6e-8 1.00146484375
// BUFFER: u16 0*12
// EXPECT: 0x3c00 0xfc00 1 0x3c02  0x3c01 0xfbff 2 0x3c02  0x3c00 0xfbff 1 0x3c01
// BUFFER: f32 0*4
// EXPECT: 1 -inf 0x33800000 1.001953125

kernel void to_float(global int4 *x, global float4 *out) {
  out[0] = convert_float4_rte(*x);
  out[1] = convert_float4_rtz(*x);
  out[2] = convert_float4_rtp(*x);
  out[3] = convert_float4_rtn(*x);
}

kernel void to_int(global float4 *x, global int4 *out) {
  out[0] = convert_int4_sat_rte(*x);
  out[1] = convert_int4_sat_rtp(*x);
  out[2] = convert_int4(convert_uchar4_sat_rtn(*x));
}

kernel void between_ints(global int4 *x, global int4 *out) {
  out[0] = convert_int4(convert_char4_sat(*x));
  out[1] = convert_int4(convert_ushort4_sat(*x));
  out[2] = convert_int4(convert_ulong4_sat(*x));
  out[3] = convert_int4_sat(as_uint4(*x));
}

kernel void narrow(global double4 *x, global float4 *out) {
  out[0] = convert_float4_rtp(*x);
  out[1] = convert_float4_rtz(*x);
}

kernel void halves(global float4 *x, global half *out, global float4 *back) {
  vstore_half4(*x, 0, out);
  vstore_half4_rtp(*x, 1, out);
  vstore_half4_rtz(*x, 2, out);
  *back = vload_half4(0, out);
}
