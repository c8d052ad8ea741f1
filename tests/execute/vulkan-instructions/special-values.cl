// Infinities and NaNs in a table and in code, which naga takes only as bits.
//
// ENV: vulkan wgpu
// LAUNCH: look_up global=4 local=4
// BUFFER: f32 0*8
// EXPECT: 1 inf -inf nan  -inf*4

constant float table[4] = {1, INFINITY, -INFINITY, __builtin_nanf("")};

kernel void look_up(global float *out) {
  out[get_global_id(0)] = table[get_global_id(0)];
  out[4 + get_global_id(0)] = -INFINITY;
}
