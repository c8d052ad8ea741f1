/* Uses the library as a host would. Its argument is bitcode that defines the kernels `first` and `second`. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <target_spirv.h>

static char bitcode[1 << 16];
static size_t size;

static void expect_message(size_t length, const target_spirv_options *options, const char *text) {
    target_spirv_result result;
    assert(target_spirv_compile(bitcode, length, options, &result) == 1);
    assert(!result.words && strstr(result.message, text));
    target_spirv_free(&result);
}

int main(int count, char **arguments) {
    assert(count == 2);
    size = fread(bitcode, 1, sizeof bitcode, fopen(arguments[1], "rb"));

    target_spirv_result result;
    assert(target_spirv_compile(bitcode, size, NULL, &result) == 0);
    assert(result.word_count > 5 && result.words[0] == 0x07230203 && result.words[1] == 0x10400 && !result.message);
    target_spirv_free(&result);
    target_spirv_free(&result);

    const char *entries[] = {"second", NULL};
    target_spirv_options vulkan = {.triple = "spirv1.6-unknown-vulkan1.3-compute", .entries = entries};
    assert(target_spirv_compile(bitcode, size, &vulkan, &result) == 0);
    assert(result.words[1] == 0x10600);
    assert(strstr(result.reflection, "\"second\"") && !strstr(result.reflection, "\"first\""));
    target_spirv_free(&result);

    expect_message(size / 2, NULL, "bitcode");
    expect_message(size, &(target_spirv_options){.triple = "x86_64"}, "x86_64");
    expect_message(size, &(target_spirv_options){.extensions = "+SPV_KHR_nothing"}, "SPV_KHR_nothing");
    expect_message(size, &(target_spirv_options){.flags = 1u << 31}, "unknown bit");
    return 0;
}
