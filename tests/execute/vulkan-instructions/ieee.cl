// What a Vulkan driver would fold away if the module let it.
//
// LAUNCH: keep
// BUFFER: f32 nan 1 -0 inf
// BUFFER: f32 0*4
// EXPECT: nan 0 0 nan

kernel void keep(global float *x, global float *out) {
  out[0] = x[0] * 0.0f;
  out[1] = (x[1] + 1e8f) - 1e8f;
  out[2] = x[2] + 0.0f;
  out[3] = x[3] - x[3];
}
