/* Weighing a claim's words, and comparing a text with them. */
#include "archive/trace/claim.h"

#include <math.h>
#include <string.h>

enum {
    STATEMENTS_AN_ARTICLE = 25,
    /* As if the archive held this much other news too. In a small one, the words of a claim that
     * every article carries would otherwise weigh nothing. */
    OTHER_STATEMENTS = 20000,
    OTHER_USES = 20,
    MOST_SURPRISE = 8,
    NEGATION_REACH = 3,
    ROOT_BYTES = 6,
    MOST_NAME_WORDS = 3,
    LEAST_WINDOW = 12,
    QUOTED_RUN_WORDS = 8,
    QUOTED_RUN_WEIGHT = 22,
    MOST_COMPARED_BYTES = 32 * 1024
};

static int listed(sy_lexicon_name list, const sy_term *term) {
    return sy_lookup(list, term->exact);
}

bool sy_is_negation(const sy_term *term) { return listed(SY_LEX_CLAIM_NEGATIONS, term) == 0; }

bool sy_is_filler(const sy_term *term) {
    return listed(SY_LEX_CLAIM_FILLERS, term) >= 0 || sy_is_negation(term);
}

static bool parts_clauses(const char *text, uint32_t start, uint32_t end) {
    for (uint32_t at = start; at < end; at++)
        if (strchr(",.;:?!", text[at]))
            return true;
    return false;
}

static bool is_negated(const char *text, sy_terms terms, uint32_t at) {
    for (uint32_t back = 1; back <= NEGATION_REACH && back <= at; back++) {
        const sy_term *term = &terms.items[at - back];
        if (parts_clauses(text, term->byte_end, term[1].byte_start))
            return false;
        if (sy_is_negation(term))
            return term[1].exact != sy_literal("only") && term[1].exact != sy_literal("just") &&
                   term[1].exact != sy_literal("doubt") && term[1].exact != sy_literal("question");
    }
    return false;
}

/* Stems that begin alike count as one word: "Russia" and "Russian". */
static uint64_t root_of(const sy_term *term) {
    size_t size = strlen(term->term);
    return size > ROOT_BYTES && term->term[0] >= 'a'
               ? sy_hash_bytes(SY_HASH_START, term->term, ROOT_BYTES)
               : term->stem;
}

static bool is_capitalized(const sy_claim *claim, uint32_t keyword) {
    char first = claim->text[claim->keywords[keyword].term.byte_start];
    return first >= 'A' && first <= 'Z';
}

static void add_acronym(sayso_archive *archive, sy_claim *claim, uint32_t first) {
    sy_keyword *words = &claim->keywords[first];
    for (int i = 0; i < MOST_NAME_WORDS; i++)
        words->acronym[i] = claim->text[words[i].term.byte_start];
    sy_map_put(&archive->scratch, &claim->acronym_index, sy_fold_hash(words->acronym),
               (int32_t)first);
}

/* "North Korea" says one thing, not two. A claim in headline style has no names to tell. */
static void share_weight_in_names(sayso_archive *archive, sy_claim *claim) {
    for (uint32_t start = 0, end; start < claim->keyword_count; start = end) {
        end = start + 1;
        while (end < claim->keyword_count && is_capitalized(claim, end - 1) &&
               is_capitalized(claim, end) &&
               claim->keywords[end].term.byte_start == claim->keywords[end - 1].term.byte_end + 1)
            end++;
        bool is_name = end - start <= MOST_NAME_WORDS;
        for (uint32_t i = start; i < end; i++) {
            claim->idea_count += i == start || !is_name;
            claim->keywords[i].idea = (uint8_t)(claim->idea_count - 1);
            claim->keywords[i].weight /= is_name ? end - start : 1;
            claim->weight += claim->keywords[i].weight;
        }
        if (end - start == MOST_NAME_WORDS)
            add_acronym(archive, claim, start);
    }
}

