/* Noun phrases from the tree, fitted to the names that they hold. */
#include "analyze/entities/entities.h"

enum { LONGEST_CORE = 24 };

static int quantity_at(const sy_document *document, uint32_t at) {
    bool joined = sy_hyphen_at(document, at - 1) || sy_hyphen_at(document, at + 1);
    return joined || sy_entity_at(document, at)
               ? 0
               : SY_MAX(sy_value_at(document, SY_LEX_QUANTITY_WORDS, at), 0);
}

sy_entity *sy_role_holder(const sy_document *document, uint32_t head) {
    int32_t index = sy_map_get(&document->index->described, sy_hash_join(head, 0), SAYSO_NONE);
    return index == SAYSO_NONE ? NULL : &document->entities.items[index];
}

static void read_head(const sy_document *document, sy_mention *mention) {
    sy_entity *holder = sy_role_holder(document, mention->head);
    mention->name = holder && sy_holds(holder->title, mention->head)
                        ? holder
                        : sy_entity_at(document, mention->head);
    if (mention->name) {
        mention->head = mention->name->range.token_end - 1;
        if (sy_holds((sy_range){mention->name->start, mention->head + 1}, mention->top))
            mention->top =
                sy_range_head(&document->tree, (sy_range){mention->name->start, mention->head + 1});
        mention->core.token_start = SY_MIN(mention->core.token_start, mention->name->start);
    }
    const sy_entity *first = sy_entity_at(document, mention->core.token_start);
    if (first)
        mention->core.token_start = SY_MIN(mention->core.token_start, first->range.token_start);
    mention->core.token_end = mention->head + 1;
    mention->noun = sy_read_noun(document, mention->head);
    const sy_entity *last = sy_entity_at(document, mention->range.token_end - 1);
    mention->range = (sy_range){
        SY_MIN(mention->range.token_start, mention->core.token_start),
        SY_MAX(last ? last->range.token_end : mention->range.token_end, mention->core.token_end)};
}

/* From the words, since a name or a source's edge may have moved the phrase's start. */
static void read_determiner(const sy_document *document, sy_mention *mention) {
    int quantity = 0;
    for (uint32_t at = mention->core.token_start; at < mention->core.token_end; at++) {
        if (sy_entity_at(document, at))
            continue;
        if (sy_possessive_at(document, at) || sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN)
            mention->determiner = SY_POSSESSED;
        else if (sy_in(document, SY_LEX_DEFINITE_WORDS, at))
            mention->determiner = SY_DEFINITE;
        else if (SY_SMALL(document, at, INDEFINITE))
            mention->determiner = SY_INDEFINITE;
        if (quantity != SY_QUANTITY_WORDS_ANOTHER && quantity_at(document, at) &&
            (at < mention->head || !mention->noun.class))
            quantity = quantity_at(document, at);
    }
    mention->quantity = mention->quantity ? mention->quantity : quantity;
}

static sy_mention mention_within(const sy_document *document, uint32_t top, sy_range limit) {
    const sy_tree *tree = &document->tree;
    if (top >= tree->count)
        return (sy_mention){.head = SY_NO_TOKEN, .top = SY_NO_TOKEN};
    uint32_t story = sy_after_dateline(document, sy_sentence_at(document, top));
    limit.token_start = story <= top ? SY_MAX(limit.token_start, story) : limit.token_start;
    uint32_t head = sy_entity_at(document, top) ? top : sy_quantified_noun(tree, top);
    bool counts = quantity_at(document, top) || !sy_read_noun(document, top).class;
    head = sy_holds(limit, head) && counts ? head : top;
    sy_noun_phrase whole = sy_noun_phrase_of(tree, top);
    sy_mention mention = {.range = whole.range, .top = top, .head = head, .core = whole.core};
    if (head != top) {
        mention.core = sy_noun_phrase_of(tree, head).core;
        mention.quantity =
            quantity_at(document, top) ? quantity_at(document, top) : SY_QUANTITY_WORDS_MANY;
    }
    mention.core.token_start = SY_MAX(mention.core.token_start, limit.token_start);
    mention.range = (sy_range){SY_MAX(mention.range.token_start, limit.token_start),
                               SY_MIN(mention.range.token_end, limit.token_end)};
    read_head(document, &mention);
    return mention;
}

sy_mention sy_mention_of(const sy_document *document, uint32_t head) {
    sy_mention mention = mention_within(document, head, (sy_range){0, document->tree.count});
    read_determiner(document, &mention);
    return mention;
}

static bool may_be_head(const sy_document *document, uint32_t at) {
    sy_part_of_speech pos = sy_pos_at(document, at);
    const sy_entity *name = sy_entity_at(document, at);
    return !sy_hyphen_at(document, name ? name->range.token_end : at + 1) &&
           (name || sy_noun_at(document, at) || pos == SY_POS_PRONOUN ||
            sy_read_noun(document, at).class);
}

