/* Changes by name, and as JSON Lines. */
#include "base/json.h"
#include "base/hand_over.h"
#include "base/positions.h"

const char *sayso_change_name(sayso_change_kind kind) {
    static const char *const names[] = {
        "source-added",        "source-dropped",    "quote-changed",  "speaker-changed",
        "attribution-removed", "attribution-added", "hedge-removed",  "hedge-added",
        "denial-added",        "denial-removed",    "stance-changed", "statement-added",
        "statement-removed",   "number-changed",    "name-changed",   "date-changed",
        "negation-changed"};
    return (size_t)kind < SY_COUNT(names) ? names[kind] : NULL;
}

static void add_side(sy_buffer *out, const char *key, const sayso_result *result,
                     const sayso_change_side *side) {
    if (!side->text) {
        sy_json_add_null(out, key);
        return;
    }
    sy_json_open_object(out, key);
    sy_json_add_string(out, "speaker", side->speaker);
    sy_json_add_string(out, "text", side->text);
    sy_json_add_place(out, result, side->span, side->place);
    sy_json_close_object(out);
}

sayso_status sayso_changes_json(const sayso_result *before, const sayso_result *after,
                                const sayso_changes *changes, char **bytes, size_t *size,
                                sayso_error *error) {
    if (!before || !after || !changes || !bytes || !size)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_changes_json was given NULL");
    sy_buffer out = {0};
    for (uint32_t i = 0; i < changes->count; i++) {
        const sayso_change *change = &changes->items[i];
        sy_json_open_object(&out, NULL);
        sy_json_add_string(&out, "id", after->article.id);
        sy_json_add_string(&out, "change", sayso_change_name(change->kind));
        sy_json_add_string(&out, "message", change->message);
        add_side(&out, "old", before, &change->before);
        add_side(&out, "new", after, &change->after);
        sy_json_close_object(&out);
        sy_buffer_add_byte(&out, '\n');
    }
    return sy_buffer_hand_over(&out, bytes, size, error);
}
