// Reads through a sampler and without one, and writes.
//
// LAUNCH: blend global=2,2
// IMAGE: read rgba32f 2x2 f32 0..16
// SAMPLER: unnormalized linear edge
// IMAGE: write rgba32f 2x2
// EXPECT: abs=0.02 f32 2 3 4 5  4 5 6 7  10 11 12 13  12 13 14 15
//
// LAUNCH: transpose global=3,2
// IMAGE: read r32ui 3x2 u32 1..7
// IMAGE: write r32ui 2x3
// EXPECT: 1 4 2 5 3 6
//
// LAUNCH: measure
// IMAGE: read rgba8 5x3x2
// BUFFER: i32 0*3
// EXPECT: 5 3 2

// The mean of each texel and its right-hand neighbour.
kernel void blend(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, read_imagef(from, sampler, convert_float2(at) + (float2)(1.0f, 0.5f)));
}

kernel void transpose(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(to, at.yx, read_imageui(from, at));
}

kernel void measure(read_only image3d_t image, global int *size) {
  size[0] = get_image_width(image);
  size[1] = get_image_height(image);
  size[2] = get_image_depth(image);
}
