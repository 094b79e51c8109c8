/* Cuts a text into tokens. */
#include <string.h>

#include "text/characters.h"
#include "text/steps.h"

typedef struct {
    uint32_t value;
    sy_char_class class;
    size_t end;
} character;

/* Past the end of the text lies a space. */
static character read_at(const sy_text *text, size_t at) {
    if (at >= text->size)
        return (character){' ', SY_CHAR_SPACE, at};
    uint32_t value = sy_next_character(text->bytes, text->size, &at);
    return (character){value, sy_class_of(value), at};
}

static char byte_at(const sy_text *text, size_t at) {
    return (char)(at < text->size ? text->bytes[at] : 0);
}

static size_t skip_alphanumerics(const sy_text *text, size_t at) {
    for (;;) {
        while (at < text->size && (unsigned char)(text->bytes[at] - 'a') < 26)
            at++;
        character next = read_at(text, at);
        if (!sy_is_alphanumeric(next.class) && next.class != SY_CHAR_SILENT)
            return at;
        at = next.end;
    }
}

/* The end of "'s", "'ll" or the like at `at`, or 0. */
static size_t clitic_end(const sy_text *text, size_t at, const char *clitics) {
    character mark = read_at(text, at);
    if (mark.class != SY_CHAR_SINGLE_MARK)
        return 0;
    size_t end = mark.end;
    while (end < mark.end + 2 && (unsigned char)((byte_at(text, end) | 0x20) - 'a') < 26)
        end++;
    if (sy_is_alphanumeric(read_at(text, end).class))
        return 0;
    return sy_listed(clitics, text->bytes + mark.end, end - mark.end) ? end : 0;
}

static const char CLITICS[] = " s re ve ll d m ";

/* The end of "n't" at `at`, or 0. */
static size_t negation_end(const sy_text *text, size_t at) {
    return (byte_at(text, at) | 0x20) == 'n' ? clitic_end(text, at + 1, " t ") : 0;
}

static size_t address_end(const sy_text *text, size_t start, size_t word_end) {
    bool scheme = byte_at(text, word_end) == ':' && byte_at(text, word_end + 1) == '/';
    bool host = byte_at(text, word_end) == '.' && word_end - start == 3 &&
                sy_listed(" www pic ", text->bytes + start, 3) && byte_at(text, word_end + 1) > ' ';
    if (!scheme && !host)
        return 0;
    size_t end = word_end;
    while (byte_at(text, end) > ' ' && byte_at(text, end) < 0x7F && byte_at(text, end) != '"')
        end++;
    while (end > word_end && strchr(".,;:!?)]'", text->bytes[end - 1]))
        end--;
    return end;
}

/* "U.S.", "a.m.", "Ph.D.", and "U.S" with its last stop left off. */
static size_t dotted_end(const sy_text *text, size_t start, size_t end) {
    size_t first_end = end;
    if (end - start > 1 && !sy_listed(" ph ", text->bytes + start, end - start))
        return 0;
    while (byte_at(text, end) == '.' && sy_is_letter(read_at(text, end + 1).class) &&
           !sy_is_alphanumeric(read_at(text, read_at(text, end + 1).end).class))
        end = read_at(text, end + 1).end;
    return end == first_end ? 0 : end + (byte_at(text, end) == '.');
}

static size_t word_end(const sy_text *text, size_t start, uint8_t *kind) {
    size_t end = skip_alphanumerics(text, start), special;
    if (byte_at(text, end) == ' ')
        return end;
    if ((special = address_end(text, start, end))) {
        *kind = SY_TOKEN_SYMBOL;
        return special;
    }
    if ((special = dotted_end(text, start, end)))
        return special;
    for (;;) { /* "O'Brien", "AT&T" */
        character joint = read_at(text, end), next = read_at(text, joint.end);
        if (joint.class == SY_CHAR_SINGLE_MARK && (special = negation_end(text, end - 1)))
            return end - 1 > start ? end - 1 : special;
        bool joins = joint.class == SY_CHAR_SINGLE_MARK
                         ? sy_is_letter(next.class) && !clitic_end(text, end, CLITICS)
                         : joint.value == '&' && next.class == SY_CHAR_CAPITAL;
        if (!joins)
            break;
        end = skip_alphanumerics(text, joint.end);
    }
    return end + (byte_at(text, end) == '.' &&
                  sy_is_abbreviation(text->bytes + start, end - start, text->bytes + end + 1,
                                     text->size - end - 1));
}

