// A pointer that may point into a buffer, the stack, workgroup memory or a table.
// ENV: vulkan wgpu
// CLANG: -O0
// CLANG: -O2

// LAUNCH: buffers global=4 local=4
// BUFFER: u32 10..14
// BUFFER: u32 20..24
// BUFFER: u32 0*4
// EXPECT: 11 22 13 24
kernel void buffers(global uint *even, global uint *odd, global uint *out) {
  size_t id = get_global_id(0);
  global uint *chosen = id & 1 ? odd : even;
  chosen[id] += 1;
  out[id] = id & 1 ? odd[id] : even[id];
}

// LAUNCH: spaces global=3 local=3
// BUFFER: u32 5 5 5
// BUFFER: u32 0*3
// EXPECT: 1575 2557 4755
kernel void spaces(global uint *data, global uint *out) {
  local uint shared[3];
  size_t id = get_global_id(0);
  uint own = 5;
  shared[id] = 5;
  uint *choices[3] = {&data[id], &shared[id], &own};
  uint *chosen = choices[id];
  *chosen = 7;
  uint space = (to_global(chosen) != 0) + 2 * (to_local(chosen) != 0) + 4 * (to_private(chosen) != 0);
  out[id] = space * 1000 + own * 100 + data[id] * 10 + shared[id];
}

constant char *constant names[] = {"zero", "one", 0, "three"};

// LAUNCH: table global=4 local=4
// BUFFER: u32 0*4
// EXPECT: 4 3 99 5
kernel void table(global uint *out) {
  constant char *name = names[get_global_id(0)], *end = name;
  while (name && *end)
    end++;
  out[get_global_id(0)] = name ? end - name : 99;
}

struct node {
  struct node *next;
  uint value;
};

// LAUNCH: list global=3 local=3
// BUFFER: u32 0*3
// EXPECT: 123 23 3
kernel void list(global uint *out) {
  struct node third = {0, 3}, second = {&third, 2}, first = {&second, 1}, *node = &first;
  for (size_t skipped = 0; skipped < get_global_id(0); skipped++)
    node = node->next;
  uint digits = 0;
  for (; node; node = node->next)
    digits = digits * 10 + node->value;
  out[get_global_id(0)] = digits;
}

// LAUNCH: aliased
// BUFFER: u32 1 0
// EXPECT: 2 2
// BUFFER: same=0
kernel void aliased(global uint *first, global uint *second) {
  second[0] = first[0] + 1;
  first[1] = first[0];
}
