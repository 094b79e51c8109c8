/* What the transformer is shown, in use and in training. Names never are, so that nobody is suspect
 * for who they are. */
#ifndef SY_PASSAGES_H
#define SY_PASSAGES_H

#include "analyze/document.h"
#include "nn/transformer.h"

enum { SY_LONGEST_PASSAGE = 62 }; /* tokens; two fit among the transformer's pieces */

typedef struct {
    sy_pieces pieces;
    sy_range words;                     /* the first sentence */
    uint8_t places[SY_LONGEST_PASSAGE]; /* the piece that stands for each of its tokens */
    uint8_t response;                   /* the first piece after it */
} sy_passage;

/* The token's sentence, or of a very long one a part that its neighbours share. */
sy_range sy_passage_words(const sy_document *document, uint32_t at);

void sy_describe_sentence(const sy_document *document, sy_piece_vocabulary vocabulary,
                          sy_range words, sy_passage *passage);

/* The same, less some of the words. */
void sy_describe_shortened(const sy_document *document, sy_piece_vocabulary vocabulary,
                           sy_range words, sy_range left_out, sy_passage *passage);

/* The sentence that accuses a mention, then words that may respond, with the party marked. */
void sy_describe_response(const sy_document *document, sy_piece_vocabulary vocabulary,
                          uint32_t accused, sy_range response, sy_passage *passage);

#endif
