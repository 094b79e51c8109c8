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
bool fuzz_transcript(const char *bytes, size_t size);
bool fuzz_word_copy(const char *bytes, size_t size);
bool fuzz_lsp(const char *bytes, size_t size);

/* It lasts as long as the process. */
const sayso_model *fuzz_builtin_model(void);
/* NULL for text that is not UTF-8. */
sayso_result *fuzz_analyze(const char *text, size_t size);
/* A changed byte only breaks a zip's checksum, so an input is the XML of a document's parts, with
 * form feeds between them. This zips it, and sets `*size` anew. The caller frees the result. */
char *fuzz_zip(const char *const *paths, const char *bytes, size_t *size);
/* Also frees `bytes`. */
void fuzz_check_output(char *bytes, size_t size);
/* Checks a result's spans and indices, and puts it through every writer. */
void fuzz_use_result(const sayso_result *result);

#endif
