#version 450
layout(local_size_x = 64) in;
struct Sphere { vec3 centre; float radius; vec3 colour; float polish; };
layout(binding = 0) readonly restrict buffer Camera { uint width, height, samples; float focal_length; };
layout(binding = 1) readonly restrict buffer Spheres { Sphere spheres[]; };
layout(binding = 2) restrict buffer Pixels { uint pixels[]; };
layout(binding = 3) readonly restrict buffer Values { uint spheres_len, pixels_len; };

uint state;

float random_unit() {
  state = state * 1664525u + 1013904223u;
  return float(state >> 8) / 16777216.0;
}

vec3 random_direction() {
  float z = 2 * random_unit() - 1, angle = 6.2831855 * random_unit(), radius = sqrt(1 - z * z);
  return vec3(radius * cos(angle), radius * sin(angle), z);
}

vec3 trace(vec3 direction) {
  vec3 origin = vec3(0), carried = vec3(1);
  for (int bounce = 0; bounce < 6; bounce++) {
    float nearest = 3e38;
    uint hit = spheres_len;
    for (uint index = 0; index < spheres_len; index++) {
      vec3 to_centre = spheres[index].centre - origin;
      float along = dot(to_centre, direction), radius = spheres[index].radius;
      float half_chord_squared = radius * radius - dot(to_centre, to_centre) + along * along;
      float reach = along - sqrt(abs(half_chord_squared));
      if (half_chord_squared > 0 && reach > 0.002 && reach < nearest) { nearest = reach; hit = index; }
    }
    if (hit == spheres_len) return carried * mix(vec3(1), vec3(0.4, 0.6, 1), 0.5 + 0.5 * direction.y);
    origin += direction * nearest;
    vec3 normal = (origin - spheres[hit].centre) / spheres[hit].radius;
    direction = normalize(mix(normal + random_direction(), reflect(direction, normal), spheres[hit].polish));
    carried *= spheres[hit].colour;
  }
  return vec3(0);
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= pixels_len) return;
  float x = index % width, y = index / width;
  state = index * (index ^ 0x9e3779b9u);
  vec3 light = vec3(0);
  for (uint ray = 0; ray < samples; ray++) {
    float right = x + random_unit() - 0.5 * width, up = 0.5 * height - y - random_unit();
    light += trace(normalize(vec3(right, up, -focal_length * height)));
  }
  uvec3 channels = min(uvec3(255 * sqrt(light / samples)), 255);
  pixels[index] = channels.r | channels.g << 8 | channels.b << 16 | 0xff000000u;
}
