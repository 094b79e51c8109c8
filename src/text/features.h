/* What the network is told about each token, in training and in use alike. */
#ifndef SY_FEATURES_H
#define SY_FEATURES_H

#include "text/text.h"

/* Besides its word, a token has a prefix, a suffix, a shape, a place in the layout and a place
 * among the quotation marks. Each is a row of one embedding table. */
enum { SY_FEATURES = 5, SY_FEATURE_ROWS = 9216 };

/* The word that the network sees: quotation marks are folded to "opens" and "closes". */
uint64_t sy_feature_word(const sy_token *token);

/* Fills SY_FEATURES rows for each token of the text. */
void sy_feature_rows(const sy_text *text, uint16_t *rows);

/* A hash of the tokens and features of a fixed text, which changes when their code does.
 * 0 when memory ran out. */
uint64_t sy_feature_fingerprint(void);

#endif