/* The first noun that modifies no later one, or else what stands in for a noun: "some", "two". */
static uint32_t first_head(const sy_document *document, sy_range range) {
    const sy_tree *tree = &document->tree;
    uint32_t end = SY_MIN(range.token_end, range.token_start + LONGEST_CORE);
    sy_relations modifies = SY_REL(COMPOUND) | SY_REL(NMOD) | SY_REL(AMOD) | SY_REL(POSS);
    uint32_t top = sy_range_head(tree, range);
    if (sy_holds(range, sy_quantified_noun(tree, top)) && sy_quantified_noun(tree, top) != top)
        return top;
    for (uint32_t at = range.token_start; at < end; at++) {
        if (at > top && !may_be_head(document, top) && !sy_is_verb(tree, top) &&
            (sy_pos_at(document, at) == SY_POS_PREPOSITION ||
             sy_pos_at(document, at) == SY_POS_WH_WORD))
            break;
        if (!may_be_head(document, at))
            continue;
        const sy_entity *name = sy_entity_at(document, at);
        uint32_t next = name ? name->range.token_end : at + 1, above = at;
        while (sy_attached_as(tree, above, modifies | SY_REL(CONJ)) && sy_head(tree, above) < end &&
               above < next)
            above = sy_head(tree, above);
        if (sy_mark_at(document, next, "(") && sy_mark_at(document, next + 2, ")") &&
            next + 3 < end &&
            (may_be_head(document, next + 3) || may_be_head(document, next + 4)) &&
            sy_pos_at(document, next + 3) != SY_POS_PREPOSITION &&
            sy_pos_at(document, next + 3) != SY_POS_CONJUNCTION &&
            sy_wordlike_at(document, next + 3) && !(name && name->type == SY_ENTITY_PERSON)) {
            at = next + 2; /* "Safety Board (SB) director" */
            continue;
        }
        bool extended =
            next < end && sy_noun_at(document, next) &&
            !sy_in(document, SY_LEX_CALENDAR_WORDS, next) &&
            (sy_entity_at(document, next) || sy_read_noun(document, next).class ||
             sy_is_title(document, next) || (!name && !sy_noun_human(sy_read_noun(document, at))));
        if (above < next && !extended && !(next + 1 < end && sy_possessive_at(document, next)))
            return at;
        at = next - 1;
    }
    return top;
}

sy_mention sy_mention_in(const sy_document *document, sy_range range) {
    while (sy_length(range) > 1 && !sy_entity_at(document, range.token_start) &&
           (!sy_wordlike_at(document, range.token_start) ||
            sy_pos_at(document, range.token_start) == SY_POS_CONJUNCTION ||
            SY_SMALL(document, range.token_start, FOCUS)))
        range.token_start++;
    uint32_t top = sy_range_empty(range) ? SY_NO_TOKEN : first_head(document, range);
    sy_mention mention = mention_within(document, top, range);
    if (top == SY_NO_TOKEN)
        return mention;
    if (!mention.quantity)
        mention.core.token_start = SY_MIN(mention.core.token_start, range.token_start);
    mention.range = (sy_range){SY_MIN(mention.range.token_start, range.token_start),
                               SY_MAX(mention.range.token_end, range.token_end)};
    read_determiner(document, &mention);
    return mention;
}

uint32_t sy_skip_asides(const sy_document *document, uint32_t at) {
    sy_hit hit;
    for (int asides = 0; asides < 2 && at < document->tree.count &&
                         sy_match_at(&document->tree, SY_ENTITIES_ASIDE, at, &hit);
         asides++)
        at = hit.range.token_end;
    return at;
}

sy_mention sy_mention_after(const sy_document *document, const sy_entity *name) {
    uint32_t mark =
        sy_skip_asides(document, SY_MAX(name->range.token_end, name->employer.token_end));
    sy_range sentence = sy_sentence_at(document, name->range.token_end - 1);
    sy_part_of_speech opener = sy_pos_at(document, mark + 1);
    bool opens_phrase = sy_noun_at(document, mark + 1) || opener == SY_POS_POSSESSIVE_PRONOUN ||
                        (opener >= SY_POS_DETERMINER && opener <= SY_POS_ADVERB) ||
                        sy_attached_as(&document->tree, mark + 1, SY_REL(AMOD));
    if (!(sy_mark_at(document, mark, ",") || sy_dash_at(document, mark)) || !opens_phrase ||
        mark + 1 >= sentence.token_end)
        return sy_mention_of(document, SY_NO_TOKEN);
    uint32_t start = mark + 1 + (opener == SY_POS_ADVERB), end = start + 1;
    while (end < SY_MIN(sentence.token_end, start + LONGEST_CORE) &&
           !(sy_finite_verb_at(document, end) && !sy_capital_at(document, end)) &&
           (!sy_mark_at(document, end, ",.;:") || sy_pos_at(document, end - 1) == SY_POS_ADJECTIVE))
        end++;
    sy_mention mention =
        sy_mention_in(document, (sy_range){start, SY_MIN(end, sentence.token_end)});
    mention.range.token_end =
        SY_MAX(mention.core.token_end, sy_mention_of(document, mention.top).range.token_end);
    return mention;
}
