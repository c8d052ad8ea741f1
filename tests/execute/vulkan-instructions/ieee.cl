// What a Vulkan driver would fold away if the module let it.
//
// LAUNCH: keep
// BUFFER: f32 nan 1 -0 inf
// BUFFER: f32 0*4
// EXPECT: nan 0 0 nan
//
// LAUNCH: round_trips
// BUFFER: f64 1.0000000000009095
// EXPECT: 1
// BUFFER: u32 16777217*2
// EXPECT: 16777216*2

kernel void keep(global float *x, global float *out) {
  out[0] = x[0] * 0.0f;
  out[1] = (x[1] + 1e8f) - 1e8f;
  out[2] = x[2] + 0.0f;
  out[3] = x[3] - x[3];
}

kernel void round_trips(global double *wide, global uint *whole) {
  *wide = (float)*wide;
  whole[0] = (float)whole[0];
  whole[1] = (int)(float)(int)whole[1];
}
