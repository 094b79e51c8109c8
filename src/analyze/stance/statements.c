/* Makes statements of the refusals, denials and confirmations that the network missed, and gives
 * their stance to those that it found. */
#include "analyze/stages.h"
#include "analyze/stance/holders.h"
#include "analyze/stance/responses.h"
#include "analyze/tokens.h"

/* Roughly the shares of added statements whose party and stance were right in a sample. */
static const float REFUSAL_CONFIDENCE = 0.9F, ANSWER_CONFIDENCE = 0.4F;

typedef struct {
    sy_document *document;
    sy_owners owners;
    bool relayed; /* it adds only what lies inside other statements, or else nothing that does */
} mender;

static sy_statement *first_owner(const mender *m, const int32_t *owners, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (owners[at] != SAYSO_NONE)
            return &m->document->statements.items[owners[at]];
    return NULL;
}

static bool overlap(sy_range a, sy_range b) {
    return SY_MAX(a.token_start, b.token_start) < SY_MIN(a.token_end, b.token_end);
}

static void add_content(sy_document *document, sy_ranges *content, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_wordlike_at(document, at)) {
            SY_PUSH(&document->arena, *content, range);
            return;
        }
}

/* Takes words out of a statement's content. */
static void cut_content(mender *m, sy_statement *statement, sy_range cut) {
    if (sy_range_empty(cut))
        return;
    sy_ranges kept = {0};
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range whole = statement->content.items[i];
        add_content(m->document, &kept,
                    (sy_range){whole.token_start, SY_MIN(whole.token_end, cut.token_start)});
        add_content(m->document, &kept,
                    (sy_range){SY_MAX(whole.token_start, cut.token_end), whole.token_end});
    }
    statement->content = kept;
    sy_set_owner(m->owners.content, cut, SAYSO_NONE);
}

/* Drops a statement made of a noun inside the range, as of "a request for comment", and otherwise
 * ends the range where the next statement begins. Inside a `holder` it ends where that does. */
static sy_range claim(mender *m, const sy_statement *holder, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_statement *other = first_owner(m, m->owners.cue, (sy_range){at, at + 1});
        if (other && other != holder && !other->stance &&
            sy_statement_extent(other).token_end <= range.token_end + 1)
            other->content.count = 0;
    }
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_statement *cue = first_owner(m, m->owners.cue, (sy_range){at, at + 1}),
                           *content = first_owner(m, m->owners.content, (sy_range){at, at + 1});
        if (holder ? content != holder
                   : (cue && cue->content.count) || (content && content->content.count))
            return (sy_range){range.token_start, at};
    }
    return range;
}

static void fill(mender *m, const sy_statement *holder, sy_statement *statement,
                 const sy_response *response) {
    statement->source = response->party;
    statement->cue = response->cue;
    statement->content = (sy_ranges){0};
    sy_range topic = claim(m, holder, response->topic), rest = claim(m, holder, response->rest);
    add_content(m->document, &statement->content, topic);
    add_content(m->document, &statement->content, rest);
}

/* The network knows denials, but few refusals: it may take "Ruiz" out of "a lawyer for Ruiz". */
static void mend(mender *m, sy_statement *statement, const sy_response *response) {
    statement->stance = response->stance;
    if (response->stance < SAYSO_STANCE_DECLINES)
        return;
    statement->confidence = SY_MAX(statement->confidence, REFUSAL_CONFIDENCE);
    if (!response->by_subject) {
        fill(m, NULL, statement, response);
        return;
    }
    sy_range *cue = &statement->cue, source = statement->source, party = response->party;
    cue->token_start = SY_MIN(cue->token_start, response->cue.token_start);
    if (m->owners.content[response->cue.token_end - 1] == SAYSO_NONE)
        cue->token_end = SY_MAX(cue->token_end, response->cue.token_end);
    bool found = overlap(source, party) ? source.token_start <= party.token_start &&
                                              source.token_end >= party.token_end
                                        : response->shares_subject && !sy_range_empty(source);
    if (!sy_range_empty(party) && !found)
        statement->source = party;
    if (overlap(statement->source, *cue))
        statement->source = (sy_range){0};
    cut_content(m, statement, *cue);
    cut_content(m, statement, statement->source);
}

/* Cuts a response out of a statement's content if it is the reporter's own: in a sentence to
 * itself, or in "Ruiz said it was safe but declined to say why". */
