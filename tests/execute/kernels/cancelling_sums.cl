// A driver that is free to rearrange must still not cancel the sums that round.
// ENV: vulkan wgpu
// LAUNCH: sums
// BUFFER: f32 2.75 1e8 1
// EXPECT: 3 1e8 0
// BUFFER: f64 7.25
// EXPECT: 7
kernel void sums(global float *floats, global double *doubles) {
  floats[0] = (floats[0] + 0x1.8p23f) - 0x1.8p23f;
  floats[2] = (floats[1] + floats[2]) - floats[1];
  doubles[0] = (doubles[0] + 0x1.8p52) - 0x1.8p52;
}
