#include "archive/trace/claim.h"

#include <math.h>
#include <string.h>

#include "analyze/words.h"
#include "archive/search/sentences.h"
#include "archive/trace/scorers.h"
#include "base/slice.h"
#include "base/utf8.h"
#include "lang/archive.h"
#include "nn/decode.h"

enum {

    /* As if the archive held this much other news too. In a small one, the words of a claim that
     * every article carries would otherwise weigh nothing. */
    OTHER_SENTENCES = 40000,
    OTHER_USES = 40,
    MOST_SURPRISE = 8,
    LEAST_ROOT_WEIGHT = 5, /* what was done matters, however common its verb */
    LEAST_ACRONYM = 2,
    /* "United States" may be "America". The words of a longer name may not vary. */
    LONGEST_LOOSE_NAME = 2
};

const sy_document *sy_analyze_beside(sy_claim *claim, const char *text) {
    sayso_archive *archive = claim->archive;
    sayso_result *result = NULL;
    if (!text || !sy_ok(archive) ||
        sayso_analyze(claim->analyzer, &(sayso_article){.text = text, .text_size = strlen(text)},
                      &result, &archive->failure))
        return NULL;
    if (SY_PUSH(&archive->scratch, claim->analyses, result))
        return sy_document_of(result);
    sayso_result_free(result);
    return NULL;
}

/* Words that the index takes for fillers: "US", "WHO", and "told" in "told him to lie". */
static bool can_be_telling(const sy_token *token) {
    return token->flags & SY_ALL_CAPITALS || token->word == sy_literal("told");
}

/* Whether a verb only gives the source of the claim: "Ruiz told police that it sank". */
static bool only_reports(const sy_tree *tree, uint32_t at) {
    return SY_LEMMA_IS(tree, at, "tell") && sy_child(tree, at, SY_REL(XCOMP)) == SY_NO_TOKEN;
}

/* For each token, the first of the index's terms in it; NULL for a filler or a mark. */
static const sy_term **token_terms(sayso_archive *archive, sy_arena *arena, const sy_text *text) {
    sy_terms terms = sy_index_terms(archive, arena, text->bytes, text->size);
    const sy_term **found = SY_NEW(arena, const sy_term *, text->tokens.count);
    for (uint32_t at = 0, next = 0; found && at < text->tokens.count; at++) {
        const sy_token *token = &text->tokens.items[at];
        while (next < terms.count && terms.items[next].byte_start < token->byte_start)
            next++;
        if (next < terms.count && terms.items[next].byte_start < token->byte_end &&
            (can_be_telling(token) ||
             !(sy_is_filler(token->word) || sy_is_filler(terms.items[next].exact))))
            found[at] = &terms.items[next];
    }
    return found;
}

/* The index cuts "U.S." into several terms, but it is one word, and the same as "US". */
static uint64_t stem_of(const sy_text *text, const sy_token *token, const sy_term *term) {
    if (!term || term->byte_end + 1 >= token->byte_end)
        return term ? term->stem : 0;
    uint64_t hash = SY_HASH_START;
    for (uint32_t at = token->byte_start; at < token->byte_end; at++)
        if (text->bytes[at] != '.')
            hash = sy_hash_step(hash, (uint8_t)sy_ascii_lower(text->bytes[at]));
    return hash;
}

uint64_t *sy_token_stems(sayso_archive *archive, sy_arena *arena, const sy_text *text) {
    const sy_term **terms = token_terms(archive, arena, text);
    uint64_t *stems = terms ? SY_NEW(arena, uint64_t, text->tokens.count) : NULL;
    for (uint32_t at = 0; stems && at < text->tokens.count; at++)
        stems[at] = stem_of(text, &text->tokens.items[at], terms[at]);
    return stems;
}

/* One rare word tells more than two common ones, so weight grows faster than surprise. */
float sy_weight_of_term(sayso_archive *archive, const sy_term *term) {
    int64_t all = sy_estimate_sentences(archive);
    int64_t uses = sy_count_sentences_with(archive, term->term);
    float surprise = sy_log((float)(all + OTHER_SENTENCES) / (float)(uses + OTHER_USES));
    surprise = SY_MAX(SY_MIN(surprise, (float)MOST_SURPRISE), 1.0F);
    return surprise * sqrtf(surprise / MOST_SURPRISE);
}

