/* The stage that mends the network's statements and adds those with no cue. The steps edit a map
 * from tokens to statements, and each statement's content is read back from that map at the end. */
#include "analyze/statements/coverage.h"

#include "analyze/stages.h"

static const float DROPPED = -1;

static void mark(sy_coverage *coverage, const sy_statement *statement, sy_range range,
                 sy_role role) {
    int32_t index = (int32_t)(statement - coverage->document->statements.items);
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        coverage->owners[at] = index;
        coverage->roles[at] = (uint8_t)role;
    }
}

void sy_set_source(sy_coverage *coverage, sy_statement *statement, sy_range source) {
    for (uint32_t at = statement->source.token_start; at < statement->source.token_end; at++)
        if (coverage->roles[at] == SY_ROLE_SOURCE)
            sy_release(coverage, statement, (sy_range){at, at + 1});
    statement->source = source;
    mark(coverage, statement, source, SY_ROLE_SOURCE);
}

void sy_set_cue(sy_coverage *coverage, sy_statement *statement, sy_range cue) {
    statement->cue = cue;
    mark(coverage, statement, cue, SY_ROLE_CUE);
}

sy_statement *sy_add_statement(sy_coverage *coverage, sy_range source, sy_range cue,
                               float confidence) {
    sy_document *document = coverage->document;
    if (!SY_PUSH(&document->arena, document->statements,
                 (sy_statement){.source = source,
                                .cue = cue,
                                .speaker = SAYSO_NONE,
                                .via = SAYSO_NONE,
                                .confidence = confidence}))
        return NULL;
    sy_statement *statement = &document->statements.items[document->statements.count - 1];
    mark(coverage, statement, source, SY_ROLE_SOURCE);
    mark(coverage, statement, cue, SY_ROLE_CUE);
    return statement;
}

void sy_give_content(sy_coverage *coverage, sy_statement *statement, sy_range range) {
    if (!statement)
        return;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_statement *other = sy_owner_at(coverage, at);
        if (other && other != statement && coverage->roles[at] == SY_ROLE_CUE &&
            sy_holds(range, other->cue.token_start) && sy_holds(range, other->cue.token_end - 1))
            other->confidence = DROPPED;
    }
    mark(coverage, statement, range, SY_ROLE_CONTENT);
}

void sy_release(sy_coverage *coverage, const sy_statement *statement, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_owner_at(coverage, at) == statement) {
            coverage->owners[at] = SAYSO_NONE;
            coverage->roles[at] = SY_ROLE_NONE;
        }
}

void sy_drop_statements(sy_coverage *coverage, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_statement *statement = sy_owner_at(coverage, at);
        if (coverage->roles[at] != SY_ROLE_CUE || sy_is_refusal(statement))
            continue;
        statement->confidence = DROPPED;
        sy_release(coverage, statement, statement->source);
        sy_release(coverage, statement, statement->cue);
        for (uint32_t i = 0; i < statement->content.count; i++)
            sy_release(coverage, statement, statement->content.items[i]);
    }
}

static void map_statements(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    for (uint32_t at = 0; at < document->text.tokens.count; at++)
        coverage->owners[at] = SAYSO_NONE;
    for (uint32_t i = document->statements.count; i-- > 0;) {
        const sy_statement *statement = &document->statements.items[i];
        for (uint32_t j = 0; j < statement->content.count; j++)
            mark(coverage, statement, statement->content.items[j], SY_ROLE_CONTENT);
    }
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        if (!sy_range_empty(statement->cue) &&
            coverage->roles[statement->cue.token_start] == SY_ROLE_CONTENT &&
            sy_is_refusal(statement))
            continue;
        if (!sy_is_refusal(statement))
            mark(coverage, statement, statement->source, SY_ROLE_SOURCE);
        mark(coverage, statement, statement->cue, SY_ROLE_CUE);
    }
}

/* One span for each run of a statement's content within a paragraph. */
static void read_back(sy_coverage *coverage) {
    sy_document *document = coverage->document;
    uint32_t count = document->text.tokens.count, kept = 0;
    for (uint32_t i = 0; i < document->statements.count; i++)
        document->statements.items[i].content.count = 0;
    for (uint32_t start = 0, end; start < count; start = end) {
        bool has_word = sy_wordlike_at(document, start);
        for (end = start + 1; end < count && coverage->owners[end] == coverage->owners[start] &&
                              coverage->roles[end] == coverage->roles[start] &&
                              !sy_flag_at(document, end, SY_STARTS_PARAGRAPH);
             end++)
            has_word |= sy_wordlike_at(document, end);
        if (has_word && coverage->roles[start] == SY_ROLE_CONTENT)
            SY_PUSH(&document->arena, sy_owner_at(coverage, start)->content,
                    (sy_range){start, end});
    }
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        if (statement->confidence != DROPPED &&
            (statement->content.count || sy_is_refusal(statement)))
            document->statements.items[kept++] = *statement;
    }
    document->statements.count = kept;
    sy_sort_statements(document);
}

bool sy_coverage_open(sy_coverage *coverage, sy_document *document) {
    *coverage = (sy_coverage){.document = document};
    coverage->owners = SY_NEW(&coverage->arena, int32_t, document->text.tokens.count);
    coverage->roles = SY_NEW(&coverage->arena, uint8_t, document->text.tokens.count);
    if (!coverage->arena.failed)
        map_statements(coverage);
    return !coverage->arena.failed;
}

void sy_coverage_close(sy_coverage *coverage) {
    coverage->document->arena.failed |= coverage->arena.failed;
    sy_arena_free(&coverage->arena);
}

void sy_complete_statements(sy_document *document) {
    sy_coverage coverage;
    if (sy_coverage_open(&coverage, document)) {
        sy_mend_statements(&coverage);
        if (!sy_add_turns(&coverage))
            sy_add_answers(&coverage);
        sy_settle_quotations(&coverage);
        sy_add_passages(&coverage);
        read_back(&coverage);
    }
    sy_coverage_close(&coverage);
}
