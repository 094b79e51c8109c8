/* Passages for train/transformer/lessons.py, described by the code that describes them in use. */
#include "../heads/bridge.h"
#include "analyze/accusations/passages.h"
#include "analyze/accusations/predicates.h"
#include "analyze/parties.h"
#include "analyze/tokens.h"
#include "syntax/noun_phrases.h"

typedef struct {
    uint32_t token, byte_start, byte_end;
    uint32_t passage; /* the token after it */
    uint32_t phrase;  /* the same for phrases in apposition */
    uint32_t party;   /* one more than its index, or 0 */
    uint32_t pronoun;
    sy_predicates predicates;
} bridge_mention;

SAYSO_API uint32_t bridge_piece_hash(const char *piece, size_t size) {
    return (uint32_t)sy_word(piece, size);
}

SAYSO_API uint32_t bridge_head(const sayso_result *result, uint32_t byte_start, uint32_t byte_end) {
    const sy_document *document = sy_document_of(result);
    return sy_range_head(&document->tree, bridge_tokens_of(&document->text, byte_start, byte_end));
}

/* `out` has room for a mention at every token. */
SAYSO_API uint32_t bridge_mentions(const sayso_result *result, bridge_mention *out) {
    const sy_document *document = sy_document_of(result);
    const sy_tree *tree = &document->tree;
    uint32_t count = 0;
    for (uint32_t at = 0; at < tree->count; at++) {
        const sy_token *token = &document->text.tokens.items[at];
        const sy_party *party = sy_party_meant(document, at);
        out[count] = (bridge_mention){at,
                                      token->byte_start,
                                      token->byte_end,
                                      sy_passage_words(document, at).token_end,
                                      sy_first_appositive(tree, at),
                                      party ? party->index + 1 : 0,
                                      !sy_is_noun(tree, at),
                                      sy_predicates_of(document, at)};
        count += out[count].predicates.count > 0;
    }
    return count;
}

SAYSO_API void bridge_sentence(const sayso_result *result, const uint32_t *hashes, uint32_t count,
                               uint32_t mention, sy_passage *passage) {
    const sy_document *document = sy_document_of(result);
    sy_describe_sentence(document, (sy_piece_vocabulary){hashes, count},
                         sy_passage_words(document, mention), passage);
}

SAYSO_API void bridge_response(const sayso_result *result, const uint32_t *hashes, uint32_t count,
                               uint32_t accused, uint32_t byte_start, uint32_t byte_end,
                               sy_passage *passage) {
    const sy_document *document = sy_document_of(result);
    sy_describe_response(document, (sy_piece_vocabulary){hashes, count}, accused,
                         bridge_tokens_of(&document->text, byte_start, byte_end), passage);
}

/* For testing exported weights against the trainer. */
SAYSO_API bool bridge_transform(const sayso_model *model, const char *weights, size_t size,
                                const sy_pieces *pieces, sy_piece_scores *out) {
    sy_arena arena = {0};
    sy_transformer transformer;
    bool ready = sy_transformer_init(&arena, model->kernel, weights, size, &transformer);
    const sy_piece_scores *scores = ready ? sy_transform(&transformer, pieces, false) : NULL;
    for (size_t i = 0; scores && i < pieces->count; i++)
        out[i] = scores[i];
    sy_arena_free(&arena);
    return ready;
}
