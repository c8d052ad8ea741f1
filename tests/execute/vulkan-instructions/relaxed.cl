// Under fast maths the device's instructions serve, but over the whole domain that OpenCL defines.
//
// ENV: vulkan
// CLANG: -cl-fast-relaxed-math
// LAUNCH: relaxed
// BUFFER: f32 -2 3 0 100 2 7.5
// BUFFER: f32 0*9
// EXPECT: abs=0.001 -8 4 1 0 2 100 1.5 0 -8

kernel void relaxed(global float *x, global float *out) {
  out[0] = pow(x[0], x[1]);
  out[1] = pown(x[0], (int)x[4]);
  out[2] = pow(x[2], x[2]);
  out[3] = pow(x[2], x[1]);
  out[4] = log10(x[3]);
  out[5] = exp10(x[4]);
  out[6] = fmod(x[5], x[4]);
  out[7] = normalize((float2)x[2]).x;
  out[8] = ldexp((float8)x[0], (int)x[4]).s7;
}
