#include "archive/trace/evidence.h"

#include <string.h>

#include "analyze/words.h"
#include "nn/decode.h"
#include "syntax/noun_phrases.h"

enum {
    STORY_SENTENCES = 10, /* on each side of a match */
    MOST_STORY_BYTES = 16000,
    SHARED_START = 4, /* bytes */
    WEIGHT_OF_A_RARE_WORD = 8
};

#define UNLIKE 0.4F       /* a replacement that is less alike is no synonym */
#define ALL_THE_REST 0.9F /* of the other keywords */

static void add_stems(sayso_archive *archive, const char *text, sy_map *stems) {
    sy_arena arena = {0};
    sy_terms terms = sy_index_terms(archive, &arena, text, text ? strlen(text) : 0);
    for (uint32_t i = 0; i < terms.count; i++)
        if (!sy_is_filler(terms.items[i].exact))
            sy_map_put(&archive->scratch, stems, terms.items[i].stem, 1);
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
}

static sy_map speaker_stems(sayso_archive *archive, sy_sentence sentence) {
    sy_map stems = {0};
    sqlite3_stmt *speakers = SY_SQL(
        archive,
        "SELECT c.name FROM article a JOIN statement s "
        "ON s.id BETWEEN a.first_statement AND a.last_statement "
        "JOIN citation c ON c.article_id = a.id AND c.position = s.speaker "
        "WHERE a.id = ? AND s.byte_end > ? AND s.byte_start < ?",
        sy_int(sentence.article), sy_int(sentence.span.byte_start), sy_int(sentence.span.byte_end));
    while (sy_next(archive, speakers))
        add_stems(archive, sy_column_text(speakers, 0), &stems);
    return stems;
}

static void read_surroundings(sayso_archive *archive, sy_claim_match *match) {
    sqlite3_stmt *around =
        SY_SQL(archive,
               "SELECT min(byte_start), max(byte_end) FROM sentence "
               "WHERE id BETWEEN ? AND ? AND article_id = ?",
               sy_int(match->id - STORY_SENTENCES), sy_int(match->id + STORY_SENTENCES),
               sy_int(match->sentence.article));
    if (!sy_next(archive, around))
        return;
    sayso_span span = {(uint32_t)sy_column(around, 0), (uint32_t)sy_column(around, 1)};
    span.byte_end = SY_MIN(span.byte_end, span.byte_start + MOST_STORY_BYTES);
    sayso_row story = sy_load_passage(archive, &archive->scratch, match->sentence.article, span);
    add_stems(archive, story.text, &match->story_stems);
    add_stems(archive, story.title, &match->story_stems);
}

/* "Burr" is all of "Richard Burr", and a quotation need not name its speaker. */
static bool is_implied(const sy_pairing *pairing, const sy_map *speaker, uint32_t keyword) {
    const sy_claim *claim = pairing->claim;
    const sy_document *document = claim->document;
    uint32_t at = claim->keywords[keyword].token, last = keyword;
    if (!claim->keywords[keyword].name)
        return false;
    while (sy_entity_type_at(document, at) == SY_ENTITY_PERSON && last + 1 < claim->keyword_count &&
           document->entity_at[claim->keywords[last + 1].token] == document->entity_at[at])
        last++;
    return pairing->alignment.of[last].likeness == 1 ||
           sy_map_get(speaker, claim->keywords[last].stem, 0);
}

static bool start_alike(const sy_text *text, uint32_t at, const sy_text *other, uint32_t other_at) {
    if (other_at == SY_NO_TOKEN)
        return false;
    const sy_token *one = &text->tokens.items[at], *two = &other->tokens.items[other_at];
    return SY_MIN(one->byte_end - one->byte_start, two->byte_end - two->byte_start) >=
               SHARED_START &&
           !memcmp(text->bytes + one->byte_start, other->bytes + two->byte_start, SHARED_START);
}

static bool is_borrowed(const sy_pairing *pairing, sy_counterpart own) {
    for (uint32_t i = 0; i < pairing->claim->keyword_count; i++)
        if (pairing->alignment.of[i].token == own.token &&
            pairing->alignment.of[i].likeness > own.likeness)
            return true;
    return false;
}

