/* What the fuzzer runs. The tests run the same targets on the seeds and on past findings. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#include "sayso.h"

/* A promise of the library's that no sanitizer would see broken. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_broken(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_broken(const char *condition, const char *file, int line);

/* Every input format is a target, and so is each other parser. NULL past the last. */
const char *fuzz_target_name(uint32_t index);
/* Runs one input. Returns whether the parser accepted any of it. */
bool fuzz_run(const char *target, const char *bytes, size_t size);

bool fuzz_format(const char *format, const char *bytes, size_t size);
bool fuzz_model(const char *bytes, size_t size);
/* Checks a result's spans and indices, and puts it through every writer. */
void fuzz_use_result(const sayso_result *result);

#endif
