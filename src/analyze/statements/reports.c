/* Reads attributions from the tree: those that the network missed, and those that hold another
 * statement or lie inside one, which it cannot find since it gives a word one role. */
#include "analyze/stages.h"
#include "analyze/statements/coverage.h"
#include "syntax/clauses.h"

static const float PARSED_CONFIDENCE = 0.6F;

typedef struct {
    sy_range source, cue;
    sy_range content[2]; /* before and after a tag that interrupts it */
} report;

sy_range sy_source_phrase(const sy_document *document, uint32_t head, uint32_t verb) {
    const sy_tree *tree = &document->tree;
    if (head == SY_NO_TOKEN)
        return (sy_range){0};
    sy_range whole = sy_constituent(tree, head);
    if (sy_holds(whole, verb)) /* "the aide who said" */
        whole = sy_mention_of(document, head).core;
    uint32_t start = sy_after_dateline(document, sy_sentence_at(document, head));
    whole.token_start = start <= head ? SY_MAX(whole.token_start, start) : whole.token_start;
    return whole;
}

static sy_range trimmed(const sy_document *document, sy_range range) {
    while (!sy_range_empty(range) && (sy_mark_at(document, range.token_start, ",:;.") ||
                                      sy_dash_at(document, range.token_start)))
        range.token_start++;
    while (!sy_range_empty(range) && (sy_mark_at(document, range.token_end - 1, ",;.") ||
                                      sy_dash_at(document, range.token_end - 1)))
        range.token_end--;
    return range;
}

/* Quotation marks hang from the verb outside, and a clause may be only part of its quotation. */
static sy_range with_its_marks(const sy_document *document, sy_range range, uint32_t verb) {
    const sy_token *tokens = document->text.tokens.items;
    sy_range sentence = sy_around(document, verb, SY_LONGEST_PARSE);
    uint8_t depth = tokens[verb].quote_depth;
    while (range.token_start > sentence.token_start &&
           tokens[range.token_start].quote_depth > depth &&
           tokens[range.token_start - 1].quote_depth > depth)
        range.token_start--;
    while (range.token_end < sentence.token_end &&
           tokens[range.token_end - 1].quote_depth > depth &&
           tokens[range.token_end].quote_depth > depth)
        range.token_end++;
    return range;
}

/* The clause that a tag hangs from, less the tag: "The ferry, Ruiz said, was safe". */
static void take_clause_around(const sy_document *document, uint32_t tag, report *it) {
    const sy_tree *tree = &document->tree;
    uint32_t verb = sy_clause_verb(tree, sy_head(tree, tag));
    if (verb == SY_NO_TOKEN)
        return;
    sy_range hole = sy_subtree(tree, tag), clause = sy_subtree(tree, verb);
    if (hole.token_end + 1 >= clause.token_end && sy_attached_as(tree, verb, SY_REL(CONJ)))
        clause = sy_subtree(tree, sy_first_conjunct(tree, verb));
    clause.token_start =
        SY_MAX(clause.token_start, sy_after_dateline(document, sy_sentence_at(document, tag)));
    it->content[0] = (sy_range){clause.token_start, hole.token_start};
    it->content[1] = (sy_range){hole.token_end, clause.token_end};
}

/* The tree sometimes hangs a clause's last words from the verb that reports it. */
static uint32_t end_of_run(const sy_document *document, uint32_t verb, uint32_t end) {
    while (end < sy_subtree(&document->tree, verb).token_end && sy_wordlike_at(document, end) &&
           sy_pos_at(document, end) != SY_POS_CONJUNCTION)
        end++;
    return end;
}

static void take_complement(const sy_document *document, uint32_t verb, uint32_t complement,
                            report *it) {
    const sy_tree *tree = &document->tree;
    if (complement != SY_NO_TOKEN) {
        sy_range clause = sy_constituent(tree, complement);
        if (complement < verb)
            clause.token_start = SY_MAX(
                clause.token_start, sy_after_dateline(document, sy_sentence_at(document, verb)));
        if (complement > verb)
            clause.token_end = end_of_run(document, verb, clause.token_end);
        it->content[0] = with_its_marks(document, clause, verb);
    } else if (sy_attached_as(tree, verb, SY_REL(PARATAXIS))) {
        take_clause_around(document, verb, it);
    }
}

