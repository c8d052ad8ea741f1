// CLANG: -O0
// CLANG: -O2
// LAUNCH: saxpy global=8 local=4
// VALUE: f32 0.5
// BUFFER: f32 0..8
// BUFFER: f32 10*8
// EXPECT: 10 10.5 11 11.5 12 12.5 13 13.5

#include "../../../examples/saxpy.cl"
