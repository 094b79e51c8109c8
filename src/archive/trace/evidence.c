#include "archive/trace/evidence.h"

#include <string.h>

#include "analyze/words.h"
#include "nn/decode.h"

enum { STORY_SENTENCES = 10, MOST_STORY_BYTES = 16000 }; /* around a match */
enum { WEIGHT_OF_A_RARE_WORD = 8, ENOUGH_MATTER = 28 };

/* The fit is pessimistic, as half of its claims are worded to be hard and many are in no story. */
#define DOUBTFUL_CHANCE 0.07F
#define LIKELY_CHANCE 0.24F
#define SURE_CHANCE 0.36F
#define SURE_BESIDE_BEST 0.5F /* a fair match is less sure where there are far better ones */
#define QUOTED_CHANCE 0.95F
#define SAME_ACT 0.42F

#define MINOR_SHARE 0.15F /* of a long claim, whose other words tell enough without this one */

/* A logistic regression, which `python -m train.sentences.weigh` fits and prints. */
static const float WEIGHTS[SY_CLUES] = {
    [SY_CLUE_ONE] = -11.56F,          [SY_CLUE_SENTENCE_COSINE] = 2.96F,
    [SY_CLUE_ECHO_WORDS] = 0.83F,     [SY_CLUE_ECHO_STORY] = 1.92F,
    [SY_CLUE_ECHO_TITLE] = 1.03F,     [SY_CLUE_SAME_WEEK] = 0.51F,
    [SY_CLUE_COVERAGE] = 1.44F,       [SY_CLUE_MISSING_POINT] = -0.72F,
    [SY_CLUE_MAIN_WORD] = 0.73F,      [SY_CLUE_MATTER] = 5.27F,
    [SY_CLUE_NAMES_MISSING] = -0.26F, [SY_CLUE_NOT_IN_STORY] = -4.32F,
    [SY_CLUE_OTHER_NAME] = -1.63F,    [SY_CLUE_OTHER_WORDS] = -2.89F,
    [SY_CLUE_OTHER_PARTY] = -1.93F,   [SY_CLUE_ROLES_KEPT] = 1.23F,
    [SY_CLUE_MISCAST] = -2.12F,       [SY_CLUE_SCATTER] = -1.01F,
    [SY_CLUE_STRANGER] = -1.37F,      [SY_CLUE_TOO_EARLY] = -0.52F,
};

static void add_stems(sayso_archive *archive, const char *text, sy_map *stems) {
    sy_arena arena = {0};
    sy_terms terms = sy_index_terms(archive, &arena, text, text ? strlen(text) : 0);
    for (uint32_t i = 0; i < terms.count; i++)
        if (!sy_is_filler(terms.items[i].exact))
            sy_map_put(&archive->scratch, stems, terms.items[i].stem, 1);
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
}

static void read_surroundings(sayso_archive *archive, sy_claim_match *match) {
    sy_sentence sentence = match->sentence;
    add_stems(archive, match->pairing.sentence->text.bytes, &match->stems);
    sqlite3_stmt *speakers = SY_SQL(
        archive,
        "SELECT c.name FROM article a JOIN statement s "
        "ON s.id BETWEEN a.first_statement AND a.last_statement "
        "JOIN citation c ON c.article_id = a.id AND c.position = s.speaker "
        "WHERE a.id = ? AND s.byte_end > ? AND s.byte_start < ?",
        sy_int(sentence.article), sy_int(sentence.span.byte_start), sy_int(sentence.span.byte_end));
    while (sy_next(archive, speakers))
        add_stems(archive, sy_column_text(speakers, 0), &match->speaker_stems);
    sqlite3_stmt *around = SY_SQL(archive,
                                  "SELECT min(byte_start), max(byte_end) FROM sentence "
                                  "WHERE id BETWEEN ? AND ? AND article_id = ?",
                                  sy_int(match->id - STORY_SENTENCES),
                                  sy_int(match->id + STORY_SENTENCES), sy_int(sentence.article));
    if (!sy_next(archive, around))
        return;
    sayso_span span = {(uint32_t)sy_column(around, 0), (uint32_t)sy_column(around, 1)};
    span.byte_end = SY_MIN(span.byte_end, span.byte_start + MOST_STORY_BYTES);
    sayso_row story = sy_load_passage(archive, &archive->scratch, sentence.article, span);
    add_stems(archive, story.text, &match->story_stems);
    add_stems(archive, story.title, &match->story_stems);
    add_stems(archive, story.title, &match->title_stems);
}

