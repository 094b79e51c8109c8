/* What the classifiers are shown. Names never are, so that nobody is suspect for who they are. */
#include "analyze/accusations/accusations.h"
#include "analyze/parties.h"
#include "analyze/tokens.h"
#include "lang/accusations.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

/* The first three are for what a party does, and the next three for all else. */
enum { VERB, OBJECT, REST, OTHERWISE, INNER_VERBS = 2 * OTHERWISE, ABOVE, EPITHETS, STATE, SOURCE };

enum { PREDICATE_REACH = 40, LONGEST_PREDICATE = 28, LONGEST_ANSWER = 60, LEVELS_ABOVE = 3 };

static const sy_relations SUBJECTS = SY_REL(NSUBJ) | SY_REL(NSUBJPASS);
/* What a predicate holds is nothing to the "Leeds" of "was jailed in Leeds". */
static const sy_relations ARGUMENTS =
    SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(DOBJ) | SY_REL(POSS);
static const sy_relations OBJECTS = SY_REL(DOBJ) | SY_REL(ATTR) | SY_REL(ACOMP) | SY_REL(OPRD);

/* The phrase whose place in the sentence a mention shares: "the coach, Ana Ruiz, and Tom Finch". */
static uint32_t anchor_of(const sy_tree *tree, uint32_t at) {
    while (sy_attached_as(tree, at, SY_REL(APPOS) | SY_REL(CONJ)) &&
           !sy_is_verb(tree, sy_head(tree, at)))
        at = sy_head(tree, at);
    return at;
}

/* "against" leads on to "allegations". */
static uint32_t governor_of(const sy_tree *tree, uint32_t anchor) {
    uint32_t head = sy_head(tree, anchor);
    if (sy_attached_as(tree, anchor, SY_REL(POBJ)) && sy_head(tree, head) != SY_NO_TOKEN)
        return sy_head(tree, head);
    return head;
}

sy_predicates sy_predicates_of(const sy_document *document, uint32_t mention) {
    const sy_tree *tree = &document->tree;
    sy_predicates found = {0};
    if (sy_phrase_head(tree, mention) != mention ||
        !(sy_party_at(document, mention) || sy_match_at(tree, SY_MENTIONS_PARTY, mention, NULL)))
        return found;
    uint32_t anchor = anchor_of(tree, mention);
    uint32_t governor = governor_of(tree, anchor);
    if (governor != SY_NO_TOKEN)
        found.items[found.count++] = governor;
    sy_range piece = sy_subtree(tree, sy_root(tree, mention));
    uint32_t end = SY_MIN(piece.token_end, mention + PREDICATE_REACH);
    for (uint32_t at = piece.token_start; at < end && found.count < SY_MOST_PREDICATES; at++) {
        /* In "denied stealing" the second verb is a part of the first's predicate. */
        if (at == governor || sy_clause_verb(tree, at) != at ||
            sy_attached_as(tree, sy_first_conjunct(tree, at), SY_REL(XCOMP) | SY_REL(PCOMP)))
            continue;
        if (anchor_of(tree, sy_subject(tree, at)) == anchor)
            found.items[found.count++] = at;
    }
    return found;
}

static uint64_t lemma_at(const sy_tree *tree, uint32_t at) {
    bool named = at < tree->count && tree->nodes[at].entity != SY_ENTITY_NONE;
    return named                               ? sy_literal("a name")
           : sy_pos(tree, at) == SY_POS_NUMBER ? sy_literal("a number")
                                               : sy_lemma(tree, at);
}

static void add_meaning(const sy_tree *tree, uint32_t slot, uint32_t at, sy_example *example) {
    sy_part_of_speech pos = sy_pos(tree, at);
    bool content = sy_is_noun(tree, at) || pos > SY_POS_MODAL || pos == SY_POS_ADJECTIVE ||
                   pos == SY_POS_ADVERB;
    if (!content || tree->nodes[at].entity != SY_ENTITY_NONE ||
        sy_attached_as(tree, at, SY_REL(AUX) | SY_REL(AUXPASS)))
        return;
    uint64_t word = tree->text->tokens.items[at].word;
    sy_add_embedding(example, slot, word);
    sy_add_embedding(example, slot, sy_lemma(tree, at));
    int group = SY_MAX(sy_lookup(SY_LEX_WORD_GROUPS, word),
                       sy_lookup(SY_LEX_WORD_GROUPS, sy_lemma(tree, at)));
    if (group > 0)
        SY_FEATURE(example, "group", sy_hash_join(slot, (uint64_t)group));
}

