/* Cuts words into the pieces that the transformer knows, longest first, as WordPiece does. */
#ifndef SY_WORD_PIECES_H
#define SY_WORD_PIECES_H

#include "text/text.h"

/* The rows that stand for no spelling. */
enum { SY_PIECE_START, SY_PIECE_END, SY_PIECE_UNKNOWN, SY_PIECE_NAME, SY_SPELLED_PIECES };

typedef struct {
    /* Ascending: the low half of sy_word() for each piece, which opens with "##" inside a word.
     * Piece i has the row SY_SPELLED_PIECES + i. */
    const uint32_t *hashes;
    uint32_t count;
} sy_piece_vocabulary;

/* Fills from one to `most` rows for a token, and returns how many. */
uint32_t sy_word_pieces(sy_piece_vocabulary vocabulary, const sy_text *text, uint32_t token,
                        uint32_t most, uint16_t *rows);

#endif
