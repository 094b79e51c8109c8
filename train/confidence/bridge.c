/* A credit's features for train/confidence, computed by the code that uses them. */
#include <string.h>

#include "analyze/confidence.h"

SAYSO_API uint32_t bridge_credit_feature_count(void) { return SY_CREDIT_FEATURES; }

/* False when the words that start at this code point are no longer credited to that speaker. */
SAYSO_API bool bridge_credit(const sayso_result *result, uint32_t start, const char *speaker,
                             sy_credit_features *features) {
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *it = &result->statements[i];
        if (it->mode == SAYSO_MODE_SAID && it->speaker != SAYSO_NONE && it->content.count &&
            sayso_result_code_point(result, it->content.items[0].byte_start) == start &&
            !strcmp(result->sources[it->speaker].name, speaker)) {
            *features = sy_describe_credit(&sy_document_of(result)->statements.items[i]);
            return true;
        }
    }
    return false;
}
