/* Runs the fuzzer's targets on their seeds, which they must accept, and on every input that once
 * failed, which must now pass the same checks. */
#include <glob.h>

#include "base/buffer.h"
#include "support.h"

// NOLINTBEGIN(bugprone-suspicious-include): the fuzzer itself is only built by clang
#include "../../fuzz/editing.c"
#include "../../fuzz/formats.c"
#include "../../fuzz/model.c"
#include "../../fuzz/targets.c"
// NOLINTEND(bugprone-suspicious-include)

/* The bytes are in a block of exactly their size, so that a read past the end is seen. */
static bool run_file(const char *target, const char *path) {
    static char bytes[64 * 1024];
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_true(feof(file));
    fclose(file);
    char *exact = malloc(size ? size : 1);
    REQUIRE(exact);
    bool accepted = fuzz_run(target, memcpy(exact, bytes, size), size);
    free(exact);
    return accepted;
}

/* Returns how many of the folder's files for this target were accepted. */
static size_t run_folder(const char *folder, const char *target) {
    char pattern[128];
    glob_t found = {0};
    size_t accepted = 0;
    snprintf(pattern, sizeof pattern, "fuzz/%s/%s/*", folder, target);
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        accepted += run_file(target, found.gl_pathv[i]);
    globfree(&found);
    return accepted;
}

static void every_target_has_a_seed_that_it_accepts(void **state) {
    (void)state;
    const char *target;
    for (uint32_t i = 0; (target = fuzz_target_name(i)); i++)
        if (!run_folder("seeds", strcmp(target, "any") ? target : "text"))
            fail_msg("fuzz/seeds/%s has no input that the parser accepts", target);
}

static void past_findings_break_no_promise(void **state) {
    (void)state;
    const char *target;
    for (uint32_t i = 0; (target = fuzz_target_name(i)); i++)
        run_folder("findings", target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_target_has_a_seed_that_it_accepts),
        cmocka_unit_test(past_findings_break_no_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
