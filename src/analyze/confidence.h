/* The chance that a statement's speaker said it. train/confidence fits the weights. */
#ifndef SY_CONFIDENCE_H
#define SY_CONFIDENCE_H

#include "analyze/document.h"

enum { SY_CREDIT_FEATURES = 7 };

typedef struct {
    float values[SY_CREDIT_FEATURES];
} sy_credit_features;

sy_credit_features sy_describe_credit(const sy_statement *statement);

#endif
