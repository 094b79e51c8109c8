/* Finds sentences within each paragraph. */
#include "text/steps.h"

/* After "U.S." or "Inc.", only a word like these shows that the sentence is over. */
static const char OPENERS[] =
    " the a an he she it they we i but and in on at that this these there"
    " his her their its if when as after however so yet some many mr. ms. ";

static bool is_stop(const sy_text *text, uint32_t at) {
    return sy_is(text, at, ".") || sy_is(text, at, "?") || sy_is(text, at, "!") ||
           sy_is(text, at, "...") || sy_is(text, at, "....");
}

/* “Who will pay?” Lorna Pettigrove asked. */
static bool attribution_follows(const sy_text *text, uint32_t at, uint32_t end) {
    for (uint32_t last = SY_MIN(at + 5, end); at < last; at++) {
        if (sy_token_listed(" said says asked asks added wrote shouted yelled tweeted replied"
                            " responded exclaimed wondered told demanded ",
                            text, at))
            return true;
        if (!(text->tokens.items[at].flags & SY_CAPITALIZED))
            return false;
    }
    return false;
}

static bool closes(const sy_text *text, uint32_t at) {
    return text->tokens.items[at].kind == SY_TOKEN_CLOSE_QUOTE || sy_is(text, at, ")") ||
           sy_is(text, at, "]");
}

/* Whether a sentence starts at `next`, when only closing marks lie between it and `last`. */
static bool starts_sentence(const sy_text *text, uint32_t last, uint32_t next, uint32_t end) {
    const sy_token *tokens = text->tokens.items, *stop = &tokens[last];
    if (text->bytes[stop->byte_end - 1] != '.' && stop->kind != SY_TOKEN_PUNCTUATION)
        return false;
    uint32_t first = next;
    while (first + 1 < SY_MIN(end, next + 4) &&
           (tokens[first].kind == SY_TOKEN_OPEN_QUOTE || sy_is(text, first, "(") ||
            sy_is(text, first, "[")))
        first++;
    bool capital = tokens[first].flags & SY_CAPITALIZED,
         spaced = tokens[next].flags & SY_SPACE_BEFORE;
    if (stop->kind == SY_TOKEN_WORD) {
        size_t size = stop->byte_end - stop->byte_start - 1;
        if (!capital || sy_abbreviation_leads(text->bytes + stop->byte_start, size))
            return false;
        return tokens[next - 1].kind == SY_TOKEN_CLOSE_QUOTE ||
               (first > next && tokens[next].kind == SY_TOKEN_OPEN_QUOTE && size > 1) ||
               sy_token_listed(OPENERS, text, first);
    }
    if (!is_stop(text, last))
        return false;
    if (!sy_is(text, last, "."))
        return capital && spaced && !(next > last + 1 && attribution_follows(text, next, end));
    if (stop->flags & SY_SPACE_BEFORE && sy_is(text, last - 1, ".")) /* . . . */
        return false;
    if (!spaced) /* "closed.The", but not "Amazon.com" */
        return capital && !(tokens[first].flags & SY_ALL_CAPITALS);
    return capital || first > next || tokens[first].kind == SY_TOKEN_NUMBER ||
           tokens[first].kind == SY_TOKEN_SYMBOL;
}

void sy_find_sentences(sy_arena *arena, sy_text *text) {
    sy_token *tokens = text->tokens.items;
    for (uint32_t p = 0; p < text->paragraphs.count; p++) {
        uint32_t start = text->paragraphs.items[p].token_start, last = start;
        uint32_t end = text->paragraphs.items[p].token_end;
        for (uint32_t at = start + 1; at <= end; at++) {
            tokens[at - 1].sentence = text->sentences.count;
            if (at < end && closes(text, at))
                continue;
            if (at == end || starts_sentence(text, last, at, end)) {
                tokens[start].flags |= SY_STARTS_SENTENCE;
                if (!SY_PUSH(arena, text->sentences, (sy_range){start, at}))
                    return;
                start = at;
            }
            last = at;
        }
    }
}
