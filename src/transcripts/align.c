/* Finds a quotation in the material, by seeding and chaining: its rarest words vote for a few
 * places, and at each the best rising chain of equal words is found. Every step is bounded, so a
 * quotation costs the same in material of any size. */
#include <stdlib.h>

#include "transcripts/quotes.h"

enum {
    LONGEST_PIECE = 80, /* words that are aligned at once */
    MOST_SEEDS = 2048,
    MOST_PLACES = 6,
    MARGIN = 40,  /* words looked at on each side of a place */
    NEARBY = 200, /* words looked at beside the neighbouring piece */
    WIDEST = 3 * LONGEST_PIECE + 2 * MARGIN + NEARBY,
    MOST_LINKS = 2048,
    LOOK_BACK = 128,
    MOST_ANCHORS = 4, /* pieces of which each is tried first */
    FEWEST_JOINED = 3 /* words that are worth seeking elsewhere */
};

/* A matched word outweighs a few words' gap, but not a stray "the" a long one. */
enum {
    CONTENT_GAIN = 40,
    FUNCTION_GAIN = 30,
    FILLER_GAIN = 8,
    GAP_COST = 25,
    UNMATCHED_COST = 12,
    SKIPPED_COST = 3,
    OWN_VOICE_GAIN = 12,
    IN_ORDER_GAIN = 30
};

/* A word of the draft and an equal one in the material, as the end of a chain. */
typedef struct {
    uint32_t quoted, said;
    int32_t score, previous;
} link;

typedef struct {
    uint32_t place, weight; /* where the piece would start */
} seed;

/* Where the piece beside this one was found. */
typedef struct {
    int32_t word; /* or SAYSO_NONE */
    bool precedes;
} neighbour;

typedef struct {
    sy_comparison *c;
    const sayso_material *material;
    const sy_quote *quote;
    sy_run piece;
    neighbour near;
    int32_t best_score, best[LONGEST_PIECE];
    /* How many solid words stand before each, in the piece and in the window. */
    int32_t quoted_solid[LONGEST_PIECE + 1], said_solid[WIDEST + 1];
    link links[MOST_LINKS];
    seed seeds[MOST_SEEDS];
} aligner;

/* ---- Chaining ---- */

static void count_solid(const sy_spoken_word *words, sy_run run, int32_t *before) {
    before[0] = 0;
    for (uint32_t i = 0; i < sy_run_size(run); i++)
        before[i + 1] = before[i] + sy_is_solid(&words[run.start + i]);
}

static int32_t clip_cost(int32_t unmatched) {
    return unmatched ? GAP_COST + unmatched * (UNMATCHED_COST - 2) : 0;
}

static int32_t gap_cost(const aligner *a, const link *from, const link *to) {
    int32_t quoted = a->quoted_solid[to->quoted] - a->quoted_solid[from->quoted + 1];
    int32_t said = a->said_solid[to->said] - a->said_solid[from->said + 1];
    return (quoted || said ? GAP_COST : 0) + quoted * UNMATCHED_COST +
           SY_MAX(said - quoted, 0) * SKIPPED_COST + (int32_t)(to->said - from->said - 1) / 2;
}

static void extend_chains(aligner *a, uint32_t count, const sy_spoken_word *word) {
    link *last = &a->links[count];
    last->score = -clip_cost(a->quoted_solid[last->quoted]);
    last->previous = SAYSO_NONE;
    for (uint32_t i = count; i-- > count - SY_MIN(count, LOOK_BACK);) {
        const link *from = &a->links[i];
        if (from->quoted >= last->quoted || from->said >= last->said)
            continue;
        int32_t score = from->score - gap_cost(a, from, last);
        if (score > last->score) {
            last->score = score;
            last->previous = (int32_t)i;
        }
    }
    last->score += sy_is_content(word) ? CONTENT_GAIN
                   : sy_is_solid(word) ? FUNCTION_GAIN
                                       : FILLER_GAIN;
}

