/* What a pattern can ask of one token, and where it can go from there. */
#include "match/machine.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

#define POS(name) (1U << SY_POS_##name)

static const uint32_t PARTS_OF_SPEECH[] = {
    [SY_CLASS_ANY] = ~0U,
    [SY_CLASS_NOUN] = POS(NOUN) | POS(PLURAL_NOUN) | POS(PROPER_NOUN) | POS(PLURAL_PROPER_NOUN),
    [SY_CLASS_PROPER] = POS(PROPER_NOUN) | POS(PLURAL_PROPER_NOUN),
    [SY_CLASS_PLURAL] = POS(PLURAL_NOUN) | POS(PLURAL_PROPER_NOUN),
    [SY_CLASS_PRONOUN] = POS(PRONOUN),
    [SY_CLASS_POSSESSIVE] = POS(POSSESSIVE_PRONOUN) | POS(POSSESSIVE_MARK),
    [SY_CLASS_DET] = POS(DETERMINER),
    [SY_CLASS_ADJ] = POS(ADJECTIVE),
    [SY_CLASS_NUM] = POS(NUMBER),
    [SY_CLASS_ADV] = POS(ADVERB),
    [SY_CLASS_PREP] = POS(PREPOSITION),
    [SY_CLASS_CONJ] = POS(CONJUNCTION),
    [SY_CLASS_WH] = POS(WH_WORD),
    [SY_CLASS_TO] = POS(TO),
    [SY_CLASS_MODAL] = POS(MODAL),
    [SY_CLASS_VERB] = ~(POS(MODAL) - 1),
    [SY_CLASS_FINITE] = POS(MODAL) | POS(VERB_PRESENT) | POS(VERB_PAST),
    [SY_CLASS_BASE] = POS(VERB_BASE),
    [SY_CLASS_PRESENT] = POS(VERB_PRESENT),
    [SY_CLASS_PAST] = POS(VERB_PAST),
    [SY_CLASS_PARTICIPLE] = POS(VERB_PARTICIPLE),
    [SY_CLASS_ING] = POS(VERB_ING)};

static bool in_verb_class(const sy_tree *tree, uint32_t at, sy_token_class class) {
    if (class >= SY_CLASS_NEGATED) {
        sy_clause clause = sy_clause_of(tree, at);
        return class == SY_CLASS_QUESTION ? clause.question
               : class == SY_CLASS_CONDITIONAL
                   ? clause.conditional
                   : clause.negated || sy_noun_phrase_of(tree, at).negated;
    }
    sy_verb_group group = sy_verb_group_of(tree, at);
    const bool answers[] = {[SY_CLASS_PASSIVE] = group.passive,
                            [SY_CLASS_PERFECT] = group.perfect,
                            [SY_CLASS_PROGRESSIVE] = group.progressive,
                            [SY_CLASS_INFINITIVE] = group.infinitive,
                            [SY_CLASS_PAST_TENSE] = group.tense == SY_TENSE_PAST,
                            [SY_CLASS_PRESENT_TENSE] = group.tense == SY_TENSE_PRESENT,
                            [SY_CLASS_FUTURE_TENSE] = group.tense == SY_TENSE_FUTURE};
    return answers[class];
}

