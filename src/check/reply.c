/* The rule no-reply: whether each accused party, or someone for it, answered or was asked. */
#include <string.h>

#include "check/accusations.h"

/* The values of lang/en/check/reply-phrases.txt. */
enum { PARTY_PRECEDES = 1, PARTY_FOLLOWS = 2 };
/* Those of closed-cases.txt. */
enum { DECIDED = 1, BEYOND_ASKING = 2 };

typedef struct {
    bool answered;
    bool decided; /* by a court */
    bool reported;
} standing;

typedef struct {
    bool accuses, accused, speaks;
} voice;

typedef struct {
    sy_draft *draft;
    sy_accusations accusations;
    standing *parties;
    voice *voices; /* indexed as the sources */
    sy_map answering_words;
} hearing;

/* The last accusation that starts before a token. */
static const sy_accusation *accusation_before(const hearing *h, uint32_t at) {
    uint32_t low = 0, high = h->accusations.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (h->accusations.items[middle].words.token_start < at)
            low = middle + 1;
        else
            high = middle;
    }
    return &h->accusations.items[low ? low - 1 : 0];
}

/* Countries answer under many names: "Russia", "Moscow", "the Russian embassy". */
static uint64_t government_key(const sy_draft *draft, uint32_t at) {
    enum { STEM = 4 };
    const sy_token *token = &draft->tokens[at];
    sy_match seat = sy_phrase_at(draft->document, SY_LEX_SEATS_OF_POWER, at);
    if (seat.length)
        return (uint64_t)seat.value;
    return sy_word(draft->text->bytes + token->byte_start,
                   SY_MIN(STEM, token->byte_end - token->byte_start));
}

static bool credit_names(hearing *h, sy_range range) {
    bool any = false;
    range.token_end = SY_MIN(range.token_end, range.token_start + SY_REACH);
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_named_party *party = sy_party_at(h->draft->document, at);
        if (party)
            h->parties[party->index].answered = any = true;
    }
    return any;
}

/* "A spokesman", "his lawyer" and "the company" answer for whoever was last accused. */
static bool stands_for_the_accused(const sy_draft *draft, uint32_t head) {
    return sy_noun_in(draft, SY_LEX_VOICE_NOUNS, head) >= 0 ||
           sy_any_among(draft, sy_window(draft, head, 2, 0), " its ") ||
           sy_noun_in(draft, SY_LEX_ORGANIZATION_NOUNS, head) == 1 ||
           sy_among(
               draft->document, head,
               " he she they it him her them his their its representative representatives "
               "office agent campaign management team neither both none defendant defendants ");
}

static void credit_last_accused(hearing *h, uint32_t at) {
    const sy_accusation *last = accusation_before(h, at);
    h->parties[last->accused.party->index].answered = true;
    if (last > h->accusations.items && last[-1].words.token_start == last->words.token_start)
        h->parties[last[-1].accused.party->index].answered = true;
}

/* "A union spokesman" does not answer for a steel mill. */
static bool is_another_body(const hearing *h, uint32_t noun) {
    const sy_draft *draft = h->draft;
    sy_noun body = sy_read_noun(draft->document, noun);
    if (body.class != SY_NOUN_ORGANIZATION || body.value == SY_BUSINESS)
        return false;
    const sy_referent *accused = &accusation_before(h, noun)->accused;
    sy_range near = sy_window(draft, accused->name, 6, 6);
    for (uint32_t at = near.token_start; at < near.token_end; at++)
        if (draft->tokens[at].word == body.singular && at >= accused->words.token_start)
            return false;
    return sy_among(draft->document, noun, " police union prosecution court regulator watchdog ");
}

static void credit(hearing *h, sy_referent who) {
    const sy_draft *draft = h->draft;
    if (sy_range_empty(who.words))
        return;
    uint32_t head = who.words.token_end - 1;
    if (who.party)
        h->parties[who.party->index].answered = true;
    if (sy_entity_of(draft, head) || !stands_for_the_accused(draft, head))
        return;
    /* "Ruiz's lawyer", "a spokesman for Kestrel" */
    uint32_t owner = head - 1 - sy_possessive_at(draft->document, head - 1);
    if (sy_among(draft->document, head + 1, " for of at from representing "))
        owner = SY_MAX(sy_object_at(draft, head + 2).words.token_end, 1) - 1;
    const sy_named_party *principal =
        sy_noun_at(draft->document, owner) ? sy_referent_at(draft, owner).party : NULL;
    if (principal)
        h->parties[principal->index].answered = true;
    else if (!is_another_body(h, owner))
        credit_last_accused(h, head);
}

