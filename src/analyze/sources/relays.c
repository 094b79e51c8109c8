/* Finds second-hand sourcing: the outlet through which a statement reached this article. */
#include <string.h>

#include "analyze/sources/cast.h"

enum { REACH = 40, MASTHEAD_PARAGRAPHS = 4 };

typedef struct {
    sy_cast *cast;
    bool *own; /* for each party, whether it is the article's own outlet */
} relays;

/* The letters and digits of a string, in small letters and without a leading "the". */
static size_t plain_letters(const char *text, size_t size, char *letters, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < size && count + 1 < capacity; i++) {
        char small = (char)(text[i] | 0x20);
        if (small >= 'a' && small <= 'z')
            letters[count++] = small;
        if (count == 3 && text[i] == ' ' && !memcmp(letters, "the", 3))
            count = 0;
    }
    letters[count] = '\0';
    return count;
}

/* "Fox" is the outlet "Fox Online News", and "The Times" is "New York Times - News". */
static bool is_called(const sy_document *document, sy_range name, const char *outlet) {
    char letters[64];
    sayso_span span = sy_range_span(&document->text, name);
    size_t count = plain_letters(document->text.bytes + span.byte_start,
                                 span.byte_end - span.byte_start, letters, sizeof letters);
    if (count > 6 && !strcmp(letters + count - 4, "news"))
        letters[count - 4] = '\0';
    return count > 1 && outlet[0] &&
           (strstr(outlet, letters) || (strlen(outlet) > 2 && strstr(letters, outlet)));
}

/* "LONDON (Reuters) -", or a line near the top that holds the outlet's name and little else. */
static bool is_masthead(const sy_document *document, const sy_name *name) {
    sy_range range = name->range, paragraph = sy_paragraph_at(document, range.token_start);
    if (document->text.tokens.items[range.token_start].paragraph >= MASTHEAD_PARAGRAPHS)
        return false;
    if (SY_IS(document, range.token_start - 1, "(") && SY_IS(document, range.token_end, ")"))
        return !sy_wordlike_at(document, range.token_end + 1) ||
               sy_opens_at(document, range.token_start - 1);
    bool ends_line = range.token_end == paragraph.token_end ||
                     sy_flag_at(document, range.token_end, SY_STARTS_LINE);
    uint32_t start = range.token_start - SY_IS(document, range.token_start - 1, "the");
    return ends_line &&
           (sy_flag_at(document, start, SY_STARTS_LINE) ||
            (SY_IS(document, paragraph.token_start, "by") && sy_length(paragraph) < 16));
}

static void find_own_outlet(relays *r) {
    const sy_document *document = r->cast->document;
    const char *given = document->result.article.outlet;
    char outlet[64] = "";
    if (given)
        plain_letters(given, strlen(given), outlet, sizeof outlet);
    for (uint32_t i = 0; i < r->cast->names.count; i++) {
        const sy_name *name = &r->cast->names.items[i];
        if (name->party && name->party->kind == SAYSO_KIND_ORGANIZATION &&
            !r->own[name->party->index])
            r->own[name->party->index] =
                is_masthead(document, name) || (given && is_called(document, name->range, outlet));
    }
}

/* The party named or described by the phrase that starts at `at`. */
static sy_party *party_from(const sy_cast *cast, uint32_t at, uint32_t end, sy_phrase *phrase) {
    *phrase = sy_read_phrase(cast, (sy_range){SY_MIN(at, end), end});
    if (sy_range_empty(phrase->core))
        return NULL;
    /* "the Tessaly Courier newspaper", "CNN's Ana Ruiz" */
    for (uint32_t word = phrase->core.token_start; word < phrase->core.token_end; word++) {
        const sy_name *name = sy_name_at(cast, word);
        if (!name || !name->party)
            continue;
        word = name->range.token_end - 1;
        sy_noun next = sy_read_noun(cast->document, word + 1);
        name->party->outlet |=
            name->party->type == SY_ENTITY_ORGANIZATION &&
            (next.class == SY_NOUN_OUTLET || SY_IS(cast->document, word + 1, "news"));
        if (name->party->outlet)
            return name->party;
    }
    return phrase->name ? phrase->name->party : cast->meant[phrase->head];
}

/* Someone who is told a thing and has a name that says nothing of a trade is likely an outlet. */
static bool may_be_outlet(const sy_document *document, const sy_party *party) {
    return party->type == SY_ENTITY_ORGANIZATION && !party->sort &&
           !sy_reads_as_body(document, party->name) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, party->name.token_start);
}

typedef enum { NO_LEAD, TO_OUTLET, TO_LISTENER, TO_ANYONE } lead;

/* How the word at `at` leads to whoever passes a statement on. */
static lead lead_at(const sy_document *document, uint32_t at) {
    if (sy_value_at(document, SY_LEX_TELLING_VERBS, at) == 1)
        return TO_LISTENER;
    if (sy_among(document, at, " by in ") && sy_among(document, at - 1, " saying quoted cited "))
        return TO_ANYONE;
    if (sy_among(document, at, " with to ") &&
        sy_among(document, at - 1, " interview interviews speaking spoke talking "))
        return TO_LISTENER;
    return sy_among(document, at, " to with by on in for ") ? TO_OUTLET : NO_LEAD;
}

