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

static void add_piece(sy_parser *parser, uint32_t start, sy_range rows, sy_tree *tree) {
    sy_arc arcs[SY_LONGEST_PARSE];
    sy_parser_arcs(parser, rows, arcs);
    sy_range piece = {start + rows.token_start, start + rows.token_end};
    for (uint32_t i = 0, at = piece.token_start; at < piece.token_end; i++, at++) {
        sy_node *node = &tree->nodes[at];
        node->head = (int16_t)(arcs[i].head - (int)i);
        node->relation = arcs[i].relation;
        /* The two are scored apart, and can disagree about "that". */
        bool determiner = arcs[i].relation == SY_REL_DET && arcs[i].pos == SY_POS_PREPOSITION;
        node->pos = determiner ? SY_POS_DETERMINER : arcs[i].pos;
        sy_lemmatize(&parser->network.model->parser, tree, at);
    }
    sy_tree_link(tree, piece);
}

void sy_parse(sy_parser *parser, const uint32_t *words, sy_rows states, sy_tree *tree) {
    tree->edits = parser->network.model->parser.edits;
    for (uint32_t start = 0; start < tree->count;) {
        sy_batch batch = sy_next_batch(tree->text, start, next_piece);
        sy_parser_read(parser, words + start,
                       sy_rows_in(states, (sy_range){start, start + batch.rows}), &batch);
        for (uint32_t i = 0; i < batch.count; i++)
            add_piece(parser, start, batch.sequences[i], tree);
        start += batch.rows;
    }
}
