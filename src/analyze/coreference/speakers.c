/* Settles who speaks in a statement, when the pass through the text reaches it. */
#include "analyze/coreference/coreference.h"
#include "analyze/statements/interviews.h"
#include "syntax/clauses.h"

enum { MOST_MEMBERS = 12 };

void sy_withhold(sy_resolver *resolver, sy_party *party, const sy_withholding *withholding) {
    party->kind = SAYSO_KIND_ANONYMOUS;
    party->withheld = true;
    if (withholding && sy_range_empty(party->anonymity_reason))
        party->anonymity_reason = withholding->reason;
    resolver->last_anonymous = party;
}

sy_party *sy_unnamed_meant(sy_resolver *resolver, uint32_t at, const sy_withholding *withholding) {
    sy_document *document = resolver->document;
    int leaning = sy_leaning(sy_pronoun_at(document, at), 1);
    sy_party *best = NULL;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        bool unnamed = party->kind == SAYSO_KIND_ANONYMOUS ||
                       (party->kind == SAYSO_KIND_GROUP && party->spoke && !sy_named(party));
        if (unnamed && !(leaning && party->plural) && leaning * party->leaning > -SY_LIKELY &&
            sy_prominence(resolver, party) >= (party->spoke ? 0 : SY_IN_ROLE) &&
            (!best || sy_prominence(resolver, party) > sy_prominence(resolver, best)))
            best = party;
    }
    /* It gets no name from the text, since the pronoun alone would tell too much. */
    if (!best && (best = sy_new_party(document, SAYSO_KIND_ANONYMOUS, (sy_range){at, at})))
        best->plural = !leaning;
    if (best) {
        sy_withhold(resolver, best, withholding);
        sy_touch(resolver, best, SY_AS_SUBJECT);
    }
    return best;
}

/* "The statement added" is more from whoever issued the statement. */
static sy_party *issuer_of(const sy_resolver *resolver, const sy_mention *phrase,
                           sy_party *message) {
    sy_party *last = resolver->last_speaker;
    if (message->principal)
        return message->principal;
    for (uint32_t at = phrase->core.token_start; at < phrase->head; at++)
        if (sy_entity_at(resolver->document, at)) /* "the Westmerian statement" */
            return message;
    if (!last || last->kind == SAYSO_KIND_DOCUMENT || last->kind == SAYSO_KIND_GROUP)
        return message;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        if (party->beat == resolver->beat && party->weight >= SY_AS_SUBJECT &&
            party->type == SY_ENTITY_ORGANIZATION)
            return party;
    }
    int least = phrase->determiner == SY_INDEFINITE ? SY_AS_SPEAKER : SY_IN_PASSING;
    return sy_prominence(resolver, last) >= least ? last : message;
}

static sy_party *pronoun_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                               sy_basis *basis) {
    sy_document *document = resolver->document;
    uint32_t at = phrase->head;
    const sy_withholding *withheld = sy_withholding_of(document, phrase);
    sy_party *party = sy_subject_meant(resolver, at);
    *basis = party ? SY_BASIS_SYNTAX : SY_BASIS_PROMINENCE;
    if (withheld)
        party = sy_unnamed_meant(resolver, at, withheld);
    else if (sy_quoted_at(document, at)) /* the speaker's "she" is not the writer's */
        return NULL;
    else if (SY_HAS(document, at, PRONOUNS, I))
        return resolver->interview_start && at > resolver->interview_start ? resolver->interviewee
                                                                           : NULL;
    else if (!party)
        party = sy_pronoun_meant(resolver, at, telling);
    if (party)
        sy_lean(party, sy_pronoun_at(document, at));
    return party;
}

static sy_party *name_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                            sy_basis *basis) {
    const sy_entity *name = phrase->name;
    if (name->type != SY_ENTITY_ADJECTIVE || !name->party || name->party->plural)
        return name->party;
    *basis = SY_BASIS_PROMINENCE; /* "the Frenchman" */
    return phrase->determiner == SY_DEFINITE &&
                   sy_person_meant(resolver, 0, telling) == resolver->last_subject
               ? resolver->last_subject
               : NULL;
}

