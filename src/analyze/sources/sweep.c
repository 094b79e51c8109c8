/* Goes through the text once, settling each mention by what has gone before. */
#include "analyze/sources/cast.h"
#include "analyze/sources/uncued.h"

typedef struct {
    sy_cast *cast;
    sy_party *interviewee;
    uint32_t interview_start; /* 0 where the text is no interview */
    sy_party *subject;        /* of the current sentence, where that is one person */
    uint32_t others;          /* the people mentioned since that subject */
    uint32_t role_end;        /* where the role of the last person ends */
    bool sentence_counted;    /* in the cast's `beat` */
} sweep;

static void note_mention(sy_cast *cast, sy_party *party, sy_range range) {
    sy_ranges *mentions = &party->mentions;
    if (!mentions->count || mentions->items[mentions->count - 1].token_end <= range.token_start)
        SY_PUSH(&cast->arena, *mentions, range);
}

static void touch(sweep *s, sy_party *party, int weight) {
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

static void meet_name(sweep *s, const sy_name *name) {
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
    touch(s, party, weight);
    note_mention(cast, party, name->range);
}

static void lean(sy_party *party, int pronoun) {
    if (party->leaning > -SY_CERTAIN / 2 && party->leaning < SY_CERTAIN / 2)
        party->leaning += sy_leaning(pronoun, SY_HINT);
}

static void meet_pronoun(sweep *s, uint32_t at, int pronoun) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    bool subject = SY_IS(document, at, "he") || SY_IS(document, at, "she");
    /* "Ruiz said she had left" and "Ruiz met her brother" tell which pronoun goes with Ruiz. */
    if (s->subject && !s->others && !SY_IS(document, at, "him") &&
        sy_leaning(pronoun, 1) * s->subject->leaning >= 0) {
        cast->meant[at] = s->subject;
        if (!s->subject->leaning || subject)
            lean(s->subject, pronoun);
        return;
    }
    sy_party *party = sy_person_meant(cast, sy_leaning(pronoun, 1), false);
    int weight = sy_weight_of(cast, (sy_range){at, at + 1});
    cast->meant[at] = party;
    if (party && subject)
        touch(s, party, weight);
}

/* A description that is no source may yet be what a later pronoun or "the officer" goes back to. */
static void meet_noun(sweep *s, uint32_t at) {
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
        touch(s, party, weight);
}

/* What "who", "which" or "that" goes back to. */
static sy_party *antecedent(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    bool human = sy_among(document, at, " who whom whose ");
    for (uint32_t earliest = sy_around(document, at, 20).token_start; at-- > earliest;) {
        const sy_name *name = sy_name_at(cast, at);
        if (!name && cast->describes[at] != SAYSO_NONE)
            name = &cast->names.items[cast->describes[at]];
        sy_party *party = name ? name->party : cast->meant[at];
        bool person = party && party->kind != SAYSO_KIND_DOCUMENT &&
                      (party->kind != SAYSO_KIND_ORGANIZATION || SY_IS(document, at, "police"));
        if (party && person == human)
            return party;
        if (!party &&
            (sy_finite_verb_at(document, at) ||
             (sy_noun_at(document, at) && (!human || sy_noun_human(sy_read_noun(document, at))))))
            break;
    }
    return NULL;
}

/* "Maria, who asked that her surname not be used" */
static void note_pseudonym(sy_cast *cast, const sy_phrase *phrase, sy_party *party) {
    if (party->kind != SAYSO_KIND_PERSON || sy_length(party->name) > 1 ||
        sy_wordlike_at(cast->document, phrase->head + 1))
        return;
    sy_anonymity anonymity = sy_anonymity_of(cast, phrase);
    if (!anonymity.withheld)
        return;
    party->kind = SAYSO_KIND_ANONYMOUS;
    party->withheld = true;
    party->anonymity_reason = anonymity.reason;
}

/* "The statement added" is more from whoever issued the statement. */
static sy_party *issuer_of(const sy_cast *cast, const sy_phrase *phrase, sy_party *statement) {
    sy_party *last = cast->last_speaker;
    if (statement->principal)
        return statement->principal;
    for (uint32_t at = phrase->core.token_start; at < phrase->head; at++)
        if (sy_in_name(cast, at)) /* "the Westmerian statement" */
            return statement;
    if (!last || last->kind == SAYSO_KIND_DOCUMENT || last->kind == SAYSO_KIND_GROUP)
        return statement;
    int least = phrase->determiner == SY_INDEFINITE ? SY_AS_SPEAKER : SY_IN_PASSING;
    for (uint32_t i = 0; i < SY_RECENT && cast->recent[i]; i++)
        if (cast->recent[i]->beat == cast->beat && cast->recent[i]->weight >= SY_AS_SUBJECT &&
            cast->recent[i]->type == SY_ENTITY_ORGANIZATION)
            return cast->recent[i];
    return sy_prominence(cast, last) >= least ? last : statement;
}