/* "Ana Ruiz" says one thing, not two, and "Harbour Safety Board" may be "HSB". */
static void share_name(const sy_document *document, sy_keyword *keyword) {
    sy_entity entity = document->entities.items[document->entity_at[keyword->token]];
    uint64_t acronym = SY_HASH_START;
    uint32_t words = 0;
    for (uint32_t at = entity.range.token_start; at < entity.range.token_end; at++) {
        if (!sy_flag_at(document, at, SY_CAPITALIZED))
            continue;
        char initial = document->text.bytes[document->text.tokens.items[at].byte_start];
        acronym = sy_hash_step(acronym, (uint8_t)sy_ascii_lower(initial));
        words++;
    }
    keyword->name = true;
    keyword->literal |= entity.type == SY_ENTITY_PERSON || words > LONGEST_LOOSE_NAME;
    keyword->acronym = words >= LEAST_ACRONYM ? acronym : 0;
    float shared = (float)SY_MAX(words, 1U);
    keyword->weight /= entity.type == SY_ENTITY_PERSON ? shared : sqrtf(shared);
}

static void find_keywords(sy_claim *claim, uint32_t count) {
    sayso_archive *archive = claim->archive;
    const sy_document *document = claim->document;
    const sy_text *text = &document->text;
    const sy_term **terms = token_terms(archive, &archive->scratch, text);
    for (uint32_t at = 0; terms && at < count && claim->keyword_count < SY_MOST_KEYWORDS; at++) {
        const sy_token *token = &text->tokens.items[at];
        uint64_t stem = stem_of(text, token, terms[at]);
        if (!stem || sy_map_get(&claim->keyword_index, stem, SAYSO_NONE) != SAYSO_NONE ||
            only_reports(&document->tree, at) ||
            sy_has_feature(SY_LEX_CLAIM_HEDGES, token->word, SY_CLAIM_HEDGES_ROUGH))
            continue;
        sy_map_put(&archive->scratch, &claim->keyword_index, stem, (int32_t)claim->keyword_count);
        sy_keyword *keyword = &claim->keywords[claim->keyword_count++];
        *keyword = (sy_keyword){.token = at,
                                .stem = stem,
                                .weight = sy_weight_of_term(archive, terms[at]),
                                .figure = sy_number_at(text, (sy_range){at, count}),
                                .literal = !sy_knows_meaning(&claim->encoder, token),
                                .vector = sy_unit_vector(&claim->vectors[at])};
        if (keyword->figure.length)
            at += keyword->figure.length - 1;
        else if (document->entity_at && document->entity_at[at] != SAYSO_NONE)
            share_name(document, keyword);
        if (!keyword->name && sy_attached_as(&document->tree, at, SY_REL(ROOT)))
            keyword->weight = SY_MAX(keyword->weight, (float)LEAST_ROOT_WEIGHT);
        claim->weight += keyword->weight;
    }
}

static bool start_networks(sy_claim *claim) {
    sayso_archive *archive = claim->archive;
    if (!sy_scorers_fit_clues())
        sy_stop(archive, SAYSO_ERROR_MODEL,
                "this build's claims.weights is for other clues: run `make claim-weights`");
    if (!sy_ok(archive) || sayso_model_builtin(&claim->model, &archive->failure) ||
        sayso_analyzer_new(claim->model, &claim->analyzer, &archive->failure))
        return false;
    claim->vectors = SY_NEW(&archive->scratch, sy_vector, SY_WINDOW);
    return sy_meaning_encoder_init(&archive->scratch, claim->model, &claim->encoder);
}

/* Bytes that are not UTF-8 part words, as they do in the index. */
static const char *readable(sayso_archive *archive, const char *text) {
    char *copy = sy_arena_string(&archive->scratch, text);
    size_t size = strlen(text);
    for (size_t at = 0; copy && (at += sy_utf8_valid_size(copy + at, size - at)) < size;)
        copy[at] = ' ';
    return copy;
}

sy_claim *sy_read_claim(sayso_archive *archive, const char *text) {
    sy_claim *claim = SY_NEW(&archive->scratch, sy_claim, 1);
    if (!claim)
        return NULL;
    claim->archive = archive;
    claim->document =
        start_networks(claim) ? sy_analyze_beside(claim, readable(archive, text)) : NULL;
    if (!claim->document) {
        sy_free_claim(claim);
        return NULL;
    }
    uint32_t count = SY_MIN(claim->document->text.tokens.count, (uint32_t)SY_WINDOW);
    sy_encode_meaning(&claim->encoder, claim->document->text.tokens.items, count, claim->vectors);
    for (uint32_t at = 0; at < count; at++)
        sy_add_vector(&claim->vector, &claim->vectors[at], 1);
    claim->vector = sy_unit_vector(&claim->vector);
    find_keywords(claim, count);
    return claim;
}

void sy_free_claim(sy_claim *claim) {
    if (!claim)
        return;
    for (uint32_t i = 0; i < claim->analyses.count; i++)
        sayso_result_free(claim->analyses.items[i]);
    sayso_analyzer_free(claim->analyzer);
    sayso_model_free(claim->model);
}
