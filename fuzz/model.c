/* Feeds the model loader. Random bytes would never pass its checksum, so the first byte of an
 * input chooses how the rest makes a file: as it is, as edits to the built-in model, or as the
 * sizes of a model's layers followed by edits. A model that loads must also run. */
#include "nn/model.h"
#include "base/asset.h"
#include "targets.h"

#include <string.h>

SY_ASSET(sy_builtin_model);

/* The header, as docs/model.md gives it. */
enum { SHAPE_AT = 12, SHAPE_FIELDS = 5, CHECKSUM_AT = 40, SIZE_AT = 48, HEADER_BYTES = 64 };
enum { EDIT_BYTES = 7, ALIGNMENT = 64, MAX_SHAPED_BYTES = 1024 * 1024 };

static bool load_and_run(const char *bytes, size_t size, sayso_error *error) {
    static const char story[] = "“It is safe,” Ana Ruiz said. She denied that it had leaked.";
    sayso_model *model = NULL;
    sayso_analyzer *analyzer = NULL;
    sayso_result *result = NULL;
    if (sy_model_from_memory("input", bytes, size, &model, error)) {
        REQUIRE(error->status == SAYSO_ERROR_MODEL && !model);
        return false;
    }
    sayso_article article = {.text = story, .text_size = sizeof story - 1};
    REQUIRE(sayso_analyzer_new(model, &analyzer, error) == SAYSO_OK);
    REQUIRE(sayso_analyze(analyzer, &article, &result, error) == SAYSO_OK);
    fuzz_use_result(result);
    sayso_result_free(result);
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return true;
}

static bool seal_and_run(char *file, size_t size, sayso_error *error) {
    uint64_t checksum = sy_model_checksum(file + HEADER_BYTES, size - HEADER_BYTES), stated = size;
    memcpy(file + CHECKSUM_AT, &checksum, sizeof checksum);
    memcpy(file + SIZE_AT, &stated, sizeof stated);
    return load_and_run(file, size, error);
}

/* An edit is three bytes that give a place, counted from the end, and four to put there. */
static void apply_edits(char *file, size_t size, const unsigned char *edits, size_t edit_bytes) {
    for (; edit_bytes >= EDIT_BYTES; edits += EDIT_BYTES, edit_bytes -= EDIT_BYTES) {
        size_t words = size / 4, place = edits[0] | edits[1] << 8 | edits[2] << 16;
        memcpy(file + 4 * (edits[2] == 0xFF ? edits[0] % 16 : words - 1 - place % words), edits + 3,
               4);
    }
}

/* Finds how many zero weights the layers need from what the loader says of other numbers. */
static size_t fitting_size(char *file) {
    size_t low = 1, high = MAX_SHAPED_BYTES / ALIGNMENT;
    sayso_error error;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (seal_and_run(file, middle * ALIGNMENT, &error))
            return middle * ALIGNMENT;
        if (strstr(error.message, "fewer"))
            low = middle + 1;
        else if (strstr(error.message, "more"))
            high = middle;
        else
            break;
    }
    return low * ALIGNMENT;
}

bool fuzz_model(const char *bytes, size_t size) {
    sayso_error error;
    if (size <= SHAPE_FIELDS || (bytes[0] != 'E' && bytes[0] != 'L'))
        return load_and_run(bytes, size, &error);
    const unsigned char *rest = (const unsigned char *)bytes + 1;
    bool shaped = bytes[0] == 'L';
    size_t file_size = shaped ? MAX_SHAPED_BYTES : sy_builtin_model_size;
    char *file = calloc(file_size, 1);
    REQUIRE(file);
    memcpy(file, sy_builtin_model, shaped ? HEADER_BYTES : file_size);
    for (size_t i = 0; shaped && i < SHAPE_FIELDS; i++) {
        uint32_t value = *rest++;
        memcpy(file + SHAPE_AT + i * sizeof value, &value, sizeof value);
    }
    file_size = shaped ? fitting_size(file) : file_size;
    apply_edits(file, file_size, rest, size - (size_t)((const char *)rest - bytes));
    bool loaded = seal_and_run(file, file_size, &error);
    free(file);
    return loaded;
}
