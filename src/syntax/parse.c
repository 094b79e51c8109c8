#include "syntax/parse.h"

#include "syntax/lemmas.h"

/* What is left of a sentence or, if that is too long, up to a mark in its later half. */
static sy_range next_piece(const sy_text *text, uint32_t start) {
    uint32_t end = text->sentences.items[text->tokens.items[start].sentence].token_end;
    if (end - start <= SY_LONGEST_PARSE)
        return (sy_range){start, end};
    uint32_t cut = start + SY_LONGEST_PARSE;
    for (uint32_t at = start + SY_LONGEST_PARSE / 2; at < start + SY_LONGEST_PARSE; at++) {
        if (sy_is(text, at, ";"))
            return (sy_range){start, at + 1};
        cut = sy_is(text, at, ",") ? at + 1 : cut;
    }
    return (sy_range){start, cut};
}

void sy_parse(sy_parser *parser, sy_rows states, sy_tree *tree) {
    sy_arc arcs[SY_LONGEST_PARSE];
    const sy_parser_weights *weights = &parser->network.model->parser;
    tree->edits = weights->edits;
    for (uint32_t start = 0; start < tree->count;) {
        sy_range piece = next_piece(tree->text, start);
        sy_parser_run(parser, tree->text->tokens.items + start, sy_rows_in(states, piece), arcs);
        for (uint32_t i = 0; start + i < piece.token_end; i++) {
            sy_node *node = &tree->nodes[start + i];
            node->head = (int16_t)(arcs[i].head - (int)i);
            node->relation = arcs[i].relation;
            node->pos = arcs[i].pos;
            sy_lemmatize(weights, tree, start + i);
        }
        sy_tree_link(tree, piece);
        start = piece.token_end;
    }
}
