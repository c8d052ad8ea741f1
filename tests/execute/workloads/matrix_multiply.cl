// A tiled product of square matrices. `spirv-bench drivers` times a small launch, and then a large one.
//
// LAUNCH: square global=8,8
// BUFFER: f32 0..8*8
// BUFFER: f32 0*64
// EXPECT: 0 28 56 84 112 140 168 196
// LAUNCH: square global=512,512 local=8,8
// BUFFER: f32 0..8*32768
// BUFFER: f32 0*262144
// EXPECT: 0 1792 3584 5376 7168 8960 10752 12544

#define TILE 8

kernel void square(global const float *matrix, global float *product) {
  local float left[TILE][TILE], right[TILE][TILE];
  uint x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  uint size = get_global_size(0);
  float sum = 0;
  for (uint first = 0; first < size; first += TILE) {
    left[y][x] = matrix[row * size + first + x];
    right[y][x] = matrix[(first + y) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < TILE; i++) sum += left[y][i] * right[i][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  product[row * size + column] = sum;
}
