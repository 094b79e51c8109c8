/* Goes through the text once, settling each mention by what has gone before. */
#include "analyze/coreference/coreference.h"

#include "analyze/stages.h"
#include "analyze/statements/interviews.h"

static void take_roles(sy_resolver *resolver, const sy_entity *name) {
    sy_document *document = resolver->document;
    sy_party *party = name->party;
    if (party->type != SY_ENTITY_PERSON) {
        if (party->type == SY_ENTITY_ORGANIZATION || party->kind == SAYSO_KIND_DOCUMENT)
            sy_file_role(document, party, name->range, 0);
        sy_file_role(document, party, name->role, 0);
        return;
    }
    sy_file_role(document, party, name->title, 1);
    sy_file_role(document, party, name->role, 0);
    if (sy_quoted_at(document, name->start))
        return;
    bool epithet = /* "Senator Tom Vale, Democrat of Ohio" */ !sy_range_empty(name->title) &&
                   sy_fits(document, SY_DESCRIPTIONS_PARTY_LABEL, name->role.token_start);
    sy_range role =
        sy_length(name->role) >= sy_length(name->title) && !epithet ? name->role : name->title;
    role.token_start += sy_length(role) > 1 && !sy_pronoun_at(document, role.token_start) &&
                        sy_pos_at(document, role.token_start) == SY_POS_POSSESSIVE_PRONOUN;
    if (sy_range_empty(party->role) || (sy_length(party->role) == 1 && sy_length(role) > 1))
        party->role = role;
    const sy_range roles[] = {name->title, epithet ? (sy_range){0} : name->role};
    for (size_t i = 0; i < SY_COUNT(roles); i++)
        for (uint32_t at = roles[i].token_start; at < roles[i].token_end; at++)
            if (sy_role_holder(document, at) == name)
                sy_affiliate(resolver, party, roles[i], at);
    sy_party *employer = sy_range_empty(name->employer)
                             ? NULL
                             : sy_party_meant(document, name->employer.token_start);
    /* "Senator Ana Ruiz of Westmere" */
    bool constituency = !sy_range_empty(name->title) &&
                        sy_capital_at(document, name->title.token_end - 1) &&
                        name->employer.token_start > name->start &&
                        !sy_reads_as_organization(document, name->employer);
    if (!party->principal && employer && employer->type == SY_ENTITY_ORGANIZATION && !constituency)
        party->principal = employer;
}

static void meet_name(sy_resolver *resolver, const sy_entity *name) {
    sy_document *document = resolver->document;
    sy_party *party = name->party;
    if (!party ||
        (party->kind == SAYSO_KIND_GROUP && sy_role_at(document, name->start) == SY_ROLE_SOURCE &&
         sy_noun_human(sy_read_noun(document, name->range.token_end - 1))))
        return;
    uint32_t head = sy_range_head(&document->tree, (sy_range){name->start, name->range.token_end});
    int weight = sy_weight_of(document, head);
    const sy_party *subject = resolver->sentence.subject;
    /* "For Ana Ruiz, Okafor was a hero" is about Ruiz. */
    if (weight == SY_AS_SUBJECT && subject && subject->weight == SY_AS_VIEWPOINT)
        weight = SY_AS_LESSER_SUBJECT;
    if (name->range.token_start < resolver->sentence.role_end)
        weight = SY_MIN(weight, SY_IN_ROLE);
    else if (party->kind == SAYSO_KIND_PERSON)
        resolver->sentence.role_end =
            SY_MAX(name->role.token_end, sy_skip_asides(document, name->range.token_end));
    /* Someone who is introduced with a role is usually about to be quoted. */
    if (!party->uses && weight > SY_IN_ROLE && weight < SY_AS_SUBJECT &&
        !(sy_range_empty(name->role) && sy_range_empty(name->title)))
        weight += 12;
    take_roles(resolver, name);
    sy_mention mention = {.head = name->range.token_end - 1, .top = head};
    if (name->pseudonym)
        sy_withhold(resolver, party, sy_withholding_of(document, &mention));
    sy_touch(resolver, party, weight);
    if (weight >= SY_AS_LESSER_SUBJECT && party->kind == SAYSO_KIND_PERSON &&
        !sy_attached_as(&document->tree, head, SY_REL(CONJ))) {
        sy_party *joint = sy_joint_party(resolver, &mention, party, sy_sentence_at(document, head));
        if (joint)
            sy_touch(resolver, joint, weight);
    }
}

static void meet_pronoun(sy_resolver *resolver, uint32_t at) {
    sy_document *document = resolver->document;
    bool subject = SY_HAS(document, at, PRONOUNS, SUBJECT);
    /* "Ruiz said she had left" and "Ruiz met her brother" tell which pronoun goes with Ruiz. */
    sy_party *party = sy_subject_meant(resolver, at);
    if (party && (!party->leaning || subject))
        sy_lean(party, sy_pronoun_at(document, at));
    else if (!party && (party = sy_pronoun_meant(resolver, at, false)) && subject &&
             sy_pronoun_at(document, at))
        sy_touch(resolver, party, sy_weight_of(document, at));
    document->referents[at] = party;
}

