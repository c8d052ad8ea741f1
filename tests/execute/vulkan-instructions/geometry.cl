// Lengths neither overflow nor vanish on the way, and infinite or zero vectors have a direction.
//
// ENV: vulkan
// LAUNCH: measure global=4
// BUFFER: f32 3e30 4e30 0 0  3e-30 0 4e-30 0  0 0 0 0  1 -inf 2 0
// BUFFER: f32 0*4
// EXPECT: ulp=3 5e30 5e-30 0 inf
// BUFFER: f32 0*16
// EXPECT: ulp=3 0.6 0.8 0 0  0.6 0 0.8 0  0 0 0 0  0 -1 0 0

kernel void measure(global float4 *p, global float *lengths, global float4 *directions) {
  size_t id = get_global_id(0);
  lengths[id] = length(p[id]);
  directions[id] = normalize(p[id]);
}