/* A clause with a subject of its own says nothing of the mention, and a conjunct has its turn. */
static bool is_apart(const sy_tree *tree, uint32_t child) {
    return sy_attached_as(tree, child, SUBJECTS | SY_REL(PUNCT) | SY_REL(CC)) ||
           (sy_is_verb(tree, child) && (sy_attached_as(tree, child, SY_REL(CONJ)) ||
                                        sy_child(tree, child, SUBJECTS) != SY_NO_TOKEN));
}

static void add_dependent(const sy_tree *tree, uint32_t predicate, uint32_t at, bool acts,
                          sy_example *example) {
    uint32_t slots = acts ? 0 : OTHERWISE, head = sy_head(tree, at);
    uint64_t word = sy_hash_join(acts, lemma_at(tree, at));
    add_meaning(tree, slots + REST, at, example);
    if (sy_attached_as(tree, sy_first_conjunct(tree, at), OBJECTS))
        add_meaning(tree, slots + OBJECT, at, example);
    if (sy_attached_as(tree, sy_first_conjunct(tree, at),
                       SY_REL(XCOMP) | SY_REL(PCOMP) | SY_REL(ADVCL)))
        add_meaning(tree, INNER_VERBS, at, example);
    SY_FEATURE(example, "word", word);
    SY_FEATURE(example, "arc", sy_hash_join(lemma_at(tree, head), lemma_at(tree, at)));
    if (head != predicate && sy_head(tree, head) == predicate)
        SY_FEATURE(example, "pair", sy_hash_join(word, lemma_at(tree, predicate)));
}

static void add_predicate(const sy_tree *tree, uint32_t anchor, uint32_t predicate, bool acts,
                          sy_example *example) {
    uint32_t left = LONGEST_PREDICATE;
    add_meaning(tree, (acts ? 0 : OTHERWISE) + VERB, predicate, example);
    sy_range own = sy_subtree(tree, anchor);
    sy_hit stray;
    if (sy_attached_as(tree, anchor, SY_REL(DOBJ)) &&
        sy_match_in(tree, SY_MENTIONS_STRAY, own, &stray))
        own.token_end = stray.range.token_start;
    SY_EACH_CHILD (child, tree, predicate, SY_ANY_RELATION) {
        sy_range words = is_apart(tree, child) ? (sy_range){0} : sy_subtree(tree, child);
        for (uint32_t at = words.token_start; at < words.token_end && left; at++) {
            bool of_mention = sy_holds(own, at) && (child == anchor || !sy_holds(own, child));
            if (of_mention || sy_attached_as(tree, at, SY_REL(PUNCT)))
                continue;
            add_dependent(tree, predicate, at, acts, example);
            left--;
        }
    }
}

/* What "a former employee" or "the suit" says of someone is seldom harmless. */
static void add_source(const sy_tree *tree, uint32_t predicate, sy_example *example) {
    sy_hit hit;
    if (!sy_match_at(tree, SY_MENTIONS_SOURCED, sy_first_conjunct(tree, predicate), &hit))
        return;
    uint32_t at = sy_captured(&hit, SY_MENTIONS_SOURCE);
    for (; at != SY_NO_TOKEN; at = sy_next_appositive(tree, at)) {
        sy_range words = sy_noun_phrase_of(tree, at).core;
        for (uint32_t word = words.token_start; word < words.token_end; word++) {
            add_meaning(tree, SOURCE, word, example);
            SY_FEATURE(example, "source", lemma_at(tree, word));
        }
    }
}

/* "alleges that", "no evidence that", "if". */
static void add_context(const sy_tree *tree, uint32_t predicate, sy_example *example) {
    uint32_t at = sy_first_conjunct(tree, predicate);
    SY_FEATURE(example, "clause", tree->nodes[at].relation);
    SY_FEATURE(example, "marker", sy_lemma(tree, sy_child(tree, at, SY_REL(MARK))));
    for (int level = 0; level < LEVELS_ABOVE && (at = sy_head(tree, at)) != SY_NO_TOKEN; level++) {
        bool verb = sy_is_verb(tree, at);
        add_meaning(tree, ABOVE, at, example);
        SY_FEATURE(example, "above", lemma_at(tree, at));
        SY_FEATURE(example, "not above",
                   verb ? sy_clause_of(tree, at).negated : sy_noun_phrase_of(tree, at).negated);
    }
}

