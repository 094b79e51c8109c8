#include "text/numbers.h"

#include <math.h>

#include "lang/numbers.h"
#include "text/lexicon.h"

enum { MOST_DIGITS = 15, MOST_TOKENS = 24, NO_MAGNITUDE = 99 };

typedef struct {
    const sy_text *text;
    uint32_t at, end;
    double total, group; /* of "two million three hundred": 2,000,000 and 300 */
    int room;            /* a word for less than this may follow: 10 after "twenty" */
    int magnitude;       /* the last above a hundred; only smaller ones may follow */
    bool ordinal;
} reader;

static int value_at(const reader *r, sy_lexicon_name list, uint32_t at) {
    return at < r->end ? sy_lookup(list, r->text->tokens.items[at].word) : -1;
}

/* The length of a number part with this feature at the reader's place, or 0. */
static uint32_t part_length(const reader *r, int feature) {
    sy_match part = sy_lookup_phrase(SY_LEX_NUMBER_PARTS, r->text, (sy_range){r->at, r->end});
    return part.value & feature ? part.length : 0;
}

static bool read_suffix(reader *r, uint64_t suffix) {
    int power = sy_has_feature(SY_LEX_NUMBER_PARTS, suffix, SY_NUMBER_PARTS_THOUSANDS) ? 3
                : sy_has_feature(SY_LEX_NUMBER_PARTS, suffix, SY_NUMBER_PARTS_MILLIONS)
                    ? 6
                    : sy_lookup(SY_LEX_MAGNITUDES, suffix);
    r->ordinal = sy_has_feature(SY_LEX_NUMBER_PARTS, suffix, SY_NUMBER_PARTS_ORDINAL);
    r->group *= pow(10, SY_MAX(power, 0));
    return r->ordinal || power > 0;
}

/* False for "11:14", "1970s" and the like. */
static bool read_digits(reader *r) {
    const sy_token *token = &r->text->tokens.items[r->at++];
    const char *at = r->text->bytes + token->byte_start, *end = r->text->bytes + token->byte_end;
    double divisor = 0;
    for (int digits = 0; at < end && digits < MOST_DIGITS; at++) {
        if (*at >= '0' && *at <= '9') {
            r->group = r->group * 10 + (*at - '0');
            divisor *= 10;
            digits++;
        } else if (*at == '.' && !divisor) {
            divisor = 1;
        } else if (*at != ',' || divisor) {
            break;
        }
    }
    r->group /= SY_MAX(divisor, 1);
    r->room = 0;
    return at == end || read_suffix(r, sy_word(at, (size_t)(end - at)));
}

static bool read_small_word(reader *r) {
    int cardinal = value_at(r, SY_LEX_CARDINAL_WORDS, r->at);
    int value = SY_MAX(cardinal, value_at(r, SY_LEX_ORDINAL_WORDS, r->at));
    if (value < 0 || value >= r->room)
        return false;
    r->group += value;
    r->room = value >= 20 ? 10 : 0;
    r->ordinal = cardinal < 0;
    r->at++;
    return true;
}

static bool read_magnitude(reader *r) {
    int power = value_at(r, SY_LEX_MAGNITUDES, r->at);
    bool dozen = part_length(r, SY_NUMBER_PARTS_DOZEN);
    if (!r->group || (power < 0 && !dozen) || power >= r->magnitude ||
        (power <= 2 && r->group >= 100))
        return false;
    r->group *= dozen ? 12 : pow(10, power);
    if (power > 2) {
        r->total += r->group;
        r->group = 0;
        r->magnitude = power;
    }
    r->room = dozen ? 0 : 100;
    r->at++;
    return true;
}

static bool read_fraction(reader *r) {
    uint32_t half = part_length(r, SY_NUMBER_PARTS_PLUS_HALF), at = r->at + 1;
    if (half) {
        r->group += 0.5 * (r->group || !r->total ? 1 : pow(10, r->magnitude));
        at = r->at + half;
    } else if (part_length(r, SY_NUMBER_PARTS_POINT)) {
        for (int digit; (digit = value_at(r, SY_LEX_CARDINAL_WORDS, at)) >= 0 && digit < 10; at++)
            r->group += digit / pow(10, at - r->at);
    }
    if (at == r->at + 1)
        return false;
    r->at = at;
    r->room = 0;
    return true;
}

/* "Twenty-one" and "a hundred and one", but not "between one hundred and two hundred". */
static bool read_joined(reader *r) {
    bool conjoined = r->room == 100 && part_length(r, SY_NUMBER_PARTS_AND);
    if (!conjoined && !(r->at < r->end && sy_is(r->text, r->at, "-")))
        return false;
    reader next = *r;
    next.at++;
    if (!read_small_word(&next))
        return false;
    int power = value_at(r, SY_LEX_MAGNITUDES, next.at);
    if (conjoined && (power == 2 || power >= r->magnitude))
        return false;
    *r = next;
    return true;
}

static bool read_opening(reader *r) {
    if (r->text->tokens.items[r->at].kind == SY_TOKEN_NUMBER)
        return read_digits(r);
    uint32_t half = part_length(r, SY_NUMBER_PARTS_HALF);
    uint32_t length = half ? half : part_length(r, SY_NUMBER_PARTS_ONE);
    if (!length)
        return read_small_word(r);
    r->group = half ? 0.5 : 1;
    r->at += length;
    return read_magnitude(r);
}

sy_number sy_number_at(const sy_text *text, sy_range range) {
    reader r = {text, range.token_start, SY_MIN(range.token_end, range.token_start + MOST_TOKENS),
                .room = 100, .magnitude = NO_MAGNITUDE};
    if (r.at >= r.end || !read_opening(&r))
        return (sy_number){0};
    while (!r.ordinal &&
           (read_magnitude(&r) || read_small_word(&r) || read_fraction(&r) || read_joined(&r)))
        continue;
    return (sy_number){r.at - range.token_start, round((r.total + r.group) * 1000) / 1000,
                       r.ordinal};
}
