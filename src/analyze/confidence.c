#include "analyze/confidence.h"

#include "analyze/stages.h"
#include "nn/decode.h"

static const float WEIGHTS[SY_CREDIT_FEATURES] = {0.41F,  0.51F,  0.78F, -1.21F,
                                                  -1.54F, -1.19F, -0.80F};

static float log_odds(float chance) { return sy_log((chance + 0.01F) / (1.01F - chance)); }

sy_credit_features sy_describe_credit(const sy_statement *statement) {
    return (sy_credit_features){{
        1,
        log_odds(statement->confidence),
        log_odds(statement->said),
        statement->basis == SY_BASIS_DESCRIPTION,
        statement->basis == SY_BASIS_PROMINENCE,
        sy_range_empty(statement->source),
        statement->nested,
    }};
}

void sy_rate_credits(sy_document *document) {
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        sy_credit_features features = sy_describe_credit(statement);
        float odds = 0;
        for (size_t j = 0; j < SY_CREDIT_FEATURES; j++)
            odds += features.values[j] * WEIGHTS[j];
        /* The weights know only credits, which are said and have a speaker. */
        bool credit = statement->mode == SAYSO_MODE_SAID && statement->speaker != SAYSO_NONE;
        statement->credit =
            credit ? 1 / (1 + sy_exp(-odds)) : statement->confidence * statement->said;
    }
}
