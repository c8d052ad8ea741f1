// What naga is particular about: atomic words beside plain ones, barriers on buffers, logic on vectors, and images.
// ENV: wgpu
// CLANG: -O0
// CLANG: -O2

typedef struct {
  uint count;
  float weights[3];
} Tally;

// LAUNCH: tally global=4 local=4
// VALUE: u8 2
// BUFFER: u32 0 f32 0 0 0
// EXPECT: u32 8 f32 0 0 8
// BUFFER: u8 0*4
// EXPECT: 8 9 10 11
kernel void tally(uchar step, volatile global Tally *tally, global uchar *bytes) {
  local uchar shared[4];
  uint id = get_local_id(0);
  atomic_add(&tally->count, step);
  shared[3 - id] = 3 - id;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  bytes[id] = tally->count + shared[id];
  if (id == 0)
    tally->weights[step] = tally->count;
}

// LAUNCH: within global=4 local=4
// BUFFER: i32 0 1 2 3  4 5 6 7  8 9 10 11  12 13 14 15
// EXPECT: -1 0 0 -1  -1 -1 0 0  0 0 0 0  0 0 0 0
kernel void within(global int4 *values) {
  int4 value = values[get_global_id(0)], square = value * value;
  values[get_global_id(0)] = (value > 2 && square < 30) || square == 0;
}

// LAUNCH: sample global=4 local=4
// IMAGE: read r32f 2x1 f32 10 20
// BUFFER: f32 0*4
// EXPECT: 10 20 20 20
kernel void sample(read_only image2d_t image, global float *out) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  out[get_global_id(0)] = read_imagef(image, sampler, (float2)(0.25f + 0.5f * get_global_id(0), 0.5f)).x;
}