static int32_t preference(const aligner *a, uint32_t said) {
    int32_t source = a->quote->source, near = a->near.word;
    bool own = source != SAYSO_NONE && a->c->owners[sy_voice_at(a->material, said)] == source;
    int32_t distance = a->near.precedes ? (int32_t)said - near : near - (int32_t)said;
    bool in_order = near != SAYSO_NONE && distance > 0 &&
                    sy_file_at(a->material, said) == sy_file_at(a->material, (uint32_t)near);
    return (own ? OWN_VOICE_GAIN : 0) + (in_order ? IN_ORDER_GAIN - SY_MIN(distance / 16, 12) : 0);
}

static void chain_in(aligner *a, sy_run window) {
    const sy_spoken_word *quoted = a->c->words.items + a->piece.start;
    const sy_spoken_word *said = a->material->words.items + window.start;
    uint32_t size = sy_run_size(a->piece), count = 0;
    int32_t end = SAYSO_NONE;
    count_solid(a->material->words.items, window, a->said_solid);
    for (uint32_t k = 0; k < sy_run_size(window); k++) {
        for (uint32_t i = 0; i < size && count < MOST_LINKS; i++) {
            if (!sy_same_word(&a->material->spellings, &quoted[i], &said[k]))
                continue;
            a->links[count] = (link){i, k};
            extend_chains(a, count, &quoted[i]);
            /* Of two equal places, the one that does not follow "not" is taken. */
            a->links[count].score -= !i && k && said[k - 1].flags & SY_WORD_NEGATION;
            int32_t score = a->links[count].score + preference(a, window.start + k) -
                            clip_cost(a->quoted_solid[size] - a->quoted_solid[i + 1]);
            if (score > a->best_score) {
                a->best_score = score;
                end = (int32_t)count;
            }
            count++;
        }
    }
    for (uint32_t i = 0; end != SAYSO_NONE && i < size; i++)
        a->best[i] = SAYSO_NONE;
    for (; end != SAYSO_NONE; end = a->links[end].previous)
        a->best[a->links[end].quoted] = (int32_t)(window.start + a->links[end].said);
}

/* Within the file of `word`. */
static void chain_around(aligner *a, uint32_t word, uint32_t before, uint32_t after) {
    sy_run file = sy_file_at(a->material, word)->words;
    chain_in(a, (sy_run){word - SY_MIN(before, word - file.start), SY_MIN(word + after, file.end)});
}

/* ---- Seeding ---- */

typedef struct {
    const sy_posting *first;
    uint32_t offset; /* in the piece */
} term;

static int by_rarity(const void *left, const void *right) {
    const term *a = left, *b = right;
    return a->first->count != b->first->count ? (a->first->count < b->first->count ? -1 : 1)
                                              : (a->first > b->first) - (a->first < b->first);
}

static int by_place(const void *left, const void *right) {
    const seed *a = left, *b = right;
    return a->place != b->place ? (a->place < b->place ? -1 : 1) : (int)a->weight - (int)b->weight;
}

/* Its words and pairs of words, the rarest first. */
static uint32_t find_terms(const aligner *a, term *terms) {
    uint32_t count = 0;
    uint64_t previous = 0;
    for (uint32_t i = 0; i < sy_run_size(a->piece); i++) {
        const sy_spoken_word *word = &a->c->words.items[a->piece.start + i];
        uint64_t keys[] = {word->key, sy_hash_join(previous, word->key)};
        for (size_t k = 0; k < SY_COUNT(keys); k++) {
            int32_t first = sy_map_get(&a->material->index, keys[k], SAYSO_NONE);
            if (first != SAYSO_NONE)
                terms[count++] = (term){&a->material->postings.items[first], i};
        }
        previous = sy_is_solid(word) ? word->key : previous;
    }
    qsort(terms, count, sizeof *terms, by_rarity);
    return count;
}

