#version 450
const uint TILE = 16;
layout(local_size_x = TILE, local_size_y = TILE) in;
layout(binding = 0) readonly restrict buffer Left { float left[]; };
layout(binding = 1) readonly restrict buffer Right { float right[]; };
layout(binding = 2) restrict buffer Product { float product[]; };
layout(binding = 3) readonly restrict buffer Values { uint size; };
shared float left_tile[TILE * TILE], right_tile[TILE * TILE];

void main() {
  uint column = gl_GlobalInvocationID.x, row = gl_GlobalInvocationID.y;
  uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
  float sum = 0;
  for (uint start = 0; start < size; start += TILE) {
    left_tile[y * TILE + x] = left[row * size + start + x];
    right_tile[y * TILE + x] = right[(start + y) * size + column];
    barrier();
    for (uint step = 0; step < TILE; step++) sum += left_tile[y * TILE + step] * right_tile[step * TILE + x];
    barrier();
  }
  product[row * size + column] = sum;
}
