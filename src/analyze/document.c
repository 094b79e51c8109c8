/* A document's life: its copy of the article, and its lists as a public result. */
#include "analyze/document.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum { BYTES_PER_INDEX_ENTRY = 32 };

static void copy_article(sy_arena *arena, const sayso_article *from, sayso_article *to) {
    *to = *from;
    to->text = sy_arena_text(arena, from->text, from->text_size);
    const char **strings[] = {&to->id,      &to->title, &to->outlet, &to->url,
                              &to->section, &to->date,  &to->file};
    for (size_t i = 0; i < SY_COUNT(strings); i++)
        *strings[i] = sy_arena_string(arena, *strings[i]);
    const char **authors = SY_NEW(arena, const char *, from->author_count);
    for (uint32_t i = 0; authors && i < from->author_count; i++)
        authors[i] = sy_arena_string(arena, from->authors[i]);
    to->authors = authors;
    to->anchors = sy_arena_copy(arena, from->anchors, from->anchor_count, sizeof(sayso_anchor));
    sayso_waiver *waivers =
        sy_arena_copy(arena, from->waivers, from->waiver_count, sizeof(sayso_waiver));
    for (uint32_t i = 0; waivers && i < from->waiver_count; i++)
        waivers[i].rule = sy_arena_string(arena, waivers[i].rule);
    to->waivers = waivers;
    sayso_extra *extra = SY_NEW(arena, sayso_extra, from->extra_count);
    for (uint32_t i = 0; extra && i < from->extra_count; i++)
        extra[i] = (sayso_extra){sy_arena_string(arena, from->extra[i].name),
                                 sy_arena_string(arena, from->extra[i].value)};
    to->extra = extra;
}

static const uint32_t *index_code_points(sy_arena *arena, const char *text, size_t size) {
    size_t count = size / BYTES_PER_INDEX_ENTRY + 1;
    uint32_t *index = SY_NEW(arena, uint32_t, count);
    for (size_t i = 1; index && i < count; i++)
        index[i] = index[i - 1] + (uint32_t)sy_utf8_count(text + (i - 1) * BYTES_PER_INDEX_ENTRY,
                                                          BYTES_PER_INDEX_ENTRY);
    return index;
}

sy_document *sy_document_new(const sayso_article *article) {
    sy_arena arena = {0};
    sy_document *document = SY_NEW(&arena, sy_document, 1);
    if (document) {
        copy_article(&arena, article, &document->result.article);
        document->code_points = index_code_points(&arena, article->text, article->text_size);
    }
    if (!document || arena.failed) {
        sy_arena_free(&arena);
        return NULL;
    }
    document->arena = arena;
    return document;
}

void sayso_result_free(sayso_result *result) {
    if (!result)
        return;
    sy_arena arena = sy_document_of(result)->arena;
    sy_arena_free(&arena);
}

uint32_t sayso_result_code_point(const sayso_result *result, uint32_t byte_offset) {
    size_t offset = SY_MIN(byte_offset, result->article.text_size);
    size_t rest = offset % BYTES_PER_INDEX_ENTRY;
    return sy_document_of(result)->code_points[offset / BYTES_PER_INDEX_ENTRY] +
           (uint32_t)sy_utf8_count(result->article.text + offset - rest, rest);
}

static void widen(sy_range *extent, sy_range part) {
    if (sy_range_empty(part))
        return;
    extent->token_start = SY_MIN(extent->token_start, part.token_start);
    extent->token_end = SY_MAX(extent->token_end, part.token_end);
}

sy_range sy_statement_extent(const sy_statement *statement) {
    sy_range extent = {UINT32_MAX, 0};
    widen(&extent, statement->source);
    widen(&extent, statement->cue);
    if (statement->content.count) {
        widen(&extent, statement->content.items[0]);
        widen(&extent, statement->content.items[statement->content.count - 1]);
    }
    return extent;
}