static bool read_report(const sy_document *document, uint32_t at, report *it) {
    const sy_tree *tree = &document->tree;
    sy_hit hit;
    if (!sy_telling_verb_at(document, at) || !sy_match_at(tree, SY_REPORTS, at, &hit))
        return false;
    *it = (report){.cue = hit.range};
    uint32_t source = sy_captured(&hit, SY_REPORTS_SOURCE),
             said = sy_captured(&hit, SY_REPORTS_SAID);
    if (hit.pattern == SY_REPORTS_ACCORDING) {
        take_clause_around(document, at, it);
    } else if (hit.pattern == SY_REPORTS_ACCUSES || hit.pattern == SY_REPORTS_LABELS) {
        it->content[0] =
            (sy_range){at + 1, end_of_run(document, at, sy_constituent(tree, said).token_end)};
    } else if (hit.pattern == SY_REPORTS_QUOTED) {
        uint32_t saying = hit.range.token_end - 1;
        if (source > at) /* "quoted Ruiz as saying" */
            it->cue.token_start = saying - 1;
        take_complement(document, saying, sy_child(tree, saying, SY_REL(CCOMP)), it);
        if (sy_range_empty(it->content[0]))
            take_complement(document, at, sy_child(tree, at, SY_REL(CCOMP)), it);
        uint32_t before = sy_subtree(tree, source).token_start - 1;
        if (sy_kind_at(document, before, SY_TOKEN_CLOSE_QUOTE))
            it->content[0] = with_its_marks(document, (sy_range){before, before + 1}, at);
        else if (sy_range_empty(it->content[0]))
            it->content[0] = (sy_range){saying + 1, sy_subtree(tree, at).token_end};
    } else if (hit.pattern == SY_REPORTS_TELLS) {
        take_complement(document, at, said, it);
    } else if (hit.pattern == SY_REPORTS_TELLS_THAT) {
        it->content[0] = (sy_range){said, sy_constituent(tree, sy_head(tree, said)).token_end};
    } else if (hit.pattern == SY_REPORTS_TAGS &&
               said + 1 == SY_MIN(at, sy_subtree(tree, source).token_start)) {
        it->content[0] = with_its_marks(document, (sy_range){said, said + 1}, at);
    } else {
        return false;
    }
    it->source = sy_source_phrase(document, source, at);
    if (it->source.token_start < it->cue.token_start)
        it->source.token_end = SY_MIN(it->source.token_end, it->cue.token_start);
    for (size_t i = 0; i < SY_COUNT(it->content); i++)
        it->content[i] = trimmed(document, it->content[i]);
    return !sy_range_empty(it->source);
}

bool sy_reread_quoted(sy_coverage *coverage, uint32_t at) {
    report it;
    if (!sy_fits(coverage->document, SY_REPORTS_QUOTED, at) ||
        !read_report(coverage->document, at, &it))
        return false;
    sy_statement *statement = sy_owner_at(coverage, at);
    sy_release(coverage, statement, sy_around(coverage->document, at, SY_LONGEST_PARSE));
    sy_give_content(coverage, statement, it.content[0]);
    sy_set_source(coverage, statement, it.source);
    sy_set_cue(coverage, statement, it.cue);
    return true;
}

static bool can_speak(const sy_document *document, sy_range source) {
    sy_mention mention = sy_mention_in(document, source);
    return mention.name || mention.noun.class || mention.quantity ||
           sy_may_be_trade(document, mention.head) ||
           (mention.noun.plural && !sy_quoted_at(document, mention.head)) ||
           SY_MAX(sy_value_at(document, SY_LEX_PRONOUNS, mention.head), 0) &
               (SY_HE | SY_SHE | SY_PRONOUNS_THEY);
}

/* Cuts the content to the run of its holder's words that has the cue. */
static bool fit_inside(const sy_coverage *coverage, report *it) {
    uint32_t cue = it->cue.token_start;
    const sy_statement *holder = sy_owner_at(coverage, cue);
    sy_range run = sy_around(coverage->document, cue, SY_LONGEST_PARSE);
    for (uint32_t at = run.token_start; at < run.token_end; at++) {
        if (sy_owner_at(coverage, at) == holder && coverage->roles[at] == SY_ROLE_CONTENT)
            continue;
        if (at < cue)
            run.token_start = at + 1;
        else
            run.token_end = at;
    }
    for (size_t i = 0; i < SY_COUNT(it->content); i++)
        it->content[i] = (sy_range){SY_MAX(it->content[i].token_start, run.token_start),
                                    SY_MIN(it->content[i].token_end, run.token_end)};
    it->source.token_end = SY_MIN(it->source.token_end, run.token_end);
    return (sy_holds(run, it->source.token_start) || !coverage->roles[it->source.token_start]) &&
           it->source.token_start < it->source.token_end && sy_holds(run, it->cue.token_end - 1);
}

