#include "diff/changes.h"

#include <string.h>

#include "analyze/document.h"
#include "text/excerpt.h"

enum { LONGEST_TEXT = 1200 };

static const char *const messages[] = {
    [SAYSO_CHANGE_SOURCE_ADDED] = "A source was added.",
    [SAYSO_CHANGE_SOURCE_DROPPED] = "A source was dropped.",
    [SAYSO_CHANGE_QUOTE_CHANGED] = "The words of a quotation changed.",
    [SAYSO_CHANGE_SPEAKER_CHANGED] = "A statement moved to another speaker.",
    [SAYSO_CHANGE_ATTRIBUTION_REMOVED] = "What a source said is now stated as fact.",
    [SAYSO_CHANGE_ATTRIBUTION_ADDED] = "What was stated as fact is now attributed.",
    [SAYSO_CHANGE_HEDGE_REMOVED] = "A hedge was removed.",
    [SAYSO_CHANGE_HEDGE_ADDED] = "A hedge was added.",
    [SAYSO_CHANGE_DENIAL_ADDED] = "A denial was added.",
    [SAYSO_CHANGE_DENIAL_REMOVED] = "A denial was removed.",
    [SAYSO_CHANGE_STANCE_CHANGED] = "A source's stance changed.",
    [SAYSO_CHANGE_STATEMENT_ADDED] = "A statement was added.",
    [SAYSO_CHANGE_STATEMENT_REMOVED] = "A statement was removed.",
};

const char *sy_diff_format(sy_diff *c, const char *format, const char *a, const char *b) {
    sy_buffer text = {0};
    sy_buffer_format(&text, format, a, b);
    const char *kept = sy_arena_string(c->kept, sy_buffer_string(&text));
    c->kept->failed |= text.failed;
    sy_buffer_free(&text);
    return kept;
}

static sayso_change_side side_of(sy_diff *c, int side, sayso_span span, int32_t speaker) {
    const sy_version *version = &c->versions[side];
    const sayso_result *result = version->result;
    const char *name = speaker == SAYSO_NONE ? NULL : result->sources[speaker].name;
    return (sayso_change_side){sy_excerpt_of(c->kept, result->article.text + span.byte_start,
                                             span.byte_end - span.byte_start, LONGEST_TEXT),
                               name ? sy_excerpt_of(c->kept, name, strlen(name), LONGEST_TEXT)
                                    : NULL,
                               span, sy_place_of_span(&version->lines, result, span)};
}

sayso_change_side sy_range_side(sy_diff *c, int side, sy_range range, int32_t speaker) {
    return side_of(c, side, sy_range_span(&c->versions[side].text, range), speaker);
}

static void widen(sayso_span *whole, sayso_spans parts) {
    if (!parts.count)
        return;
    whole->byte_start = SY_MIN(whole->byte_start, parts.items[0].byte_start);
    whole->byte_end = SY_MAX(whole->byte_end, parts.items[parts.count - 1].byte_end);
}

sayso_change_side sy_statement_side(sy_diff *c, int side, uint32_t index, int32_t speaker) {
    const sayso_statement *statement = &c->versions[side].result->statements[index];
    sayso_span whole = {UINT32_MAX, 0};
    widen(&whole, statement->source);
    widen(&whole, statement->cue);
    widen(&whole, statement->content);
    whole.byte_start = SY_MIN(whole.byte_start, whole.byte_end);
    return side_of(c, side, whole, speaker);
}

bool sy_is_news(sy_diff *c, sayso_change_kind kind, uint64_t place) {
    uint64_t key = sy_hash_join(kind, place);
    return !sy_map_get(&c->reported, key, 0) && sy_map_put(c->scratch, &c->reported, key, 1);
}

void sy_add_change(sy_diff *c, sayso_change_kind kind, sayso_change_side before,
                   sayso_change_side after, const char *message) {
    SY_PUSH(c->kept, c->changes,
            (sayso_change){kind, before, after, message ? message : messages[kind]});
}
