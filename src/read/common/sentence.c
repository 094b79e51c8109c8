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
