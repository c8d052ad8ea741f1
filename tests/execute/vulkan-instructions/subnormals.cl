// The exact functions, and logarithms, take and give subnormals even on a device that flushes them.
//
// ENV: vulkan
// LAUNCH: exact
// BUFFER: f32 0x00000003 0x00800000 0.5 0
// BUFFER: f32 0*7
// EXPECT: 0x00000002 0x00400003 0x00000002 0x00000001 0.75 -148 -149

kernel void exact(global float *x, global float *out) {
  int exponent;
  out[0] = ldexp(x[0], -1);
  out[1] = fma(x[1], x[2], x[0]);
  out[2] = fmod(x[1], x[0]);
  out[3] = nextafter(x[3], x[2]);
  out[4] = frexp(x[0], &exponent);
  out[5] = logb(x[0]);
  out[6] = log2(out[3]);
}
