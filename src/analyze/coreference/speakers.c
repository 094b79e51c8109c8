/* Settles who speaks in a statement, when the pass through the text reaches it. */
#include "analyze/coreference/coreference.h"
#include "analyze/statements/interviews.h"
#include "syntax/clauses.h"

/* "UNIDENTIFIED MALE" may be someone else each time, but "SPEAKER 2" is not. */
static sy_party *unnamed_in_turn(sy_resolver *resolver, sy_range label) {
    sy_document *document = resolver->document;
    uint64_t key = SY_BY_WORDING;
    for (uint32_t at = label.token_start; at < label.token_end; at++)
        key = sy_hash_join(key, document->text.tokens.items[at].word);
    bool one = !sy_fits(document, SY_TURNS_UNNAMED, label.token_start) ||
               sy_kind_at(document, label.token_end - 1, SY_TOKEN_NUMBER) ||
               SY_HAS(document, label.token_start, TURN_WORDS, PARTICIPANT);
    sy_party *party = one ? sy_last_filed(document, key) : NULL;
    if (!party && (party = sy_new_party(document, SAYSO_KIND_ANONYMOUS, label)))
        sy_file(document, key, party, 0);
    return party;
}

/* "Ruiz left, saying that…" and "…, said Ruiz", but not "It is said". */
static sy_party *speaker_by_syntax(const sy_resolver *resolver, const sy_statement *statement) {
    const sy_document *document = resolver->document;
    const sy_tree *tree = &document->tree;
    uint32_t verb = sy_range_head(tree, statement->cue);
    if (!sy_is_verb(tree, verb))
        return NULL;
    uint32_t agent = sy_clause_of(tree, verb).agent;
    if (agent > verb && sy_entity_at(document, agent))
        return sy_entity_at(document, agent)->party;
    /* "A protest was held, demanding…" has a subject that cannot speak. */
    bool stated = sy_head(tree, agent) == verb || sy_is_telling(document, statement) ||
                  sy_pos_at(document, verb) == SY_POS_VERB_ING;
    for (uint32_t i = 0; i < statement->content.count && stated; i++)
        stated = !sy_holds(statement->content.items[i], agent);
    return stated ? sy_party_meant(document, agent) : NULL;
}

/* Whoever the sentence before is about, or else whoever spoke in it. */
static sy_party *speaker_in_focus(const sy_resolver *resolver) {
    sy_party *person = sy_person_meant(resolver, 0, true), *last = resolver->last_speaker;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        if (sy_is_individual(party) && party->beat == resolver->beat &&
            party->weight > SY_IN_PASSING && (!last || last->beat < party->beat))
            return person && person->beat == party->beat ? person : party;
    }
    return last && last->beat == resolver->beat ? last : NULL;
}

static sy_party *unstated_speaker(sy_resolver *resolver, sy_statement *statement) {
    const sy_document *document = resolver->document;
    uint32_t at = sy_statement_extent(statement).token_start;
    statement->basis = SY_BASIS_PROMINENCE;
    if (!sy_range_empty(statement->cue)) {
        statement->basis = SY_BASIS_SYNTAX;
        return speaker_by_syntax(resolver, statement);
    }
    if (resolver->interview_start &&
        sy_in_question(document, sy_paragraph_at(document, at).token_start - 1)) {
        statement->basis = SY_BASIS_SYNTAX;
        return resolver->interviewee;
    }
    sy_party *party = speaker_in_focus(resolver);
    return party && sy_is_topic(resolver, party) ? NULL : party;
}

/* "More: Senator says bill will pass". Only a headline leaves out the article. */
static bool heads_another_story(const sy_document *document, const sy_mention *phrase) {
    return !phrase->name && sy_one_human(phrase->noun) && phrase->determiner == SY_BARE &&
           !phrase->quantity &&
           !sy_flag_at(document, phrase->range.token_start, SY_STARTS_SENTENCE) &&
           sy_capital_at(document, phrase->range.token_start) &&
           (sy_mark_at(document, phrase->head + 1, ":") ||
            sy_pos_at(document, phrase->head + 1) == SY_POS_VERB_PRESENT);
}

/* "Ruiz was made aware that…": the subject of a passive did not speak. */
static bool is_spoken_to(const sy_document *document, const sy_statement *statement) {
    sy_hit hit;
    return statement->mode == SAYSO_MODE_SAID && !statement->stance &&
           sy_match_in(&document->tree, SY_REPORTS_PASSIVE, statement->cue, &hit) &&
           !sy_holds(statement->source,
                     sy_clause_of(&document->tree, hit.range.token_start).agent) &&
           (statement->source.token_start < hit.range.token_start ||
            sy_attached_as(&document->tree, hit.range.token_start, SY_REL(ADVCL)));
}

/* The name at the head of a source may be part of the title of the person who ends it: "Westmere
 * Nation elder Ana Ruiz", "Secretary for Culture, Sports and Tourism Ana Ruiz". */
static bool is_title_of(const sy_document *document, const sy_mention *phrase,
                        const sy_entity *last) {
    const sy_entity *head = phrase->name;
    if (!head || !last || last->type != SY_ENTITY_PERSON)
        return false;
    return (last != head && sy_holds(last->title, phrase->head)) ||
           (sy_length(last->range) > 1 && head->party && !head->party->full_uses &&
            head->type == SY_ENTITY_PERSON &&
            (sy_capital_at(document, last->start - 1) ||
             sy_mark_at(document, last->start - 1, ".")));
}

