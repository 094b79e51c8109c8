/* Makes a source of each party that speaks or passes something on. */
#include "analyze/coreference/coreference.h"
#include "analyze/stages.h"

#include <stdlib.h>

static const char NAMELESS[] = "an unnamed source";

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

static void add_aliases(sy_document *document) {
    const sy_text *text = &document->text;
    sy_map seen = {0};
    for (uint32_t i = 0; i < document->entities.count; i++) {
        const sy_entity *name = &document->entities.items[i];
        const sy_party *party = name->party;
        if (!party || party->source == SAYSO_NONE ||
            (name->alias_of == SAYSO_NONE && is_part_of_name(text, name->range, party->words)))
            continue;
        uint64_t key = words_key(text, party->index, name->range);
        if (key == words_key(text, party->index, party->words) || sy_map_get(&seen, key, false))
            continue;
        const char *alias = string_of(document, name->range);
        if (alias && sy_map_put(&document->arena, &seen, key, true))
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

static int32_t source_of(sy_document *document, sy_party *party) {
    if (!party || party->source != SAYSO_NONE)
        return party ? party->source : SAYSO_NONE;
    const sy_party *principal = party->implied ? NULL : party->principal;
    sy_source source = {
        .party = party,
        .name = sy_range_empty(party->words) ? NAMELESS : string_of(document, party->words),
        .kind = party->kind,
        .role = string_of(document, party->role),
        .organization = string_of(document, principal ? principal->words : party->affiliation),
        .anonymity_reason = string_of(document, party->anonymity_reason),
    };
    sy_range nickname = nickname_in(document, party->words);
    if (party->kind == SAYSO_KIND_PERSON && !sy_range_empty(nickname))
        SY_PUSH(&document->arena, source.aliases, string_of(document, nickname));
    if (!document->arena.failed && SY_PUSH(&document->arena, document->sources, source))
        party->source = (int32_t)document->sources.count - 1;
    if (party->represents && party->principal)
        party->principal->voice = party->source;
    return party->source;
}

static void add_mention(sy_document *document, const sy_party *party, sy_range words) {
    if (party && party->source != SAYSO_NONE && !sy_range_empty(words))
        SY_PUSH(&document->arena, document->sources.items[party->source].mentions, words);
}

static int by_start(const void *left, const void *right) {
    const sy_range *a = left, *b = right;
    return a->token_start != b->token_start
               ? (a->token_start > b->token_start) - (a->token_start < b->token_start)
               : (a->token_end < b->token_end) - (a->token_end > b->token_end);
}

static void add_mentions(sy_document *document) {
    for (uint32_t i = 0; i < document->entities.count; i++)
        add_mention(document, document->entities.items[i].party, document->entities.items[i].range);
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        if (statement->speaker != SAYSO_NONE)
            add_mention(document, document->sources.items[statement->speaker].party,
                        statement->mention);
    }
    for (uint32_t i = 0; i < document->sources.count; i++) {
        sy_source *source = &document->sources.items[i];
        sy_ranges *mentions = &source->mentions;
        if (!mentions->count)
            add_mention(document, source->party, source->party->words);
        if (!mentions->count)
            continue;
        qsort(mentions->items, mentions->count, sizeof *mentions->items, by_start);
        uint32_t kept = 1;
        for (uint32_t next = 1; next < mentions->count; next++)
            if (mentions->items[next].token_start >= mentions->items[kept - 1].token_end)
                mentions->items[kept++] = mentions->items[next];
        mentions->count = kept;
    }
}

static bool is_brief(const sy_document *document, const sy_statement *statement) {
    sy_range extent = sy_statement_extent(statement);
    return !sy_has_quotation(document, statement) &&
           sy_holds(sy_sentence_at(document, extent.token_start), extent.token_end - 1);
}

/* In "It sank, the Courier reported, citing two officials", the citing says nothing more. */
static bool only_cites(const sy_document *document, uint32_t index) {
    const sy_statement *all = document->statements.items, *own = &all[index];
    if (!own->relay || !sy_fits(document, SY_RELAYS_CITING, own->cue.token_start))
        return false;
    sy_range sentence = sy_sentence_at(document, own->cue.token_start);
    for (uint32_t i = index - (index > 0); i <= index + 1 && i < document->statements.count; i++)
        if (i != index && all[i].party == own->party && all[i].content.count &&
            sy_holds(sentence, all[i].cue.token_start))
            return true;
    return false;
}

/* Inside another's words, a statement by nobody known, or by that same speaker, adds no voice.
 * Elsewhere, a brief, doubtful one with nobody behind it is wrong two times in three. */
static void drop_idle_statements(sy_document *document) {
    sy_statement *statements = document->statements.items;
    uint32_t kept = 0;
    for (uint32_t i = document->statements.count; i-- > 0;) {
        const sy_statement *holder =
            statements[i].nested ? &statements[statements[i].within] : NULL;
        bool idle = holder ? !statements[i].party || statements[i].party == holder->party
                           : !statements[i].party && statements[i].confidence < 0.5F &&
                                 is_brief(document, &statements[i]);
        bool writer = statements[i].party && statements[i].party->writer && !statements[i].turn;
        if ((idle || writer || only_cites(document, i)) && !statements[i].stance)
            statements[i].content.count = 0;
    }
    for (uint32_t i = 0; i < document->statements.count; i++)
        if (statements[i].content.count || statements[i].stance)
            statements[kept++] = statements[i];
    document->statements.count = kept;
    sy_nest_statements(document);
}

static sy_party *first_member(sy_party *party) {
    return party && party->members.count ? party->members.items[0] : party;
}

void sy_list_sources(sy_document *document) {
    drop_idle_statements(document);
    for (uint32_t i = 0; i < document->statements.count && !document->arena.failed; i++) {
        sy_statement *statement = &document->statements.items[i];
        sy_party *party = statement->party, *relay = statement->relay;
        statement->speaker = source_of(document, first_member(party));
        for (uint32_t member = 1; party && member < party->members.count; member++)
            SY_PUSH(&document->arena, statement->co_speakers,
                    source_of(document, party->members.items[member]));
        if (statement->nested) {
            const sy_statement *holder = &document->statements.items[statement->within];
            relay = first_member(holder->party);
            /* "Ruiz denied that Vale told her" does not report that he did. */
            if ((holder->mode == SAYSO_MODE_UNSAID || holder->stance == SAYSO_STANCE_DENIES) &&
                sy_holds(sy_sentence_at(document, statement->cue.token_start),
                         holder->cue.token_start))
                statement->mode = statement->stance ? statement->mode : SAYSO_MODE_UNSAID;
        }
        if (relay && relay != party && !relay->own)
            statement->via = source_of(document, relay);
    }
    for (uint32_t i = 0; i < document->parties.count; i++)
        document->parties.items[i]->name = string_of(document, document->parties.items[i]->words);
    if (document->arena.failed)
        return;
    add_aliases(document);
    add_mentions(document);
}
