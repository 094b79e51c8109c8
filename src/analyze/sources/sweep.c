/* Goes through the text once, settling each mention by what has gone before. */
#include "analyze/sources/sweep.h"

#include "analyze/sources/uncued.h"

void sy_note_mention(sy_cast *cast, sy_party *party, sy_range range) {
    sy_ranges *mentions = &party->mentions;
    if (!mentions->count || mentions->items[mentions->count - 1].token_end <= range.token_start)
        SY_PUSH(&cast->arena, *mentions, range);
}

void sy_sweeper_touch(sy_sweeper *s, sy_party *party, int weight) {
    sy_touch(s->cast, party, weight);
    if (party->plural || (party->kind != SAYSO_KIND_PERSON && party->kind != SAYSO_KIND_ANONYMOUS))
        return;
    if (weight >= SY_AS_SUBJECT) {
        s->subject = party;
        s->others = 0;
        if (sy_named(party) || weight == SY_AS_SPEAKER)
            s->cast->last_subject = party;
    } else if (party != s->subject && weight != SY_IN_ROLE) {
        s->others++;
    }
}

static void take_roles(sy_cast *cast, const sy_name *name) {
    sy_party *party = name->party;
    if (party->kind != SAYSO_KIND_PERSON) {
        if (party->type == SY_ENTITY_ORGANIZATION || party->kind == SAYSO_KIND_DOCUMENT)
            sy_file_role(cast, party, name->range, 0);
        sy_file_role(cast, party, name->role, 0);
        return;
    }
    sy_file_role(cast, party, name->title, 1);
    sy_file_role(cast, party, name->role, 0);
    if (sy_quoted_at(cast->document, name->start))
        return;
    sy_range role = sy_length(name->role) >= sy_length(name->title) ? name->role : name->title;
    role.token_start +=
        sy_length(role) > 1 && sy_among(cast->document, role.token_start, " its their ");
    if (sy_range_empty(party->role) || (sy_length(party->role) == 1 && sy_length(role) > 1))
        party->role = role;
    sy_affiliate(cast, party, name->title);
    sy_affiliate(cast, party, name->role);
    const sy_name *employer =
        sy_range_empty(name->employer) ? NULL : sy_name_at(cast, name->employer.token_start);
    if (!party->principal && employer &&
        (sy_range_empty(name->title) || sy_reads_as_body(cast->document, employer->range) ||
         !sy_capital_at(cast->document, name->title.token_end - 1)) &&
        employer->party && employer->party->type == SY_ENTITY_ORGANIZATION)
        party->principal = employer->party;
}

static void meet_name(sy_sweeper *s, const sy_name *name) {
    sy_cast *cast = s->cast;
    sy_party *party = name->party;
    if (!party ||
        (party->kind == SAYSO_KIND_GROUP && sy_role_at(cast, name->start) == SY_ROLE_SOURCE &&
         sy_noun_human(sy_read_noun(cast->document, name->range.token_end - 1))))
        return;
    uint32_t start = name->start - SY_IS(cast->document, name->start - 1, "the");
    int weight = sy_weight_of(cast, (sy_range){start, name->range.token_end});
    /* "For Ana Ruiz, Okafor was a hero" is about Ruiz. */
    if (weight == SY_AS_SUBJECT && s->subject && s->subject->weight == SY_AS_VIEWPOINT)
        weight = SY_AS_LESSER_SUBJECT;
    if (name->range.token_start < s->role_end)
        weight = SY_MIN(weight, SY_IN_ROLE);
    else if (party->kind == SAYSO_KIND_PERSON)
        s->role_end = name->role.token_end;
    /* Someone who is introduced with a role is usually about to be quoted. */
    if (!party->uses && weight > SY_IN_ROLE && weight < SY_AS_SUBJECT &&
        !(sy_range_empty(name->role) && sy_range_empty(name->title)))
        weight += 12;
    take_roles(cast, name);
    sy_sweeper_touch(s, party, weight);
    sy_note_mention(cast, party, name->range);
}

void sy_lean(sy_party *party, int pronoun) {
    if (party->leaning > -SY_CERTAIN / 2 && party->leaning < SY_CERTAIN / 2)
        party->leaning += sy_leaning(pronoun, SY_HINT);
}

static void meet_pronoun(sy_sweeper *s, uint32_t at, int pronoun) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    bool subject = SY_IS(document, at, "he") || SY_IS(document, at, "she");
    /* "Ruiz said she had left" and "Ruiz met her brother" tell which pronoun goes with Ruiz. */
    if (s->subject && !s->others && !SY_IS(document, at, "him") &&
        sy_leaning(pronoun, 1) * s->subject->leaning >= 0) {
        cast->meant[at] = s->subject;
        if (!s->subject->leaning || subject)
            sy_lean(s->subject, pronoun);
        return;
    }
    sy_party *party = sy_person_meant(cast, sy_leaning(pronoun, 1), false);
    int weight = sy_weight_of(cast, (sy_range){at, at + 1});
    cast->meant[at] = party;
    if (party && subject)
        sy_sweeper_touch(s, party, weight);
}

