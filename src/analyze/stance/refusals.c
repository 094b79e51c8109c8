/* Makes statements of the refusals, denials and confirmations that the network missed, and mends
 * the refusals that it found. */
#include "analyze/stages.h"
#include "analyze/stance/content.h"

/* The share of added statements that were right in a sample: see docs/stance.md. */
static const float REFUSAL_CONFIDENCE = 0.9F, ANSWER_CONFIDENCE = 0.4F;

typedef struct {
    sy_document *document;
    sy_arena scratch;
    /* For each token, 1 more than the index of the statement that has it in that role, or 0. */
    uint32_t *cue_of, *content_of, *source_of;
} mender;

static void mark(uint32_t *owners, sy_range range, uint32_t owner) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        owners[at] = owner;
}

static bool index_statements(mender *m) {
    const sy_document *document = m->document;
    uint32_t count = document->text.tokens.count;
    m->cue_of = SY_NEW(&m->scratch, uint32_t, count);
    m->content_of = SY_NEW(&m->scratch, uint32_t, count);
    m->source_of = SY_NEW(&m->scratch, uint32_t, count);
    for (uint32_t i = 0; !m->scratch.failed && i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        mark(m->cue_of, statement->cue, i + 1);
        mark(m->source_of, statement->source, i + 1);
        for (uint32_t j = 0; j < statement->content.count; j++)
            mark(m->content_of, statement->content.items[j], i + 1);
    }
    return !m->scratch.failed;
}

static sy_statement *first_owner(const mender *m, const uint32_t *owners, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (owners[at])
            return &m->document->statements.items[owners[at] - 1];
    return NULL;
}

static bool overlap(sy_range a, sy_range b) {
    return a.token_start < b.token_end && b.token_start < a.token_end;
}

static bool has_word(const sy_document *document, sy_range range) {
    while (range.token_start < range.token_end && !sy_wordlike_at(document, range.token_start))
        range.token_start++;
    return !sy_range_empty(range);
}

/* Takes words out of a statement's content. */
static void cut_content(mender *m, sy_statement *statement, sy_range cut) {
    sy_ranges kept = {0};
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range whole = statement->content.items[i];
        sy_range parts[] = {{whole.token_start, SY_MIN(whole.token_end, cut.token_start)},
                            {SY_MAX(whole.token_start, cut.token_end), whole.token_end}};
        for (size_t j = 0; j < SY_COUNT(parts); j++)
            if (has_word(m->document, parts[j]))
                SY_PUSH(&m->document->arena, kept, parts[j]);
    }
    statement->content = kept;
    mark(m->content_of, cut, 0);
}

/* Drops a statement made of a noun inside the refusal, as of "a request for comment", and
 * otherwise ends the refusal's words where the next statement begins. */
static sy_range claim(mender *m, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_statement *other = first_owner(m, m->cue_of, (sy_range){at, at + 1});
        if (other && !other->stance && sy_statement_extent(other).token_end <= range.token_end + 1)
            other->content.count = 0;
    }
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const uint32_t *roles[] = {m->cue_of, m->content_of, m->source_of};
        for (size_t i = 0; i < SY_COUNT(roles); i++) {
            const sy_statement *other = first_owner(m, roles[i], (sy_range){at, at + 1});
            if (other && other->content.count && roles[i] != m->source_of)
                return (sy_range){range.token_start, at};
        }
    }
    return range;
}

static void fill(mender *m, sy_statement *statement, const sy_refusal *refusal) {
    sy_range parts[] = {claim(m, refusal->attempt), claim(m, refusal->rest)};
    statement->source = refusal->party;
    statement->cue = refusal->cue;
    for (size_t i = 0; i < SY_COUNT(parts); i++)
        if (has_word(m->document, parts[i]))
            SY_PUSH(&m->document->arena, statement->content, parts[i]);
}

static void mend(mender *m, sy_statement *statement, const sy_refusal *refusal) {
    statement->stance = refusal->stance;
    if (!refusal->party_acts) {
        statement->content = (sy_ranges){0};
        fill(m, statement, refusal);
        return;
    }
    statement->cue.token_start = SY_MIN(statement->cue.token_start, refusal->cue.token_start);
    if (!first_owner(m, m->content_of,
                     (sy_range){refusal->cue.token_end - 1, refusal->cue.token_end}))
        statement->cue.token_end = SY_MAX(statement->cue.token_end, refusal->cue.token_end);
    const sy_text *text = &m->document->text;
    sy_range source = statement->source;
    /* The network may take "Ruiz" out of "a lawyer for Ruiz", or a subject out of another clause.
     */
    sy_range between = {source.token_end, refusal->party.token_start};
    bool misses = source.token_start > refusal->party.token_start ||
                  sy_holds(m->document, SY_LEX_CLAUSE_JOINTS, sy_opening(between, SY_CLAUSE_REACH));
    if (!sy_range_empty(refusal->party) &&
        (sy_range_empty(source) || (misses && !refusal->party_carried) ||
         source.token_end > statement->cue.token_start || sy_is(text, source.token_start, "who") ||
         sy_is(text, source.token_start, "which")))
        statement->source = refusal->party;
    cut_content(m, statement, statement->cue);
    if (!sy_range_empty(statement->source))
        cut_content(m, statement, statement->source);
}

