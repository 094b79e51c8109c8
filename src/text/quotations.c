/* Pairs quotation marks within each paragraph. What stands beside a mark counts for more than
 * its shape, since news mixes the styles and turns curly marks the wrong way. */
#include "base/utf8.h"
#include "text/steps.h"

enum { DEEPEST = 4 };

typedef enum { OPENS, CLOSES, EITHER, NO_MARK } leaning;

typedef struct {
    sy_arena *arena;
    sy_text *text;
    sy_range paragraph;
    uint32_t last_single_closer; /* in this paragraph, or 0 */
    uint32_t open[DEEPEST];      /* indices of quotations */
    uint32_t depth;
} pairing;

static bool is_double(const sy_text *text, uint32_t at) { return sy_is(text, at, "\""); }

static bool is_mark(const sy_text *text, uint32_t at) {
    return is_double(text, at) || sy_is(text, at, "'");
}

static leaning leaning_by_shape(const sy_text *text, uint32_t at) {
    size_t offset = text->tokens.items[at].byte_start;
    switch (sy_utf8_next(text->bytes, text->size, &offset)) {
    case '`':
    case 0xAB:
    case 0x2018:
    case 0x201A:
    case 0x201C:
    case 0x201E:
    case 0x2039:
        return OPENS;
    case '\'':
        return is_double(text, at) ? CLOSES : EITHER;
    case '"':
    case 0xFF02:
        return EITHER;
    default:
        return CLOSES;
    }
}

static bool is_wordlike(const sy_token *token) {
    return token->kind == SY_TOKEN_WORD || token->kind == SY_TOKEN_NUMBER;
}

/* Lists use the closing angle marks, » and ›, as bullets. */
static bool is_bullet(const sy_text *text, uint32_t at) {
    size_t offset = text->tokens.items[at].byte_start;
    uint32_t mark = sy_utf8_next(text->bytes, text->size, &offset);
    return mark == 0xBB || mark == 0x203A;
}

static leaning leaning_of(const pairing *p, uint32_t at) {
    const sy_text *text = p->text;
    const sy_token *token = &text->tokens.items[at];
    if (at + 1 == p->paragraph.token_end)
        return CLOSES;
    bool space_after = token[1].flags & SY_SPACE_BEFORE;
    bool joined_word = !space_after && is_wordlike(token + 1);
    if (!is_double(text, at) && joined_word) {
        /* rock 'n' roll, the '60s, 'em */
        bool decade = token[1].kind == SY_TOKEN_NUMBER && leaning_by_shape(text, at) != OPENS &&
                      (token[1].byte_end - token[1].byte_start == 2 ||
                       text->bytes[token[1].byte_end - 1] == 's');
        if (decade || sy_token_listed(" n em til till tis twas ", text, at + 1))
            return NO_MARK;
    }
    if ((token->flags & SY_STARTS_LINE) && space_after && is_bullet(text, at))
        return NO_MARK;
    if (at == p->paragraph.token_start)
        return OPENS;
    if (!is_double(text, at) && sy_is(text, at - 1, "n"))
        return NO_MARK;
    if (token->flags & SY_SPACE_BEFORE)
        return space_after || sy_token_listed(" , . ; ) ", text, at + 1)
                   ? leaning_by_shape(text, at)
                   : OPENS;
    if (space_after)
        return is_mark(text, at - 1) ? (leaning_by_shape(text, at) == OPENS ? OPENS : CLOSES)
                                     : CLOSES;
    if (sy_token_listed(" ( [ : ", text, at - 1))
        return OPENS;
    if (is_mark(text, at - 1) && joined_word &&
        (token[-1].flags & SY_SPACE_BEFORE)) /* "'Never,' he told me" */
        return OPENS;
    if (!joined_word && !sy_token_listed(" ( [ ... $ ", text, at + 1) && is_wordlike(token - 1))
        return CLOSES;
    leaning shape = leaning_by_shape(text, at);
    return shape == EITHER && !is_double(text, at) && !joined_word ? CLOSES : shape;
}

/* The next mark of the same kind in the paragraph, or the paragraph's end. */
static uint32_t next_like(const pairing *p, uint32_t at) {
    const sy_token *tokens = p->text->tokens.items;
    if (at >= p->paragraph.token_end)
        return at;
    uint32_t next = at + 1;
    while (next < p->paragraph.token_end &&
           (tokens[next].word != tokens[at].word || leaning_of(p, next) == NO_MARK))
        next++;
    return next;
}

static bool closes_at(const pairing *p, uint32_t at) {
    return at < p->paragraph.token_end && leaning_of(p, at) == CLOSES;
}

static sy_quotation *open_quotation(const pairing *p, uint32_t level) {
    return &p->text->quotations.items[p->open[level]];
}

/* The depth of the innermost open quotation that began with a mark like this one, or 0. */
static uint32_t depth_of_like(const pairing *p, uint32_t at) {
    const sy_token *tokens = p->text->tokens.items;
    uint32_t depth = p->depth;
    while (depth && tokens[open_quotation(p, depth - 1)->range.token_start].word != tokens[at].word)
        depth--;
    return depth;
}