/* A description that is no source may yet be what a later pronoun or "the officer" goes back to. */
static void meet_noun(sy_sweeper *s, uint32_t at) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    if (cast->describes[at] != SAYSO_NONE || cast->meant[at] || sy_noun_at(document, at + 1) ||
        sy_hyphen_at(document, at + 1) || at < s->role_end)
        return;
    sy_noun noun = sy_read_noun(document, at);
    if (!noun.class)
        return;
    uint32_t start = sy_phrase_start(cast, at);
    int weight = sy_weight_of(cast, (sy_range){start, at + 1});
    bool relays = noun.class == SY_NOUN_OUTLET || SY_IS(document, at, "agency");
    bool cited = SY_IS(document, start - 1, "citing") || SY_IS(document, start - 1, "quoting");
    uint32_t who = at + 1 + SY_IS(document, at + 1, ","); /* "two women who said" */
    bool speaks =
        cited || (SY_IS(document, who, "who") && sy_role_at(cast, who) == SY_ROLE_SOURCE &&
                  (sy_noun_human(noun) || SY_IS(document, at, "police")));
    if (weight < SY_AS_SUBJECT && !relays && !speaks && !sy_one_human(noun) &&
        noun.class != SY_NOUN_DOCUMENT)
        return;
    uint32_t end = at + 1, limit = sy_around(document, at, 8).token_end;
    if (cited || sy_among(document, end, " of for from by familiar close "))
        while (end < limit && !sy_finite_verb_at(document, end) && sy_wordlike_at(document, end))
            end++;
    sy_phrase phrase = sy_read_phrase(cast, (sy_range){start, end});
    if (phrase.head != at || (phrase.determiner == SY_BARE && !noun.plural && !relays && !cited &&
                              !(speaks && !sy_noun_human(noun))))
        return;
    sy_party *party = cast->meant[at] = sy_described(
        cast, &phrase,
        cited || (speaks && noun.plural && sy_in(document, SY_LEX_TELLING_VERBS, who + 1)));
    if (party)
        sy_sweeper_touch(s, party, weight);
}

/* The token at which the sweep settles a statement's speaker. */
static uint32_t anchor_of(const sy_statement *statement) {
    return !sy_range_empty(statement->source) ? statement->source.token_start
           : !sy_range_empty(statement->cue)  ? statement->cue.token_start
                                              : sy_statement_extent(statement).token_start;
}

static void meet_word(sy_sweeper *s, uint32_t at) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    const sy_name *name = sy_name_at(cast, at);
    if (name) {
        if (at == name->range.token_start)
            meet_name(s, name);
        return;
    }
    if (sy_quoted_at(document, at) || !sy_kind_at(document, at, SY_TOKEN_WORD))
        return;
    int pronoun = sy_pronoun_at(document, at);
    if (pronoun && !cast->meant[at] && sy_role_at(cast, at) != SY_ROLE_SOURCE)
        meet_pronoun(s, at, pronoun);
    else if (sy_noun_at(document, at) || SY_IS(document, at + 1, "who") ||
             SY_IS(document, at, "official"))
        meet_noun(s, at);
    if (cast->last_anonymous && sy_phrase_in(document, SY_LEX_ANONYMITY_PHRASES, at, at + 8).length)
        sy_note_anonymity(cast, at);
}

void sy_sweep(sy_cast *cast, sy_party **speakers) {
    const sy_document *document = cast->document;
    const sy_statement *statements = document->statements.items;
    /* For each token, one more than the index of the first statement that is settled there. */
    uint32_t *anchored = SY_NEW(&cast->arena, uint32_t, document->text.tokens.count);
    if (!anchored)
        return;
    for (uint32_t i = document->statements.count; i-- > 0;)
        anchored[anchor_of(&statements[i])] = i + 1;
    /* "The mayor said" may come before "Mayor Ana Ruiz". */
    for (uint32_t i = cast->names.count; i-- > 0;) {
        const sy_name *name = &cast->names.items[i];
        if (name->party && name->party->type == SY_ENTITY_PERSON)
            sy_file_role(cast, name->party, name->title, 0);
        else if (name->party && name->party->type == SY_ENTITY_ORGANIZATION)
            sy_file_role(cast, name->party, name->range, 0);
    }
    sy_sweeper fresh = {.cast = cast, .interview_start = sy_interview_start(document)};
    fresh.interviewee = sy_interviewee(cast, fresh.interview_start);
    sy_sweeper s = fresh;
    for (uint32_t at = 0; at < document->text.tokens.count; at++) {
        if (sy_flag_at(document, at, SY_STARTS_SENTENCE))
            s = fresh;
        if (!s.sentence_counted && !sy_quoted_at(document, at)) {
            cast->beat++;
            s.sentence_counted = true;
        }
        if (anchored[at]) {
            const sy_statement *statement = &statements[anchored[at] - 1];
            speakers[anchored[at] - 1] = sy_range_empty(statement->source)
                                             ? sy_unstated_speaker(&s, statement, at)
                                             : sy_meet_source(&s, statement);
        }
        meet_word(&s, at);
    }
    for (uint32_t i = 0; i < document->statements.count; i++)
        speakers[i] = speakers[anchored[anchor_of(&statements[i])] - 1];
    for (uint32_t i = 0; i < document->statements.count; i++)
        if (!sy_range_empty(statements[i].source) && sy_is_spoken_of(document, &statements[i]))
            speakers[i] = NULL;
}
