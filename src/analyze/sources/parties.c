/* Turns the cast into the document's sources, and keeps what the checks ask about parties. */
#include "analyze/sources/parties.h"

#include "analyze/sources/cast.h"

typedef struct {
    bool voice, withheld;
} source_facts;

struct sy_parties {
    sy_named_party *items;
    uint32_t count;
    int32_t *party_at; /* for each token */
    source_facts *sources;
};

static const char *string_of(sy_document *document, sy_range range) {
    return sy_range_empty(range) ? NULL : sy_range_string(&document->arena, &document->text, range);
}

static uint64_t words_key(const sy_text *text, uint64_t key, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        key = sy_hash_join(key, text->tokens.items[at].word);
    return key;
}

/* A surname or a first name alone is no alias, but another spelling of one is. */
static bool is_part_of_name(const sy_text *text, sy_range part, sy_range name) {
    for (uint32_t at = part.token_start; at < part.token_end; at++) {
        bool found = false;
        for (uint32_t other = name.token_start; other < name.token_end && !found; other++)
            found = text->tokens.items[at].word == text->tokens.items[other].word;
        if (!found)
            return false;
    }
    return true;
}

static void add_aliases(sy_cast *cast) {
    sy_document *document = cast->document;
    const sy_text *text = &document->text;
    sy_map seen = {0};
    for (uint32_t i = 0; i < cast->names.count; i++) {
        const sy_name *name = &cast->names.items[i];
        const sy_party *party = name->party;
        if (!party || party->source == SAYSO_NONE ||
            (name->alias_of == SAYSO_NONE && is_part_of_name(text, name->range, party->name)))
            continue;
        uint64_t key = words_key(text, party->index, name->range);
        if (key == words_key(text, party->index, party->name) || sy_map_get(&seen, key, false))
            continue;
        const char *alias = string_of(document, name->range);
        if (alias && sy_map_put(&cast->arena, &seen, key, true))
            SY_PUSH(&document->arena, document->sources.items[party->source].aliases, alias);
    }
}

static sy_range nickname_in(const sy_document *document, sy_range name) {
    sy_range nickname = {0};
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        if (sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE))
            nickname.token_start = at + 1;
        else if (sy_kind_at(document, at, SY_TOKEN_CLOSE_QUOTE) && nickname.token_start)
            nickname.token_end = at;
    }
    return nickname;
}

static int32_t source_of(sy_cast *cast, sy_party *party) {
    sy_document *document = cast->document;
    if (!party || party->source != SAYSO_NONE)
        return party ? party->source : SAYSO_NONE;
    if (!party->mentions.count)
        SY_PUSH(&cast->arena, party->mentions, party->name);
    sy_source source = {
        .name = string_of(document, party->name),
        .kind = party->kind,
        .role = string_of(document, party->role),
        .organization =
            string_of(document, party->principal ? party->principal->name : party->affiliation),
        .anonymity_reason = string_of(document, party->anonymity_reason),
        .mentions = {sy_arena_copy(&document->arena, party->mentions.items, party->mentions.count,
                                   sizeof(sy_range)),
                     party->mentions.count, party->mentions.count},
    };
    sy_range nickname = nickname_in(document, party->name);
    if (party->kind == SAYSO_KIND_PERSON && !sy_range_empty(nickname))
        SY_PUSH(&document->arena, source.aliases, string_of(document, nickname));
    if (!document->arena.failed && SY_PUSH(&document->arena, document->sources, source))
        party->source = (int32_t)document->sources.count - 1;
    return party->source;
}

static void keep_parties(sy_cast *cast) {
    sy_document *document = cast->document;
    sy_arena *arena = &document->arena;
    struct sy_parties *kept = SY_NEW(arena, struct sy_parties, 1);
    if (!kept)
        return;
    *kept =
        (struct sy_parties){SY_NEW(arena, sy_named_party, cast->parties.count), cast->parties.count,
                            SY_NEW(arena, int32_t, document->text.tokens.count),
                            SY_NEW(arena, source_facts, document->sources.count)};
    if (arena->failed)
        return;
    for (uint32_t i = 0; i < kept->count; i++) {
        const sy_party *party = cast->parties.items[i];
        kept->items[i] = (sy_named_party){sy_named(party) ? string_of(document, party->name) : NULL,
                                          party->type, party->source, SAYSO_NONE, i};
    }
    for (uint32_t i = 0; i < kept->count; i++) {
        const sy_party *party = cast->parties.items[i];
        if (party->source == SAYSO_NONE)
            continue;
        kept->sources[party->source] = (source_facts){party->voice, party->withheld};
        if (party->voice && party->principal)
            kept->items[party->principal->index].voice = party->source;
    }
    for (uint32_t at = 0; at < document->text.tokens.count; at++) {
        const sy_name *name = sy_name_at(cast, at);
        kept->party_at[at] = name && name->party ? (int32_t)name->party->index : SAYSO_NONE;
    }
    document->parties = kept;
}

void sy_publish_cast(sy_cast *cast, sy_party *const *speakers, sy_party *const *relays) {
    sy_document *document = cast->document;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        document->statements.items[i].speaker = source_of(cast, speakers[i]);
        document->statements.items[i].via = source_of(cast, relays[i]);
    }
    add_aliases(cast);
    keep_parties(cast);
}

uint32_t sy_party_count(const sy_document *document) {
    return document->parties ? document->parties->count : 0;
}

const sy_named_party *sy_party_at(const sy_document *document, uint32_t token) {
    const struct sy_parties *parties = document->parties;
    if (!parties || token >= document->text.tokens.count || parties->party_at[token] == SAYSO_NONE)
        return NULL;
    return &parties->items[parties->party_at[token]];
}

bool sy_source_is_voice(const sy_document *document, int32_t source) {
    return document->parties && source != SAYSO_NONE && document->parties->sources[source].voice;
}

bool sy_source_is_withheld(const sy_document *document, int32_t source) {
    return document->parties && source != SAYSO_NONE && document->parties->sources[source].withheld;
}
