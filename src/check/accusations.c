/* From what the transformer holds against mentions to accusations against named parties: in
 * whose voice they are, and how far they have gone. */
#include "check/draft.h"

/* What a source says that another party did, or accuses it of, is worth a look even where the wrong
 * is not plain. */
static const float LIKELY_IF_SAID = 0.55F, LIKELY = 0.65F, LIKELY_IF_DONE_TO = 0.7F;

/* The accused and the predicate, without an accuser or a further clause. */
static sy_range accusing_words(const sy_draft *draft, const sy_blame *blame) {
    const sy_tree *tree = draft->tree;
    sy_range words = sy_range_join(sy_noun_phrase_of(tree, blame->mention).core,
                                   (sy_range){blame->predicate, blame->predicate + 1});
    words.token_start =
        SY_MAX(words.token_start, SY_MIN(sy_story_start(draft, blame->mention), blame->predicate));
    sy_relations beyond = SY_REL(PUNCT) | SY_REL(CC) | SY_REL(CONJ) | SY_REL(AGENT) |
                          SY_REL(PARATAXIS) | SY_REL(NSUBJ) | SY_REL(RELCL);
    SY_EACH_CHILD (child, tree, blame->predicate, SY_ANY_RELATION) {
        if (child > blame->predicate && sy_attached_as(tree, child, beyond))
            break;
        words.token_end = SY_MAX(words.token_end, sy_constituent(tree, child).token_end);
    }
    /* "Forged the checks and stole the money" is one deed. */
    uint32_t next = sy_next_conjunct(tree, blame->predicate);
    if (blame->kind == SY_BLAME_STATED && sy_is_verb(tree, next) &&
        sy_subject(tree, next) == sy_subject(tree, blame->predicate))
        words.token_end = SY_MAX(words.token_end, sy_constituent(tree, next).token_end);
    return words;
}

/* "Ruiz ordered staff to lie" is a statement of Ruiz's, but she is not the one who says so. */
static const sy_statement *by_another(const sy_draft *draft, const sy_statement *statement,
                                      const sy_party *accused) {
    if (!statement || statement->speaker == SAYSO_NONE || statement->speaker != accused->source)
        return statement;
    return statement->nested ? &draft->document->statements.items[statement->within] : NULL;
}

static void find_accuser(sy_draft *draft, sy_accusation *accusation) {
    const sy_tree *tree = draft->tree;
    uint32_t predicate = accusation->blame.predicate;
    const sy_statement *cited = draft->cited_in[draft->tokens[predicate].sentence];
    accusation->statement = by_another(draft, draft->content_of[predicate], accusation->accused);
    if (!accusation->statement)
        accusation->statement = by_another(draft, cited, accusation->accused);
    const sy_source *source =
        accusation->statement ? sy_source_at(draft, accusation->statement->speaker) : NULL;
    uint32_t agent = sy_fits(draft->document, SY_REPLIES_ACCUSING, predicate)
                         ? sy_clause_of(tree, predicate).agent
                         : SY_NO_TOKEN;
    const sy_party *party = sy_party_at(draft->document, agent);
    if (party && party != accusation->accused)
        accusation->accuser = sy_draft_name(draft, party->name);
    else if (!party && sy_is_noun(tree, agent))
        accusation->accuser =
            sy_draft_words(draft, sy_noun_phrase_of(tree, agent).range, SY_FEW_WORDS);
    else if (source)
        accusation->accuser = sy_draft_name(draft, source->name);
}

static sayso_accusation_status status_of(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_statement *statement = accusation->statement;
    uint32_t at = accusation->blame.predicate;
    if (accusation->blame.kind == SY_BLAME_FOUND &&
        !sy_fits(draft->document, SY_REPLIES_UNTRIED, at))
        return SAYSO_ACCUSATION_FINDING;
    if (accusation->blame.kind >= SY_BLAME_CHARGED)
        return SAYSO_ACCUSATION_CHARGE;
    if (accusation->blame.kind == SY_BLAME_ALLEGED)
        return SAYSO_ACCUSATION_ALLEGATION;
    if (statement && statement->speaker != SAYSO_NONE &&
        (sy_fits(draft->document, SY_REPLIES_COURT, draft->speakers[statement->speaker].head) ||
         sy_contains(draft, SY_REPLIES_RULING, sy_near(draft, statement->cue.token_start))))
        return SAYSO_ACCUSATION_FINDING;
    bool attributed = statement || draft->tokens[at].quote_depth ||
                      sy_contains(draft, SY_REPLIES_ATTRIBUTED, sy_near(draft, at));
    return attributed ? SAYSO_ACCUSATION_ALLEGATION : SAYSO_ACCUSATION_ASSERTION;
}