static void note_government(hearing *h, sy_range range) {
    range.token_end = SY_MIN(range.token_end, range.token_start + SY_REACH);
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (h->draft->tokens[at].flags & SY_CAPITALIZED)
            sy_map_put(&h->draft->scratch, &h->answering_words, government_key(h->draft, at), 1);
}

/* The analysis may take the Ruiz of "Ruiz is accused of" for a speaker. */
static bool is_the_accusation(const hearing *h, const sy_statement *statement) {
    const sy_accusation *accusation = accusation_before(h, statement->cue.token_end);
    return sy_holds(accusation->words, statement->cue.token_end - 1) &&
           statement->speaker == accusation->accused.party->source;
}

/* Whoever calls the allegation false, and is not accused as well, puts the accused's side. */
static bool rejects_the_accusation(const hearing *h, const sy_statement *statement) {
    if (statement->stance != SAYSO_STANCE_DENIES || !statement->content.count ||
        (statement->speaker != SAYSO_NONE && h->voices[statement->speaker].accused))
        return false;
    sy_range opening = sy_window(h->draft, statement->content.items[0].token_start, 0, 8);
    return sy_any_among(
        h->draft, opening,
        " allegation allegations accusation accusations claim claims charge charges ");
}

static void read_statement(hearing *h, const sy_statement *statement) {
    const sy_draft *draft = h->draft;
    const sy_source *speaker = sy_speaker_of(draft, statement);
    if (statement->mode != SAYSO_MODE_SAID || is_the_accusation(h, statement))
        return;
    if (speaker)
        h->voices[statement->speaker].speaks = true;
    if (speaker && h->voices[statement->speaker].accuses)
        return;
    sy_range words =
        speaker && speaker->mentions.count ? speaker->mentions.items[0] : statement->source;
    bool answers =
        statement->stance != SAYSO_STANCE_ASSERTS && statement->stance != SAYSO_STANCE_CONFIRMS;
    if (sy_range_empty(words)) {
        if (answers)
            credit_last_accused(h, sy_statement_extent(statement).token_start);
        return;
    }
    uint32_t head = sy_head_noun(draft, words);
    note_government(h, sy_window(draft, words.token_start, 4, words.token_end - words.token_start));
    note_government(h, statement->source);
    if (answers || sy_among(draft->document, head, " office agent campaign representative ") ||
        sy_noun_in(draft, SY_LEX_VOICE_NOUNS, head) >= 0)
        credit(h, (sy_referent){.words = {head, head + 1}});
    if (rejects_the_accusation(h, statement))
        credit_last_accused(h, head);
    if (answers && speaker && speaker->organization)
        credit_names(h, sy_window(draft, words.token_start, 4, 12));
}

static void read_reply_phrase(hearing *h, uint32_t at, sy_match match) {
    const sy_draft *draft = h->draft;
    uint32_t end = at + match.length;
    if (match.value & PARTY_PRECEDES) {
        /* "Ruiz is accused of theft, and denies it", "..., which she denies" */
        if (sy_among(draft->document, sy_verb_group_before(draft, at).start - 1, " and but "))
            credit_last_accused(h, at);
        credit(h, sy_subject_before(draft, at));
    }
    if (match.value & PARTY_FOLLOWS &&
        !sy_range_empty(sy_first_phrase(draft, SY_LEX_SEEKING_WORDS,
                                        sy_window(draft, at, SY_REACH, SY_REACH)))) {
        sy_referent object = sy_object_at(draft, end);
        credit(h, object);
        if (sy_among(draft->document, object.words.token_end, " and or "))
            credit(h, sy_object_at(draft, object.words.token_end + 1));
    }
}

/* Speech that the analysis missed or gave to another: "Ruiz tweeted", "— Ana Ruiz (@ruiz)". */
static void read_missed_speech(hearing *h, uint32_t at) {
    const sy_draft *draft = h->draft;
    const sy_document *document = draft->document;
    const sy_named_party *party = NULL;
    if (draft->tokens[at].quote_depth)
        return;
    if (sy_among(document, at, " said says told tweeted wrote added testified insisted ") &&
        !sy_verb_group_before(draft, at).passive)
        party = sy_party_at(document, sy_verb_group_before(draft, at).start - 1);
    else if (sy_is(draft->text, at, "(") && at + 1 < draft->text->tokens.count &&
             draft->text->bytes[draft->tokens[at + 1].byte_start] == '@')
        party = sy_party_at(document, at - 1);
    if (party && party->type == SY_ENTITY_PERSON)
        h->parties[party->index].answered |=
            !sy_any_among(draft, sy_window(draft, at, 4, 0), " of against by accused accusing ");
}