static uint32_t sow(aligner *a) {
    term terms[2 * LONGEST_PIECE];
    uint32_t term_count = find_terms(a, terms), count = 0;
    for (uint32_t i = 0; i < term_count; i++) {
        uint32_t rarity = (uint32_t)__builtin_clz(terms[i].first->count) - 7;
        for (const sy_posting *at = terms[i].first; at && count < MOST_SEEDS;
             at = at->next == SAYSO_NONE ? NULL : &a->material->postings.items[at->next]) {
            uint32_t room = at->word - sy_file_at(a->material, at->word)->words.start;
            bool own = a->c->owners[sy_voice_at(a->material, at->word)] == a->quote->source;
            a->seeds[count++] = (seed){at->word - SY_MIN(terms[i].offset, room), rarity + own};
        }
    }
    qsort(a->seeds, count, sizeof(seed), by_place);
    return count;
}

/* The run of seeds with most weight among those that lie close together. Takes their weight. */
static bool take_best_place(aligner *a, uint32_t count, uint32_t *place) {
    uint32_t spread = 4 + sy_run_size(a->piece) / 2, weight = 0, most = 0;
    sy_run best = {0};
    for (uint32_t first = 0, last = 0; last < count; last++) {
        weight += a->seeds[last].weight;
        while (a->seeds[last].place - a->seeds[first].place > spread)
            weight -= a->seeds[first++].weight;
        if (weight > most) {
            most = weight;
            best = (sy_run){first, last + 1};
        }
    }
    for (uint32_t i = best.start; i < best.end; i++)
        a->seeds[i].weight = 0;
    *place = most ? a->seeds[(best.start + best.end) / 2].place : 0;
    return most > 0;
}

/* Leaves the piece's matches in `best`. */
static void locate(aligner *a, sy_run piece, neighbour near) {
    uint32_t size = sy_run_size(piece), place;
    a->piece = piece;
    a->near = near;
    a->best_score = INT32_MIN;
    for (uint32_t i = 0; i < size; i++)
        a->best[i] = SAYSO_NONE;
    count_solid(a->c->words.items, piece, a->quoted_solid);
    if (near.word != SAYSO_NONE && near.precedes)
        chain_around(a, (uint32_t)near.word, 0, NEARBY + size);
    else if (near.word != SAYSO_NONE)
        chain_around(a, (uint32_t)near.word, NEARBY + size, 0);
    uint32_t count = sow(a);
    for (int i = 0; i < MOST_PLACES && take_best_place(a, count, &place); i++)
        chain_around(a, place, size + MARGIN, 2 * size + MARGIN);
}

/* ---- Pieces ---- */

static uint32_t count_matched(const int32_t *matches, uint32_t size) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++)
        count += matches[i] != SAYSO_NONE;
    return count;
}

static void keep_best(aligner *a) {
    memcpy(a->c->matches + a->piece.start, a->best, sy_run_size(a->piece) * sizeof *a->best);
}

/* From the first to the last three words that match in a row; empty where there are none. */
static sy_run firm_part(const int32_t *matches, sy_run piece) {
    sy_run firm = {piece.start, piece.start};
    for (uint32_t i = piece.start; i + FEWEST_JOINED <= piece.end; i++)
        if (count_matched(matches + i, FEWEST_JOINED) == FEWEST_JOINED)
            firm = (sy_run){sy_run_size(firm) ? firm.start : i, i + FEWEST_JOINED};
    return firm;
}

/* An end of a piece that does not match may have been joined on from elsewhere. */
static void seek_elsewhere(aligner *a, sy_run rest, neighbour near) {
    uint32_t size = sy_run_size(rest), matched = count_matched(a->c->matches + rest.start, size);
    if (matched + FEWEST_JOINED > size)
        return;
    locate(a, rest, near);
    uint32_t found = count_matched(a->best, size);
    if (found >= matched + FEWEST_JOINED && found * 5 >= size * 4 &&
        a->best_score > FEWEST_JOINED * CONTENT_GAIN)
        keep_best(a);
}

