// Halves are computed as floats, but for the functions in which rounding twice would show.
//
// ENV: vulkan
// LAUNCH: compute
// BUFFER: u16 0x3c00 0x4200 0x3c01 0x8001
// BUFFER: u16 0*5
// EXPECT: 0x4170 0x3abb 0x3c01 0x4201 0x3c02

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void compute(global half *x, global half *out) {
  out[0] = exp(x[0]);
  out[1] = sin(x[0]);
  out[2] = nextafter(x[0], x[1]);
  out[3] = fma(x[1], x[2], x[3]);
  out[4] = x[0] * 1.0019f;
}