/* Statements that share a source start together, so the cue and the end break ties. */
static int by_position(const void *left, const void *right) {
    const sy_statement *a = left, *b = right;
    sy_range first = sy_statement_extent(a), second = sy_statement_extent(b);
    if (first.token_start != second.token_start)
        return first.token_start < second.token_start ? -1 : 1;
    if (a->cue.token_start != b->cue.token_start)
        return a->cue.token_start < b->cue.token_start ? -1 : 1;
    return (first.token_end > second.token_end) - (first.token_end < second.token_end);
}

void sy_sort_statements(sy_document *document) {
    if (document->statements.count)
        qsort(document->statements.items, document->statements.count, sizeof(sy_statement),
              by_position);
}

static void mark(sy_document *document, sy_range range, sy_role role) {
    if (!sy_range_empty(range))
        memset(document->roles + range.token_start, (int)role, range.token_end - range.token_start);
}

void sy_mark_roles(sy_document *document) {
    const sy_statement *statements = document->statements.items;
    mark(document, (sy_range){0, document->tree.count}, SY_ROLE_NONE);
    for (uint32_t i = 0; i < document->statements.count; i++)
        for (uint32_t j = 0; j < statements[i].content.count && !statements[i].nested; j++)
            mark(document, statements[i].content.items[j], SY_ROLE_CONTENT);
    for (uint32_t i = 0; i < document->statements.count; i++)
        if (!statements[i].nested) {
            mark(document, statements[i].cue, SY_ROLE_CUE);
            mark(document, statements[i].source, SY_ROLE_SOURCE);
        }
}

static sayso_spans spans_of(sy_document *document, const sy_range *ranges, uint32_t count) {
    sayso_span *items = SY_NEW(&document->arena, sayso_span, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; items && i < count; i++)
        if (!sy_range_empty(ranges[i]))
            items[kept++] = sy_range_span(&document->text, ranges[i]);
    return (sayso_spans){items, kept};
}

static void publish_sources(sy_document *document) {
    sayso_source *sources = SY_NEW(&document->arena, sayso_source, document->sources.count);
    for (uint32_t i = 0; sources && i < document->sources.count; i++) {
        const sy_source *from = &document->sources.items[i];
        sources[i] = (sayso_source){
            .name = from->name,
            .kind = from->kind,
            .aliases = from->aliases.items,
            .alias_count = from->aliases.count,
            .role = from->role,
            .organization = from->organization,
            .anonymity_reason = from->anonymity_reason,
            .mentions = spans_of(document, from->mentions.items, from->mentions.count),
            .sector = from->sector,
            .anonymity = from->anonymity,
        };
    }
    document->result.sources = sources;
    document->result.source_count = document->sources.count;
}

static void publish_statements(sy_document *document) {
    uint32_t count = document->statements.count;
    sayso_statement *statements = SY_NEW(&document->arena, sayso_statement, count);
    for (uint32_t i = 0; statements && i < count; i++) {
        const sy_statement *from = &document->statements.items[i];
        statements[i] = (sayso_statement){
            .source = spans_of(document, &from->source, 1),
            .cue = spans_of(document, &from->cue, 1),
            .content = spans_of(document, from->content.items, from->content.count),
            .speaker = from->speaker,
            .via = from->via,
            .form = from->form,
            .mode = from->mode,
            .stance = from->stance,
            .confidence = from->credit,
            .within = from->nested ? from->within : SAYSO_NONE,
            .co_speakers = from->co_speakers.items,
            .co_speaker_count = from->co_speakers.count,
        };
    }
    document->result.statements = statements;
    document->result.statement_count = count;
}

void sy_document_publish(sy_document *document) {
    const sy_text *text = &document->text;
    sayso_result *result = &document->result;
    result->paragraphs = spans_of(document, text->paragraphs.items, text->paragraphs.count);
    result->sentences = spans_of(document, text->sentences.items, text->sentences.count);
    result->dates = document->dates.items;
    result->date_count = document->dates.count;
    publish_sources(document);
    publish_statements(document);
}