static sy_party *mention_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                               sy_basis *basis) {
    sy_document *document = resolver->document;
    const sy_entity *holder = sy_role_holder(document, phrase->head), *name = phrase->name;
    *basis = SY_BASIS_NAME;
    if (document->referents[phrase->head] && !name) {
        *basis = SY_BASIS_DESCRIPTION;
        return document->referents[phrase->head];
    }
    /* Whoever is named in what is said is never taken for the one who says it. */
    if (holder &&
        (phrase->determiner != SY_INDEFINITE ||
         sy_role_at(document, holder->range.token_start) == sy_role_at(document, phrase->head)))
        return holder->party;
    bool described = name && sy_noun_human(phrase->noun) &&
                     ((name->party && name->party->kind == SAYSO_KIND_GROUP) ||
                      (!phrase->noun.plural && phrase->determiner != SY_BARE &&
                       name->type != SY_ENTITY_PERSON && name->type != SY_ENTITY_ORGANIZATION));
    if (name && !described)
        return name_meant(resolver, phrase, telling, basis);
    if (sy_in(document, SY_LEX_PRONOUNS, phrase->head) && phrase->top == phrase->head)
        return pronoun_meant(resolver, phrase, telling, basis);
    uint32_t first = phrase->core.token_start;
    if (sy_pos_at(document, first) == SY_POS_POSSESSIVE_PRONOUN && !sy_quoted_at(document, first))
        document->referents[first] = sy_pronoun_meant(resolver, first, false);
    *basis = SY_BASIS_DESCRIPTION;
    sy_party *party = sy_described(resolver, phrase, true);
    if (party && sy_noun_message(phrase->noun)) {
        sy_party *issuer = issuer_of(resolver, phrase, party);
        *basis = issuer == party || party->principal ? *basis : SY_BASIS_PROMINENCE;
        return issuer;
    }
    return party;
}

sy_party *sy_joint_party(sy_resolver *resolver, const sy_mention *first, sy_party *party,
                         sy_range limit) {
    sy_document *document = resolver->document;
    const sy_tree *tree = &document->tree;
    sy_party joint = {0};
    uint32_t end = first->head + 1;
    bool joined = false, named = sy_named(party);
    SY_PUSH(&document->arena, joint.members, party);
    for (uint32_t at = end; at < SY_MIN(limit.token_end, first->head + SY_LONGEST_PARSE) &&
                            joint.members.count < MOST_MEMBERS;
         at++) {
        if (!sy_fits(document, SY_DESCRIPTIONS_JOINT_SPEAKER, at) ||
            !sy_dominates(tree, sy_first_appositive(tree, first->top), at))
            continue;
        uint32_t before = sy_head(tree, at);
        sy_party *partner = sy_party_meant(document, sy_first_appositive(tree, before));
        partner = partner ? partner : sy_party_meant(document, before);
        sy_mention phrase = sy_mention_of(document, at);
        const sy_entity *holder = phrase.name ? phrase.name : sy_role_holder(document, phrase.head);
        /* Not "the director of ports and harbours" or "a lawyer for Ruiz and Vale". */
        if (before != first->top && partner != joint.members.items[joint.members.count - 1] &&
            !(party->kind == SAYSO_KIND_PERSON && holder && holder->type == SY_ENTITY_PERSON &&
              !sy_entity_at(document, before)))
            continue;
        sy_party *member =
            holder ? holder->party
            : limit.token_start <= first->head && sy_role_at(document, at) && phrase.noun.class
                ? sy_described(resolver, &phrase, true)
                : NULL;
        if (!member || member == party || member == joint.members.items[joint.members.count - 1] ||
            (sy_named(member) && member->type != SY_ENTITY_PERSON &&
             member->type != SY_ENTITY_ORGANIZATION && member->type != party->type))
            continue;
        if (!holder)
            document->referents[phrase.head] = member;
        SY_PUSH(&document->arena, joint.members, member);
        named |= sy_named(member);
        joined |= sy_child(tree, before, SY_REL(CC)) != SY_NO_TOKEN;
        end = phrase.head + 1;
    }
    sy_party *made = joined && named ? sy_new_party(document, SAYSO_KIND_GROUP,
                                                    (sy_range){party->introduced, end})
                                     : NULL;
    if (made) {
        made->words = (sy_range){0};
        made->members = joint.members;
        made->plural = true;
    }
    return made;
}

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

