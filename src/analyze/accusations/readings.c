#include "analyze/accusations/readings.h"

#include <string.h>

#include "base/asset.h"
#include "nn/model.h"

SY_ASSET(sy_transformer_weights);

bool sy_close_reader_init(sy_arena *scratch, sy_close_reader *reader) {
    return sy_transformer_init(scratch, reader->document->encoder->kernel, sy_transformer_weights,
                               sy_transformer_weights_size, &reader->transformer);
}

const sy_piece_scores *sy_read_closely(sy_close_reader *reader, const sy_pieces *pieces,
                                       bool may_stop) {
    sy_readings *made = &reader->made;
    uint64_t key =
        sy_hash_bytes(SY_HASH_START + may_stop, pieces->items, pieces->count * sizeof(sy_piece));
    int32_t known = sy_map_get(&made->index, key, SAYSO_NONE);
    if (known != SAYSO_NONE)
        return made->scores.items[known];
    known = reader->earlier ? sy_map_get(&reader->earlier->index, key, SAYSO_NONE) : SAYSO_NONE;
    const sy_piece_scores *scores = known != SAYSO_NONE
                                        ? reader->earlier->scores.items[known]
                                        : sy_transform(&reader->transformer, pieces, may_stop);
    sy_piece_scores *kept = scores ? SY_NEW(&made->arena, sy_piece_scores, pieces->count) : NULL;
    if (kept)
        memcpy(kept, scores, pieces->count * sizeof *kept);
    if (SY_PUSH(&made->arena, made->scores, kept))
        sy_map_put(&made->arena, &made->index, key, (int32_t)made->scores.count - 1);
    return kept;
}
