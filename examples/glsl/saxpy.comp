#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly restrict buffer X { float x[]; };
layout(binding = 1) restrict buffer Y { float y[]; };
layout(binding = 2) readonly restrict buffer Values { float a; uint x_len; uint y_len; };

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < y_len) y[index] += a * x[index];
}