static size_t number_end(const sy_text *text, size_t start) {
    size_t end = skip_alphanumerics(text, start);
    while (byte_at(text, end) && strchr(".,:", text->bytes[end]) &&
           read_at(text, end + 1).class == SY_CHAR_DIGIT) {
        /* "March 3,2019" is two numbers. */
        size_t next = skip_alphanumerics(text, end + 1);
        if (text->bytes[end] == ',' && next - end == 5 && text->bytes[next - 1] <= '9')
            break;
        end = next;
    }
    return end;
}

/* Sets a token's end and kind from its first character. */
static void scan(const sy_text *text, character first, sy_token *token) {
    size_t start = token->byte_start, end = first.end, clitic;
    token->kind = first.class == SY_CHAR_SYMBOL ? SY_TOKEN_SYMBOL : SY_TOKEN_PUNCTUATION;
    if (sy_is_letter(first.class)) {
        token->kind = SY_TOKEN_WORD;
        end = word_end(text, start, &token->kind);
    } else if (first.class == SY_CHAR_DIGIT) {
        token->kind = SY_TOKEN_NUMBER;
        end = number_end(text, start);
    } else if (first.class == SY_CHAR_SINGLE_MARK || first.class == SY_CHAR_DOUBLE_MARK) {
        token->kind = SY_TOKEN_OPEN_QUOTE;
        if (!(token->flags & SY_SPACE_BEFORE) && (clitic = clitic_end(text, start, CLITICS))) {
            token->kind = SY_TOKEN_WORD;
            end = clitic;
        } else if (first.class == SY_CHAR_SINGLE_MARK && read_at(text, end).value == first.value) {
            end = read_at(text, end).end; /* ``TeX style'' */
        }
    } else if (first.value == '.' || first.value == '-') {
        while (byte_at(text, end) == (char)first.value)
            end++;
    } else if ((first.value == '@' || first.value == '#') &&
               sy_is_letter(read_at(text, end).class)) {
        end = skip_alphanumerics(text, end);
    }
    token->byte_end = (uint32_t)end;
}

uint64_t sy_word(const char *bytes, size_t size) {
    uint64_t hash = SY_HASH_START;
    for (size_t at = 0; at < size;) {
        uint32_t value = sy_next_character(bytes, size, &at);
        if (value - 'a' < 26)
            hash = sy_hash_step(hash, value);
        else if (sy_class_of(value) != SY_CHAR_SILENT)
            hash = sy_hash_step(hash, sy_fold(value));
    }
    if (hash == sy_literal("''"))
        return sy_literal("\"");
    if (hash == sy_literal("--") || hash == sy_literal("---"))
        return sy_hash_step(SY_HASH_START, 0x2014);
    return hash == sy_hash_step(SY_HASH_START, 0x2026) ? sy_literal("...") : hash;
}

static uint8_t case_flags(const sy_text *text, const sy_token *token) {
    uint32_t capitals = 0;
    for (size_t at = token->byte_start; at < token->byte_end;) {
        character next = read_at(text, at);
        if (next.class == SY_CHAR_SMALL)
            return SY_CAPITALIZED;
        capitals += next.class == SY_CHAR_CAPITAL;
        at = next.end;
    }
    return capitals > 1 ? SY_CAPITALIZED | SY_ALL_CAPITALS : SY_CAPITALIZED;
}

void sy_find_tokens(sy_arena *arena, sy_text *text) {
    uint8_t flags = SY_SPACE_BEFORE | SY_STARTS_LINE | SY_STARTS_PARAGRAPH;
    for (size_t at = 0; at < text->size;) {
        character first = read_at(text, at);
        if (first.class == SY_CHAR_NEWLINE) {
            if (first.value == '\r' && byte_at(text, first.end) == '\n')
                first.end++;
            if ((flags & SY_STARTS_LINE) || first.value == 0x2029)
                flags |= SY_STARTS_PARAGRAPH;
            flags |= SY_SPACE_BEFORE | SY_STARTS_LINE;
        } else if (first.class == SY_CHAR_SPACE) {
            flags |= SY_SPACE_BEFORE;
        } else if (first.class != SY_CHAR_SILENT) {
            sy_token token = {.byte_start = (uint32_t)at, .flags = flags};
            scan(text, first, &token);
            token.word = sy_word(text->bytes + at, token.byte_end - at);
            if (first.class == SY_CHAR_CAPITAL)
                token.flags |= case_flags(text, &token);
            if (!SY_PUSH(arena, text->tokens, token))
                return;
            first.end = token.byte_end;
            flags = 0;
        }
        at = first.end;
    }
}
