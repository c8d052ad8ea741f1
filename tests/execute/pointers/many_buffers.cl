// So many buffers that the accesses share one switch over all of them.
// ENV: vulkan
// LAUNCH: pick global=10
// BUFFER: u32 0
// BUFFER: u32 1
// BUFFER: u32 2
// BUFFER: u32 3
// BUFFER: u32 4
// BUFFER: u32 5
// BUFFER: u32 6
// BUFFER: u32 7
// BUFFER: u32 8
// BUFFER: u32 9
// BUFFER: u32 0*10
// EXPECT: 0 11 22 33 44 55 66 77 88 89

typedef global const uint *In;

kernel void pick(In a, In b, In c, In d, In e, In f, In g, In h, In i, In j, global uint *out) {
  size_t id = get_global_id(0);
  In nine[] = {a, b, c, d, e, f, g, h, i};
  In first = nine[min(id, 8ul)];
  In second = id == 9 ? j : first;
  out[id] = *first * 10 + *second;
}