/* Whether every statement that the content touches lies wholly in it, and so can be nested. */
static bool fit_outside(const sy_coverage *coverage, const report *it) {
    const sy_document *document = coverage->document;
    for (uint32_t at = it->source.token_start; at < it->source.token_end; at++)
        if (coverage->roles[at] == SY_ROLE_CONTENT &&
            sy_owner_at(coverage, at)->cue.token_start >= it->source.token_end)
            return false;
    if (!sy_fits(document, SY_REPORTS_PLAIN, it->cue.token_start))
        return false;
    for (size_t i = 0; i < SY_COUNT(it->content); i++)
        for (uint32_t at = it->content[i].token_start; at < it->content[i].token_end; at++) {
            const sy_statement *other = sy_owner_at(coverage, at);
            if (other && sy_wordlike_at(document, at) &&
                (!sy_holds(it->content[i], other->cue.token_start) ||
                 sy_statement_extent(other).token_end > sy_sentence_at(document, at).token_end))
                return false;
        }
    return true;
}

/* “…,” said Ruiz, according to the Courier. “…” The second quotation is Ruiz's as well. */
static void add_sequels(sy_document *document, const sy_statement *holder, sy_statement *inner) {
    enum { MOST_PARTS = 12 };
    if (!holder || !inner->content.count || sy_quoted_at(document, inner->cue.token_start) ||
        !sy_quoted_at(document, inner->content.items[inner->content.count - 1].token_end - 1))
        return;
    uint32_t end = sy_sentence_at(document, inner->cue.token_start).token_end;
    for (uint32_t i = 0; i < SY_MIN(holder->content.count, MOST_PARTS); i++) {
        sy_range part = holder->content.items[i];
        if (part.token_start == end && sy_kind_at(document, end, SY_TOKEN_OPEN_QUOTE) &&
            SY_PUSH(&document->arena, inner->content, part))
            end = part.token_end;
    }
}

static void add(const sy_coverage *coverage, const report *it) {
    sy_document *document = coverage->document;
    sy_statement statement = {.source = it->source,
                              .cue = it->cue,
                              .speaker = SAYSO_NONE,
                              .via = SAYSO_NONE,
                              .confidence = PARSED_CONFIDENCE};
    uint32_t words = 0;
    for (size_t i = 0; i < SY_COUNT(it->content); i++) {
        sy_range part = it->content[i];
        if (sy_holds(part, it->cue.token_start) || sy_holds(part, it->source.token_start))
            return;
        uint32_t before = words;
        for (uint32_t at = part.token_start; at < part.token_end; at++)
            words += sy_wordlike_at(document, at);
        if (words > before)
            SY_PUSH(&document->arena, statement.content, part);
    }
    add_sequels(document, sy_owner_at(coverage, it->cue.token_start), &statement);
    if (words > 1)
        SY_PUSH(&document->arena, document->statements, statement);
}

void sy_add_reports(sy_document *document) {
    sy_coverage coverage;
    sy_nest_statements(document);
    bool ready = sy_coverage_open(&coverage, document);
    bool *cued = SY_NEW(&coverage.arena, bool, document->tree.count);
    for (uint32_t i = 0; cued && i < document->statements.count; i++) {
        sy_range cue = document->statements.items[i].cue;
        memset(cued + cue.token_start, true, sy_length(cue));
    }
    for (uint32_t at = 0; ready && cued && at < document->tree.count; at++) {
        report it;
        if (cued[at] || !read_report(document, at, &it) || cued[it.cue.token_end - 1] ||
            !can_speak(document, it.source))
            continue;
        bool fits = coverage.roles[at] == SY_ROLE_CONTENT
                        ? fit_inside(&coverage, &it)
                        : !coverage.roles[at] && !sy_quoted_at(document, at) &&
                              !sy_withholding_in(document, (sy_range){at, at + 2}) &&
                              fit_outside(&coverage, &it);
        if (fits) {
            add(&coverage, &it);
            at = it.cue.token_end - 1;
        }
    }
    sy_coverage_close(&coverage);
    sy_nest_statements(document);
}
