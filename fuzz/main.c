/* libFuzzer's entry points: fuzzer --target=NAME [its own options], or fuzzer --list. */
#include <stdio.h>
#include <string.h>

#include "targets.h"

static const char *target;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    const char *wanted = "";
    for (int i = 1; i < *count; i++)
        if (!strncmp((*arguments)[i], "--target=", strlen("--target=")))
            wanted = (*arguments)[i] + strlen("--target=");
    for (uint32_t i = 0; (target = fuzz_target_name(i)); i++)
        if (!strcmp(target, wanted))
            return 0;
    for (uint32_t i = 0; fuzz_target_name(i); i++)
        puts(fuzz_target_name(i));
    exit(*wanted ? 2 : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(target, (const char *)bytes, size);
    return 0;
}
