/* Finds which sources two versions share. An unnamed source matches only its own description. */
#include <string.h>

#include "diff/version.h"
#include "lang/diff.h"

/* From the surest sign to the weakest. */
typedef enum { BY_NAME, BY_ALIAS, BY_PART, SIGNS } sign;

enum { MOST_KEYS = 8 };

/* Of its first `most` words. */
static uint64_t key_of(sy_arena *arena, const char *name, sy_voice_kind voice, uint32_t most) {
    uint64_t key = voice;
    sy_arena scratch = {0};
    sy_text text = {0};
    arena->failed |= name && !sy_text_parse(&scratch, name, (uint32_t)strlen(name), &text);
    for (uint32_t at = 0; at < text.tokens.count && most; at++) {
        const sy_token *token = &text.tokens.items[at];
        if (token->kind > SY_TOKEN_NUMBER ||
            sy_has_feature(SY_LEX_SMALL_WORDS, token->word, SY_SMALL_WORDS_ARTICLE))
            continue;
        key = sy_hash_join(key, token->word);
        most--;
    }
    sy_arena_free(&scratch);
    return key;
}

/* The part that is kept for short is "Ruiz" of "Ana Ruiz", and "Kestrel" of "Kestrel Haulage". */
static uint32_t keys_of(sy_arena *arena, const sy_version *version, uint32_t index, sign by,
                        uint64_t *keys) {
    const sayso_source *source = &version->result->sources[index];
    sy_voice_kind voice = sy_voice_kind_of(source);
    bool person = source->kind == SAYSO_KIND_PERSON;
    if (by != BY_NAME && voice != SY_VOICE_NAMED)
        return 0;
    uint32_t count = 1;
    keys[0] = by == BY_PART && person
                  ? sy_hash_join(voice, sy_surname(&version->sources[index].name))
                  : key_of(arena, source->name, voice, by == BY_PART ? 1 : UINT32_MAX);
    /* People who share a surname share that alias too. */
    for (uint32_t i = 0; by == BY_ALIAS && !person && i < source->alias_count && count < MOST_KEYS;
         i++)
        keys[count++] = key_of(arena, source->aliases[i], voice, UINT32_MAX);
    return count;
}

static bool is_free(const sy_cited *source) {
    return source->heard && source->partner == SAYSO_NONE;
}

static void match_by(sy_arena *arena, sy_version *before, sy_version *after, sign by) {
    uint64_t keys[MOST_KEYS];
    sy_map first = {0};
    /* The next source with the same first key: a story may have "an official" twice. */
    int32_t *next = SY_NEW(arena, int32_t, after->result->source_count);
    for (uint32_t i = after->result->source_count; next && i--;) {
        uint32_t count = is_free(&after->sources[i]) ? keys_of(arena, after, i, by, keys) : 0;
        next[i] = count ? sy_map_get(&first, keys[0], SAYSO_NONE) : SAYSO_NONE;
        for (uint32_t k = 0; k < count; k++)
            sy_map_put(arena, &first, keys[k], (int32_t)i);
    }
    for (uint32_t i = 0; next && i < before->result->source_count; i++) {
        uint32_t count = is_free(&before->sources[i]) ? keys_of(arena, before, i, by, keys) : 0;
        for (uint32_t k = 0; k < count && is_free(&before->sources[i]); k++) {
            int32_t other = sy_map_get(&first, keys[k], SAYSO_NONE);
            if (other == SAYSO_NONE || !is_free(&after->sources[other]) ||
                (by == BY_PART &&
                 !sy_may_be_one_person(&before->sources[i].name, &after->sources[other].name)))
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
