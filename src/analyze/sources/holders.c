/* Finds the name at the end of a source that opens with a long description of its bearer, as in
 * "US Ambassador to Westmere Ana Ruiz" or "one of the town's two doctors, Chidi Okafor". */
#include "analyze/sources/cast.h"

enum { REACH = 32 };

/* The first full name of a person after the head, if the source does not run on from it. */
static sy_name *name_after(const sy_cast *cast, const sy_phrase *phrase) {
    const sy_document *document = cast->document;
    uint32_t end = SY_MIN(phrase->range.token_end, phrase->head + REACH);
    for (uint32_t at = phrase->head + 1; at < end; at++) {
        sy_name *name = sy_name_at(cast, at);
        if (!name && (sy_pos_at(document, at) == SY_POS_WH_WORD ||
                      sy_among(document, at, " that including like ")))
            break;
        if (!name || name->type != SY_ENTITY_PERSON)
            continue;
        at = name->range.token_end - 1;
        if (sy_possessive_at(document, at + 1) || sy_length(name->range) < 2)
            continue;
        bool closes =
            at + 1 >= phrase->range.token_end || sy_among(document, at + 1, " , ( and of from ");
        return closes ? name : NULL;
    }
    return NULL;
}

/* "the chair of the board and the director of its school" */
static bool adds_a_role(const sy_document *document, uint32_t start) {
    uint32_t before = start - 1;
    for (int skipped = 0;
         skipped < 2 && !SY_IS(document, before, "and") && sy_wordlike_at(document, before) &&
         sy_pos_at(document, before) != SY_POS_PREPOSITION &&
         sy_pos_at(document, before) != SY_POS_TO;
         skipped++)
        before--;
    return sy_among(document, before, " and turned ");
}

/* In "a lawyer for the driver, Ana Ruiz" the name may be the driver's. */
static bool describes_another(const sy_cast *cast, const sy_phrase *phrase, uint32_t end) {
    const sy_document *document = cast->document;
    for (uint32_t at = phrase->head + 1; at < end; at++) {
        const sy_name *name = sy_name_at(cast, at);
        bool human =
            name ? name->type == SY_ENTITY_PERSON &&
                       !sy_possessive_at(document, name->range.token_end)
                 : sy_one_human(sy_read_noun(document, at)) && !sy_possessive_at(document, at + 1);
        if (human && (name || !adds_a_role(document, sy_phrase_start(cast, at))))
            return true;
    }
    return false;
}

/* Whether the name follows the description with nothing between them. */
static bool follows_directly(const sy_cast *cast, const sy_phrase *phrase, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t last = name->start - 1;
    if (phrase->determiner == SY_INDEFINITE)
        return false;
    if (SY_IS(document, last, "to")) /* "Counsel to the President Ana Ruiz" */
        return phrase->determiner == SY_BARE && SY_IS(document, last + 1, "the") &&
               sy_length(name->title) == 2;
    if (!sy_range_empty(name->title) && adds_a_role(document, name->start))
        return true;
    const sy_name *body = sy_name_at(cast, last);
    if (sy_noun_relation(phrase->noun))
        return body && body->type == SY_ENTITY_ORGANIZATION && sy_range_empty(name->title);
    return body || sy_noun_at(document, last) || SY_IS(document, last, ")");
}

static void find_holder(sy_cast *cast, sy_range source) {
    const sy_document *document = cast->document;
    sy_phrase phrase = sy_read_phrase(cast, source);
    bool one =
        sy_one_human(phrase.noun) ||
        (phrase.quantity == SY_ONE && (phrase.noun.plural || !phrase.noun.class) && !phrase.name);
    if (sy_range_empty(phrase.core) || !one || cast->describes[phrase.head] != SAYSO_NONE ||
        (phrase.name && phrase.name->type == SY_ENTITY_PERSON) || sy_is_secret(phrase.noun))
        return;
    sy_range holder = sy_office_holder(cast, phrase.head);
    sy_name *name =
        sy_range_empty(holder) ? name_after(cast, &phrase) : sy_name_at(cast, holder.token_end - 1);
    if (!name || sy_anonymity_of(cast, &phrase).withheld)
        return;
    uint32_t start = phrase.range.token_start, last = name->start - 1;
    bool in_office = !sy_range_empty(sy_office_holder(cast, name->range.token_start));
    if (name->start <= phrase.head || (!in_office && describes_another(cast, &phrase, name->start)))
        return;
    if (SY_IS(document, last, ",")) {
        if (sy_range_empty(name->role) || name->role.token_start < name->start)
            name->role = (sy_range){start, last};
    } else if (in_office || follows_directly(cast, &phrase, name)) {
        name->title = (sy_range){start, SY_MAX(name->start, name->title.token_end)};
        name->start = start;
    } else {
        return;
    }
    sy_claim_role(cast, name, phrase.head);
}

void sy_find_holders(sy_cast *cast) {
    for (uint32_t i = 0; i < cast->document->statements.count; i++)
        if (!sy_range_empty(cast->document->statements.items[i].source))
            find_holder(cast, cast->document->statements.items[i].source);
}