/* "Burr" is all of "Richard Burr", unless it is "Aaron Burr". */
static bool has_surname(const sy_claim_match *match, uint32_t keyword) {
    const sy_pairing *pairing = &match->pairing;
    const sy_claim *claim = pairing->claim;
    const sy_document *document = claim->document;
    uint32_t at = claim->keywords[keyword].token, last = keyword;
    if (!claim->keywords[keyword].name || sy_entity_type_at(document, at) != SY_ENTITY_PERSON)
        return false;
    while (last + 1 < claim->keyword_count &&
           document->entity_at[claim->keywords[last + 1].token] == document->entity_at[at])
        last++;
    return pairing->alignment.of[last].likeness == 1 ||
           sy_map_get(&match->speaker_stems, claim->keywords[last].stem, 0);
}

static bool is_minor(const sy_claim *claim, const sy_keyword *keyword) {
    return keyword->weight < MINOR_SHARE * claim->weight;
}

static bool is_party(const sy_claim *claim, const sy_keyword *keyword) {
    const sy_tree *tree = &claim->document->tree;
    return sy_attached_as(tree, keyword->token, SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(DOBJ)) ||
           (sy_attached_as(tree, keyword->token, SY_REL(POBJ)) && !is_minor(claim, keyword));
}

static bool is_named_actor(const sy_claim *claim, const sy_keyword *keyword) {
    return sy_entity_type_at(claim->document, keyword->token) == SY_ENTITY_PERSON &&
           is_party(claim, keyword);
}

static void weigh_keywords(sy_claim_match *match) {
    const sy_pairing *pairing = &match->pairing;
    float *clues = match->clues;
    const sy_claim *claim = pairing->claim;
    float names = 0, found = 0;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        const sy_keyword *keyword = &claim->keywords[i];
        bool replaced = sy_is_replaced(pairing, i);
        bool speaks = sy_map_get(&match->speaker_stems, keyword->stem, 0);
        bool in_story = speaks || sy_map_get(&match->story_stems, keyword->stem, 0);
        bool implied = keyword->name && (speaks || has_surname(match, i));
        float likeness = implied && !replaced ? 1 : pairing->alignment.of[i].likeness;
        float lacking = (1 - likeness) * keyword->weight, share = lacking / claim->weight;
        found += likeness * keyword->weight;
        clues[SY_CLUE_NOT_IN_STORY] += in_story ? 0 : share;
        if (keyword->name) {
            names += keyword->weight;
            match->lacks_actor |=
                !in_story && likeness < SY_STANDS_FOR && is_named_actor(claim, keyword);
            if (!in_story)
                clues[SY_CLUE_STRANGER] =
                    SY_MAX(clues[SY_CLUE_STRANGER], lacking / WEIGHT_OF_A_RARE_WORD);
            clues[SY_CLUE_NAMES_MISSING] += lacking;
            clues[SY_CLUE_OTHER_NAME] = replaced ? 1 : clues[SY_CLUE_OTHER_NAME];
        } else {
            if (replaced && is_party(claim, keyword))
                clues[SY_CLUE_OTHER_PARTY] =
                    SY_MAX(clues[SY_CLUE_OTHER_PARTY], 1 - likeness / SY_STANDS_FOR);

            clues[SY_CLUE_OTHER_WORDS] += replaced ? share : 0;
        }
    }
    clues[SY_CLUE_COVERAGE] = found / SY_MAX(claim->weight, 1);
    clues[SY_CLUE_NAMES_MISSING] /= names > 0 ? names : 1;
    clues[SY_CLUE_MATTER] = sy_log(1 + SY_MIN(found, (float)ENOUGH_MATTER) / WEIGHT_OF_A_RARE_WORD);
}