/* The outlet named in the words around a statement's cue. */
static sy_party *relay_beside(const sy_cast *cast, const sy_statement *statement,
                              const sy_party *speaker) {
    const sy_document *document = cast->document;
    sy_range around = sy_around(document, statement->cue.token_start, REACH);
    for (uint32_t at = around.token_start; at + 1 < around.token_end; at++) {
        bool own_cue = sy_holds(statement->cue, at);
        bool according = SY_IS(document, at - 1, "according");
        if (sy_quoted_at(document, at) || sy_in_name(cast, at) ||
            (!own_cue && sy_role_at(cast, at) != SY_ROLE_NONE && !according &&
             !(sy_holds(statement->source, at) &&
               sy_among(document, at - 1, " obtained seen reviewed quoted "))))
            continue;
        lead how = lead_at(document, at);
        uint32_t tag_end = SY_MAX(statement->cue.token_end, statement->source.token_end);
        if (how == TO_OUTLET && !according && at > tag_end + 5)
            continue;
        sy_phrase phrase;
        sy_party *party = how ? party_from(cast, at + 1, around.token_end, &phrase) : NULL;
        if (!party || party == speaker || party == speaker->principal ||
            (sy_role_at(cast, phrase.head) == SY_ROLE_CONTENT && !according && how == TO_OUTLET))
            continue;
        bool social = SY_IS(document, phrase.head - 1, "social") ||
                      (!sy_named(party) &&
                       (party->kind != SAYSO_KIND_ORGANIZATION ||
                        sy_length(party->name) < 2 + (how == TO_OUTLET) ||
                        sy_among(document, party->name.token_start + 1, " media press ")));
        if ((party->outlet && !social) ||
            (how == TO_LISTENER && phrase.name &&
             sy_entity_type_at(document, phrase.head) == SY_ENTITY_ORGANIZATION &&
             may_be_outlet(document, party)) ||
            (how == TO_ANYONE && sy_named(party) && party->type != SY_ENTITY_PLACE))
            return party;
    }
    return NULL;
}

/* "…, the governor said, the agency reported", and "The agency quoted the governor as saying". */
static sy_party *relay_reporting(const sy_cast *cast, const sy_statement *statement,
                                 const sy_party *speaker) {
    const sy_document *document = cast->document;
    sy_range around = sy_around(document, statement->cue.token_start, 2 * REACH);
    for (uint32_t at = around.token_start + 1; at < around.token_end; at++) {
        if (sy_quoted_at(document, at) || sy_holds(statement->cue, at) ||
            !sy_among(document, at, " reported reports quoted quotes cited said "))
            continue;
        bool before = at < statement->source.token_start && statement->source.token_start - at <= 2;
        bool after = at > statement->cue.token_start && !sy_wordlike_at(document, at + 1);
        after |= at > statement->cue.token_start && sy_among(document, at + 1, " on earlier ");
        if (!before && !after)
            continue;
        uint32_t last = at - 1 - sy_among(document, at - 1, " has had also later ");
        if (last < around.token_start || last >= at)
            continue;
        sy_phrase phrase;
        sy_party *party = party_from(cast, sy_phrase_start(cast, last), last + 1, &phrase);
        if (party && party != speaker && party->kind == SAYSO_KIND_ORGANIZATION &&
            (party->outlet || !SY_IS(document, at, "said")))
            return party;
    }
    return NULL;
}

/* "…, the Courier reported, citing two officials" */
static sy_party *cited_by(sy_cast *cast, const sy_statement *statement) {
    const sy_document *document = cast->document;
    sy_range around = sy_around(document, statement->cue.token_start, 2 * REACH);
    for (uint32_t at = around.token_start; at + 1 < around.token_end; at++) {
        if (sy_quoted_at(document, at) || !sy_among(document, at, " citing quoting "))
            continue;
        sy_phrase phrase;
        sy_party *party = party_from(cast, at + 1, around.token_end, &phrase);
        if (party && !phrase.name && !party->mentions.count)
            SY_PUSH(&cast->arena, party->mentions, phrase.core);
        return party;
    }
    return NULL;
}

void sy_find_relays(sy_cast *cast, sy_party **speakers, sy_party **found) {
    const sy_document *document = cast->document;
    relays r = {cast, SY_NEW(&cast->arena, bool, cast->parties.count)};
    if (!r.own)
        return;
    find_own_outlet(&r);
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        sy_party *speaker = speakers[i], *relay = NULL;
        if (!speaker || sy_range_empty(statement->cue) ||
            !sy_has_telling_verb(document, statement->cue) ||
            sy_among(document, statement->cue.token_start, " declined refused did "))
            continue;
        sy_party *cited = speaker->outlet ? cited_by(cast, statement) : NULL;
        if (cited && cited != speaker) {
            speakers[i] = cited;
            relay = speaker;
        }
        if (!relay && !speaker->outlet)
            relay = relay_beside(cast, statement, speaker);
        if (!relay && !speaker->outlet)
            relay = relay_reporting(cast, statement, speaker);
        if (relay && !r.own[relay->index])
            found[i] = relay;
    }
}
