#include "word/origins.h"

#include "base/error.h"
#include "base/utf8.h"
#include "read/drafts/docx.h"

/* Each line that is not found costs a search to the end. */
enum { MOST_MISSES = 200 };

#define INEXACT 0x80000000u

static size_t blank_size(sy_slice text) {
    return (unsigned char)*text.data < ' ' ? 1 : sy_slice_space(text);
}

static void on_text(void *context, uint64_t element, sy_slice text, bool in_box) {
    sy_origins *origins = context;
    sy_shown_text *shown = in_box ? &origins->boxes : &origins->shown;
    if (element != origins->next.element)
        origins->next = (sy_origin){element};
    for (bool in_word = false; text.size;) {
        size_t blank = blank_size(text);
        if (!blank && !in_word)
            SY_PUSH(origins->arena, shown->words,
                    (sy_shown_word){(uint32_t)shown->text.size, origins->next});
        if (!blank)
            sy_buffer_add_byte(&shown->text, *text.data);
        in_word = !blank;
        origins->next.code_point += !sy_utf8_continues(*text.data);
        text = sy_slice_from(text, SY_MAX(blank, 1));
    }
}

sayso_status sy_origins_read(sy_origins *origins, sy_slice docx, sayso_error *error) {
    sayso_status status = sy_docx_listen(docx, on_text, origins, &origins->main_path, error);
    sy_shown_text *shown = &origins->shown, *boxes = &origins->boxes;
    for (uint32_t i = 0; i < boxes->words.count; i++)
        SY_PUSH(origins->arena, shown->words,
                (sy_shown_word){(uint32_t)shown->text.size + boxes->words.items[i].offset,
                                boxes->words.items[i].origin});
    sy_buffer_add(&shown->text, sy_buffer_string(&boxes->text), boxes->text.size);
    bool failed = shown->text.failed || boxes->text.failed || origins->main_path.failed ||
                  origins->arena->failed;
    return failed ? sy_out_of_memory(error) : status;
}

/* Gives the offset of the words, at or after `from`, and their size there; a size of 0 if none. */
static sayso_span search(const sy_origins *origins, sy_slice words, uint32_t from) {
    sy_buffer squeezed = {0};
    for (size_t blank; words.size; words = sy_slice_from(words, SY_MAX(blank, 1)))
        if (!(blank = blank_size(words)))
            sy_buffer_add_byte(&squeezed, *words.data);
    const char *text = sy_buffer_string(&origins->shown.text);
    const char *found =
        origins->misses < MOST_MISSES ? strstr(text + from, sy_buffer_string(&squeezed)) : NULL;
    uint32_t start = found ? (uint32_t)(found - text) : from;
    sayso_span span = {start, start + (found ? (uint32_t)squeezed.size : 0)};
    origins->arena->failed |= squeezed.failed;
    sy_buffer_free(&squeezed);
    return span;
}

void sy_origins_follow(sy_origins *origins, const sayso_article *article) {
    origins->article = article;
    origins->article_start = origins->cursor;
    origins->offsets = SY_NEW(origins->arena, uint32_t, article->text_size);
    sy_slice rest = {article->text, origins->offsets ? article->text_size : 0};
    for (sy_slice line; sy_slice_line(&rest, &line);) {
        sayso_span found = search(origins, line, origins->cursor);
        bool missed = found.byte_start == found.byte_end && sy_slice_trim(line).size;
        uint32_t offset = found.byte_start,
                 *offsets = origins->offsets + (line.data - article->text);
        for (size_t at = 0, blank; at < line.size; at += SY_MAX(blank, 1)) {
            blank = blank_size(sy_slice_from(line, at));
            offsets[at] = missed ? offset | INEXACT : offset;
            offset += !blank && !missed;
        }
        origins->misses += missed;
        origins->cursor = found.byte_end;
    }
}

/* Before the character that has this byte. */
static sy_origin origin_at(const sy_shown_text *shown, uint32_t offset) {
    uint32_t low = 0, high = shown->words.count;
    if (!high)
        return (sy_origin){0};
    offset = SY_MIN(offset, (uint32_t)shown->text.size - 1);
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(shown->words.items[middle].offset <= offset ? &low : &high) = middle;
    }
    sy_origin origin = shown->words.items[low].origin;
    for (uint32_t at = shown->words.items[low].offset + 1; at <= offset; at++)
        origin.code_point += !sy_utf8_continues(shown->text.data[at]);
    return origin;
}

sy_origin_range sy_origins_find(const sy_origins *origins, sayso_span span) {
    const sayso_article *article = origins->article;
    uint32_t first, last;
    if (span.byte_start == span.byte_end || !origins->offsets) {
        sayso_span title = search(origins, sy_slice_of(article->title), origins->article_start);
        first = title.byte_start;
        last = title.byte_end > first ? title.byte_end - 1 : first | INEXACT;
    } else {
        sy_slice words = sy_slice_trim(
            (sy_slice){article->text + span.byte_start, span.byte_end - span.byte_start});
        size_t start = SY_MIN((size_t)(words.data - article->text), span.byte_end - 1);
        first = origins->offsets[start];
        last = origins->offsets[start + SY_MAX(words.size, 1) - 1];
    }
    sy_origin_range range = {origin_at(&origins->shown, first & ~INEXACT),
                             origin_at(&origins->shown, last & ~INEXACT),
                             !((first | last) & INEXACT)};
    if (range.end.element < range.start.element) /* it runs on into a text box */
        range = (sy_origin_range){range.start, range.start};
    range.end.code_point++;
    return range;
}

void sy_origins_free(sy_origins *origins) {
    sy_buffer_free(&origins->main_path);
    sy_buffer_free(&origins->shown.text);
    sy_buffer_free(&origins->boxes.text);
}