bool sy_in_class(const sy_tree *tree, uint32_t at, sy_token_class class) {
    const sy_node *node = &tree->nodes[at];
    const sy_token *token = &tree->text->tokens.items[at];
    if (class < SY_COUNT(PARTS_OF_SPEECH))
        return PARTS_OF_SPEECH[class] >> node->pos & 1;
    // clang-format off
    switch (class) {
    case SY_CLASS_NAME: return node->entity != SY_ENTITY_NONE;
    case SY_CLASS_PERSON: return node->entity == SY_ENTITY_PERSON;
    case SY_CLASS_ORG: return node->entity == SY_ENTITY_ORGANIZATION;
    case SY_CLASS_PLACE: return node->entity == SY_ENTITY_PLACE;
    case SY_CLASS_NATIONALITY: return node->entity == SY_ENTITY_ADJECTIVE;
    case SY_CLASS_WORD: return token->kind == SY_TOKEN_WORD || token->kind == SY_TOKEN_NUMBER;
    case SY_CLASS_DIGITS: return token->kind == SY_TOKEN_NUMBER;
    case SY_CLASS_PUNCT: return token->kind == SY_TOKEN_PUNCTUATION;
    case SY_CLASS_SYMBOL: return token->kind == SY_TOKEN_SYMBOL;
    case SY_CLASS_OPEN_QUOTE: return token->kind == SY_TOKEN_OPEN_QUOTE;
    case SY_CLASS_CLOSE_QUOTE: return token->kind == SY_TOKEN_CLOSE_QUOTE;
    case SY_CLASS_CAPITAL: return token->flags & SY_CAPITALIZED;
    case SY_CLASS_ALL_CAPS: return token->flags & SY_ALL_CAPITALS;
    case SY_CLASS_JOINED: return !(token->flags & SY_SPACE_BEFORE);
    case SY_CLASS_FIRST: return token->flags & SY_STARTS_SENTENCE;
    case SY_CLASS_LINE_START: return token->flags & SY_STARTS_LINE;
    case SY_CLASS_QUOTED: return token->quote_depth;
    case SY_CLASS_ROOT: return !node->head;
    case SY_CLASS_DEFINITE: return sy_noun_phrase_of(tree, at).determiner >= SY_DEFINITE;
    default: return in_verb_class(tree, at, class);
    }
    // clang-format on
}

bool sy_in_number_range(const sy_text *text, uint32_t at, const sy_instruction *range) {
    const sy_token *token = &text->tokens.items[at];
    const char *byte = text->bytes + token->byte_start, *end = text->bytes + token->byte_end;
    uint32_t value = 0;
    /* Leading zeros may fill it out to the width of the upper bound, and no further. */
    for (uint32_t width = range->b; width && byte < end && *byte >= '0' && *byte <= '9';
         width /= 10)
        value = value * 10 + (uint32_t)(*byte++ - '0');
    return token->kind == SY_TOKEN_NUMBER && value >= range->a && value <= range->b &&
           sy_word(byte, (size_t)(end - byte)) == range->word;
}

/* Runs from `first` to `final`, both included, in steps of 1 or -1. */
static uint32_t along_run(int64_t first, int64_t final, int step, uint32_t last) {
    int64_t next = last == SY_NO_TOKEN ? first : (int64_t)last + step;
    return next >= 0 && (final - next) * step >= 0 ? (uint32_t)next : SY_NO_TOKEN;
}

uint32_t sy_along_axis(const sy_tree *tree, const sy_instruction *move, uint32_t origin,
                       uint32_t last) {
    bool first = last == SY_NO_TOKEN;
    switch (move->a) {
    case SY_AXIS_CHILD:
        return first ? sy_child(tree, origin, move->word) : sy_sibling(tree, last, move->word);
    case SY_AXIS_ABOVE:
        return sy_head(tree, first ? origin : last);
    case SY_AXIS_BELOW: {
        sy_range subtree = sy_subtree(tree, origin);
        return along_run(subtree.token_start, (int64_t)subtree.token_end - 1, 1, last);
    }
    case SY_AXIS_PREV:
    case SY_AXIS_EARLIER:
        return along_run((int64_t)origin - 1, (int64_t)origin - move->b, -1, last);
    case SY_AXIS_NEXT:
    case SY_AXIS_LATER:
        return along_run(origin, (int64_t)origin + move->b - 1, 1, last);
    default:
        break;
    }
    if (!first || origin >= tree->count)
        return SY_NO_TOKEN;
    switch (move->a) {
    case SY_AXIS_HEAD:
        return sy_attached_as(tree, origin, move->word) ? sy_head(tree, origin) : SY_NO_TOKEN;
    case SY_AXIS_SUBJECT:
        return sy_subject(tree, origin);
    case SY_AXIS_ACTOR:
        return sy_clause_of(tree, origin).agent;
    case SY_AXIS_PATIENT:
        return sy_clause_of(tree, origin).patient;
    case SY_AXIS_CLAUSE:
        return sy_clause_verb(tree, origin);
    default:
        return sy_phrase_head(tree, origin);
    }
}
