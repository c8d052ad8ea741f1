// Drivers read the debug information, and it changes no result.
//
// FLAGS: -g
// CLANG: -O0 -gdwarf-5
// CLANG: -O2 -gdwarf-5
// LAUNCH: sums global=4 local=4
// BUFFER: u32 1 2 3 4
// EXPECT: 12 26 22 40
typedef enum { EVEN, ODD } Parity;

typedef struct node {
  struct node *next;
  uint value;
} Node;

constant uint bias[2] = {10, 20};

static uint total(Node *list) {
  uint sum = 0;
  for (; list; list = list->next)
    sum += list->value;
  return sum;
}

kernel void sums(global uint *data) {
  local uint shared[4];
  size_t id = get_local_id(0);
  shared[id] = data[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  Node last = {0, shared[id] * shared[id]};
  Node first = {&last, shared[id]};
  Parity parity = id % 2;
  data[id] = total(&first) + bias[parity];
}
