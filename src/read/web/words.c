/* Word hashes and sets of three-word runs. */
#include "read/web/words.h"
#include "base/hash.h"
#include "read/common/cut.h"

enum { MAX_RUNS = 500000 }; /* more than any story has */

/* The size of the space or punctuation at the start, or 0 for part of a word. */
static size_t gap_size(const char *text, size_t size) {
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80)
        return !sy_is_alphanumeric(text[0]);
    if (first == 0xC2 && size >= 2) /* no-break space, guillemets, © */
        return 2;
    bool general_or_cjk = (first == 0xE2 || first == 0xE3) && size >= 3 && text[1] == '\x80';
    return general_or_cjk ? 3 : 0;
}

bool sy_words_next(sy_slice *rest, uint64_t *hash) {
    size_t at = 0, gap;
    while (at < rest->size && (gap = gap_size(rest->data + at, rest->size - at)))
        at += gap;
    bool found = at < rest->size;
    *hash = SY_HASH_START;
    for (; at < rest->size && !gap_size(rest->data + at, rest->size - at); at++)
        *hash = sy_hash_step(*hash, (unsigned char)sy_ascii_lower(rest->data[at]));
    if (at)
        *rest = sy_slice_from(*rest, at);
    return found;
}

uint64_t sy_words_hash(sy_slice text) {
    uint64_t all = 0;
    for (uint64_t word; sy_words_next(&text, &word);)
        all = sy_hash_join(all, word);
    return all;
}

typedef struct {
    sy_slice rest;
    uint64_t last, last_two;
    size_t words;
} run_reader;

static bool next_run(run_reader *reader, uint64_t *run) {
    for (uint64_t word; sy_words_next(&reader->rest, &word);) {
        *run = sy_hash_join(reader->last_two, word);
        reader->last_two = sy_hash_join(reader->last, word);
        reader->last = word;
        if (++reader->words >= 3)
            return true;
    }
    return false;
}

void sy_runs_add(sy_arena *arena, sy_map *runs, sy_slice text) {
    run_reader reader = {.rest = text};
    for (uint64_t run;
         runs->count < MAX_RUNS && next_run(&reader, &run) && sy_map_put(arena, runs, run, 1);)
        continue;
}

float sy_runs_share(const sy_map *runs, sy_slice text) {
    run_reader reader = {.rest = text};
    size_t known = 0;
    for (uint64_t run; runs->count && next_run(&reader, &run);)
        known += (size_t)sy_map_get(runs, run, 0);
    return known ? (float)known / (float)(reader.words - 2) : 0;
}

bool sy_list_line(sy_slice *rest, sy_slice *line) {
    while (sy_slice_line(rest, line))
        if (line->size && line->data[0] != '#')
            return true;
    return false;
}
