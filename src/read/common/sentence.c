#include "read/common/sentence.h"

#include "base/arena.h"

static sy_slice without_closers(sy_slice text) {
    static const char *const closers[] = {"\"", "'", ")", "]", "”", "’", "»", "“", "」", " "};
    for (size_t i = 0, taken = 0; i < SY_COUNT(closers) && taken < 4; i++)
        if (sy_slice_ends(text, closers[i])) {
            text.size -= strlen(closers[i]);
            taken++;
            i = (size_t)-1;
        }
    return text;
}

bool sy_ends_sentence(sy_slice text) {
    static const char *const stops[] = {".", "!", "?", ":", "…", "。", "！", "？", "।", "؟"};
    text = without_closers(text);
    for (size_t i = 0; i < SY_COUNT(stops); i++)
        if (sy_slice_ends(text, stops[i]))
            return true;
    return false;
}

bool sy_opens_quotation(sy_slice text) {
    return sy_slice_starts(text, "\"") || sy_slice_starts(text, "“") || sy_slice_starts(text, "‘");
}

bool sy_closes_quotation(sy_slice text) {
    return sy_slice_ends(text, "\"") || sy_slice_ends(text, "”") || sy_slice_ends(text, "’");
}

void sy_add_words(sy_buffer *out, sy_slice text) {
    bool gap = false;
    for (text = sy_slice_trim(text); text.size;) {
        size_t space = sy_slice_space(text);
        if (!space && gap)
            sy_buffer_add_byte(out, ' ');
        if (!space)
            sy_buffer_add_byte(out, text.data[0]);
        gap = space;
        text = sy_slice_from(text, SY_MAX(space, 1));
    }
}
