#include "analyze/accusations/passages.h"

#include "analyze/parties.h"
#include "analyze/tokens.h"
#include "nn/network.h"

/* The rows of a piece's three marks: its relation, its kind of name, and which sentence it is in.
 * The row after a sentence's is for the accused party, and the next for a word that is taken up. */
enum { KINDS = SY_RELATIONS, ACCUSING = KINDS + SY_ENTITY_TYPES, RESPONDING = ACCUSING + 2 };
enum { MOST_FOR_A_WORD = 5 };

_Static_assert(RESPONDING + 3 <= SY_MARK_ROWS, "each mark has a row");

sy_range sy_passage_words(const sy_document *document, uint32_t at) {
    enum { STEP = 20 };
    sy_range sentence = sy_sentence_at(document, at);
    if (sy_length(sentence) <= SY_LONGEST_PASSAGE)
        return sentence;
    uint32_t before = (at - sentence.token_start) / STEP * STEP;
    uint32_t start = SY_MIN(sentence.token_start + before - SY_MIN(before, STEP),
                            sentence.token_end - SY_LONGEST_PASSAGE);
    return (sy_range){start, start + SY_LONGEST_PASSAGE};
}

/* The "Police" of "Marlow Police" says what kind of body it is, and stays. */
static bool is_name(const sy_document *document, uint32_t at) {
    const sy_token *token = &document->text.tokens.items[at];
    sy_entity_type type = document->tree.nodes[at].entity;
    return type != SY_ENTITY_NONE && token->kind == SY_TOKEN_WORD &&
           (type == SY_ENTITY_PERSON || !sy_is_common_word(document->encoder, token->word));
}

typedef struct {
    const sy_document *document;
    sy_piece_vocabulary vocabulary;
    uint32_t accused; /* a mention, or SY_NO_TOKEN */
    sy_passage *passage;
    sy_range left_out;
} writer;

static bool takes_up(const writer *w, uint32_t at) {
    const sy_tree *tree = &w->document->tree;
    if (!(sy_is_noun(tree, at) || sy_is_verb(tree, at)) || is_name(w->document, at))
        return false;
    for (uint32_t i = w->passage->words.token_start; i < w->passage->words.token_end; i++)
        if (sy_lemma(tree, i) == sy_lemma(tree, at))
            return true;
    return false;
}

static void add_piece(writer *w, uint16_t row, uint32_t at, uint16_t part) {
    const sy_document *document = w->document;
    const sy_node *node = at == SY_NO_TOKEN ? &(sy_node){0} : &document->tree.nodes[at];
    const sy_party *party = sy_party_meant(document, at);
    bool accused = at != SY_NO_TOKEN &&
                   (at == w->accused || (party && party == sy_party_meant(document, w->accused)));
    uint16_t mark = (uint16_t)(part + (accused ? 1 : 2 * (part == RESPONDING && takes_up(w, at))));
    sy_pieces *pieces = &w->passage->pieces;
    pieces->items[pieces->count++] =
        (sy_piece){row, {node->relation, (uint16_t)(KINDS + node->entity), mark}};
}

/* Each token has a piece, and the last of `room` closes the words. A name of any length has one. */
static void add_words(writer *w, sy_range words, uint16_t part, uint32_t room) {
    const sy_document *document = w->document;
    const sy_pieces *pieces = &w->passage->pieces;
    for (uint32_t at = words.token_start; at < words.token_end; at++) {
        uint16_t rows[MOST_FOR_A_WORD] = {SY_PIECE_NAME};
        uint32_t most = SY_MIN(room - pieces->count - (words.token_end - at), MOST_FOR_A_WORD);
        uint32_t count = !is_name(document, at)
                             ? sy_word_pieces(w->vocabulary, &document->text, at, most, rows)
                             : at + 1 == words.token_end || !is_name(document, at + 1) ||
                                   sy_entity_at(document, at) != sy_entity_at(document, at + 1);
        if (part == ACCUSING)
            w->passage->places[at - words.token_start] = (uint8_t)pieces->count;
        for (uint32_t i = 0; i < count && !sy_holds(w->left_out, at); i++)
            add_piece(w, rows[i], at, part);
    }
    add_piece(w, SY_PIECE_END, SY_NO_TOKEN, part);
}

static void start(writer *w, sy_range words, uint32_t room) {
    w->passage->pieces.count = 0;
    w->passage->words = words;
    add_piece(w, SY_PIECE_START, SY_NO_TOKEN, ACCUSING);
    add_words(w, words, ACCUSING, room);
    w->passage->response = (uint8_t)w->passage->pieces.count;
}

void sy_describe_sentence(const sy_document *document, sy_piece_vocabulary vocabulary,
                          sy_range words, sy_passage *passage) {
    start(&(writer){document, vocabulary, SY_NO_TOKEN, passage}, words, SY_MOST_PIECES);
}

void sy_describe_shortened(const sy_document *document, sy_piece_vocabulary vocabulary,
                           sy_range words, sy_range left_out, sy_passage *passage) {
    start(&(writer){document, vocabulary, SY_NO_TOKEN, passage, left_out}, words, SY_MOST_PIECES);
}

void sy_describe_response(const sy_document *document, sy_piece_vocabulary vocabulary,
                          uint32_t accused, sy_range response, sy_passage *passage) {
    writer w = {document, vocabulary, accused, passage};
    response.token_end = SY_MIN(response.token_end, response.token_start + SY_LONGEST_PASSAGE);
    start(&w, sy_passage_words(document, accused), SY_MOST_PIECES - sy_length(response) - 1);
    add_words(&w, response, RESPONDING, SY_MOST_PIECES);
}
