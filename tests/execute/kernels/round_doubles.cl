// Rounding must not rest on a sum and a difference that a driver may cancel, as naga lets it.
//
// ENV: vulkan wgpu
// LAUNCH: round_even global=6
// BUFFER: f64 0.75 2.5 3.5 -1.25 2251799813685248.5 1e300
// EXPECT: 1 2 4 -1 2251799813685248 1e300

kernel void round_even(global double *data) { data[get_global_id(0)] = rint(data[get_global_id(0)]); }
