/* From what the classifier holds against mentions to accusations against named parties: whom they
 * concern, in whose voice they are, and how far they have gone. */
#include <stdlib.h>

#include "analyze/statements/coverage.h"
#include "check/draft.h"

/* What a source says that another party did, or accuses it of, is worth a look even where the wrong
 * is not plain. */
static const float LIKELY_IF_SAID = 0.55F, LIKELY = 0.65F, LIKELY_IF_DONE_TO = 0.7F;
enum { PARAGRAPHS_TO_NAME = 2 };

/* ---- The house's lists ---- */

static int by_mention(const void *left, const void *right) {
    const sy_blame *a = left, *b = right;
    if (a->mention != b->mention)
        return a->mention < b->mention ? -1 : 1;
    return a->kind != b->kind ? (int)b->kind - (int)a->kind : (int)(a->predicate - b->predicate);
}

/* A word of the house's own counts against the subject of its clause. */
static void add_listed(sy_draft *draft, uint32_t at) {
    bool wrong = sy_style_adds(draft->style, SY_WORDS_WRONGDOING, draft->text, at);
    if (!wrong && !sy_style_adds(draft->style, SY_WORDS_OPINIONS, draft->text, at))
        return;
    sy_clause clause = sy_clause_of(draft->tree, sy_clause_verb(draft->tree, at));
    bool accusing = sy_fits(draft->document, SY_REPLIES_ACCUSING, clause.group.verb);
    bool alleged = accusing || sy_fits(draft->document, SY_REPLIES_ACCUSING, clause.governor);
    sy_blame blame = {accusing ? clause.patient : clause.agent, clause.group.verb,
                      alleged ? SY_BLAME_ALLEGED : SY_BLAME_STATED, wrong, !wrong};
    if (blame.mention != SY_NO_TOKEN && !clause.negated)
        SY_PUSH(&draft->scratch, draft->blames, blame);
}

void sy_gather_blames(sy_draft *draft) {
    draft->blames = sy_find_blames(&draft->scratch, draft->reader);
    for (uint32_t i = 0; i < draft->blames.count; i++) {
        sy_blame *blame = &draft->blames.items[i];
        sy_range words = sy_subtree(draft->tree, blame->predicate);
        if (sy_style_removes(draft->style, SY_WORDS_WRONGDOING, draft->text, words) ||
            sy_style_removes(draft->style, SY_WORDS_OPINIONS, draft->text, words))
            blame->confidence = blame->criticism = 0;
    }
    for (uint32_t at = 0; draft->style && at < draft->tree->count; at++)
        add_listed(draft, at);
    if (draft->blames.count)
        qsort(draft->blames.items, draft->blames.count, sizeof(sy_blame), by_mention);
}

/* ---- Who is accused ---- */

/* "A teacher was charged ... Gregory Halvorsen, 44, ...": the next of that kind to be brought in,
 * as the subject of a sentence, unless as a victim or a source. Below the top of the story only
 * for "its owner", and the very next name. Never for an anonymous source, nor among the many names
 * of a long story. */
static const sy_party *named_later(const sy_draft *draft, uint32_t mention) {
    const sy_tree *tree = draft->tree;
    const sy_party *unnamed = sy_party_meant(draft->document, mention);
    uint32_t paragraph = draft->tokens[mention].paragraph;
    bool on_top = paragraph <= draft->tokens[draft->lead.token_start].paragraph + 1;
    if ((unnamed && (unnamed->source != SAYSO_NONE || unnamed->withheld)) || !sy_is_simple(draft) ||
        !sy_fits(draft->document, on_top ? SY_REPLIES_UNNAMED : SY_REPLIES_OFFICE_HOLDER, mention))
        return NULL;
    bool personal = !sy_fits(draft->document, SY_REPLIES_BUSINESS, mention);
    uint32_t last = paragraph + (on_top ? PARAGRAPHS_TO_NAME : 1);
    uint32_t end = SY_MIN(tree->count, mention + 3 * SY_REACH);
    for (uint32_t at = mention; at < end && draft->tokens[at].paragraph <= last; at++) {
        const sy_party *party = sy_party_at(draft->document, at);
        if (!party || !sy_entity_at(draft->document, at) ||
            (party->type == SY_ENTITY_PERSON) != personal || party->type == SY_ENTITY_PLACE ||
            party->introduced < mention)
            continue;
        uint32_t head = sy_first_appositive(tree, sy_phrase_head(tree, at));
        if (!on_top && !sy_fits(draft->document, SY_REPLIES_PROFILED, head))
            return NULL;
        if (sy_fits(draft->document, SY_REPLIES_BROUGHT_IN, head))
            return party;
    }
    return NULL;
}