/* A description that is no source may yet be what a later pronoun or "the officer" goes back to. */
static void meet_noun(sy_resolver *resolver, uint32_t at, bool withheld) {
    sy_document *document = resolver->document;
    const sy_tree *tree = &document->tree;
    sy_noun noun = sy_read_noun(document, at);
    if (!withheld &&
        (!noun.class || sy_phrase_head(tree, at) != at || sy_role_holder(document, at) ||
         at < resolver->sentence.role_end || sy_hyphen_at(document, at + 1)))
        return;
    uint32_t counter = sy_head(tree, sy_head(tree, at));
    sy_mention phrase = sy_mention_of(
        document,
        sy_quantified_noun(tree, counter) == at && !sy_read_noun(document, counter).class ? counter
                                                                                          : at);
    int weight = sy_weight_of(document, phrase.top);
    bool speaks = withheld || sy_fits(document, SY_DESCRIPTIONS_SPEAKS, phrase.top);
    if (phrase.name ||
        (phrase.determiner == SY_BARE && !noun.plural && !speaks && noun.class != SY_NOUN_OUTLET) ||
        (weight < SY_AS_SUBJECT && noun.plural && !speaks && noun.class != SY_NOUN_OUTLET))
        return;
    sy_party *party = sy_described(resolver, &phrase, speaks);
    document->referents[phrase.top] = document->referents[phrase.head] = party;
    if (party)
        sy_touch(resolver, party, weight);
}

static void meet_word(sy_resolver *resolver, uint32_t at) {
    sy_document *document = resolver->document;
    const sy_entity *name = sy_entity_at(document, at);
    /* No pronoun or description goes back to a dateline. */
    if (name && at == name->range.token_start &&
        at >= sy_after_dateline(document, sy_sentence_at(document, at)))
        meet_name(resolver, name);
    if (name || document->referents[at] || !sy_wordlike_at(document, at) ||
        sy_quoted_at(document, at) || sy_role_holder(document, at))
        return;
    const sy_withholding *withheld =
        document->index->withholdings.count
            ? sy_withholding_of(document, &(sy_mention){.head = at, .top = at})
            : NULL;
    uint32_t noun = sy_quantified_noun(&document->tree, at);
    if (withheld && !sy_noun_at(document, noun) && !sy_read_noun(document, noun).class)
        document->referents[at] = sy_unnamed_meant(resolver, at, withheld);
    else if (sy_noun_at(document, at) || withheld)
        meet_noun(resolver, at, withheld);
    else if (sy_role_at(document, at) != SY_ROLE_SOURCE && sy_in(document, SY_LEX_PRONOUNS, at))
        meet_pronoun(resolver, at);
}

static void resolve(sy_resolver *resolver, sy_statement **anchored) {
    sy_document *document = resolver->document;
    sy_statement *statements = document->statements.items;
    for (uint32_t i = document->statements.count; i-- > 0;)
        anchored[sy_anchor_of(&statements[i])] = &statements[i];
    for (uint32_t at = 0; at < document->tree.count && !document->arena.failed; at++) {
        if (sy_flag_at(document, at, SY_STARTS_SENTENCE))
            memset(&resolver->sentence, 0, sizeof resolver->sentence);
        resolver->at = at;
        if (!resolver->sentence.counted && !sy_quoted_at(document, at)) {
            resolver->beat++;
            resolver->sentence.counted = true;
        }
        if (anchored[at])
            sy_find_speaker(resolver, anchored[at]);
        meet_word(resolver, at);
    }
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *settled = anchored[sy_anchor_of(&statements[i])];
        statements[i].party = settled->party;
        statements[i].basis = settled->basis;
    }
}

void sy_resolve_speakers(sy_document *document) {
    sy_mark_roles(document);
    /* "The mayor said" may come before "Mayor Ana Ruiz". */
    for (uint32_t i = document->entities.count; i-- > 0;) {
        const sy_entity *name = &document->entities.items[i];
        if (name->party && name->party->type == SY_ENTITY_PERSON)
            sy_file_role(document, name->party, name->title, 0);
        else if (name->party && name->party->type == SY_ENTITY_ORGANIZATION)
            sy_file_role(document, name->party, name->range, 0);
    }
    for (uint32_t i = 0; i < document->turns.count; i++) {
        const sy_turn_label *turn = &document->turns.items[i];
        sy_party *party = sy_party_meant(document, turn->name.token_end - 1);
        if (party)
            party->writer |= turn->writer;
    }
    sy_resolver resolver = {.document = document, .interview_start = sy_interview_start(document)};
    resolver.interviewee = sy_interviewee(document, resolver.interview_start);
    sy_arena scratch = {0};
    sy_statement **anchored = SY_NEW(&scratch, sy_statement *, document->tree.count);
    if (anchored)
        resolve(&resolver, anchored);
    document->arena.failed |= scratch.failed;
    sy_arena_free(&scratch);
    void (*const steps[])(sy_document *) = {sy_find_relays, sy_protect_sources, sy_list_sources};
    for (size_t i = 0; i < SY_COUNT(steps) && !document->arena.failed; i++)
        steps[i](document);
}