void sy_read_claim(sayso_archive *archive, const char *text, sy_claim *claim) {
    *claim = (sy_claim){.text = text,
                        .terms = sy_index_terms(archive, &archive->scratch, text, strlen(text))};
    double statements =
        (double)SY_NUMBER(archive, "SELECT max(id) FROM article") * STATEMENTS_AN_ARTICLE;
    for (uint32_t i = 0; i < claim->terms.count && claim->keyword_count < SY_MOST_KEYWORDS; i++) {
        const sy_term *term = &claim->terms.items[i];
        claim->is_denial |= listed(SY_LEX_CLAIM_NEGATIONS, term) > 0;
        if (sy_is_filler(term) || sy_map_get(&claim->keyword_index, root_of(term), -1) >= 0)
            continue;
        sy_keyword keyword = {.term = *term, .negated = is_negated(text, claim->terms, i)};
        keyword.statements =
            SY_NUMBER(archive, "SELECT doc FROM statement_word WHERE term = ?", sy_str(term->term));
        double rarity = (statements + OTHER_STATEMENTS) / (double)(keyword.statements + OTHER_USES);
        double surprise = SY_MAX(SY_MIN(log(rarity), MOST_SURPRISE), 1);
        keyword.weight = surprise * surprise / 6; /* about 6 for an ordinary word */

        claim->negated |= keyword.negated;
        sy_map_put(&archive->scratch, &claim->keyword_index, root_of(term),
                   (int32_t)claim->keyword_count);
        claim->keywords[claim->keyword_count++] = keyword;
    }
    share_weight_in_names(archive, claim);
}

double sy_coverage(const sy_claim *claim, uint64_t keywords) {
    double weight = 0;
    for (; keywords; keywords &= keywords - 1)
        weight += claim->keywords[__builtin_ctzll(keywords)].weight;
    return claim->weight > 0 ? SY_MIN(weight / claim->weight, 1) : 0;
}

uint32_t sy_count_ideas(const sy_claim *claim, uint64_t keywords) {
    uint64_t ideas = 0;
    for (; keywords; keywords &= keywords - 1)
        ideas |= UINT64_C(1) << claim->keywords[__builtin_ctzll(keywords)].idea;
    return (uint32_t)__builtin_popcountll(ideas);
}

typedef struct {
    const sy_claim *claim;
    const char *text;
    sy_terms terms;
    int32_t *keyword_at;
    uint64_t abbreviated; /* keywords that an acronym stands for */
    uint32_t first, last; /* the terms that the match runs between */
} comparing;

/* A long speech has most words somewhere, so only those within one window count. */
static uint64_t best_window(comparing *self) {
    uint32_t width = LEAST_WINDOW + self->claim->terms.count * 3 / 2;
    uint32_t counts[SY_MOST_KEYWORDS] = {0}, start = 0;
    uint64_t inside = 0, best = 0;
    double most = 0;
    for (uint32_t end = 0; end < self->terms.count; end++) {
        int keyword = self->keyword_at[end];
        if (keyword < 0)
            continue;
        counts[keyword]++;
        inside |= UINT64_C(1) << keyword;
        for (; start < end; start++) {
            int leaving = self->keyword_at[start];
            if (leaving >= 0 && end - start < width && counts[leaving] == 1)
                break;
            if (leaving >= 0 && !--counts[leaving])
                inside &= ~(UINT64_C(1) << leaving);
        }
        double coverage = sy_coverage(self->claim, inside);
        if (coverage > most || (coverage == most && end - start < self->last - self->first)) {
            most = coverage;
            best = inside;
            self->first = start;
            self->last = end;
        }
    }
    return best;
}

