#include "analyze/accusations/accusations.h"

#include <string.h>

#include "analyze/tokens.h"
#include "nn/decode.h"

/* Where a piece's scores start: for each sy_blame_kind as a mention, for each as a predicate, and
 * for each kind of reply, which are averaged over a response. */
enum { KINDS = SY_BLAME_FOUND + 1, MENTION = 0, PREDICATE = KINDS, REPLY = 2 * KINDS, REPLIES = 4 };

static const float LEAST_HOSTILITY = 0.2F, LIKELY = 0.5F, PREDICATES_SHARE = 0.3F,
                   SURE_OF_ORDER = 0.8F;

static sy_blame blame_at(const sy_passage *passage, const sy_piece_scores *scores, uint32_t at,
                         size_t first) {
    sy_blame blame = {at, at, SY_BLAME_STATED};
    if (!sy_holds(passage->words, at))
        return blame;
    float chances[KINDS];
    memcpy(chances, scores[passage->places[at - passage->words.token_start]].values + first,
           sizeof chances);
    sy_softmax(chances, KINDS);
    blame.criticism = chances[SY_BLAME_CRITICISED];
    for (sy_blame_kind kind = SY_BLAME_STATED; kind <= SY_BLAME_FOUND; kind++) {
        blame.confidence += chances[kind];
        blame.kind = chances[kind] > chances[blame.kind] ? kind : blame.kind;
    }
    return blame;
}

/* The transformer can be led by what surrounds a deed: by "ordered his men to", which mostly
 * brings in a wrong, or by what someone else did at the time. An order to "keep quiet" is itself
 * the wrong, though, and the transformer is surer of those. */
static bool stands_without_frame(sy_close_reader *reader, const sy_blame *blame) {
    sy_range frame = sy_frame_of(reader->document, blame->predicate);
    bool is_the_wrong = sy_holds(frame, blame->predicate) && blame->confidence >= SURE_OF_ORDER;
    if (blame->kind != SY_BLAME_STATED || blame->confidence < LIKELY || sy_range_empty(frame) ||
        sy_holds(frame, blame->mention) || is_the_wrong)
        return true;
    sy_passage passage;
    sy_describe_shortened(reader->document, reader->transformer.vocabulary,
                          sy_passage_words(reader->document, blame->mention), frame, &passage);
    const sy_piece_scores *scores = sy_read_closely(reader, &passage.pieces, false);
    sy_blame bare = scores ? blame_at(&passage, scores, blame->mention, MENTION) : *blame;
    return sy_hostility(&bare) >= LEAST_HOSTILITY;
}

/* The labels are about all that a sentence says of a mention, so the whole counts most, and goes to
 * the likeliest predicate. Any other that is likely counts too. */
static void add_blames(sy_arena *arena, sy_close_reader *reader, const sy_passage *passage,
                       const sy_piece_scores *scores, sy_blame whole, sy_predicates predicates,
                       sy_blames *blames) {
    sy_blame parts[SY_MOST_PREDICATES];
    uint32_t best = 0;
    for (uint32_t i = 0; i < predicates.count; i++) {
        parts[i] = blame_at(passage, scores, predicates.items[i], PREDICATE);
        best = sy_hostility(&parts[i]) > sy_hostility(&parts[best]) ? i : best;
    }
    for (uint32_t i = 0; i < predicates.count; i++) {
        sy_blame blame = whole;
        blame.predicate = predicates.items[i];
        if (i == best) {
            blame.kind =
                parts[i].confidence >= LIKELY && predicates.count > 1 ? parts[i].kind : whole.kind;
            blame.confidence += PREDICATES_SHARE * (parts[i].confidence - whole.confidence);
        } else {
            blame.kind = parts[i].kind;
            blame.confidence = SY_MIN(parts[i].confidence, whole.confidence);
            blame.criticism = SY_MIN(parts[i].criticism, whole.criticism);
        }
        if ((i == best || sy_hostility(&blame) >= LIKELY) && stands_without_frame(reader, &blame))
            SY_PUSH(arena, *blames, blame);
    }
}

void sy_weigh_mention(sy_arena *arena, sy_close_reader *reader, uint32_t mention,
                      sy_predicates predicates, sy_blames *blames) {
    sy_passage passage;
    sy_describe_sentence(reader->document, reader->transformer.vocabulary,
                         sy_passage_words(reader->document, mention), &passage);
    const sy_piece_scores *scores = sy_read_closely(reader, &passage.pieces, reader->skims);
    if (!scores)
        return;
    sy_blame whole = blame_at(&passage, scores, mention, MENTION);
    if (sy_hostility(&whole) >= LEAST_HOSTILITY)
        add_blames(arena, reader, &passage, scores, whole, predicates, blames);
}

sy_reply_chances sy_weigh_response(sy_close_reader *reader, uint32_t accused, sy_range response) {
    sy_passage passage;
    float chances[REPLIES] = {0};
    sy_describe_response(reader->document, reader->transformer.vocabulary, accused, response,
                         &passage);
    const sy_piece_scores *scores = sy_read_closely(reader, &passage.pieces, false);
    for (uint32_t at = passage.response; scores && at < passage.pieces.count; at++)
        for (size_t i = 0; i < REPLIES; i++)
            chances[i] +=
                scores[at].values[REPLY + i] / (float)(passage.pieces.count - passage.response);
    sy_softmax(chances, REPLIES);
    return (sy_reply_chances){chances[0], chances[1], chances[2], chances[3]};
}