/* Ends the open quotations deeper than `depth` before token `end`. */
static void unwind(pairing *p, uint32_t depth, uint32_t end) {
    while (p->depth > depth)
        open_quotation(p, --p->depth)->range.token_end = end;
}

/* A lone single mark is more often an apostrophe, unless it opens a passage of speech. */
static bool single_may_open(const pairing *p, uint32_t at) {
    if (p->last_single_closer > at)
        return true;
    return (at == p->paragraph.token_start || sy_token_listed(" : , . ", p->text, at - 1)) &&
           (p->text->tokens.items[at + 1].flags & SY_CAPITALIZED);
}

static sy_token_kind open_at(pairing *p, uint32_t at) {
    if (!is_double(p->text, at) && !single_may_open(p, at))
        return SY_TOKEN_APOSTROPHE;
    uint32_t like = depth_of_like(p, at);
    if (like && like == p->depth) { /* nested in the same style, or the first was never closed */
        uint32_t next = next_like(p, at);
        if (!closes_at(p, next) || !closes_at(p, next_like(p, next)))
            unwind(p, like - 1, at);
    }
    if (p->depth == DEEPEST)
        unwind(p, DEEPEST - 1, at);
    sy_quotation quotation = {.range = {at, at + 1}, .depth = (uint8_t)(p->depth + 1)};
    if (SY_PUSH(p->arena, p->text->quotations, quotation))
        p->open[p->depth++] = p->text->quotations.count - 1;
    return SY_TOKEN_OPEN_QUOTE;
}

static sy_token_kind close_at(pairing *p, uint32_t at) {
    const sy_text *text = p->text;
    const sy_token *token = &text->tokens.items[at];
    bool doubled = is_double(text, at), joined = !(token->flags & SY_SPACE_BEFORE);
    bool after_number = joined && token[-1].kind == SY_TOKEN_NUMBER;
    bool after_word = joined && token[-1].kind == SY_TOKEN_WORD;
    uint32_t like = depth_of_like(p, at);
    /* “It is safe,’ she said: the wrong mark, but where only a closing one fits. */
    if (!like && p->depth == 1 && joined && sy_token_listed(" , . ? ! ", text, at - 1) &&
        !closes_at(p, next_like(p, at)) && doubled)
        like = 1;
    if (!like)
        return after_number                         ? SY_TOKEN_SYMBOL
               : doubled || (joined && !after_word) ? SY_TOKEN_CLOSE_QUOTE
                                                    : SY_TOKEN_APOSTROPHE;
    /* "a 12" main is too small," and ‘the miners’ hall is shut,’ close at the later mark. */
    char last_letter = (char)(joined ? text->bytes[token->byte_start - 1] : 0);
    bool doubtful =
        after_number || (!doubled && after_word && (last_letter == 's' || last_letter == 'n'));
    if (doubtful && like == 1U + (p->depth > 1 && !doubled) && closes_at(p, next_like(p, at)))
        return after_number ? SY_TOKEN_SYMBOL : SY_TOKEN_APOSTROPHE;
    unwind(p, like, at);
    open_quotation(p, like - 1)->closed = true;
    unwind(p, like - 1, at + 1);
    return SY_TOKEN_CLOSE_QUOTE;
}

static void pair_paragraph(pairing *p) {
    sy_token *tokens = p->text->tokens.items;
    p->last_single_closer = 0;
    for (uint32_t at = p->paragraph.token_start; at < p->paragraph.token_end; at++)
        if (sy_is(p->text, at, "'") && closes_at(p, at))
            p->last_single_closer = at;
    for (uint32_t at = p->paragraph.token_start; at < p->paragraph.token_end; at++) {
        if (tokens[at].kind != SY_TOKEN_OPEN_QUOTE)
            continue;
        leaning lean = leaning_of(p, at);
        if (lean == EITHER)
            lean = depth_of_like(p, at) ? CLOSES : OPENS;
        tokens[at].kind = (uint8_t)(lean == OPENS    ? open_at(p, at)
                                    : lean == CLOSES ? close_at(p, at)
                                                     : SY_TOKEN_APOSTROPHE);
    }
    unwind(p, 0, p->paragraph.token_end);
}

void sy_find_quotations(sy_arena *arena, sy_text *text) {
    pairing p = {.arena = arena, .text = text};
    for (uint32_t i = 0; i < text->paragraphs.count; i++) {
        p.paragraph = text->paragraphs.items[i];
        pair_paragraph(&p);
    }
    sy_token *tokens = text->tokens.items;
    sy_quotation *previous = NULL;
    for (uint32_t i = 0; i < text->quotations.count; i++) {
        sy_quotation *quotation = &text->quotations.items[i];
        uint32_t start = quotation->range.token_start;
        for (uint32_t at = start; at < quotation->range.token_end; at++)
            tokens[at].quote_depth = quotation->depth;
        if (quotation->depth > 1)
            continue;
        if (previous && !previous->closed && previous->range.token_end == start &&
            (tokens[start].flags & SY_STARTS_PARAGRAPH))
            previous->runs_on = quotation->reopened = true;
        previous = quotation;
    }
}
