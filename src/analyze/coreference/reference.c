/* Settles which party the words for a speaker mean: a name, a pronoun, a description or a list. */
#include "analyze/coreference/coreference.h"
#include "analyze/statements/interviews.h"

enum { MOST_MEMBERS = 12 };

void sy_withhold(sy_resolver *resolver, sy_party *party, const sy_withholding *withholding) {
    for (uint32_t i = 0; i < party->members.count; i++)
        sy_withhold(resolver, party->members.items[i], withholding);
    if (party->members.count || (sy_named(party) && party->kind != SAYSO_KIND_ANONYMOUS))
        return;
    party->kind = SAYSO_KIND_ANONYMOUS;
    party->withheld = true;
    if (withholding && sy_range_empty(party->anonymity_reason))
        party->anonymity_reason = withholding->reason;
    /* "who would not give his name", "because he feared" */
    for (uint32_t at = withholding ? withholding->words.token_start : 0;
         withholding &&
         at < SY_MAX(withholding->words.token_end, withholding->reason.token_start + 2);
         at++)
        if (!party->leaning &&
            (sy_holds(withholding->words, at) || sy_holds(withholding->reason, at)))
            party->leaning = sy_leaning(sy_pronoun_at(resolver->document, at), SY_CERTAIN);
    resolver->last_anonymous = party;
}

sy_party *sy_unnamed_meant(sy_resolver *resolver, uint32_t at, const sy_withholding *withholding) {
    sy_document *document = resolver->document;
    int leaning = sy_leaning(sy_pronoun_at(document, at), 1);
    sy_party *best = NULL;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        bool unnamed = party->kind == SAYSO_KIND_ANONYMOUS ||
                       (party->kind == SAYSO_KIND_GROUP && party->spoke && !sy_has_a_name(party));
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
    if (!last || last->kind == SAYSO_KIND_DOCUMENT || last->kind == SAYSO_KIND_GROUP ||
        sy_is_topic(resolver, last))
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

/* In "he told police, a court filing says", he is not favoured for having been quoted before. */
static bool is_spoken_of(const sy_resolver *resolver) {
    return resolver->holder && resolver->holder->cue.token_start > resolver->at &&
           !sy_has_quotation(resolver->document, resolver->statement);
}

static sy_party *pronoun_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                               sy_speaker_basis *basis) {
    sy_document *document = resolver->document;
    uint32_t at = phrase->head;
    const sy_withholding *withheld = sy_withholding_of(document, phrase);
    sy_party *party = sy_subject_meant(resolver, at);
    *basis = party ? SY_BASIS_SYNTAX : SY_BASIS_PROMINENCE;
    if (withheld)
        party = sy_unnamed_meant(resolver, at, withheld);
    else if (sy_quoted_at(document, at)) /* the speaker's "she" is not the writer's */
        return NULL;
    else if (SY_HAS(document, at, PRONOUNS, FIRST)) /* the guest is "you" in a question */
        return resolver->interview_start && at >= resolver->interview_start &&
                       (sy_in_question(document, at) ? SY_HAS(document, at, PRONOUNS, YOU)
                                                     : SY_HAS(document, at, PRONOUNS, I))
                   ? resolver->interviewee
                   : NULL;
    else if (!party && !(resolver->ruled_out && SY_HAS(document, at, PRONOUNS, THEY)))
        party = sy_pronoun_meant(resolver, at, telling && !is_spoken_of(resolver));
    /* In a turn, "he" is someone whom the turns have mentioned, not another of those who talk. */
    if (party && !withheld && resolver->holder && resolver->holder->turn &&
        party->weight == SY_AS_SPEAKER)
        return NULL;
    if (party)
        sy_lean(party, sy_pronoun_at(document, at));
    return party;
}

static sy_party *name_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                            sy_speaker_basis *basis) {
    const sy_entity *name = phrase->name;
    if (name->type != SY_ENTITY_ADJECTIVE || !name->party || name->party->plural)
        return name->party;
    *basis = SY_BASIS_PROMINENCE; /* "the Frenchman" */
    return phrase->determiner == SY_DEFINITE &&
                   sy_person_meant(resolver, 0, telling) == resolver->last_subject
               ? resolver->last_subject
               : NULL;
}

sy_party *sy_speaker_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                           sy_speaker_basis *basis) {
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
    sy_party *pair = sy_fits(document, SY_DESCRIPTIONS_PAIR, phrase->head)
                         ? sy_thing_meant(resolver, true, telling)
                         : NULL;
    *basis = SY_BASIS_PROMINENCE;
    if (pair && pair->members.count)
        return pair;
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

/* "An aide and two officials" describes the aide only as far as `next`, where the others start. */
static void end_description(const sy_document *document, sy_party *party, uint32_t head,
                            uint32_t next) {
    if (sy_named(party) || !sy_holds(party->words, head) || !sy_holds(party->words, next))
        return;
    while (next > head + 1 && !sy_noun_at(document, next - 1))
        next--;
    party->words.token_end = SY_MAX(next, head + 1);
}

/* "Senate" in "Senate Minority Leader Ana Ruiz" */
static bool is_in_title(const sy_document *document, const sy_entity *name) {
    return name + 1 < document->entities.items + document->entities.count &&
           name[1].start <= name->range.token_start;
}

sy_party *sy_joint_party(sy_resolver *resolver, const sy_mention *first, sy_party *party,
                         sy_range limit) {
    sy_document *document = resolver->document;
    const sy_tree *tree = &document->tree;
    sy_party joint = {0};
    sy_range subject = sy_subtree(tree, sy_first_appositive(tree, first->top));
    uint32_t end = first->head + 1, second = SY_NO_TOKEN;
    bool joined = false, named = sy_named(party) || sy_is_individual(party);
    SY_PUSH(&document->arena, joint.members, party);
    for (uint32_t at = end; at < SY_MIN(limit.token_end, first->head + SY_LONGEST_PARSE) &&
                            joint.members.count < MOST_MEMBERS;
         at++) {
        if ((!sy_holds(subject, at) && sy_role_at(document, at) != SY_ROLE_SOURCE) ||
            !sy_fits(document, SY_DESCRIPTIONS_JOINT_SPEAKER, at))
            continue;
        uint32_t before = sy_head(tree, at);
        sy_party *partner = sy_party_meant(document, sy_first_appositive(tree, before));
        partner = partner ? partner : sy_party_meant(document, before);
        sy_mention phrase = sy_mention_of(document, at);
        if (phrase.name && is_in_title(document, phrase.name))
            continue;
        const sy_entity *holder = phrase.name ? phrase.name : sy_role_holder(document, phrase.head);
        /* Not "the director of ports and harbours" or "a lawyer for Ruiz and Vale". */
        bool last = sy_mark_at(document, at - 2, ",") && SY_SMALL(document, at - 1, AND) &&
                    sy_role_at(document, at) == SY_ROLE_SOURCE;
        if (!last && before != first->top &&
            partner != joint.members.items[joint.members.count - 1] &&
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
        second = SY_MIN(second, phrase.range.token_start);
        named |= sy_named(member);
        joined |= last || sy_child(tree, before, SY_REL(CC)) != SY_NO_TOKEN;
        end = phrase.head + 1;
    }
    sy_party *made = joined && named ? sy_new_party(document, SAYSO_KIND_GROUP,
                                                    (sy_range){party->introduced, end})
                                     : NULL;
    if (made) {
        end_description(document, party, first->head, second);
        made->words = (sy_range){0};
        made->members = joint.members;
        made->plural = true;
    }
    return made;
}