static void describe_keyword(const sy_claim *claim, uint32_t index, float *clues) {
    const sy_keyword *keyword = &claim->keywords[index];
    const sy_tree *tree = &claim->document->tree;
    uint32_t at = keyword->token;
    clues[SY_KEYWORD_SHARE] = keyword->weight / claim->weight;
    clues[SY_KEYWORD_WEIGHT] = keyword->weight / WEIGHT_OF_A_RARE_WORD;
    clues[SY_KEYWORD_NAME] = keyword->name;
    clues[SY_KEYWORD_PERSON] =
        keyword->name && sy_entity_type_at(claim->document, at) == SY_ENTITY_PERSON;
    clues[SY_KEYWORD_FIGURE] = keyword->figure.length > 0;
    clues[SY_KEYWORD_VERB] = sy_is_verb(tree, at);
    clues[SY_KEYWORD_MAIN] = index == sy_main_keyword(claim);
    clues[SY_KEYWORD_REPORTS] = sy_child(tree, at, SY_REL(CCOMP)) != SY_NO_TOKEN;
    clues[SY_KEYWORD_PARTY] =
        sy_attached_as(tree, at, SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(DOBJ));
    clues[SY_KEYWORD_MODIFIER] =
        sy_attached_as(tree, at, SY_REL(AMOD) | SY_REL(ADVMOD) | SY_REL(COMPOUND));
}

static void compare_keyword(const sy_claim_match *match, const sy_map *speaker, uint32_t index,
                            float *clues) {
    const sy_pairing *pairing = &match->pairing;
    const sy_claim *claim = pairing->claim;
    const sy_keyword *keyword = &claim->keywords[index];
    const sy_document *sentence = pairing->sentence;
    sy_counterpart other = pairing->alignment.of[index];
    sy_place place = sy_compare_place(pairing, index);
    bool same = other.likeness == 1 || (!place.replaced && is_implied(pairing, speaker, index));
    bool kin =
        same || start_alike(&claim->document->text, keyword->token, &sentence->text, other.token);
    bool named =
        other.likeness >= SY_STANDS_FOR && sy_flag_at(sentence, other.token, SY_CAPITALIZED);
    clues[SY_KEYWORD_LIKENESS] = same ? 1 : other.likeness;
    clues[SY_KEYWORD_SAME] = same;
    clues[SY_KEYWORD_SAME_START] = kin;
    clues[SY_KEYWORD_BORROWED] = !same && is_borrowed(pairing, other) ? other.likeness : 0;
    clues[SY_KEYWORD_NEAR] = other.likeness * sy_nearness_to_neighbours(pairing, index);
    clues[SY_KEYWORD_IN_PLACE] = place.kept ? other.likeness : 0;
    clues[SY_KEYWORD_REPLACED] = place.replaced && !kin ? 1 - (place.kept ? other.likeness : 0) : 0;
    clues[SY_KEYWORD_OTHER_NAME] = keyword->name && !kin && (place.replaced || named);
    clues[SY_KEYWORD_IN_STORY] = same || sy_map_get(&match->story_stems, keyword->stem, 0);
    clues[SY_KEYWORD_IN_ARTICLE] = clues[SY_KEYWORD_LIKENESS];
}

/* "CIA director" may stand for all of "former CIA director Ana Ruiz". And a word that differs
 * tells more where the rest are the same. */