/* Whether the words were spoken or written, rather than only held. */
static bool is_telling(const sy_document *document, const sy_statement *statement) {
    const sy_ranges *content = &statement->content;
    for (uint32_t at = statement->cue.token_start; at < statement->cue.token_end; at++)
        if (sy_telling_verb_at(document, at))
            return true;
    return statement->turn || sy_range_empty(statement->cue) ||
           (content->count &&
            (sy_quoted_at(document, content->items[0].token_start) ||
             sy_quoted_at(document, content->items[content->count - 1].token_end - 1)));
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
    bool stated = sy_head(tree, agent) == verb || is_telling(document, statement) ||
                  sy_pos_at(document, verb) == SY_POS_VERB_ING;
    for (uint32_t i = 0; i < statement->content.count && stated; i++)
        stated = !sy_holds(statement->content.items[i], agent);
    return stated ? sy_party_meant(document, agent) : NULL;
}

static sy_party *unstated_speaker(sy_resolver *resolver, sy_statement *statement) {
    const sy_document *document = resolver->document;
    uint32_t at = sy_statement_extent(statement).token_start;
    statement->basis = SY_BASIS_PROMINENCE;
    if (!sy_range_empty(statement->cue)) {
        statement->basis = SY_BASIS_SYNTAX;
        return speaker_by_syntax(resolver, statement);
    }
    if (resolver->interview_start && sy_answers_question(document, at)) {
        statement->basis = SY_BASIS_SYNTAX;
        return resolver->interviewee;
    }
    sy_party *person = sy_person_meant(resolver, 0, true), *last = resolver->last_speaker;
    /* It is whoever the sentence before is about, or else whoever spoke in it. */
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        if (sy_is_individual(party) && party->beat == resolver->beat &&
            party->weight > SY_IN_PASSING && (!last || last->beat < party->beat))
            return person && person->beat == party->beat ? person : party;
    }
    return last && last->beat == resolver->beat ? last : NULL;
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
    if (sy_length(source) == 1 && (sy_pos_at(document, source.token_start) == SY_POS_WH_WORD ||
                                   SY_SMALL(document, source.token_start, RELATIVE))) {
        statement->basis = SY_BASIS_SYNTAX;
        return sy_antecedent_meant(document, source.token_start);
    }
    sy_mention phrase = sy_mention_in(document, source);
    if (sy_range_empty(phrase.core) || heads_another_story(document, &phrase))
        return NULL;
    sy_party *party = mention_meant(resolver, &phrase, telling, &statement->basis);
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

void sy_find_speaker(sy_resolver *resolver, sy_statement *statement) {
    bool telling =
        is_telling(resolver->document, statement) && statement->mode != SAYSO_MODE_UNSAID;
    /* In "Ruiz said she denied it" as two statements, she is someone else. */
    if (statement->nested && statement->stance)
        resolver->ruled_out = resolver->document->statements.items[statement->within].party;
    sy_party *party = statement->party = sy_range_empty(statement->source)
                                             ? unstated_speaker(resolver, statement)
                                             : stated_speaker(resolver, statement, telling);
    resolver->ruled_out = NULL;
    if (!party)
        return;
    const sy_party *subject = resolver->sentence.subject;
    uint32_t cue = statement->cue.token_start;
    /* Someone who is quoted inside what another says does not take the floor from them. */
    bool aside = statement->nested &&
                 (sy_quoted_at(resolver->document, cue) ||
                  !resolver->document->statements.items[statement->within].party ||
                  resolver->document->statements.items[statement->within].party->kind !=
                      SAYSO_KIND_ORGANIZATION) &&
                 resolver->document->statements.items[statement->within].cue.token_start < cue;
    aside |= statement->nested && sy_quoted_at(resolver->document, cue);
    bool leads = telling && !aside && statement->basis != SY_BASIS_SYNTAX;
    int weight = aside && sy_quoted_at(resolver->document, cue)       ? SY_IN_QUOTATION
                 : leads || sy_range_empty(statement->cue)            ? SY_AS_SPEAKER
                 : aside || (subject && subject != party && !telling) ? SY_AS_LESSER_SUBJECT
                 : subject && subject != party                        ? SY_AS_SUBJECT - 1
                                                                      : SY_AS_SUBJECT;
    sy_touch(resolver, party, weight);
    party->spoke |= !aside;
    if (leads || (telling && !aside && (party == subject || sy_range_empty(statement->cue))))
        resolver->last_speaker = party;
    if (party->kind == SAYSO_KIND_ANONYMOUS && !aside)
        resolver->last_anonymous = party;
}