static bool set_free(mender *m, sy_statement *holder, sy_response *response) {
    const sy_document *document = m->document;
    const sy_token *tokens = document->text.tokens.items;
    uint32_t start = response->cue.token_start;
    if (tokens[start].quote_depth || holder->stance)
        return false;
    if (tokens[holder->cue.token_start].sentence != tokens[start].sentence) {
        sy_range sentence = sy_sentence_at(document, start);
        cut_content(m, holder,
                    (sy_range){start - SY_MIN(start - sentence.token_start, SY_LONGEST_PARSE),
                               SY_MIN(sentence.token_end, start + SY_LONGEST_PARSE)});
        return true;
    }
    /* In "Police said Ruiz was held and denied it" the verb goes with the nearer subject. */
    bool speakers = overlap(response->party, holder->source) ||
                    (response->stance == SAYSO_STANCE_DECLINES && !response->names_person);
    if (!response->shares_subject || holder->cue.token_start > start || !speakers)
        return false;
    start = sy_auxiliaries_start(&document->tree, start) - 1;
    start -= sy_is(&document->text, start - 1, ",");
    if (start <= holder->cue.token_end)
        return false;
    cut_content(m, holder,
                (sy_range){start, SY_MAX(response->rest.token_end, response->cue.token_end)});
    if (!sy_range_empty(holder->source))
        response->party = holder->source;
    return true;
}

/* Whether a response inside a statement is another party's: "Police said Ruiz denied it". Where it
 * is the speaker's own, sy_judge_statements reads it. */
static bool is_relayed(const mender *m, const sy_statement *holder, const sy_response *response) {
    sy_range party = response->party;
    const sy_tree *tree = &m->document->tree;
    if (response->by_subject && sy_attached_as(tree, sy_range_head(tree, party), SY_REL(POBJ)))
        return false; /* "said he died in Westmere without elaborating" */
    return !sy_range_empty(party) && first_owner(m, m->owners.content, party) == holder &&
           (response->names_person ||
            !(holder->turn || sy_quoted_at(m->document, party.token_start))) &&
           !(response->by_subject &&
             sy_said_of_self(m->document, holder, response->cue.token_start));
}

static void record(mender *m, sy_response response) {
    sy_document *document = m->document;
    sy_range verbs = response.cue;
    bool refusal = response.stance >= SAYSO_STANCE_DECLINES;
    if (refusal &&
        response.by_subject) /* the network's cue may be the "say" of "declined to say" */
        verbs.token_end = SY_MIN(response.rest.token_end, verbs.token_end + 2);
    sy_statement *same = first_owner(m, m->owners.cue, verbs);
    if (same) {
        if (!same->stance && !m->relayed)
            mend(m, same, &response);
        sy_set_owner(m->owners.cue, same->cue, (int32_t)(same - document->statements.items));
        return;
    }
    sy_statement *holder = first_owner(m, m->owners.content, response.cue);
    if (!response.complete ||
        (!holder && document->text.tokens.items[verbs.token_start].quote_depth))
        return;
    if (holder && !m->relayed && set_free(m, holder, &response))
        holder = NULL;
    if (m->relayed ? !holder || !is_relayed(m, holder, &response) : holder != NULL)
        return;
    sy_statement statement = {.speaker = SAYSO_NONE,
                              .via = SAYSO_NONE,
                              .stance = response.stance,
                              .confidence = refusal ? REFUSAL_CONFIDENCE : ANSWER_CONFIDENCE};
    fill(m, holder, &statement, &response);
    int32_t index = (int32_t)document->statements.count;
    if ((!refusal && !statement.content.count) ||
        !SY_PUSH(&document->arena, document->statements, statement))
        return;
    sy_set_owner(m->owners.cue, statement.cue, index);
    for (uint32_t i = 0; i < statement.content.count; i++)
        sy_set_owner(m->owners.content, statement.content.items[i], index);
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

static void add_responses(sy_document *document, bool relayed) {
    sy_arena scratch = {0};
    mender m = {document, .relayed = relayed};
    document->arena.failed |= !sy_find_owners(&scratch, document, &m.owners);
    for (uint32_t at = 0; at < document->text.tokens.count && !document->arena.failed; at++) {
        sy_response response;
        bool inside = m.owners.content[at] != SAYSO_NONE;
        if ((relayed ? !inside : inside && document->text.tokens.items[at].quote_depth) ||
            !sy_read_response(&document->tree, at, &response))
            continue;
        record(&m, response);
        at = SY_MAX(at, response.cue.token_end - 1);
    }
    drop_emptied(document);
    sy_sort_statements(document);
    sy_arena_free(&scratch);
}

void sy_add_refusals(sy_document *document) { add_responses(document, false); }

void sy_add_relayed_responses(sy_document *document) { add_responses(document, true); }