/* Returns its score. */
static int32_t place_piece(aligner *a, sy_run piece, neighbour near) {
    const int32_t *matches = a->c->matches;
    locate(a, piece, near);
    keep_best(a);
    int32_t score = SY_MAX(a->best_score, 0);
    sy_run firm = firm_part(matches, piece);
    if (!sy_run_size(firm))
        return score;
    seek_elsewhere(a, (sy_run){piece.start, firm.start}, (neighbour){matches[firm.start], false});
    seek_elsewhere(a, (sy_run){firm.end, piece.end}, (neighbour){matches[firm.end - 1], true});
    return score;
}

/* The match that lies nearest to the piece on its one side. */
static neighbour neighbour_in(const int32_t *matches, sy_run piece, bool precedes) {
    int32_t word = SAYSO_NONE;
    for (uint32_t i = piece.start; i < piece.end && (precedes || word == SAYSO_NONE); i++)
        word = matches[i] == SAYSO_NONE ? word : matches[i];
    return (neighbour){word, precedes};
}

static void count_matches(const sy_comparison *c, sy_quote *quote) {
    uint32_t lead = 0; /* Boyer and Moore's majority vote */
    quote->solid = quote->matched = quote->matched_content = 0;
    for (uint32_t i = quote->words.start; i < quote->words.end; i++) {
        const sy_spoken_word *word = &c->words.items[i];
        quote->solid += sy_is_solid(word);
        if (c->matches[i] == SAYSO_NONE)
            continue;
        quote->matched += sy_is_solid(word);
        quote->matched_content += sy_is_content(word);
        uint32_t voice = sy_voice_at(c->material, (uint32_t)c->matches[i]);
        quote->voice = lead ? quote->voice : voice;
        lead = voice == quote->voice ? lead + 1 : lead - 1;
    }
}

/* Places one piece, and the others outwards from it. Returns their score. */
static int64_t place_pieces(aligner *a, const sy_run *pieces, uint32_t count, uint32_t anchor) {
    int64_t score = place_piece(a, pieces[anchor], (neighbour){SAYSO_NONE});
    for (uint32_t i = anchor + 1; i < count; i++)
        score += place_piece(a, pieces[i], neighbour_in(a->c->matches, pieces[i - 1], true));
    for (uint32_t i = anchor; i--;)
        score += place_piece(a, pieces[i], neighbour_in(a->c->matches, pieces[i + 1], false));
    return score;
}

/* Cuts it at each ellipsis. A short piece fits in many places, so it matters which goes first. */
void sy_align_quote(sy_comparison *c, sy_quote *quote) {
    SY_LIST(sy_run) pieces = {0};
    uint32_t longest = 0, end = quote->words.end;
    for (uint32_t start = quote->words.start, at = start + 1; at <= end; at++) {
        bool full = at - start >= LONGEST_PIECE / 2 && end - start > LONGEST_PIECE;
        if (at < end && !full && !(c->words.items[at].flags & SY_WORD_AFTER_ELLIPSIS))
            continue;
        if (!SY_PUSH(c->arena, pieces, (sy_run){start, at}))
            return;
        longest = at - start > sy_run_size(pieces.items[longest]) ? pieces.count - 1 : longest;
        start = at;
    }
    aligner *a = pieces.count ? malloc(sizeof *a) : NULL;
    if (!a) {
        c->arena->failed = true;
        return;
    }
    a->c = c;
    a->material = c->material;
    a->quote = quote;
    uint32_t anchor = longest;
    int64_t best = -1;
    for (uint32_t i = 0; pieces.count > 1 && pieces.count <= MOST_ANCHORS && i < pieces.count;
         i++) {
        int64_t score = place_pieces(a, pieces.items, pieces.count, i);
        anchor = score > best ? i : anchor;
        best = SY_MAX(score, best);
    }
    place_pieces(a, pieces.items, pieces.count, anchor);
    free(a);
    count_matches(c, quote);
}
