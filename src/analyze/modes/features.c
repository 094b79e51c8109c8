/* A statement as the mode head sees it. After a change here, run `make heads`. */
#include "analyze/modes/modes.h"
#include "syntax/clauses.h"

enum {
    PREDICATE_WORD,
    CUE_WORDS,
    OBJECT_WORD,
    SUBJECT_WORD,
    GOVERNOR_WORDS,
    PREDICATE_STATE,
    CUE_START_STATE,
    CONTENT_START_STATE
};

enum { LONGEST_CUE = 12, LONGEST_CONTENT = 64, GOVERNORS = 2 }; /* the rest is not read */

static uint64_t relation_of(const sy_tree *tree, uint32_t at) {
    return at < tree->count ? tree->nodes[at].relation : SY_RELATIONS;
}

static void describe_cue(const sy_tree *tree, sy_range cue, sy_example *example) {
    uint32_t end = SY_MIN(cue.token_end, cue.token_start + LONGEST_CUE);
    for (uint32_t at = cue.token_start; at < end; at++) {
        SY_FEATURE(example, "cue word", sy_lemma(tree, at));
        SY_FEATURE(example, "cue pair", sy_hash_join(sy_lemma(tree, at), sy_lemma(tree, at + 1)));
        if (!sy_attached_as(tree, at, SY_REL(AUX) | SY_REL(AUXPASS) | SY_REL(DET) | SY_REL(PREP)))
            sy_add_embedding(example, CUE_WORDS, tree->text->tokens.items[at].word);
    }
    SY_FEATURE(example, "before cue", sy_lemma(tree, cue.token_start - 1));
    SY_FEATURE(example, "after cue", sy_lemma(tree, cue.token_end));
    sy_add_state(example, CUE_START_STATE, cue.token_start);
}

static void describe_content(const sy_tree *tree, const sy_statement *statement, uint64_t lemma,
                             sy_example *example) {
    if (!statement->content.count)
        return;
    const sy_token *tokens = tree->text->tokens.items;
    sy_range content = statement->content.items[0];
    uint32_t start = content.token_start, words = 0, quoted = 0;
    bool finite = false;
    for (uint32_t at = start; at < SY_MIN(content.token_end, start + LONGEST_CONTENT); at++) {
        words++;
        quoted += tokens[at].quote_depth > tokens[statement->cue.token_start].quote_depth;
        finite |= sy_attached_as(tree, at, SY_REL(NSUBJ) | SY_REL(NSUBJPASS));
    }
    uint64_t quotation = (quoted > 0) + (2 * quoted > words);
    uint64_t shape = sy_hash_join(quotation, finite);
    SY_FEATURE(example, "quotation", quotation);
    SY_FEATURE(example, "content shape", sy_hash_join(shape, start < statement->cue.token_start));
    SY_FEATURE(example, "predicate and content", sy_hash_join(lemma, shape));
    SY_FEATURE(example, "content start", sy_lemma(tree, start));
    SY_FEATURE(example, "predicate and start", sy_hash_join(lemma, sy_pos(tree, start)));
    sy_add_state(example, CONTENT_START_STATE, start);
}

static void describe_arguments(const sy_tree *tree, const sy_clause *clause, uint64_t lemma,
                               sy_example *example) {
    uint32_t verb = clause->group.verb, subject = clause->subject;
    uint32_t object = sy_child(tree, verb, SY_REL(DOBJ) | SY_REL(ACOMP) | SY_REL(ATTR));
    object = clause->group.passive ? clause->patient : object;
    SY_FEATURE(example, "subject", sy_lemma(tree, subject));
    SY_FEATURE(example, "subject type",
               subject < tree->count ? tree->nodes[subject].entity + 1 : 0);
    SY_FEATURE(example, "object", sy_lemma(tree, object));
    SY_FEATURE(example, "predicate and object", sy_hash_join(lemma, sy_lemma(tree, object)));
    SY_FEATURE(example, "predicate and complement",
               sy_hash_join(lemma, relation_of(tree, clause->complement)));
    sy_add_embedding(example, SUBJECT_WORD, sy_lemma(tree, subject));
    sy_add_embedding(example, OBJECT_WORD, sy_lemma(tree, object));
    SY_EACH_CHILD (child, tree, verb, SY_REL(AUX) | SY_REL(ADVMOD) | SY_REL(PRT))
        SY_FEATURE(example, "modifier", sy_lemma(tree, child));
}

static uint64_t group_shape(const sy_clause *clause) {
    sy_verb_group group = clause->group;
    uint64_t form = sy_hash_join(group.tense, group.modality);
    return sy_hash_join(form, 4 * group.passive + 2 * group.perfect + group.infinitive);
}

/* What the clause hangs from: "urged her to say", "was falsely quoted as saying". */
static void describe_governors(const sy_tree *tree, sy_clause clause, sy_example *example) {
    for (uint64_t depth = 0; depth < GOVERNORS && clause.kind != SY_CLAUSE_MAIN; depth++) {
        uint32_t governor = clause.governor;
        uint64_t lemma = sy_lemma(tree, governor), marker = sy_lemma(tree, clause.marker);
        uint64_t link = sy_hash_join(clause.kind, clause.group.tense == SY_TENSE_NONE);
        SY_FEATURE(example, "marker", sy_hash_join(depth, marker));
        SY_FEATURE(example, "governor", sy_hash_join(lemma, link));
        sy_add_embedding(example, GOVERNOR_WORDS, lemma);
        SY_EACH_CHILD (child, tree, governor,
                       SY_REL(ADVMOD) | SY_REL(ACOMP) | SY_REL(AMOD) | SY_REL(DET)) {
            SY_FEATURE(example, "governor's modifier", sy_lemma(tree, child));
            sy_add_embedding(example, GOVERNOR_WORDS, sy_lemma(tree, child));
        }
        SY_FEATURE(example, "governor unrealized",
                   sy_hash_join(link, sy_is_unrealized(tree, governor)));
        clause = sy_clause_of(tree, governor);
        SY_FEATURE(example, "governor's group", sy_hash_join(link, group_shape(&clause)));
    }
}

bool sy_describe_statement(const sy_document *document, const sy_statement *statement,
                           sy_example *example) {
    const sy_tree *tree = &document->tree;
    uint32_t predicate = sy_cue_predicate(tree, statement->cue);
    uint64_t lemma = sy_lemma(tree, predicate);
    sy_clause clause = sy_clause_of(tree, predicate);
    SY_FEATURE(example, "predicate", lemma);
    SY_FEATURE(example, "predicate and voice", sy_hash_join(lemma, clause.group.passive));
    SY_FEATURE(example, "form",
               sy_hash_join(sy_pos(tree, predicate), relation_of(tree, predicate)));
    SY_FEATURE(example, "group", group_shape(&clause));
    SY_FEATURE(example, "negated", clause.negated);
    bool unrealized = sy_is_unrealized(tree, predicate);
    SY_FEATURE(example, "unrealized", unrealized);
    sy_add_embedding(example, PREDICATE_WORD, lemma);
    sy_add_state(example, PREDICATE_STATE, predicate);
    describe_cue(tree, statement->cue, example);
    describe_content(tree, statement, lemma, example);
    describe_arguments(tree, &clause, lemma, example);
    describe_governors(tree, clause, example);
    return unrealized;
}
