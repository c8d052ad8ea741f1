#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly restrict buffer X { float x[]; };
layout(binding = 1) restrict buffer Y { float y[]; };
layout(binding = 2) readonly restrict buffer Values { float a; uint x_len; uint y_len; };
layout(binding = 3) restrict buffer Report { uint report; };

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < y_len) {
    // As the Rust kernel does, it reports an index that is out of bounds.
    if (index < x_len) y[index] += a * x[index];
    else atomicMax(report, 1);
  }
}