/* The parse is sometimes wrong, so the neighbours count as well. */
static void add_mention(const sy_tree *tree, uint32_t mention, uint32_t anchor,
                        sy_example *example) {
    sy_range words = sy_constituent(tree, anchor);
    uint64_t before = lemma_at(tree, words.token_start - 1);
    uint64_t after = lemma_at(tree, words.token_end + sy_is(tree->text, words.token_end, ","));
    SY_FEATURE(example, "before", before);
    SY_FEATURE(example, "after", after);
    SY_FEATURE(example, "around", sy_hash_join(before, after));
    SY_FEATURE(example, "place", tree->nodes[mention].entity == SY_ENTITY_PLACE);
    SY_EACH_CHILD (child, tree, mention, SY_REL(AMOD)) {
        add_meaning(tree, EPITHETS, child, example);
        SY_FEATURE(example, "epithet", lemma_at(tree, child));
    }
}

static void describe_predicate(const sy_document *document, uint32_t mention, uint32_t predicate,
                               sy_example *example) {
    const sy_tree *tree = &document->tree;
    uint32_t anchor = anchor_of(tree, mention);
    sy_clause clause = sy_clause_of(tree, predicate);
    bool verb = sy_is_verb(tree, predicate), governs = predicate == governor_of(tree, anchor);
    /* After a dateline the parser may give a verb two subjects. */
    bool acts = verb && (anchor_of(tree, clause.agent) == anchor ||
                         (governs && sy_attached_as(tree, anchor, SY_REL(NSUBJ)) &&
                          sy_attached_as(tree, clause.agent, SY_REL(NSUBJ))));

    uint64_t role = acts                                 ? SY_REL_NSUBJ
                    : !governs                           ? SY_REL_NSUBJPASS
                    : predicate != sy_head(tree, anchor) ? sy_lemma(tree, sy_head(tree, anchor))
                                                         : tree->nodes[anchor].relation;
    SY_FEATURE(example, "role", role);
    SY_FEATURE(example, "predicate", sy_hash_join(role, lemma_at(tree, predicate)));
    if (verb) {
        SY_FEATURE(example, "doubted", clause.negated || clause.question || clause.conditional);
        SY_FEATURE(example, "modality", clause.group.modality);
        SY_FEATURE(example, "infinitive", clause.group.infinitive);
        if (!acts)
            SY_FEATURE(example, "agent", lemma_at(tree, clause.agent));
    }
    sy_add_state(example, STATE, predicate);
    if (acts || !governs || sy_attached_as(tree, anchor, ARGUMENTS) ||
        sy_match_at(tree, SY_MENTIONS_OPPOSED, anchor, NULL))
        add_predicate(tree, anchor, predicate, acts, example);
    add_context(tree, predicate, example);
    add_source(tree, predicate, example);
    if (governs)
        add_mention(tree, mention, anchor, example);
}

void sy_describe_blame(const sy_document *document, uint32_t mention, sy_predicates predicates,
                       sy_example *example) {
    for (uint32_t i = 0; i < predicates.count; i++)
        describe_predicate(document, mention, predicates.items[i], example);
}

void sy_describe_answer(const sy_document *document, sy_range sentence, sy_example *example) {
    const sy_tree *tree = &document->tree;
    uint32_t end = SY_MIN(sentence.token_end, sentence.token_start + LONGEST_ANSWER);
    for (uint32_t at = sentence.token_start; at < end; at++) {
        if (sy_attached_as(tree, at, SY_REL(PUNCT)))
            continue;
        add_meaning(tree,
                    sy_is_verb(tree, at)   ? VERB
                    : sy_is_noun(tree, at) ? OBJECT
                                           : REST,
                    at, example);
        SY_FEATURE(example, "word", lemma_at(tree, at));
        SY_FEATURE(example, "arc",
                   sy_hash_join(lemma_at(tree, sy_head(tree, at)), lemma_at(tree, at)));
    }
}
