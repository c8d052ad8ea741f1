// Runs one generated kernel natively, with a thread for each invocation, and prints its output.
// Arguments: the kernel's name, the number of output words, then the input words.
// Workgroups run one after another, so one copy of the local variables serves them all.
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define BUILTIN __attribute__((overloadable))
typedef uint32_t uint4 __attribute__((vector_size(16)));

static void (*kernel)(uint32_t *, uint32_t *, void *, void *);
static uint32_t *input, *output;
static _Alignas(16) char scratch[2][INVOCATIONS * ARENA_BYTES];
static pthread_barrier_t workgroup;
static _Thread_local size_t id;

BUILTIN size_t get_global_id(uint32_t dimension) { return id; }
BUILTIN size_t get_group_id(uint32_t dimension) { return id / WORKGROUP_SIZE; }
BUILTIN void barrier(uint32_t fences) { pthread_barrier_wait(&workgroup); }
BUILTIN uint32_t get_sub_group_size(void) { return 1; }
BUILTIN uint32_t sub_group_reduce_add(uint32_t value) { return value; }
BUILTIN uint4 sub_group_ballot(int vote) { return (uint4){vote != 0}; }

static void *invocation(void *number) {
  id = (size_t)number;
  kernel(input, output, scratch[0], scratch[1]);
  return NULL;
}

int main(int count, char **arguments) {
  kernel = dlsym(RTLD_DEFAULT, arguments[1]);
  size_t output_words = strtoul(arguments[2], NULL, 10);
  output = calloc(output_words, sizeof *output);
  input = calloc(count, sizeof *input);
  for (int i = 3; i < count; i++) input[i - 3] = strtoul(arguments[i], NULL, 10);

  pthread_barrier_init(&workgroup, NULL, WORKGROUP_SIZE);
  for (size_t first = 0; first < INVOCATIONS; first += WORKGROUP_SIZE) {
    pthread_t threads[WORKGROUP_SIZE];
    for (size_t i = 0; i < WORKGROUP_SIZE; i++) pthread_create(&threads[i], NULL, invocation, (void *)(first + i));
    for (size_t i = 0; i < WORKGROUP_SIZE; i++) pthread_join(threads[i], NULL);
  }
  for (size_t i = 0; i < output_words; i++) printf("%#x ", output[i]);
}