static bool quotes(comparing *self, sy_arena *arena) {
    sy_terms ours = self->claim->terms;
    uint32_t *runs = SY_NEW(arena, uint32_t, ours.count + 1), longest = 0, end = 0;
    for (uint32_t at = 0; runs && at < self->terms.count; at++)
        for (uint32_t i = ours.count; i; i--) {
            runs[i] = ours.items[i - 1].exact == self->terms.items[at].exact ? runs[i - 1] + 1 : 0;
            if (runs[i] > longest) {
                longest = runs[i];
                end = at + 1;
            }
        }
    uint64_t keywords = 0;
    for (uint32_t at = end - longest; at < end; at++)
        keywords |= self->keyword_at[at] < 0 ? 0 : UINT64_C(1) << self->keyword_at[at];
    if (longest && !keywords) {
        self->first = end - longest;
        self->last = end - 1;
    }
    return longest == ours.count ||
           (longest >= QUOTED_RUN_WORDS &&
            sy_coverage(self->claim, keywords) * self->claim->weight >= QUOTED_RUN_WEIGHT);
}

static bool starts_sentence(const comparing *self, uint32_t at) {
    const sy_term *before = &self->terms.items[at - 1];
    return strchr(".?!", self->text[before->byte_end]) && before->byte_end - before->byte_start > 3;
}

static sayso_span passage_of(const comparing *self, uint32_t size) {
    uint32_t first = self->first, end = self->last + 1;
    while (first && !starts_sentence(self, first))
        first--;
    while (end < self->terms.count && !starts_sentence(self, end))
        end++;
    return (sayso_span){first ? self->terms.items[first].byte_start : 0,
                        end < self->terms.count ? self->terms.items[end - 1].byte_end + 1 : size};
}

static void read_negations(const comparing *self, sy_likeness *likeness) {
    for (uint32_t at = self->first; at <= self->last; at++) {
        if (self->keyword_at[at] < 0)
            continue;
        likeness->negated |= is_negated(self->text, self->terms, at);
        likeness->drops_negation |= self->claim->keywords[self->keyword_at[at]].negated;
    }
    /* A paraphrase may put its negation on other words. */
    for (uint32_t at = self->first > 8 ? self->first - 8 : 0; at <= self->last; at++) {
        bool turns = listed(SY_LEX_CLAIM_NEGATIONS, &self->terms.items[at]) >= 0;
        likeness->drops_negation &= !turns;
        likeness->calls_it_false |= turns;
    }
}

sy_likeness sy_compare_with_claim(sayso_archive *archive, const sy_claim *claim, const char *text) {
    sy_arena arena = {0};
    size_t size = text ? strnlen(text, MOST_COMPARED_BYTES) : 0;
    comparing self = {
        .claim = claim, .text = text, .terms = sy_index_terms(archive, &arena, text, size)};
    self.keyword_at = SY_NEW(&arena, int32_t, self.terms.count);
    sy_likeness likeness = {0};
    if (text && self.keyword_at && self.terms.count) {
        for (uint32_t at = 0; at < self.terms.count; at++) {
            const sy_term *term = &self.terms.items[at];
            self.keyword_at[at] = sy_map_get(&claim->keyword_index, root_of(term), -1);
            int32_t name = sy_map_get(&claim->acronym_index, term->exact, -1);
            if (name >= 0) {
                self.keyword_at[at] = name;
                self.abbreviated |= UINT64_C(7) << name;
            }
            bool pointer = listed(SY_LEX_CLAIM_POINTERS, term) >= 0;
            likeness.points_back |=
                pointer && (term->exact != sy_literal("that") || at + 1 == self.terms.count);
            likeness.calls_it_false |= listed(SY_LEX_CLAIM_NEGATIONS, term) > 0;
            likeness.other_words += self.keyword_at[at] < 0 && !pointer && !sy_is_filler(term);
        }
        likeness.keywords = best_window(&self) | self.abbreviated;
        likeness.spread = (double)(self.last - self.first + 1) / SY_MAX(claim->terms.count, 1);
        likeness.quotes = quotes(&self, &arena);
        likeness.coverage =
            claim->keyword_count ? sy_coverage(claim, likeness.keywords) : likeness.quotes;
        likeness.passage = passage_of(&self, (uint32_t)size);
        read_negations(&self, &likeness);
    }
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return likeness;
}