/* "Newly elected Senator Ana Ruiz": what comes before the name means nobody by itself. */
static sy_party *named_last(const sy_cast *cast, sy_range source) {
    const sy_document *document = cast->document;
    const sy_name *name = sy_name_at(cast, source.token_end - 1);
    if (!name || name->type != SY_ENTITY_PERSON || name->start > source.token_start + 3)
        return NULL;
    for (uint32_t at = source.token_start; at < name->start; at++) {
        sy_part_of_speech part = sy_part_at(document, at);
        if (part == SY_PART_PREPOSITION || part == SY_PART_TO || part == SY_PART_CONJUNCTION ||
            part == SY_PART_WH_WORD || sy_read_noun(document, at).class)
            return NULL;
    }
    return name->party;
}

static sy_party *source_meant(sweep *s, const sy_phrase *phrase, bool telling) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    uint32_t head = phrase->head;
    if (cast->describes[head] != SAYSO_NONE) {
        /* Whoever is named in what is said is never taken for the one who says it. */
        const sy_name *name = &cast->names.items[cast->describes[head]];
        if (sy_role_at(cast, name->range.token_start) != SY_ROLE_CONTENT ||
            sy_holds(name->title, head) || phrase->determiner != SY_INDEFINITE)
            return name->party;
    }
    bool crowd = phrase->name && phrase->name->party &&
                 phrase->name->party->kind == SAYSO_KIND_GROUP && sy_noun_human(phrase->noun);
    if (phrase->name && !crowd &&
        (phrase->name->type == SY_ENTITY_PERSON || !sy_one_human(phrase->noun) ||
         phrase->determiner == SY_BARE || phrase->name->type == SY_ENTITY_ORGANIZATION)) {
        if (phrase->name->type == SY_ENTITY_ADJECTIVE && phrase->name->party &&
            !phrase->name->party->plural)
            return sy_person_meant(cast, 0, telling) == cast->last_subject &&
                           phrase->determiner == SY_DEFINITE
                       ? cast->last_subject
                       : NULL; /* "the Frenchman" */
        if (phrase->name->party)
            note_pseudonym(cast, phrase, phrase->name->party);
        return phrase->name->party;
    }
    if (sy_length(phrase->core) == 1 && phrase->core.token_start == phrase->range.token_start &&
        sy_among(document, head, " he she him his her it its they their them ")) {
        int pronoun = sy_pronoun_at(document, head);
        bool own_clause = pronoun && s->subject && !s->others &&
                          sy_leaning(pronoun, 1) * s->subject->leaning >= 0;
        sy_party *party = own_clause ? s->subject : sy_pronoun_meant(cast, head, telling);
        if (party && pronoun)
            lean(party, pronoun);
        return party;
    }
    if (s->interview_start && head > s->interview_start && SY_IS(document, head, "i") &&
        !sy_quoted_at(document, head))
        return s->interviewee;
    if (sy_part_at(document, head) == SY_PART_PRONOUN && !sy_among(document, head, " them those "))
        return NULL;
    uint32_t first = phrase->core.token_start;
    if (sy_part_at(document, first) == SY_PART_POSSESSIVE_PRONOUN)
        cast->meant[first] = sy_pronoun_meant(cast, first, false);

    sy_party *party = sy_described(cast, phrase, true);
    if (party && phrase->noun.class == SY_NOUN_DOCUMENT && phrase->noun.value == SY_CARRIES_WORDS)
        return issuer_of(cast, phrase, party);
    return party ? party : named_last(cast, phrase->range);
}

/* In "The group was accused of fraud", the words tagged as the source are not the speaker. */
static bool is_spoken_of(const sy_document *document, const sy_statement *statement) {
    for (uint32_t at = statement->cue.token_start; at < statement->cue.token_end; at++) {
        if (!sy_in(document, SY_LEX_PASSIVE_CUES, at) || at < statement->source.token_start)
            continue;
        uint32_t before = at - 1 - (sy_part_at(document, at - 1) == SY_PART_ADVERB);
        return sy_among(document, before, " is are was were been being be ") ||
               (SY_IS(document, at + 1, "of") &&
                sy_among(document, at, " accused suspected convicted "));
    }
    return false;
}

