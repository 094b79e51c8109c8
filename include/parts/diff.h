/* ---- How the sourcing changed between two versions ---- */

typedef enum {
    SAYSO_CHANGE_SOURCE_ADDED,
    SAYSO_CHANGE_SOURCE_DROPPED,
    SAYSO_CHANGE_QUOTE_CHANGED,
    SAYSO_CHANGE_SPEAKER_CHANGED,
    SAYSO_CHANGE_ATTRIBUTION_REMOVED,
    SAYSO_CHANGE_ATTRIBUTION_ADDED,
    SAYSO_CHANGE_HEDGE_REMOVED,
    SAYSO_CHANGE_HEDGE_ADDED,
    SAYSO_CHANGE_DENIAL_ADDED,
    SAYSO_CHANGE_DENIAL_REMOVED,
    SAYSO_CHANGE_STANCE_CHANGED,
    SAYSO_CHANGE_STATEMENT_ADDED,
    SAYSO_CHANGE_STATEMENT_REMOVED,
    SAYSO_CHANGE_NUMBER_CHANGED,
    SAYSO_CHANGE_NAME_CHANGED,
    SAYSO_CHANGE_DATE_CHANGED,
    SAYSO_CHANGE_NEGATION_CHANGED
} sayso_change_kind;

/* "source-added" and so on. NULL past the last value. */
SAYSO_API const char *sayso_change_name(sayso_change_kind kind);

/* What one version has of a change. */
typedef struct {
    const char *text;    /* on one line; NULL, with the rest zero, where it has nothing to show */
    const char *speaker; /* or NULL */
    sayso_span span;
    sayso_place place;
} sayso_change_side;

/* No change pairs an anonymous source with a named one. Where an anonymous source's words leave
 * while a named one's arrive, or the reverse, its change has neither side. */
typedef struct {
    sayso_change_kind kind;
    sayso_change_side before, after;
    const char *message;
} sayso_change;

/* Owns everything it points to. */
typedef struct {
    const sayso_change *items; /* by kind, and then in order of position */
    uint32_t count;
} sayso_changes;

/* Either result may have been read back from JSON or an archive. The caller frees `*changes`. */
SAYSO_API sayso_status sayso_diff(const sayso_result *before, const sayso_result *after,
                                  sayso_changes **changes, sayso_error *error);
SAYSO_API void sayso_changes_free(sayso_changes *changes);

/* JSON Lines, a line for each change: "id", "change", "message", "old" and "new". A side is null,
 * or has "speaker", "text", "span" (in code points), "line", "column" and "paragraph".
 * `*bytes` ends in a NUL that `*size` does not count; the caller frees it with free(). */
SAYSO_API sayso_status sayso_changes_json(const sayso_result *before, const sayso_result *after,
                                          const sayso_changes *changes, char **bytes, size_t *size,
                                          sayso_error *error);

#include "editor.h"
