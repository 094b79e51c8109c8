#include "nn/parser_weights.h"

typedef struct {
    char magic[8];
    uint64_t encoder;
    uint32_t ending_count, edit_count;
} header;

void sy_take_parser(sy_weights *in, uint64_t encoder, uint32_t width, uint32_t word_rows,
                    sy_parser_weights *parser) {
    const header *head = sy_take_bytes(in, sizeof *head);
    if (head && (head->encoder != encoder || width > SY_PARSER_OUTPUTS))
        in->fault = "its parser was trained on another encoder; run `make weights`";
    if (!head || in->fault)
        return;
    parser->words = sy_take_embedding(in, word_rows, width);
    for (size_t i = 0; i < SY_PARSER_LAYERS; i++)
        parser->layers[i] = sy_take_layer(in, width, SY_PARSER_HIDDEN);
    parser->mixer = sy_take_matrix(in, width, width);
    parser->features = sy_take_matrix(in, width, SY_PARSER_OUTPUTS);
    parser->relations = sy_take_matrix(in, SY_ARC_WIDTH, SY_RELATION_SCORES);
    parser->distances = sy_take_floats(in, (size_t)SY_DISTANCES * SY_ARC_WIDTH);
    parser->ending_count = head->ending_count;
    parser->endings = sy_take_bytes(in, head->ending_count * sizeof *parser->endings);
    parser->ending_edits = sy_take_bytes(in, head->ending_count * sizeof *parser->ending_edits);
    parser->edits = sy_take_bytes(in, head->edit_count * sizeof *parser->edits);
    parser->common = sy_take_bytes(in, word_rows);
    sy_take_end(in);
}