static void read_closed_case(hearing *h, uint32_t at, sy_match match) {
    const sy_draft *draft = h->draft;
    if (sy_verb_group_before(draft, at).doubted || sy_among(draft->document, at - 1, " if unless "))
        return;
    sy_referent subject = sy_subject_before(draft, at),
                object = sy_object_at(draft, at + match.length);
    const sy_accusation *last = accusation_before(h, at);
    bool follows =
        draft->tokens[at].sentence <= draft->tokens[last->words.token_start].sentence + 1;
    const sy_named_party *parties[] = {subject.party, object.party,
                                       !subject.party && follows ? last->accused.party : NULL};
    for (size_t i = 0; i < SY_COUNT(parties); i++) {
        if (parties[i] && match.value == DECIDED)
            h->parties[parties[i]->index].decided = true;
        else if (parties[i] && (i == 0 || (i == 1 && sy_is(draft->text, at + 1, "late"))))
            h->parties[parties[i]->index].answered = true;
    }
}

static bool speaks(const hearing *h, int32_t source) {
    return source != SAYSO_NONE && h->voices[source].speaks;
}

static bool has_answered(const hearing *h, const sy_accusation *accusation) {
    const sy_draft *draft = h->draft;
    const sy_named_party *party = accusation->accused.party;
    uint32_t name = accusation->accused.name;
    if (h->parties[party->index].answered || speaks(h, party->source) ||
        (speaks(h, party->voice) && party->voice != accusation->accuser))
        return true;
    if (party->type == SY_ENTITY_PLACE)
        return sy_map_get(&h->answering_words, government_key(draft, name), 0);
    int32_t president = sy_map_get(&draft->roles, sy_literal("president"), SAYSO_NONE);
    bool governs = sy_is(draft->text, name + 1, "administration") ||
                   (president >= 0 && sy_party_at(draft->document, (uint32_t)president) == party);
    return governs && sy_map_get(&h->answering_words, 1, 0);
}

/* An old conviction does not answer a new charge. */
static bool is_fresh(const sy_draft *draft, const sy_accusation *accusation) {
    sy_range words = accusation->words;
    words.token_start = sy_window(draft, words.token_start, 4, 0).token_start;
    return sy_any_among(draft, words, " now new fresh again separately ");
}

void sy_check_replies(sy_draft *draft) {
    const sy_document *document = draft->document;
    hearing h = {draft, sy_find_accusations(draft),
                 SY_NEW(&draft->scratch, standing, sy_party_count(document)),
                 SY_NEW(&draft->scratch, voice, document->sources.count)};
    if (!h.accusations.count || !h.parties || !h.voices)
        return;
    for (uint32_t i = 0; i < h.accusations.count; i++) {
        const sy_accusation *accusation = &h.accusations.items[i];
        const sy_statement *statement = sy_statement_at(draft, accusation->words.token_end - 1);
        if (statement && statement->stance == SAYSO_STANCE_ASSERTS &&
            accusation->accuser != SAYSO_NONE && !sy_source_is_voice(document, accusation->accuser))
            h.voices[accusation->accuser].accuses = true;
        if (accusation->accused.party->source != SAYSO_NONE)
            h.voices[accusation->accused.party->source].accused = true;
    }
    for (uint32_t i = 0; i < document->statements.count; i++)
        read_statement(&h, &document->statements.items[i]);
    for (uint32_t at = 0; at < draft->text->tokens.count; at++) {
        sy_match reply = sy_phrase_at(draft->document, SY_LEX_REPLY_PHRASES, at);
        sy_match closed = sy_phrase_at(draft->document, SY_LEX_CLOSED_CASES, at);
        if (reply.length)
            read_reply_phrase(&h, at, reply);
        else
            read_missed_speech(&h, at);
        if (closed.length)
            read_closed_case(&h, at, closed);
        if (sy_is(draft->text, at, "death") && sy_possessive_at(document, at - 1))
            credit_names(&h, (sy_range){at - SY_MIN(at, 2), at});
    }
    for (uint32_t i = 0; i < h.accusations.count; i++) {
        const sy_accusation *accusation = &h.accusations.items[i];
        standing *party = &h.parties[accusation->accused.party->index];
        if (party->reported || has_answered(&h, accusation) ||
            (party->decided && !is_fresh(draft, accusation)))
            continue;
        party->reported = true;
        sy_report(draft, SY_RULE_NO_REPLY, accusation->words,
                  "%s is accused of wrongdoing and is not heard from; add a reply, or say how one "
                  "was sought.",
                  sy_draft_name(draft, accusation->accused.party->name));
    }
}
