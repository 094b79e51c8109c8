/* Finds which sources two versions share. An unnamed source matches only its own description. */
#include <string.h>

#include "diff/version.h"

/* From the surest sign to the weakest. */
typedef enum { BY_NAME, BY_ALIAS, BY_PART, SIGNS } sign;

enum { MOST_KEYS = 8 };

typedef struct {
    uint64_t words[16];
    uint32_t count;
} name;

static name name_of(sy_arena *arena, const char *string) {
    name result = {0};
    sy_arena scratch = {0};
    sy_text text = {0};
    if (string && !sy_text_parse(&scratch, string, (uint32_t)strlen(string), &text))
        arena->failed = true;
    for (uint32_t at = 0; at < text.tokens.count && result.count < SY_COUNT(result.words); at++)
        if (text.tokens.items[at].kind <= SY_TOKEN_NUMBER && !sy_is(&text, at, "the") &&
            !sy_is(&text, at, "a") && !sy_is(&text, at, "an"))
            result.words[result.count++] = text.tokens.items[at].word;
    sy_arena_free(&scratch);
    return result;
}

static uint64_t key_of(name words, sy_voice voice) {
    uint64_t key = voice;
    for (uint32_t i = 0; i < words.count; i++)
        key = sy_hash_join(key, words.words[i]);
    return key;
}

/* "Ruiz" and "Ana Ruiz", "Kestrel" and "Kestrel Haulage Ltd"; not "Tom Ruiz" and "Ana Ruiz". */
static bool one_holds_other(name a, name b) {
    const name *shorter = a.count < b.count ? &a : &b, *longer = a.count < b.count ? &b : &a;
    uint32_t found = 0;
    for (uint32_t i = 0; i < longer->count && found < shorter->count; i++)
        found += longer->words[i] == shorter->words[found];
    return found == shorter->count;
}

static uint32_t keys_of(sy_arena *arena, const sayso_source *source, sign by, uint64_t *keys) {
    sy_voice voice = sy_voice_of(source);
    if (by != BY_NAME && voice != SY_VOICE_NAMED)
        return 0;
    name words = name_of(arena, source->name);
    uint32_t count = 0;
    if (by != BY_PART)
        keys[count++] = key_of(words, voice);
    else if (words.count)
        keys[count++] = words.words[source->kind == SAYSO_KIND_PERSON ? words.count - 1 : 0];
    /* People who share a surname share that alias too. */
    if (by == BY_ALIAS && source->kind != SAYSO_KIND_PERSON)
        for (uint32_t i = 0; i < source->alias_count && count < MOST_KEYS; i++)
            keys[count++] = key_of(name_of(arena, source->aliases[i]), voice);
    return count;
}

static bool is_free(const sy_cited *source) {
    return source->heard && source->partner == SAYSO_NONE;
}

static void match_by(sy_arena *arena, sy_version *before, sy_version *after, sign by) {
    const sayso_source *olds = before->result->sources, *news = after->result->sources;
    uint64_t keys[MOST_KEYS];
    sy_map first = {0};
    /* The next source with the same first key: a story may have "an official" twice. */
    int32_t *next = SY_NEW(arena, int32_t, after->result->source_count);
    for (uint32_t i = after->result->source_count; next && i--;) {
        uint32_t count = is_free(&after->sources[i]) ? keys_of(arena, &news[i], by, keys) : 0;
        next[i] = count ? sy_map_get(&first, keys[0], SAYSO_NONE) : SAYSO_NONE;
        for (uint32_t k = 0; k < count; k++)
            sy_map_put(arena, &first, keys[k], (int32_t)i);
    }
    for (uint32_t i = 0; next && i < before->result->source_count; i++) {
        uint32_t count = is_free(&before->sources[i]) ? keys_of(arena, &olds[i], by, keys) : 0;
        for (uint32_t k = 0; k < count && is_free(&before->sources[i]); k++) {
            int32_t other = sy_map_get(&first, keys[k], SAYSO_NONE);
            if (other == SAYSO_NONE || !is_free(&after->sources[other]) ||
                (by == BY_PART &&
                 !one_holds_other(name_of(arena, olds[i].name), name_of(arena, news[other].name))))
                continue;
            before->sources[i].partner = other;
            after->sources[other].partner = (int32_t)i;
            if (by != BY_ALIAS)
                sy_map_put(arena, &first, keys[k], next[other]);
        }
    }
}

void sy_match_sources(sy_arena *arena, sy_version *before, sy_version *after) {
    for (sign by = BY_NAME; by < SIGNS; by++)
        match_by(arena, before, after, by);
}