/* The analysis would rather leave "the company" open than put words in the wrong mouth. A question
 * about an accusation costs less, so it goes to the organization that was named last. */
static const sy_party *named_earlier(const sy_draft *draft, uint32_t mention) {
    const sy_statement *statement = draft->content_of[mention];
    for (uint32_t at = mention; at-- > mention - SY_MIN(mention, 2 * SY_REACH);) {
        const sy_party *party = sy_party_at(draft->document, at);
        bool speaks = party && statement && party->source != SAYSO_NONE &&
                      party->source == statement->speaker;
        if (party && !party->outlet && !speaks && party->sort != SY_SORT_PUBLIC &&
            !sy_fits(draft->document, SY_REPLIES_LOCALITY, at) &&
            (party->type == SY_ENTITY_ORGANIZATION ||
             sy_fits(draft->document, SY_REPLIES_EMPLOYER, at)))
            return party;
    }
    return NULL;
}

/* The parser may take a dateline for part of the story's first subject. */
static uint32_t story_start(const sy_draft *draft, uint32_t at) {
    return sy_after_dateline(draft->document, sy_sentence_at(draft->document, at));
}

/* In "the contractor, Safeway Transit" and "a GP, Anil Mehta" it is the name that counts. */
static const sy_party *party_in_apposition(const sy_draft *draft, uint32_t mention) {
    const sy_party *described = NULL;
    for (uint32_t at = sy_first_appositive(draft->tree, mention); at != SY_NO_TOKEN;
         at = sy_next_appositive(draft->tree, at)) {
        const sy_party *party = sy_party_at(draft->document, at);
        if (!party || at < story_start(draft, at) ||
            (at != mention && party->type == SY_ENTITY_PLACE))
            continue;
        if (sy_entity_at(draft->document, at) &&
            sy_noun_phrase_of(draft->tree, at).determiner != SY_INDEFINITE)
            return party;
        described = described ? described : party;
    }
    return described;
}

static const sy_party *accused_at(const sy_draft *draft, uint32_t mention) {
    const sy_tree *tree = draft->tree;
    const sy_party *party = party_in_apposition(draft, mention);
    if (party)
        return party->type != SY_ENTITY_ADJECTIVE && party->kind != SAYSO_KIND_DOCUMENT ? party
                                                                                        : NULL;
    sy_hit staff;
    if (sy_match_at(tree, SY_REPLIES_STAFF, mention, &staff))
        return sy_party_at(draft->document, sy_captured(&staff, SY_REPLIES_OWNER));
    const sy_party *earlier = sy_fits(draft->document, SY_REPLIES_THE_FIRM, mention)
                                  ? named_earlier(draft, mention)
                                  : NULL;
    return earlier ? earlier : named_later(draft, mention);
}

/* ---- The accusation ---- */

/* The accused and the predicate, without an accuser or a further clause. */
static sy_range accusing_words(const sy_draft *draft, const sy_blame *blame) {
    const sy_tree *tree = draft->tree;
    sy_range words = sy_range_join(sy_noun_phrase_of(tree, blame->mention).core,
                                   (sy_range){blame->predicate, blame->predicate + 1});
    words.token_start =
        SY_MAX(words.token_start, SY_MIN(story_start(draft, blame->mention), blame->predicate));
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
 * them or is yet to be done. */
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
    if (sy_fits(draft->document, SY_REPLIES_FORETOLD, blame->predicate))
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
        sy_accusation accusation = {accused_at(draft, blame.mention), blame};
        if (!accusation.accused || !named[accusation.accused->index] ||
            blame.mention < story_start(draft, blame.mention) || is_harmless(draft, &accusation))
            continue;
        accusation.words = accusing_words(draft, &blame);
        find_accuser(draft, &accusation);
        accusation.status = status_of(draft, &accusation);
        if (is_likely(draft, &accusation) && !join_to_last(draft, &accusation))
            SY_PUSH(&draft->scratch, draft->accusations, accusation);
    }
}
