#include "text/lexicon.h"

#include <string.h>

#include "base/asset.h"
#include "text/steps.h"

SY_ASSET(sy_lexicon_files);

/* A phrase is keyed by its list and its words. Each opening part of it has a key too, so that a
 * match can stop at the first word that leads nowhere. */
enum { VALUE_BITS = 0xFFFF, IS_ENTRY = 1 << 16, GOES_ON = 1 << 17 };

static size_t filter_bit(uint64_t key) { return key >> (64 - SY_LEXICON_FILTER_BITS); }

static int32_t look_up(const sy_lexicons *lexicons, uint64_t key) {
    size_t bit = filter_bit(key);
    return lexicons->filter[bit / 8] >> bit % 8 & 1 ? sy_map_get(&lexicons->phrases, key, 0) : 0;
}

static void add_line(sy_lexicons *lexicons, sy_lexicon_name name, sy_text *line) {
    int32_t value = 0;
    uint32_t digits = line->size;
    while (digits && line->bytes[digits - 1] >= '0' && line->bytes[digits - 1] <= '9')
        digits--;
    if (digits > 3 && memcmp(line->bytes + digits - 3, " = ", 3) == 0) {
        for (uint32_t i = digits; i < line->size; i++)
            value = (value * 10 + line->bytes[i] - '0') & VALUE_BITS;
        line->size = digits - 3;
    }
    line->tokens.count = 0;
    sy_find_tokens(&lexicons->arena, line);
    uint64_t key = name;
    for (uint32_t i = 0; i < line->tokens.count; i++) {
        key = sy_hash_join(key, line->tokens.items[i].word);
        int32_t known = look_up(lexicons, key);
        lexicons->filter[filter_bit(key) / 8] |= 1U << filter_bit(key) % 8;
        bool last = i + 1 == line->tokens.count;
        sy_map_put(&lexicons->arena, &lexicons->phrases, key,
                   last ? (known & GOES_ON) | IS_ENTRY | value : known | GOES_ON);
    }
}

bool sy_lexicons_load(sy_lexicons *lexicons) {
    const char *at = sy_lexicon_files;
    sy_text line = {0};
    for (sy_lexicon_name name = 0; name < SY_LEXICONS; name++, at++) {
        while (*at) {
            line.bytes = at;
            line.size = (uint32_t)strcspn(at, "\r\n");
            at += line.size;
            at += *at != '\0';
            if (line.bytes[0] != '#')
                add_line(lexicons, name, &line);
        }
    }
    return !lexicons->arena.failed;
}

void sy_lexicons_free(sy_lexicons *lexicons) { sy_arena_free(&lexicons->arena); }

sy_match sy_lexicon_match(const sy_lexicons *lexicons, sy_lexicon_name name, const sy_text *text,
                          sy_range range) {
    sy_match match = {0};
    uint64_t key = name;
    uint32_t end = SY_MIN(range.token_end, text->tokens.count);
    for (uint32_t at = range.token_start; at < end; at++) {
        key = sy_hash_join(key, text->tokens.items[at].word);
        int32_t known = look_up(lexicons, key);
        if (known & IS_ENTRY)
            match = (sy_match){at + 1 - range.token_start, known & VALUE_BITS};
        if (!(known & GOES_ON))
            break;
    }
    return match;
}

int sy_lexicon_word(const sy_lexicons *lexicons, sy_lexicon_name name, uint64_t word) {
    int32_t known = look_up(lexicons, sy_hash_join(name, word));
    return known & IS_ENTRY ? known & VALUE_BITS : -1;
}
