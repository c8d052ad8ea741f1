// Every kind of argument and of extra resource, bound from the reflection alone.
//
// BIND: reflection
// CLANG: -cl-std=CL2.0 -O0
// CLANG: -cl-std=CL2.0 -O2
// LAUNCH: everything global=2
// VALUE: u8 3
// IMAGE: read r32f 2x1 f32 10 20
// LOCAL: 8
// VALUE: i32 0..40
// BUFFER: i32 0*8
// EXPECT: 20 3 38 107  10 0 39 211
//
// LAUNCH: few global=4 local=2
// BUFFER: u64 0*4
// EXPECT: 0x100000005 0x100000006 0x100000005 0x100000006
// VALUE: u16 5
// VALUE: u64 0x100000000

typedef struct {
  int words[40];
} Large;

global int counters[2] = {100, 200};
global int *global chosen[2] = {&counters[0], &counters[1]};
constant sampler_t wrapping = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

kernel void everything(uchar factor, read_only image2d_t image, local int *shared, Large large, global int4 *results) {
  int id = get_global_id(0);
  shared[id] = id * factor;
  *chosen[id] += 7 + 4 * id;
  barrier(CLK_LOCAL_MEM_FENCE);
  float texel = read_imagef(image, wrapping, (float2)(0.75f + 0.5f * id, 0.5f)).x;
  results[id] = (int4)((int)texel, shared[1 - id], large.words[38 + id], counters[id]);
}

kernel void few(global ulong *results, ushort small, ulong large) {
  results[get_global_id(0)] = large + small + get_local_id(0);
}
