/* Finds second-hand sourcing: the outlet through which a statement reached this article. */
#include "analyze/coreference/coreference.h"
#include "syntax/clauses.h"

enum { REACH = 40, MASTHEAD_PARAGRAPHS = 4 };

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
static bool is_masthead(const sy_document *document, const sy_entity *name) {
    sy_range range = name->range, paragraph = sy_paragraph_at(document, range.token_start);
    if (document->text.tokens.items[range.token_start].paragraph >= MASTHEAD_PARAGRAPHS)
        return false;
    if (sy_mark_at(document, range.token_start - 1, "(") &&
        sy_mark_at(document, range.token_end, ")"))
        return !sy_wordlike_at(document, range.token_end + 1) ||
               sy_opens_at(document, range.token_start - 1);
    bool ends_line = range.token_end == paragraph.token_end ||
                     sy_flag_at(document, range.token_end, SY_STARTS_LINE);
    uint32_t start = range.token_start - SY_SMALL(document, range.token_start - 1, THE);
    return ends_line && (sy_flag_at(document, start, SY_STARTS_LINE) ||
                         (sy_fits(document, SY_RELAYS_BYLINE, paragraph.token_start) &&
                          sy_length(paragraph) < 16));
}

static void find_own_outlet(sy_document *document) {
    const char *given = document->result.article.outlet;
    char outlet[64] = "";
    if (given)
        plain_letters(given, strlen(given), outlet, sizeof outlet);
    for (uint32_t i = 0; i < document->entities.count; i++) {
        const sy_entity *name = &document->entities.items[i];
        if (name->party && name->party->kind == SAYSO_KIND_ORGANIZATION && !name->party->own)
            name->party->own =
                is_masthead(document, name) || (given && is_called(document, name->range, outlet));
    }
}

static bool is_look_alike(const sy_document *document, uint32_t at) {
    const sy_entity *name = sy_entity_at(document, at);
    return (!name || name->range.token_end == at + 1) &&
           sy_fits(document, SY_RELAYS_LOOK_ALIKE, at);
}

/* The party of the phrase that starts at `at`: the outlet, in "CNN's Ana Ruiz". */
static sy_party *party_from(const sy_document *document, uint32_t at, uint32_t end) {
    sy_mention phrase = sy_mention_in(document, (sy_range){SY_MIN(at, end), end});
    if (sy_range_empty(phrase.core) || phrase.core.token_start > at + 1)
        return NULL;
    for (uint32_t word = at; word < phrase.core.token_end; word++) {
        const sy_entity *name = sy_entity_at(document, word);
        if (sy_pos_at(document, word) == SY_POS_PREPOSITION && !name)
            return NULL;
        if (!name || !name->party || is_look_alike(document, word))
            continue;
        word = name->range.token_end - 1;
        name->party->outlet |= name->party->type == SY_ENTITY_ORGANIZATION &&
                               sy_fits(document, SY_RELAYS_OUTLET_NOUN, word + 1);
        if (name->party->outlet)
            return name->party;
    }
    return is_look_alike(document, phrase.head) ? NULL : sy_party_meant(document, phrase.head);
}

/* Someone who is told a thing and has a name that says nothing of a trade is likely an outlet. */
static bool may_be_outlet(const sy_document *document, const sy_party *party) {
    return party->type == SY_ENTITY_ORGANIZATION && !party->sort &&
           !sy_reads_as_organization(document, party->words) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, party->words.token_start);
}

/* Whether a party that these words lead to passes the statement on. */
static bool relays(const sy_document *document, int lead, const sy_party *party) {
    bool vague =
        !sy_named(party) && (party->kind != SAYSO_KIND_ORGANIZATION ||
                             sy_length(party->words) < 2U + (lead == SY_RELAYS_PLACE) ||
                             sy_match_in(&document->tree, SY_RELAYS_MEDIA, party->words, NULL));
    return (party->outlet && !vague) ||
           (lead == SY_RELAYS_LISTENER && may_be_outlet(document, party)) ||
           (lead == SY_RELAYS_QUOTER && sy_named(party) && party->type != SY_ENTITY_PLACE);
}

/* The outlet named in the words around a statement's cue. */
static sy_party *relay_beside(const sy_document *document, const sy_statement *statement) {
    static const int LEADS[] = {SY_RELAYS_QUOTER, SY_RELAYS_LISTENER, SY_RELAYS_CITED,
                                SY_RELAYS_PLACE};
    sy_range around = sy_around(document, statement->cue.token_start, REACH);
    uint32_t tag_end = SY_MAX(statement->cue.token_end, statement->source.token_end);
    for (uint32_t at = around.token_start; at + 1 < around.token_end; at++) {
        bool free = sy_holds(statement->cue, at) || sy_role_at(document, at) == SY_ROLE_NONE;
        for (size_t i = 0; i < SY_COUNT(LEADS) && !sy_quoted_at(document, at); i++) {
            sy_hit hit;
            if ((!free && LEADS[i] != SY_RELAYS_CITED) ||
                (LEADS[i] == SY_RELAYS_PLACE && at > tag_end + 5) ||
                !sy_match_at(&document->tree, LEADS[i], at, &hit))
                continue;
            uint32_t next = hit.range.token_end;
            sy_party *party = party_from(document, next, around.token_end);
            if (party && party != statement->party && party != statement->party->principal &&
                (LEADS[i] != SY_RELAYS_PLACE || sy_role_at(document, next) != SY_ROLE_CONTENT) &&
                relays(document, LEADS[i], party))
                return party;
        }
    }
    return NULL;
}

/* "The agency quoted the governor as saying", and "…, the governor said, the agency reported". */
static sy_party *relay_reporting(const sy_document *document, const sy_statement *statement) {
    sy_range around = sy_around(document, statement->cue.token_start, 2 * REACH);
    for (uint32_t at = around.token_start; at < around.token_end; at++) {
        if (sy_holds(statement->cue, at) || !sy_telling_verb_at(document, at) ||
            !sy_fits(document, SY_RELAYS_PASSES_ON, at))
            continue;
        sy_party *party = sy_party_meant(document, sy_subject(&document->tree, at));
        if (party && party != statement->party && party->kind == SAYSO_KIND_ORGANIZATION)
            return party;
    }
    return NULL;
}

/* "…, the Courier reported, citing two officials" */
static sy_party *cited_by(const sy_document *document, sy_statement *statement) {
    sy_range around = sy_around(document, statement->cue.token_start, 2 * REACH);
    sy_hit hit;
    if (!sy_match_in(&document->tree, SY_RELAYS_CITING, around, &hit))
        return NULL;
    sy_party *party = party_from(document, hit.range.token_end, around.token_end);
    return party == statement->party ? NULL : party;
}

void sy_find_relays(sy_document *document) {
    find_own_outlet(document);
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        sy_party *speaker = statement->party, *cited;
        if (!speaker || sy_range_empty(statement->cue) || statement->turn ||
            statement->mode != SAYSO_MODE_SAID || statement->stance >= SAYSO_STANCE_DECLINES)
            continue;
        speaker->outlet |=
            sy_fits(document, SY_RELAYS_REPORTS_CITING, statement->cue.token_start) &&
            may_be_outlet(document, speaker);
        if (speaker->outlet && (cited = cited_by(document, statement))) {
            statement->relay = speaker;
            statement->party = cited;
            statement->mention = (sy_range){0};
        } else if (!speaker->outlet && !(statement->relay = relay_beside(document, statement))) {
            statement->relay = relay_reporting(document, statement);
        }
    }
}
