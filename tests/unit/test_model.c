/* Model files: what loads, and the reason for what does not. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analyze/document.h"
#include "base/asset.h"
#include "nn/model.h"
#include "support.h"

SY_ASSET(sy_builtin_model);

/* Offsets in the header. */
enum {
    FORMAT = 8,
    WIDTH = 12,
    LAYERS = 20,
    VOCABULARY = 28,
    FINGERPRINT = 32,
    CHECKSUM = 40,
    BODY = 64
};

/* Loads the built-in model's file with `size` bytes changed, and expects that complaint. */
static void expect_refusal(size_t offset, const void *bytes, size_t size, bool fix_checksum,
                           const char *complaint) {
    char *file = malloc(sy_builtin_model_size);
    memcpy(file, sy_builtin_model, sy_builtin_model_size);
    memcpy(file + offset, bytes, size);
    uint64_t checksum = sy_model_checksum(file + BODY, sy_builtin_model_size - BODY);
    if (fix_checksum)
        memcpy(file + CHECKSUM, &checksum, sizeof checksum);
    sayso_model *model;
    sayso_error error;
    assert_int_equal(
        sy_model_from_memory("mine.model", file, sy_builtin_model_size, &model, &error),
        SAYSO_ERROR_MODEL);
    assert_null(model);
    assert_non_null(strstr(error.message, "mine.model: "));
    assert_non_null(strstr(error.message, complaint));
    free(file);
}

static void the_shipped_file_is_the_built_in_model(void **state) {
    (void)state;
    sayso_model *built_in, *loaded;
    assert_int_equal(sayso_model_builtin(&built_in, NULL), SAYSO_OK);
    assert_int_equal(sayso_model_load("models/default.model", &loaded, NULL), SAYSO_OK);
    assert_string_equal(sayso_model_hash(built_in), sayso_model_hash(loaded));
    assert_int_equal(sayso_model_use_kernel(loaded, "abacus", NULL), SAYSO_ERROR_ARGUMENT);
    assert_int_equal(sayso_model_use_kernel(loaded, "scalar", NULL), SAYSO_OK);
    assert_string_equal(sayso_model_kernel(loaded), "scalar");
    sayso_model_free(built_in);
    sayso_model_free(loaded);
}

static uint32_t statements_found(const sayso_model *model, uint64_t *arcs) {
    static const char text[] = "Ana Ruiz believes that the ferry is safe.";
    sayso_analyzer *analyzer;
    sayso_result *result;
    assert_int_equal(sayso_analyzer_new(model, &analyzer, NULL), SAYSO_OK);
    assert_int_equal(
        sayso_analyze(analyzer, &(sayso_article){text, sizeof text - 1}, &result, NULL), SAYSO_OK);
    const sy_tree *tree = &sy_document_of(result)->tree;
    *arcs = sy_hash_bytes(0, tree->nodes, tree->count * sizeof *tree->nodes);
    uint32_t count = result->statement_count;
    sayso_result_free(result);
    sayso_analyzer_free(analyzer);
    return count;
}

static void a_users_model_decides_the_statements_and_not_the_parse(void **state) {
    (void)state;
    size_t size = sy_builtin_model_size;
    char *file = malloc(size);
    memcpy(file, sy_builtin_model, size);
    memcpy(file + size - BODY, &(float){1},
           sizeof(float)); /* the least confidence, which ends it */
    uint64_t checksum = sy_model_checksum(file + BODY, size - BODY), arcs, own_arcs;
    memcpy(file + CHECKSUM, &checksum, sizeof checksum);
    sayso_model *built_in, *own;
    assert_int_equal(sayso_model_builtin(&built_in, NULL), SAYSO_OK);
    assert_int_equal(sy_model_from_memory("mine.model", file, size, &own, NULL), SAYSO_OK);
    assert_int_equal(statements_found(built_in, &arcs), 1);
    assert_int_equal(statements_found(own, &own_arcs), 0);
    assert_int_equal(arcs, own_arcs);
    sayso_model_free(built_in);
    sayso_model_free(own);
    free(file);
}

static void a_bad_header_is_refused(void **state) {
    (void)state;
    expect_refusal(0, "PK", 2, false, "not a sayso model");
    expect_refusal(FORMAT, &(uint32_t){2}, 4, false, "format version 2");
    expect_refusal(FINGERPRINT, "other", 5, false, "other features");
    expect_refusal(WIDTH, &(uint32_t){33}, 4, false, "impossible sizes");
    expect_refusal(LAYERS, &(uint32_t){SY_MOST_LAYERS + 1}, 4, false, "impossible sizes");
    expect_refusal(VOCABULARY, &(uint32_t){UINT32_MAX}, 4, false, "fewer weights");
}

static void bad_weights_are_refused(void **state) {
    (void)state;
    sayso_model *model;
    assert_int_equal(sayso_model_builtin(&model, NULL), SAYSO_OK);
    size_t scales = (size_t)((const char *)model->window[0].scales - sy_builtin_model);
    expect_refusal(BODY, &(uint64_t){UINT64_MAX}, 8, true, "out of order");
    expect_refusal(scales, "flip", 4, false, "checksum");
    expect_refusal(scales, &(float){NAN}, 4, true, "out of range");
    expect_refusal(scales - 8, "\x7F\x7F\x7F\x7F\x7F\x7F\x7F\x7F", 8, true, "overflow");
    sayso_model_free(model);
}

static void a_cut_or_missing_file_is_refused(void **state) {
    (void)state;
    sayso_model *model;
    sayso_error error;
    assert_int_equal(sy_model_from_memory("cut", sy_builtin_model, 1000, &model, &error),
                     SAYSO_ERROR_MODEL);
    assert_non_null(strstr(error.message, "it has 1000 bytes and should have"));
    assert_int_equal(sy_model_from_memory("empty", "", 0, &model, &error), SAYSO_ERROR_MODEL);
    assert_int_equal(sayso_model_load("models", &model, &error), SAYSO_ERROR_MODEL);
    assert_int_equal(sayso_model_load("absent.model", &model, &error), SAYSO_ERROR_IO);
    assert_non_null(strstr(error.message, "absent.model: cannot read the model: No such file"));
}

static void loading_survives_each_failed_allocation(void **state) {
    (void)state;
    for (long allowed = 0;; allowed += 1 + allowed / 4) {
        sayso_model *model;
        fail_allocation_after(allowed);
        sayso_status status = sayso_model_builtin(&model, NULL);
        bool failed = allocation_failed();
        assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
        sayso_model_free(model);
        if (!failed)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_file_is_the_built_in_model),
        cmocka_unit_test(a_users_model_decides_the_statements_and_not_the_parse),
        cmocka_unit_test(a_bad_header_is_refused),
        cmocka_unit_test(bad_weights_are_refused),
        cmocka_unit_test(a_cut_or_missing_file_is_refused),
        cmocka_unit_test(loading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
