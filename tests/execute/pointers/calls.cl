// Pointers that cross calls, in functions that two kernels share.
// ENV: vulkan wgpu

#define CALLED __attribute__((noinline))

typedef struct {
  uint *start;
  ulong length;
} Slice;

CALLED uint sum(Slice slice) {
  uint total = 0;
  while (slice.length--)
    total += *slice.start++;
  return total;
}

CALLED uint *larger(uint *left, uint *right) { return *left > *right ? left : right; }

CALLED void fill(uint *start, uint value) { start[0] = start[1] = value; }

// These two frames share their room, and must leave their caller's alone.
CALLED uint twice(uint value) {
  uint own[2];
  fill(own, value);
  return sum((Slice){own, 2});
}

CALLED uint thrice(uint value) {
  uint own[3] = {value};
  fill(own + 1, value);
  return sum((Slice){own, 3});
}

// LAUNCH: frames global=2 local=2
// BUFFER: u32 0 0
// EXPECT: 7 14
kernel void frames(global uint *out) {
  uint value = get_global_id(0) + 1, own[2];
  fill(own, value);
  out[get_global_id(0)] = twice(value) + thrice(value) + sum((Slice){own, 2});
}

// LAUNCH: buffers global=2 local=2
// BUFFER: u32 1 9
// EXPECT: 1 10
// BUFFER: u32 100 200
// BUFFER: u32 0 0
// EXPECT: 306 305
kernel void buffers(global uint *data, global uint *addends, global uint *out) {
  uint own = 5;
  ++*larger(&own, &data[get_global_id(0)]);
  out[get_global_id(0)] = own + sum((Slice){addends, get_local_size(0)});
}
