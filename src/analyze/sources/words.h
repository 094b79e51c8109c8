#include "analyze/entities/nouns.h"
#include "text/steps.h"
#define SY_IS(document, at, word) sy_is(&(document)->text, (at), (word))
#define sy_among(document, at, words) sy_token_listed(words, &(document)->text, at)
#define sy_noun_body sy_noun_organization
enum { SY_BUSINESS = SY_ORGANIZATION_NOUNS_BUSINESS };
