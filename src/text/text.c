#include "text/text.h"

#include <string.h>

#include "text/steps.h"

bool sy_text_parse(sy_arena *arena, const char *bytes, uint32_t size, sy_text *text) {
    *text = (sy_text){.bytes = bytes, .size = size};
    /* Prose has a token in every five bytes, so the list rarely has to move. */
    text->tokens.capacity = size / 4 + 4;
    text->tokens.items = SY_NEW(arena, sy_token, text->tokens.capacity);
    void (*const steps[])(sy_arena *, sy_text *) = {
        sy_find_tokens, sy_drop_cards, sy_find_paragraphs, sy_find_quotations, sy_find_sentences};
    for (size_t i = 0; i < SY_COUNT(steps) && !arena->failed; i++)
        steps[i](arena, text);
    return !arena->failed;
}

char *sy_range_string(sy_arena *arena, const sy_text *text, sy_range range) {
    if (range.token_start >= range.token_end)
        return sy_arena_string(arena, "");
    const sy_token *first = &text->tokens.items[range.token_start];
    const sy_token *last = &text->tokens.items[range.token_end - 1];
    char *string = SY_NEW(arena, char, last->byte_end - first->byte_start + 1), *end = string;
    for (const sy_token *token = first; string && token <= last; token++) {
        if (token > first && (token->flags & SY_SPACE_BEFORE))
            *end++ = ' ';
        memcpy(end, text->bytes + token->byte_start, token->byte_end - token->byte_start);
        end += token->byte_end - token->byte_start;
    }
    return string;
}
