/* Finds paragraphs. A blank line always ends one. A single line break does too, unless it is
 * where a hard-wrapped text ran out of room, or plainly in the middle of a sentence. */
#include "base/utf8.h"
#include "text/steps.h"

enum { WIDEST_WRAP = 200 }; /* in characters */

typedef struct {
    uint32_t width; /* that the text is wrapped to, or 0 */
    bool has_blank_lines;
} layout;

static uint32_t characters(const sy_text *text, uint32_t first, uint32_t last) {
    uint32_t start = text->tokens.items[first].byte_start;
    return (uint32_t)sy_utf8_count(text->bytes + start, text->tokens.items[last].byte_end - start);
}

/* The first token past `at` that has the flag, or the end of the text. */
static uint32_t next_with(const sy_text *text, uint32_t at, uint8_t flag) {
    do
        at++;
    while (at < text->tokens.count && !(text->tokens.items[at].flags & flag));
    return at;
}

static bool ends_sentence(const sy_text *text, uint32_t last) {
    if (last && (text->tokens.items[last].kind == SY_TOKEN_OPEN_QUOTE || sy_is(text, last, ")")))
        last--;
    return sy_is(text, last, ".") || sy_is(text, last, "?") || sy_is(text, last, "!") ||
           sy_is(text, last, ":") || sy_is(text, last, "...");
}

static bool breaks_mid_sentence(const sy_text *text, uint32_t next) {
    const sy_token *token = &text->tokens.items[next];
    if (ends_sentence(text, next - 1))
        return false;
    if (token->kind == SY_TOKEN_WORD && (!(token->flags & SY_CAPITALIZED)))
        return true;
    return !(token[-1].flags & SY_CAPITALIZED) && token->kind != SY_TOKEN_OPEN_QUOTE &&
           sy_token_listed(" , the a an of to in on at by for from with and or that said told ",
                           text, next - 1);
}

static layout measure(const sy_text *text) {
    uint32_t breaks = 0, wraps = 0, blanks = 0, width = 0;
    for (uint32_t start = 0, next;
         (next = next_with(text, start, SY_STARTS_LINE)) < text->tokens.count; start = next) {
        if (text->tokens.items[next].flags & SY_STARTS_PARAGRAPH) {
            blanks++;
            continue;
        }
        breaks++;
        uint32_t length = characters(text, start, next - 1);
        if (length <= WIDEST_WRAP && breaks_mid_sentence(text, next)) {
            wraps++;
            width = SY_MAX(width, length);
        }
    }
    return (layout){wraps * 4 >= breaks ? width : 0, blanks && blanks * 16 >= breaks};
}

/* Whether the line from `start` up to `next` ends its paragraph. */
static bool ends_paragraph(const sy_text *text, layout style, uint32_t start, uint32_t next) {
    if (breaks_mid_sentence(text, next))
        return false;
    uint32_t length = characters(text, start, next - 1);
    if (!style.width || length > WIDEST_WRAP)
        return true;
    uint32_t needed =
        length + 1 + characters(text, next, next_with(text, next, SY_SPACE_BEFORE) - 1);
    if (!ends_sentence(text, next - 1)) /* a headline or byline, if it is short and stands alone */
        return (text->tokens.items[start].flags & SY_STARTS_PARAGRAPH) &&
               needed * 4 < style.width * 3;
    return style.has_blank_lines ? needed * 3 < style.width * 2 : needed <= style.width;
}

void sy_find_paragraphs(sy_arena *arena, sy_text *text) {
    layout style = measure(text);
    sy_token *tokens = text->tokens.items;
    uint32_t count = text->tokens.count, paragraph_start = 0;
    for (uint32_t start = 0, next; start < count; start = next) {
        next = next_with(text, start, SY_STARTS_LINE);
        for (uint32_t i = start; i < next; i++)
            tokens[i].paragraph = text->paragraphs.count;
        if (next < count && ends_paragraph(text, style, start, next))
            tokens[next].flags |= SY_STARTS_PARAGRAPH;
        if (next == count || (tokens[next].flags & SY_STARTS_PARAGRAPH)) {
            if (!SY_PUSH(arena, text->paragraphs, (sy_range){paragraph_start, next}))
                return;
            paragraph_start = next;
        }
    }
}
