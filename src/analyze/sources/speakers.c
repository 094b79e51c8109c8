/* Settles who speaks in a statement, when the sweep reaches it. */
#include "analyze/sources/sweep.h"
#include "analyze/sources/uncued.h"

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
        sy_part_of_speech part = sy_pos_at(document, at);
        if (part == SY_POS_PREPOSITION || part == SY_POS_TO || part == SY_POS_CONJUNCTION ||
            part == SY_POS_WH_WORD || sy_read_noun(document, at).class)
            return NULL;
    }
    return name->party;
}

/* Calls to "Ruiz's home" are calls to Ruiz. */
static sy_party *owner_reached(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    if (phrase->determiner != SY_POSSESSED ||
        !sy_among(document, phrase->head,
                  " home house residence apartment flat address phone cellphone mobile number "
                  "voicemail inbox account "))
        return NULL;
    for (uint32_t at = phrase->core.token_start; at < phrase->head; at++) {
        const sy_name *name = sy_name_at(cast, at);
        if (sy_possessive_at(document, at + 1) ||
            sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN)
            return name ? name->party : cast->meant[at];
    }
    return NULL;
}

static sy_party *source_meant(sy_sweeper *s, const sy_phrase *phrase, bool telling) {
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
            sy_lean(party, pronoun);
        return party;
    }
    if (s->interview_start && head > s->interview_start && SY_IS(document, head, "i") &&
        !sy_quoted_at(document, head))
        return s->interviewee;
    if (sy_pos_at(document, head) == SY_POS_PRONOUN && !sy_among(document, head, " them those "))
        return NULL;
    uint32_t first = phrase->core.token_start;
    if (sy_pos_at(document, first) == SY_POS_POSSESSIVE_PRONOUN)
        cast->meant[first] = sy_pronoun_meant(cast, first, false);

    sy_party *party = sy_described(cast, phrase, true);
    if (party && phrase->noun.class == SY_NOUN_DOCUMENT && phrase->noun.value == SY_CARRIES_WORDS)
        return issuer_of(cast, phrase, party);
    party = party ? party : owner_reached(cast, phrase);
    return party ? party : named_last(cast, phrase->range);
}

bool sy_is_spoken_of(const sy_document *document, const sy_statement *statement) {
    for (uint32_t at = statement->cue.token_start; at < statement->cue.token_end; at++) {
        if (!sy_in(document, SY_LEX_PASSIVE_CUES, at) || at < statement->source.token_start)
            continue;
        uint32_t before = at - 1 - (sy_pos_at(document, at - 1) == SY_POS_ADVERB);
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
           (SY_IS(document, cue, ":") || sy_pos_at(document, cue) == SY_POS_VERB_PRESENT);
}

sy_party *sy_meet_source(sy_sweeper *s, const sy_statement *statement) {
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
            sy_sweeper_touch(s, party, telling ? SY_AS_SUBJECT - 1 : SY_AS_LESSER_SUBJECT);
        return party;
    }
    sy_phrase phrase = sy_read_phrase(cast, statement->source);
    if (sy_range_empty(phrase.core) || heads_another_story(document, statement, &phrase) ||
        !(party = source_meant(s, &phrase, telling)))
        return NULL;
    if (!phrase.name || phrase.name->party != party) {
        cast->meant[phrase.head] = party;
        if (cast->describes[phrase.head] == SAYSO_NONE)
            sy_note_mention(cast, party, (sy_range){phrase.range.token_start, phrase.head + 1});
    }
    int weight = telling ? SY_AS_SPEAKER : SY_AS_SUBJECT;
    sy_sweeper_touch(s, party,
                     !telling && s->subject && s->subject != party ? SY_AS_LESSER_SUBJECT : weight);
    party->spoke = true;
    if (telling)
        cast->last_speaker = party;
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        cast->last_anonymous = party;
    return party;
}

sy_party *sy_unstated_speaker(sy_sweeper *s, const sy_statement *statement, uint32_t at) {
    sy_cast *cast = s->cast;
    const sy_document *document = cast->document;
    if (!sy_range_empty(statement->cue)) { /* "Ruiz left, saying that…", but not "It is said" */
        uint32_t cue = statement->cue.token_start;
        bool participle = sy_pos_at(document, cue) == SY_POS_VERB_ING,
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
        sy_sweeper_touch(s, cast->last_speaker, SY_AS_SPEAKER);
    return cast->last_speaker;
}