static sy_party *stated_speaker(sy_resolver *resolver, sy_statement *statement, bool telling) {
    sy_document *document = resolver->document;
    sy_range source = statement->source;
    if (statement->turn) {
        statement->basis = SY_BASIS_NAME;
        for (uint32_t at = source.token_start; at < source.token_end; at++)
            if (sy_entity_at(document, at) && sy_entity_at(document, at)->labels_turn)
                return sy_entity_at(document, at)->party;
        return unnamed_in_turn(resolver, source);
    }
    if (is_spoken_to(document, statement) ||
        (sy_mark_at(document, source.token_end, ":") && /* "Midterms 2018:" */
         sy_kind_at(document, source.token_end - 1, SY_TOKEN_NUMBER)))
        return NULL;
    /* The source may run on: "who likes Vale but" */
    if ((sy_length(source) == 1 || sy_fits(document, SY_DESCRIPTIONS_WHO, source.token_start)) &&
        !sy_entity_at(document, source.token_start) &&
        (sy_pos_at(document, source.token_start) == SY_POS_WH_WORD ||
         SY_SMALL(document, source.token_start, RELATIVE))) {
        statement->basis = SY_BASIS_SYNTAX;
        return sy_antecedent_meant(document, source.token_start);
    }
    sy_mention phrase = sy_mention_in(document, source);
    if (sy_range_empty(phrase.core) || heads_another_story(document, &phrase))
        return NULL;
    const sy_entity *last = sy_entity_at(document, source.token_end - 1);
    if (is_title_of(document, &phrase, last))
        phrase = sy_mention_in(document, last->range);
    sy_party *party = sy_speaker_meant(resolver, &phrase, telling, &statement->basis);
    if (!party)
        return NULL;
    if (!phrase.name || phrase.name->party != party) {
        document->referents[phrase.top] = document->referents[phrase.head] = party;
        if (!sy_role_holder(document, phrase.head))
            statement->mention = (sy_range){phrase.range.token_start, phrase.head + 1};
    }
    sy_party *joint = sy_joint_party(resolver, &phrase, party, source);
    return joint ? joint : party;
}

/* Marks the people who are named in the first words of what is said. A clause that comes before
 * its tag is left out, since the writer may have put a name for the speaker's "I" there. */
static void mark_topics(const sy_document *document, const sy_statement *statement) {
    sy_range words = statement->content.count ? statement->content.items[0] : (sy_range){0};
    words.token_end = SY_MIN(words.token_end, words.token_start + SY_LONGEST_PARSE);
    for (uint32_t at = words.token_start; at < words.token_end; at++) {
        const sy_entity *name = sy_entity_at(document, at);
        if (name && name->party && name->party->kind == SAYSO_KIND_PERSON &&
            at + 1 == name->range.token_end && !sy_noun_at(document, at + 1) &&
            (at > statement->cue.token_start || sy_quoted_at(document, at)))
            name->party->topic_of = statement;
    }
}

/* Someone who is quoted inside what another says does not take the floor from them. */
static bool is_aside(const sy_document *document, const sy_statement *statement) {
    if (!statement->nested)
        return false;
    const sy_statement *holder = &document->statements.items[statement->within];
    return sy_quoted_at(document, statement->cue.token_start) ||
           (holder->cue.token_start < statement->cue.token_start &&
            (!holder->party || holder->party->kind != SAYSO_KIND_ORGANIZATION));
}

static void give_floor(sy_resolver *resolver, const sy_statement *statement, bool telling) {
    sy_party *party = statement->party;
    const sy_party *subject = resolver->sentence.subject;
    bool aside = is_aside(resolver->document, statement), cued = !sy_range_empty(statement->cue);
    bool leads = telling && !aside && statement->basis != SY_BASIS_SYNTAX;
    bool second = subject && subject != party;
    sy_touch(resolver, party,
             aside && sy_quoted_at(resolver->document, statement->cue.token_start) ? SY_IN_QUOTATION
             : leads || !cued                                                      ? SY_AS_SPEAKER
             : aside || (second && !telling) ? SY_AS_LESSER_SUBJECT
                                             : SY_AS_SUBJECT - second);
    if (aside)
        return;
    party->spoke = true;
    if (leads || (telling && (party == subject || !cued)))
        resolver->last_speaker = party;
    if (party->kind == SAYSO_KIND_ANONYMOUS)
        resolver->last_anonymous = party;
}

void sy_find_speaker(sy_resolver *resolver, sy_statement *statement) {
    const sy_document *document = resolver->document;
    bool telling = sy_is_telling(document, statement) && statement->mode != SAYSO_MODE_UNSAID;
    /* In "Ruiz said she denied it" as two statements, and in a turn of Ruiz's, she is another. */
    const sy_statement *holder =
        statement->nested ? &document->statements.items[statement->within] : NULL;
    resolver->ruled_out = holder && (statement->stance || holder->turn) ? holder->party : NULL;
    resolver->statement = statement;
    resolver->holder = holder;
    mark_topics(document, statement);
    statement->party = sy_range_empty(statement->source)
                           ? unstated_speaker(resolver, statement)
                           : stated_speaker(resolver, statement, telling);
    resolver->ruled_out = NULL;
    resolver->statement = resolver->holder = NULL;
    if (statement->party)
        give_floor(resolver, statement, telling);
}
