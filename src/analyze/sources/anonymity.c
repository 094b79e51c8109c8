/* Reads that a name is withheld, and the reason given. */
#include "analyze/sources/cast.h"

enum { REACH = 48, LONGEST_REASON = 40 };

/* "An unnamed official" speaks of the noun after it alone, and gives no reason. */
static bool is_adjective(const sy_document *document, uint32_t at) {
    return sy_among(document, at, " anonymous unnamed unidentified ") &&
           !sy_among(document, at - 1, " remain stay be kept remained ");
}

static uint32_t reason_end(const sy_cast *cast, uint32_t start) {
    const sy_document *document = cast->document;
    uint32_t limit = sy_around(document, start, LONGEST_REASON).token_end, at = start + 1;
    for (; at < limit; at++) {
        if (sy_kind_at(document, at, SY_TOKEN_PUNCTUATION) && !sy_hyphen_at(document, at))
            break;
        bool tells = sy_among(document, at, " said says told added ");
        if (tells && sy_role_at(cast, at) == SY_ROLE_CUE &&
            !sy_among(document, at - 1, " he she they "))
            break;
        if (sy_among(document, at, " and so ") && /* "…to speak and so asked not to be named" */
            sy_among(document, at + 1, " spoke asked requested insisted so therefore declined "))
            break;
    }
    return at;
}

/* The reason that follows the words which withhold a name, or one that stands before them. */
static sy_range reason_for(const sy_cast *cast, uint32_t earliest, sy_range withholding) {
    const sy_document *document = cast->document;
    uint32_t limit = sy_around(document, withholding.token_start, REACH).token_end;
    for (uint32_t at = withholding.token_end; at < SY_MIN(limit, withholding.token_end + 7); at++) {
        sy_match opener = sy_phrase_in(document, SY_LEX_REASON_OPENERS, at, limit);
        bool weak = sy_among(document, at, " to as so for over after under per saying since ");
        bool direct = at == withholding.token_end ||
                      (at == withholding.token_end + 1 && !SY_IS(document, at - 1, "said")) ||
                      sy_among(document, at - 1, " used published disclosed revealed ");
        if (opener.length && (opener.length > 1 || !weak || direct) && at + opener.length < limit &&
            !(SY_IS(document, at, "as") && sy_among(document, at - 1, " only identified ")))
            return (sy_range){at, reason_end(cast, at + opener.length - 1)};
        if (sy_among(document, at, " said says told added ") ||
            sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE))
            break;
    }
    for (uint32_t at = earliest; at < withholding.token_start; at++) {
        sy_match opener = sy_phrase_in(document, SY_LEX_REASON_OPENERS, at, limit);
        /* What the source reveals may give someone else's motive. */
        bool news = sy_role_at(cast, at) == SY_ROLE_CONTENT &&
                    sy_role_at(cast, withholding.token_start) != SY_ROLE_CONTENT;
        if (news || sy_quoted_at(document, at) ||
            (opener.value != 1 && !SY_IS(document, at, "because")))
            continue;
        uint32_t end = SY_MIN(reason_end(cast, at), withholding.token_start);
        return (sy_range){at - (SY_IS(document, at, "n't") && at > earliest), end};
    }
    return (sy_range){0};
}

/* Whether the words from `start` to `at` still describe whoever was mentioned before them. */
static bool still_describes(const sy_cast *cast, uint32_t start, uint32_t at) {
    const sy_document *document = cast->document;
    const sy_name *name = sy_name_at(cast, at);
    if (name && name->type == SY_ENTITY_PERSON && SY_IS(document, name->start - 1, "and"))
        return false;
    if (sy_quoted_at(document, at) != sy_quoted_at(document, start - 1))
        return false;
    /* "Ruiz said an official, who asked not to be named, had called her." */
    return !(sy_among(document, at, " a an another one two three ") &&
             (sy_pos_at(document, at - 1) >= SY_POS_VERB_BASE ||
              sy_among(document, at - 1, " and but while that by to ")) &&
             sy_noun_human(
                 sy_read_phrase(cast, (sy_range){at, sy_around(document, at, 10).token_end}).noun));
}

sy_anonymity sy_anonymity_of(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    if (sy_range_empty(phrase->core))
        return (sy_anonymity){0};
    sy_range around = sy_around(document, phrase->head, REACH);
    uint32_t start = phrase->core.token_start;
    /* "Speaking on condition of anonymity, an official said" */
    bool led = SY_IS(document, start - 1, ",") && start - around.token_start < 24 &&
               (sy_pos_at(document, around.token_start) >= SY_POS_VERB_PAST ||
                sy_pos_at(document, around.token_start) == SY_POS_PREPOSITION) &&
               sy_role_at(cast, start - 2) != SY_ROLE_CONTENT;
    sy_anonymity found = {0};
    uint32_t earliest = led ? around.token_start : start;
    for (uint32_t at = earliest; at < around.token_end; at++) {
        if (at > phrase->head && !still_describes(cast, phrase->head + 1, at))
            break;
        uint32_t length =
            sy_phrase_in(document, SY_LEX_ANONYMITY_PHRASES, at, around.token_end).length;
        bool adjective = length && is_adjective(document, at);
        if (length && !adjective)
            return (sy_anonymity){true, reason_for(cast, earliest, (sy_range){at, at + length})};
        found.withheld |= length && sy_holds(phrase->core, at);
    }
    return found;
}

void sy_note_anonymity(sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    sy_party *party = cast->last_anonymous;
    sy_range around = sy_around(document, at, REACH);
    if (!party || sy_prominence(cast, party) < SY_IN_ROLE || is_adjective(document, at))
        return;
    uint32_t length = sy_phrase_in(document, SY_LEX_ANONYMITY_PHRASES, at, around.token_end).length;
    party->withheld = true;
    if (sy_range_empty(party->anonymity_reason))
        party->anonymity_reason = reason_for(cast, around.token_start, (sy_range){at, at + length});
}