/* "More: Senator says bill will pass". Only a headline leaves out the article. */
static bool heads_another_story(const sy_document *document, const sy_statement *statement,
                                const sy_phrase *phrase) {
    uint32_t start = phrase->range.token_start, cue = statement->cue.token_start;
    return !phrase->name && sy_one_human(phrase->noun) && phrase->determiner == SY_BARE &&
           !phrase->quantity && !sy_range_empty(statement->cue) && cue == phrase->head + 1 &&
           !sy_flag_at(document, start, SY_STARTS_SENTENCE) && sy_capital_at(document, start) &&
           (SY_IS(document, cue, ":") || sy_part_at(document, cue) == SY_PART_VERB_PRESENT);
}

static sy_party *meet_source(sweep *s, const sy_statement *statement) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    uint32_t start = statement->source.token_start;
    bool telling =
        sy_range_empty(statement->cue) || sy_has_telling_verb(document, statement->cue) ||
        (statement->content.count &&
         (sy_quoted_at(document, statement->content.items[0].token_start) ||
          sy_quoted_at(document,
                       statement->content.items[statement->content.count - 1].token_end - 1)));
    sy_party *party;

    if (sy_length(statement->source) == 1 &&
        sy_among(document, start, " who whom whose which that ")) {
        if ((party = antecedent(cast, start)))
            touch(s, party, telling ? SY_AS_SUBJECT - 1 : SY_AS_LESSER_SUBJECT);
        return party;
    }
    sy_phrase phrase = sy_read_phrase(cast, statement->source);
    if (sy_range_empty(phrase.core) || heads_another_story(document, statement, &phrase) ||
        !(party = source_meant(s, &phrase, telling)))
        return NULL;
    if (!phrase.name || phrase.name->party != party) {
        cast->meant[phrase.head] = party;
        if (cast->describes[phrase.head] == SAYSO_NONE)
            note_mention(cast, party, (sy_range){phrase.range.token_start, phrase.head + 1});
    }
    int weight = telling ? SY_AS_SPEAKER : SY_AS_SUBJECT;
    touch(s, party, !telling && s->subject && s->subject != party ? SY_AS_LESSER_SUBJECT : weight);
    party->spoke = true;
    if (telling)
        cast->last_speaker = party;
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        cast->last_anonymous = party;
    return party;
}

/* Who speaks where the words on the page do not say. */
static sy_party *unstated_speaker(sweep *s, const sy_statement *statement, uint32_t at) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    if (!sy_range_empty(statement->cue)) { /* "Ruiz left, saying that…", but not "It is said" */
        uint32_t cue = statement->cue.token_start;
        bool participle = sy_part_at(document, cue) == SY_PART_VERB_ING,
             comma = SY_IS(document, cue - 1, ",");
        bool telling = sy_has_telling_verb(document, statement->cue);
        if ((participle && (comma || telling)) || (telling && SY_IS(document, cue - 1, "and")))
            return s->subject;
        /* "…, said Ruiz", "Ruiz said" */
        const sy_name *name = sy_name_at(cast, comma ? statement->cue.token_end : cue - 1);
        return name && telling && name->type == SY_ENTITY_PERSON && sy_finite_verb_at(document, cue)
                   ? name->party
                   : NULL;
    }
    if (s->interview_start && sy_answers_question(document, at)) {
        cast->last_speaker = s->interviewee;
    } else if (sy_quoted_at(document, at)) {
        sy_party *person = sy_person_meant(cast, 0, true);
        if (person && sy_prominence(cast, person) >= SY_AS_SUBJECT &&
            (!cast->last_speaker || cast->last_speaker->beat < person->beat))
            cast->last_speaker = person;
    }
    if (cast->last_speaker)
        touch(s, cast->last_speaker, SY_AS_SPEAKER);
    return cast->last_speaker;
}

/* The token at which the sweep settles a statement's speaker. */
static uint32_t anchor_of(const sy_statement *statement) {
    return !sy_range_empty(statement->source) ? statement->source.token_start
           : !sy_range_empty(statement->cue)  ? statement->cue.token_start
                                              : sy_statement_extent(statement).token_start;
}

static void meet_word(sweep *s, uint32_t at) {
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
    sweep fresh = {.cast = cast, .interview_start = sy_interview_start(document)};
    fresh.interviewee = sy_interviewee(cast, fresh.interview_start);
    sweep s = fresh;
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
                                             ? unstated_speaker(&s, statement, at)
                                             : meet_source(&s, statement);
        }
        meet_word(&s, at);
    }
    for (uint32_t i = 0; i < document->statements.count; i++)
        speakers[i] = speakers[anchored[anchor_of(&statements[i])] - 1];
    for (uint32_t i = 0; i < document->statements.count; i++)
        if (!sy_range_empty(statements[i].source) && is_spoken_of(document, &statements[i]))
            speakers[i] = NULL;
}