/* Whether a refusal inside a statement's content is the reporter's own, and so can be cut out.
 * In "Ruiz said she would not comment" it is not: sy_judge_statements reads that. */
static bool free_from(mender *m, sy_statement *holder, sy_refusal *refusal) {
    const sy_document *document = m->document;
    const sy_token *tokens = document->text.tokens.items;
    uint32_t start = refusal->cue.token_start;
    sy_range sentence = sy_sentence_at(document, start);
    if (holder->stance)
        return false;
    if (tokens[holder->cue.token_start].sentence != tokens[start].sentence) {
        cut_content(m, holder,
                    sy_opening(sy_lead_up(document, start, SY_CLAUSE_REACH), SY_CLAUSE_REACH));
        cut_content(m, holder, sy_opening((sy_range){start, sentence.token_end}, SY_CLAUSE_REACH));
        return true;
    }
    if (!refusal->party_carried || holder->cue.token_start > start)
        return false;
    while (start > holder->cue.token_end && (sy_pos_at(document, start - 1) == SY_POS_CONJUNCTION ||
                                             sy_pos_at(document, start - 1) == SY_POS_ADVERB ||
                                             sy_is(&document->text, start - 1, ",")))
        start--;
    if (start == refusal->cue.token_start || start == holder->cue.token_end)
        return false;
    cut_content(m, holder, (sy_range){start, refusal->rest.token_end});
    if (!sy_range_empty(holder->source))
        refusal->party = holder->source;
    return true;
}

static void record(mender *m, sy_refusal refusal) {
    sy_document *document = m->document;
    if (overlap(refusal.party, refusal.cue) || overlap(refusal.party, refusal.rest) ||
        overlap(refusal.party, refusal.attempt))
        refusal.party = (sy_range){0};
    sy_range verbs = {refusal.cue.token_start,
                      SY_MIN(refusal.rest.token_end, refusal.cue.token_end + 2)};
    sy_statement *same = first_owner(m, m->cue_of, refusal.party_acts ? verbs : refusal.cue);
    /* sy_judge_statements reads a denial that the network did find. */
    if (same && (same->stance || refusal.stance < SAYSO_STANCE_DECLINES))
        return;
    if (same) {
        mend(m, same, &refusal);
        mark(m->cue_of, same->cue, (uint32_t)(same - document->statements.items) + 1);
        return;
    }
    sy_statement *holder = first_owner(m, m->content_of, refusal.cue);
    if (holder && !free_from(m, holder, &refusal))
        return;
    sy_statement statement = {.speaker = SAYSO_NONE,
                              .via = SAYSO_NONE,
                              .stance = refusal.stance,
                              .confidence = refusal.stance >= SAYSO_STANCE_DECLINES
                                                ? REFUSAL_CONFIDENCE
                                                : ANSWER_CONFIDENCE};

    fill(m, &statement, &refusal);
    if ((!statement.content.count && refusal.stance < SAYSO_STANCE_DECLINES) ||
        !SY_PUSH(&document->arena, document->statements, statement))
        return;
    mark(m->cue_of, statement.cue, document->statements.count);
    for (uint32_t i = 0; i < statement.content.count; i++)
        mark(m->content_of, statement.content.items[i], document->statements.count);
}

static void drop_emptied(sy_document *document) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        if (statement->content.count || statement->stance)
            document->statements.items[kept++] = *statement;
    }
    document->statements.count = kept;
}

void sy_add_refusals(sy_document *document) {
    mender m = {.document = document};
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t at = 0; at < document->text.tokens.count && !document->arena.failed; at++) {
        sy_refusal refusal;
        if (tokens[at].kind != SY_TOKEN_WORD || tokens[at].quote_depth ||
            !(sy_read_refusal(document, at, &refusal) || sy_read_answer(document, at, &refusal)))
            continue;
        if (!m.cue_of && !index_statements(&m))
            break;
        record(&m, refusal);
        at = refusal.cue.token_end - 1;
    }
    if (m.cue_of) {
        drop_emptied(document);
        sy_sort_statements(document);
    }
    document->arena.failed |= m.scratch.failed;
    sy_arena_free(&m.scratch);
}