static void compare_with_other_keywords(const sy_claim *claim, uint32_t index, sy_clues *clues) {
    const sy_tree *tree = &claim->document->tree;
    uint32_t head = sy_phrase_head(tree, claim->keywords[index].token);
    float *own = clues->keywords[index].of;
    for (uint32_t i = 0; i < clues->keyword_count; i++) {
        const float *other = clues->keywords[i].of;
        if (sy_phrase_head(tree, claim->keywords[i].token) == head)
            own[SY_KEYWORD_PHRASE] = SY_MAX(own[SY_KEYWORD_PHRASE], other[SY_KEYWORD_LIKENESS]);
        if (i != index)
            own[SY_KEYWORD_REST] +=
                other[SY_KEYWORD_SAME] * other[SY_KEYWORD_SHARE] / (1 - own[SY_KEYWORD_SHARE]);
    }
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

static void compare_whole(const sy_pairing *pairing, sy_clues *clues) {
    const sy_claim *claim = pairing->claim;
    float coverage = 0;
    for (uint32_t i = 0; i < clues->keyword_count; i++)
        coverage +=
            clues->keywords[i].of[SY_KEYWORD_LIKENESS] * clues->keywords[i].of[SY_KEYWORD_SHARE];
    sy_role_agreement roles = sy_compare_roles(pairing);
    clues->of[SY_CLUE_KEYWORDS] = sy_log(1 + (float)claim->keyword_count);
    clues->of[SY_CLUE_MATTER] = sy_log(1 + coverage * claim->weight / WEIGHT_OF_A_RARE_WORD);
    clues->of[SY_CLUE_COVERAGE] = coverage;
    clues->of[SY_CLUE_SENTENCE_COSINE] = pairing->alignment.sentence_cosine;
    clues->of[SY_CLUE_PASSAGE_COSINE] = pairing->alignment.passage_cosine;
    clues->of[SY_CLUE_PAIRS] = pairing->alignment.pairs;
    clues->of[SY_CLUE_ROLES_KEPT] = roles.kept;
    clues->of[SY_CLUE_ROLES_TAKEN] = roles.taken;
    clues->of[SY_CLUE_SCATTER] = scatter_of(pairing);
    clues->of[SY_CLUE_LENGTH] = sy_log(1 + (float)pairing->sentence->text.tokens.count /
                                               (float)SY_MAX(claim->keyword_count, 1U));
}

bool sy_gather_clues(sy_claim *claim, const char *text, sy_claim_match *match) {
    sayso_archive *archive = claim->archive;
    const sy_document *sentence = sy_analyze_beside(claim, text);
    sy_clues *clues = &match->clues;
    clues->keywords = SY_NEW(&archive->scratch, sy_keyword_clues, claim->keyword_count + 1);
    clues->keyword_count = claim->keyword_count;
    if (!sentence || !clues->keywords)
        return false;
    sy_pairing *pairing = &match->pairing;
    *pairing = (sy_pairing){claim, sentence, sy_align(claim, &sentence->text)};
    sy_pair_by_parse(pairing);
    match->wording = sy_fold_hash(text);
    match->other_figure = sy_pair_other_figure(pairing);
    /* One word is no claim, unless it is quoted with the small words around it. */
    match->ruled_out =
        !pairing->alignment.quotes && (claim->keyword_count < 2 || sy_roles_swapped(pairing));
    match->subject = sy_compare_short_claim(pairing);
    sy_map speaker = speaker_stems(archive, match->sentence);
    add_stems(archive, text, &match->stems);
    read_surroundings(archive, match);
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        describe_keyword(claim, i, clues->keywords[i].of);
        compare_keyword(match, &speaker, i, clues->keywords[i].of);
    }
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        compare_with_other_keywords(claim, i, clues);
    compare_whole(pairing, clues);
    return sy_ok(archive);
}

void sy_add_fellow_match(sy_claim_match *match, const sy_claim_match *fellow) {
    sy_clues *clues = &match->clues;
    for (uint32_t i = 0; i < clues->keyword_count; i++) {
        float *best = &clues->keywords[i].of[SY_KEYWORD_IN_ARTICLE];
        *best = SY_MAX(*best, fellow->clues.keywords[i].of[SY_KEYWORD_LIKENESS]);
    }
}

bool sy_differs_in_a_part(const sy_claim_match *match) {
    bool differs = match->clues.of[SY_CLUE_ROLES_TAKEN] > 0 || match->subject == SY_OTHER_SUBJECT;
    for (uint32_t i = 0; i < match->clues.keyword_count; i++) {
        const float *own = match->clues.keywords[i].of;
        bool replaced = own[SY_KEYWORD_REPLACED] > UNLIKE;
        bool only_change = own[SY_KEYWORD_REST] > ALL_THE_REST;
        bool absent = own[SY_KEYWORD_IN_STORY] == 0 && own[SY_KEYWORD_PHRASE] < 1;
        differs |= (replaced && (only_change || own[SY_KEYWORD_OTHER_NAME] > 0)) ||
                   (absent && own[SY_KEYWORD_PERSON] > 0);
    }
    return differs && !match->pairing.alignment.quotes;
}

bool sy_keeps_wording(const sy_claim_match *match, sy_wording_shares least) {
    float words = 0;
    for (uint32_t i = 0; i < match->clues.keyword_count; i++) {
        const float *own = match->clues.keywords[i].of;
        words += own[SY_KEYWORD_SAME] * own[SY_KEYWORD_SHARE];
    }
    const sy_alignment *alignment = &match->pairing.alignment;
    return alignment->quotes || (words >= least.words && alignment->pairs >= least.pairs);
}
