/* The C interface of target-spirv: LLVM bitcode in, SPIR-V out. Link with -ltarget_spirv_c.
 *
 * Any number of threads may compile at once. Strings are UTF-8 and end in NUL. */
#ifndef TARGET_SPIRV_H
#define TARGET_SPIRV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of target_spirv_options.flags. Each does what the flag of spirv-llc beside it does. */
#define TARGET_SPIRV_DEBUG_INFO 1u      /* -g */
#define TARGET_SPIRV_PRIVATE_GLOBALS 2u /* --private-globals */
#define TARGET_SPIRV_REPORT_TRAPS 4u    /* --report-traps */
#define TARGET_SPIRV_WGPU 8u            /* --profile=wgpu */

/* Zero, or NULL, is the default for every field. */
typedef struct target_spirv_options {
    const char *triple;           /* default: the module's own */
    const char *extensions;       /* the list that --spirv-ext takes */
    const char *const *entries;   /* the names of the kernels, then NULL */
    uint32_t workgroup_size[3];   /* for kernels that state none; later zeros count as 1 */
    uint32_t max_recursion_depth;
    uint32_t threads;             /* default: all cores, for a large module */
    uint32_t flags;
} target_spirv_options;

/* Either the module and its reflection, or a message. The other fields are NULL. */
typedef struct target_spirv_result {
    uint32_t *words;
    size_t word_count;
    char *reflection; /* JSON */
    char *message;
} target_spirv_result;

/* Compiles `size` bytes. `options` may be NULL. Returns 0 if `result` holds a module, and 1 if it holds a message.
 * Either way, pass `result` to target_spirv_free afterwards. */
int target_spirv_compile(const void *input, size_t size, const target_spirv_options *options,
                         target_spirv_result *result);

/* Frees what a result holds, and clears it. */
void target_spirv_free(target_spirv_result *result);

#ifdef __cplusplus
}
#endif

#endif