static float scatter_of(const sy_pairing *pairing) {
    uint32_t first = SY_NO_TOKEN, last = 0, length = pairing->claim->document->text.tokens.count;
    for (uint32_t i = 0; i < pairing->claim->keyword_count; i++) {
        sy_counterpart other = pairing->alignment.of[i];
        if (other.likeness < SY_STANDS_FOR || pairing->claim->keywords[i].name)
            continue;
        first = SY_MIN(first, other.token);
        last = SY_MAX(last, other.token);
    }
    return last > first && last - first > length ? sy_log((float)(last - first) / (float)length)
                                                 : 0;
}

bool sy_gather_clues(sy_claim *claim, const char *text, sy_claim_match *match) {
    const sy_document *sentence = sy_analyze_beside(claim, text);
    if (!sentence)
        return false;
    sy_pairing *pairing = &match->pairing;
    *pairing = (sy_pairing){claim, sentence, sy_align(claim, &sentence->text)};
    sy_pair_by_parse(pairing);
    match->other_figure = sy_pair_other_figure(pairing);
    match->swapped = !pairing->alignment.quotes && sy_roles_swapped(pairing);
    float *clues = match->clues;
    clues[SY_CLUE_ONE] = 1;
    clues[SY_CLUE_SENTENCE_COSINE] = pairing->alignment.sentence_cosine;
    clues[SY_CLUE_MAIN_WORD] = pairing->alignment.of[sy_main_keyword(claim)].likeness;
    sy_casting casting = sy_compare_roles(pairing);
    clues[SY_CLUE_ROLES_KEPT] = casting.kept;
    clues[SY_CLUE_MISCAST] = casting.miscast;
    clues[SY_CLUE_SCATTER] = scatter_of(pairing);
    read_surroundings(claim->archive, match);
    weigh_keywords(match);
    return sy_ok(claim->archive);
}

/* Most false matches are the same actors in another act, or the same act with other actors. */
static bool has_act_and_actors(const sy_claim *claim, const float *clues) {
    bool minor = is_minor(claim, &claim->keywords[sy_main_keyword(claim)]);
    return (minor || clues[SY_CLUE_MAIN_WORD] >= SAME_ACT) && clues[SY_CLUE_MISCAST] == 0 &&
           clues[SY_CLUE_OTHER_NAME] == 0 && clues[SY_CLUE_OTHER_PARTY] == 0;
}

void sy_weigh_clues(sy_claim_match *match, float best) {
    float odds = 0;
    for (size_t i = 0; i < SY_CLUES; i++)
        odds += match->clues[i] * WEIGHTS[i];
    float chance = 1 / (1 + sy_exp(-odds));
    /* One word is no claim, unless it is quoted with the small words around it. */
    if (match->swapped || match->pairing.claim->keyword_count < 2)
        chance = 0;
    bool whole = !match->lacks_actor && has_act_and_actors(match->pairing.claim, match->clues),
         quotes = match->pairing.alignment.quotes;
    match->chance = quotes ? SY_MAX(chance, QUOTED_CHANCE) : chance;
    float sure = SY_MAX(SURE_CHANCE, SURE_BESIDE_BEST * best);
    match->certainty = quotes || (whole && chance >= sure)        ? SY_SURE
                       : chance >= (whole ? LIKELY_CHANCE : sure) ? SY_LIKELY
                       : chance >= DOUBTFUL_CHANCE                ? SY_DOUBTFUL
                                                                  : SY_NO_MATCH;
}
