#include "write/passage.h"

/* Of the writer's words on either side. A table on one line is no sentence to repeat. */
enum { MOST_CONTEXT_BYTES = 240 };

static sayso_span sentences_of(const sayso_result *result, sayso_span span) {
    sayso_spans all = result->sentences;
    if (!all.count || span.byte_start == span.byte_end)
        return span;
    sayso_span first = all.items[sy_span_index(all, span.byte_start)];
    sayso_span last = all.items[sy_span_index(all, span.byte_end - 1)];
    return (sayso_span){SY_MIN(first.byte_start, span.byte_start),
                        SY_MAX(last.byte_end, span.byte_end)};
}

/* The first byte of the first word that starts at or after `at`, or else `limit`. */
static uint32_t next_word(const char *text, uint32_t at, uint32_t limit) {
    while (at < limit && (unsigned char)text[at++] > ' ')
        continue;
    return at;
}

/* Just past the last word that ends at or before `at`, or else `limit`. */
static uint32_t previous_word(const char *text, uint32_t at, uint32_t limit) {
    while (at > limit && ((unsigned char)text[at] > ' ' || (unsigned char)text[at - 1] <= ' '))
        at--;
    return at;
}

sayso_span sy_passage_of(const sayso_result *result, const sayso_statement *statement) {
    sayso_span own = sy_statement_span(statement), whole = sentences_of(result, own);
    sayso_span passage = {
        SY_MAX(whole.byte_start, own.byte_start - SY_MIN(own.byte_start, MOST_CONTEXT_BYTES)),
        SY_MIN(whole.byte_end, own.byte_end + MOST_CONTEXT_BYTES)};
    const char *text = result->article.text;
    if (passage.byte_start > whole.byte_start)
        passage.byte_start = next_word(text, passage.byte_start, own.byte_start);
    if (passage.byte_end < whole.byte_end)
        passage.byte_end = previous_word(text, passage.byte_end, own.byte_end);
    return passage;
}

static void add_text(sy_page *page, sy_style style, const char *text, uint32_t from, uint32_t to) {
    if (from < to)
        sy_page_text(page, style, text + from, to - from);
}

static void add_between(sy_page *page, const char *text, uint32_t from, uint32_t to) {
    if (to > from + 2 * MOST_CONTEXT_BYTES) {
        add_text(page, SY_STYLE_DIM, text, from,
                 previous_word(text, from + MOST_CONTEXT_BYTES, from));
        sy_page_string(page, SY_STYLE_DIM, " … ");
        from = next_word(text, to - MOST_CONTEXT_BYTES, to);
    }
    add_text(page, SY_STYLE_DIM, text, from, to);
}

/* Takes the span that starts first off one of the three lists, and returns which; or -1. */
static int take_first(sayso_spans parts[3], sayso_span *span) {
    int first = -1;
    for (int i = 0; i < 3; i++)
        if (parts[i].count &&
            (first < 0 || parts[i].items->byte_start < parts[first].items->byte_start))
            first = i;
    if (first >= 0) {
        *span = *parts[first].items++;
        parts[first].count--;
    }
    return first;
}

void sy_add_passage(sy_page *page, const sayso_result *result, const sayso_statement *statement,
                    sy_style source_style) {
    const char *text = result->article.text;
    const sy_style styles[] = {source_style, SY_STYLE_BOLD, SY_STYLE_PLAIN};
    sayso_spans parts[] = {statement->source, statement->cue, statement->content};
    sayso_span passage = sy_passage_of(result, statement), span;
    sayso_span whole = sentences_of(result, sy_statement_span(statement));
    sy_page_string(page, SY_STYLE_DIM, passage.byte_start > whole.byte_start ? "… " : "");
    uint32_t at = passage.byte_start;
    for (int part; (part = take_first(parts, &span)) >= 0;) {
        add_between(page, text, at, span.byte_start);
        add_text(page, styles[part], text, SY_MAX(at, span.byte_start), span.byte_end);
        at = SY_MAX(at, span.byte_end);
    }
    add_between(page, text, at, passage.byte_end);
    sy_page_string(page, SY_STYLE_DIM, passage.byte_end < whole.byte_end ? " …" : "");
}