/* What someone denies or says of their own doings accuses nobody, and neither does what was done to
 * them, or is only supposed or yet to be done. */
static bool is_harmless(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    const sy_statement *statement = draft->content_of[blame->predicate];
    const sy_source *source = statement ? sy_source_at(draft, statement->speaker) : NULL;
    sy_clause clause = sy_clause_of(draft->tree, blame->predicate);
    if (blame->kind != SY_BLAME_STATED)
        return (clause.group.passive && clause.negated) ||
               sy_fits(draft->document, SY_REPLIES_PROSECUTOR, blame->mention) ||
               (sy_fits(draft->document, SY_REPLIES_IMPERSONAL, blame->mention) &&
                sy_contains(draft, SY_REPLIES_COURT, accusation->accused->words));
    if (clause.conditional || clause.question || clause.group.tense == SY_TENSE_FUTURE)
        return true;
    if (clause.patient == sy_first_appositive(draft->tree, blame->mention) &&
        (!clause.group.passive || blame->confidence < LIKELY_IF_DONE_TO) &&
        !sy_fits(draft->document, SY_REPLIES_ACCUSING, blame->predicate))
        return true;
    bool own_words =
        source && !sy_holds(statement->source, blame->mention) &&
        (source->party == accusation->accused ||
         (source->party->represents && source->party->principal == accusation->accused));
    return own_words || (statement && statement->stance == SAYSO_STANCE_DENIES);
}

static bool is_likely(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    bool said = draft->content_of[blame->predicate] ||
                sy_fits(draft->document, SY_REPLIES_ACCUSING, blame->predicate);
    return blame->confidence >= (said && sy_is_simple(draft) ? LIKELY_IF_SAID : LIKELY);
}

/* One sentence holds one accusation of a kind against a party. */
static bool join_to_last(sy_draft *draft, const sy_accusation *next) {
    sy_accusation *last =
        draft->accusations.count ? &draft->accusations.items[draft->accusations.count - 1] : NULL;
    if (!last || last->accused != next->accused || last->status != next->status ||
        !sy_holds(sy_near(draft, last->blame.mention), next->blame.mention))
        return false;
    last->words = sy_range_join(last->words, next->words);
    last->blame.confidence = SY_MAX(last->blame.confidence, next->blame.confidence);
    return true;
}

/* In "Miner accused of blasting a cave" a capital makes no name. For each party. */
static const bool *named_in_the_body(sy_draft *draft) {
    bool *named = SY_NEW(&draft->scratch, bool, sy_party_count(draft->document));
    for (uint32_t i = 0; named && i < draft->document->entities.count; i++) {
        const sy_entity *name = &draft->document->entities.items[i];
        if (name->party && (!sy_holds(draft->headline, name->range.token_start) ||
                            sy_length(draft->headline) == draft->tree->count))
            named[name->party->index] = true;
    }
    return named;
}

void sy_find_accusations(sy_draft *draft) {
    const bool *named = named_in_the_body(draft);
    for (uint32_t i = 0; i < draft->blames.count && !draft->scratch.failed; i++) {
        sy_blame blame = draft->blames.items[i];
        sy_accusation accusation = {sy_accused_at(draft, blame.mention), blame};
        if (!accusation.accused || !named[accusation.accused->index] ||
            blame.mention < sy_story_start(draft, blame.mention) || is_harmless(draft, &accusation))
            continue;
        accusation.words = accusing_words(draft, &blame);
        find_accuser(draft, &accusation);
        accusation.status = status_of(draft, &accusation);
        if (is_likely(draft, &accusation) && !join_to_last(draft, &accusation))
            SY_PUSH(&draft->scratch, draft->accusations, accusation);
    }
}
