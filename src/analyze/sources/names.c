/* Finds where names start and end. The network's entities are the starting point; this mends
 * those that it split, missed or ran together with a title. */
#include "analyze/sources/cast.h"

enum { LONGEST_NAME = 16, LONGEST_HEADING = 24 };

/* "Mayor Resigns Over Ferry Deal" */
static bool is_heading(const sy_document *document, sy_range paragraph) {
    if (sy_length(paragraph) > LONGEST_HEADING || sy_length(paragraph) < 3)
        return false;
    for (uint32_t at = paragraph.token_start; at < paragraph.token_end; at++) {
        const sy_token *token = &document->text.tokens.items[at];
        if (token->kind == SY_TOKEN_WORD && !(token->flags & SY_CAPITALIZED) &&
            token->byte_end - token->byte_start > 4)
            return false;
    }
    return sy_wordlike_at(document, paragraph.token_end - 1);
}

/* A word that the network took for no name, but that looks like part of one. */
static bool is_stray(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    if (!sy_capital_at(document, at) || document->entity_at[at] != SAYSO_NONE ||
        (sy_role_at(cast, at) == SY_ROLE_CUE && sy_opens_at(document, at)) ||
        sy_in(document, SY_LEX_HEADLINE_VERBS, at) || sy_in(document, SY_LEX_CALENDAR_WORDS, at) ||
        (sy_in(document, SY_LEX_TITLE_MODIFIERS, at) && sy_is_title(document, at + 1)))
        return false;
    if (sy_is_title(document, at) &&
        !sy_is_newspaper(document, at)) /* "Ana Ruiz and Tom Baker", "Baker said" */
        return sy_in(document, SY_LEX_GIVEN_NAMES, at - 1)
                   ? sy_capital_at(document, at - 1) && !sy_capital_at(document, at + 1)
                   : sy_role_at(cast, at + 1) == SY_ROLE_CUE &&
                         sy_map_get(&cast->name_words, document->text.tokens.items[at].word,
                                    false) &&
                         !sy_among(document, at - 1, " the a ") &&
                         !sy_in(document, SY_LEX_OFFICE_NOUNS, at);
    sy_part_of_speech part = sy_pos_at(document, at);
    bool grammar = (part >= SY_POS_PRONOUN && part <= SY_POS_DETERMINER) ||
                   (part >= SY_POS_PREPOSITION && part <= SY_POS_MODAL);
    if (!sy_opens_at(document, at))
        return !grammar;
    sy_noun noun = sy_read_noun(document, at);
    if (grammar || sy_in(document, SY_LEX_QUANTITY_WORDS, at) ||
        (noun.class && !sy_capital_at(document, at + 1)))
        return false;
    return part == SY_POS_PROPER_NOUN || sy_in(document, SY_LEX_GIVEN_NAMES, at) ||
           (sy_flag_at(document, at, SY_ALL_CAPITALS) && sy_role_at(cast, at) == SY_ROLE_SOURCE) ||
           (!noun.class &&
            sy_map_get(&cast->name_words, document->text.tokens.items[at].word, false));
}

bool sy_reads_as_body(const sy_document *document, sy_range name) {
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        bool last = at + 1 == name.token_end;
        if (!last && !sy_among(document, at + 1, " of for on against "))
            continue;
        sy_noun noun = sy_read_noun(document, at);
        if (sy_noun_body(noun) && (!noun.plural || sy_length(name) > 1))
            return true;
    }
    return false;
}

static bool only_particles(const sy_document *document, sy_range gap) {
    for (uint32_t at = gap.token_start; at < gap.token_end; at++)
        if (sy_value_at(document, SY_LEX_NAME_PARTICLES, at) != 0 && !sy_hyphen_at(document, at))
            return false;
    return true;
}

/* Whether `next` goes on with a person's name. */
static bool continues_person(const sy_document *document, const sy_name *name,
                             const sy_name *next) {
    sy_range gap = {name->range.token_end, next->range.token_start};
    if (sy_length(gap) > 3 || !only_particles(document, gap) ||
        sy_reads_as_body(document, next->range) || sy_reads_as_body(document, name->range))
        return false;
    bool single = sy_length(name->range) == 1;
    if (!single && next->type == SY_ENTITY_NONE && sy_range_empty(gap) &&
        sy_read_noun(document, next->range.token_start).class)
        return false;
    bool given = single && sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start);
    if (!sy_range_empty(gap) && !sy_hyphen_at(document, gap.token_start) &&
        sy_length(name->range) <= 2 && (given || next->type == SY_ENTITY_PERSON))
        return true;
    if (name->type == SY_ENTITY_PERSON)
        return next->type == SY_ENTITY_PERSON || next->type == SY_ENTITY_NONE ||
               ((single || !sy_range_empty(gap)) && sy_length(next->range) == 1 &&
                !sy_flag_at(document, next->range.token_start, SY_ALL_CAPITALS));
    if (next->type != SY_ENTITY_PERSON)
        return given && sy_length(next->range) == 1;
    return given || !sy_range_empty(gap) ||
           (name->type == SY_ENTITY_NONE && single &&
            !sy_read_noun(document, name->range.token_start).class &&
            (sy_length(next->range) == 1 ||
             (sy_length(next->range) == 2 &&
              !sy_ends_like_a_trade(document, name->range.token_start) &&
              !sy_flag_at(document, name->range.token_start, SY_ALL_CAPITALS) &&
              !sy_in(document, SY_LEX_GIVEN_NAMES, next->range.token_start))));
}

/* Whether `next` goes on with an organization's name. */
static bool continues_body(const sy_document *document, const sy_name *name, const sy_name *next) {
    uint32_t end = name->range.token_end, gap = next->range.token_start - end;
    bool body = name->type == SY_ENTITY_ORGANIZATION || name->type == SY_ENTITY_NONE;
    bool next_body = next->type == SY_ENTITY_ORGANIZATION || next->type == SY_ENTITY_NONE;
    if (gap > 2)
        return false;
    if (!gap && sy_reads_as_body(document, next->range) &&
        (next->type != SY_ENTITY_PERSON || !sy_in(document, SY_LEX_GIVEN_NAMES, end - 1)))
        return !sy_reads_as_body(document, name->range) || sy_length(next->range) == 1;
    if (SY_IS(document, name->range.token_start - 1, "of") &&
        sy_is_title(document, name->range.token_start - 2) && !gap && sy_length(next->range) == 2 &&
        !sy_reads_as_body(document, next->range))
        return false;
    if (!gap && sy_in(document, SY_LEX_GIVEN_NAMES, end) && sy_length(next->range) > 1)
        return false;
    if (!gap || (gap == 1 && (sy_hyphen_at(document, end) || SY_IS(document, end, "&"))))
        return body && next_body;
    if (gap == 1 && SY_IS(document, end, ","))
        return sy_length(next->range) == 1 &&
               sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, end + 1) == SY_LEGAL_SUFFIX;
    if (gap == 1 && sy_possessive_at(document, end)) { /* "Israel's Foreign Ministry" */
        sy_noun owner = sy_read_noun(document, end - 1);
        bool ministry =
            sy_length(name->range) == 1 && SY_IS(document, next->range.token_end - 1, "ministry");
        if (body && owner.plural && sy_noun_human(owner) && sy_length(next->range) == 1)
            return true; /* "People's Vanguard" */
        return next_body &&
               (name->type == SY_ENTITY_PLACE || ministry ? sy_reads_as_body(document, next->range)
                                                          : body && owner.plural);
    }
    if (!sy_among(document, end, " of for ") || (gap == 2 && !SY_IS(document, end + 1, "the")))
        return false;
    sy_noun last = sy_read_noun(document, end - 1);
    if (sy_noun_body(last) && (next->type != SY_ENTITY_PERSON ||
                               (sy_length(next->range) == 1 &&
                                !sy_in(document, SY_LEX_GIVEN_NAMES, next->range.token_start))))
        return !sy_reads_as_body(document, next->range) || sy_length(name->range) == 1;
    bool takes_the =
        SY_IS(document, name->range.token_start - 1, "the") && name->type != SY_ENTITY_PLACE;
    return (name->type == SY_ENTITY_ORGANIZATION || takes_the) && next->type == SY_ENTITY_PLACE &&
           SY_IS(document, end, "of") && !sy_flag_at(document, end - 1, SY_ALL_CAPITALS) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           !sy_is_title(document, name->range.token_start - 1);
}

/* Raymond "Buckshot" Tellaver: the token after the nickname, or 0. */
static uint32_t after_nickname(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE) && !SY_IS(document, at, "("))
        return 0;
    uint32_t end = at + 1;
    while (end < at + 4 && (sy_capital_at(document, end) || SY_IS(document, end, "the")))
        end++;
    bool closes = sy_kind_at(document, end, SY_TOKEN_CLOSE_QUOTE) || SY_IS(document, end, ")");
    return end > at + 1 && closes && sy_capital_at(document, end + 1) &&
                   !sy_flag_at(document, end + 1, SY_STARTS_SENTENCE) &&
                   !sy_flag_at(document, at + 1, SY_ALL_CAPITALS) && !sy_is_title(document, end + 1)
               ? end + 1
               : 0;
}

/* Takes in the small words and nicknames that the network leaves off a person's name. */
static void widen(const sy_document *document, sy_name *name, uint32_t earliest) {
    sy_range *range = &name->range;
    uint32_t surname = after_nickname(document, range->token_end);
    if (surname && sy_length(*range) <= 2 && !sy_reads_as_body(document, *range)) {
        range->token_end = surname + 1;
        name->type = SY_ENTITY_PERSON;
    }
    if (name->type != SY_ENTITY_PERSON)
        return;
    uint32_t start = range->token_start;
    if (start >= earliest + 2 && sy_hyphen_at(document, start - 1) &&
        sy_value_at(document, SY_LEX_NAME_PARTICLES, start - 2) == 0)
        range->token_start -= 2;
    else if (start > earliest && sy_value_at(document, SY_LEX_NAME_PARTICLES, start - 1) == 0)
        range->token_start--;
    uint32_t end = range->token_end;
    if (sy_hyphen_at(document, end) && sy_kind_at(document, end + 1, SY_TOKEN_WORD) &&
        sy_length(*range) > 1) { /* "Moon Jae-in", but not "Ana Ruiz-led" */
        const sy_token *tail = &document->text.tokens.items[end + 1];
        if (tail->byte_end - tail->byte_start <= 5 &&
            !sy_among(document, end + 1, " led era run owned style like esque held built made "))
            range->token_end = end += 2;
    }
    end += SY_IS(document, end, ",") && sy_among(document, end + 1, " jr. sr. jr sr ");
    if (sy_capital_at(document, end) && sy_value_at(document, SY_LEX_NAME_PARTICLES, end) == 1)
        range->token_end = end + 1;
}

/* Adds a name, or joins it to the one before. Returns the token after it. */
static uint32_t add(sy_cast *cast, sy_name name) {
    const sy_document *document = cast->document;
    uint32_t end = name.range.token_end;
    sy_trim_name(document, &name);
    sy_name *last = cast->names.count ? &cast->names.items[cast->names.count - 1] : NULL;
    bool joins = last && !name.in_heading && end - last->range.token_start <= LONGEST_NAME &&
                 sy_holds(sy_sentence_at(document, end - 1), last->range.token_start);
    if (joins && continues_person(document, last, &name)) {
        last->range.token_end = name.range.token_end;
        last->type = SY_ENTITY_PERSON;
    } else if (joins && continues_body(document, last, &name)) {
        last->range.token_end = name.range.token_end;
        if (last->type != SY_ENTITY_NONE || name.type != SY_ENTITY_NONE)
            last->type = SY_ENTITY_ORGANIZATION;
    } else if (sy_length(name.range) > LONGEST_NAME || !SY_PUSH(&cast->arena, cast->names, name)) {
        return end;
    }
    last = &cast->names.items[cast->names.count - 1];
    widen(document, last, cast->names.count > 1 ? last[-1].range.token_end : 0);
    return SY_MAX(end, last->range.token_end);
}

/* "Ana Ruiz of Westmere" is a person and a place, though it looks like one organization. */
static void cut_off_employer(const sy_document *document, sy_name *name) {
    uint32_t start = name->range.token_start;
    /* The other way round: "Governor of Westmere Ana Ruiz". */
    for (uint32_t at = start + 1; at + 1 < name->range.token_end; at++)
        if (sy_in(document, SY_LEX_GIVEN_NAMES, at) &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, at - 1) && name->range.token_end - at <= 3 &&
            sy_capital_at(document, at - 1) &&
            !sy_reads_as_body(document, (sy_range){at, name->range.token_end}) &&
            (name->type != SY_ENTITY_PERSON || SY_IS(document, start - 1, "of")) &&
            !sy_is_title(document, at - 1)) {
            name->range.token_end = at;
            name->type = name->type == SY_ENTITY_PERSON ? SY_ENTITY_PLACE : name->type;
            return;
        }
    if (!sy_in(document, SY_LEX_GIVEN_NAMES, start) &&
        !(sy_in(document, SY_LEX_GIVEN_NAMES, start - 1) && sy_capital_at(document, start - 1)))
        return;
    for (uint32_t at = start + 1; at < SY_MIN(name->range.token_end, start + 4); at++)
        if (SY_IS(document, at, "of") && !sy_read_noun(document, at - 1).class) {
            name->range.token_end = at;
            name->type = SY_ENTITY_PERSON;
        }
}

static void find_in_paragraph(sy_cast *cast, sy_range paragraph) {
    const sy_document *document = cast->document;
    bool heading = is_heading(document, paragraph);
    uint32_t taken =
        cast->names.count ? cast->names.items[cast->names.count - 1].range.token_end : 0;
    for (uint32_t at = SY_MAX(paragraph.token_start, taken); at < paragraph.token_end;) {
        sy_name name = {.range = {at, at + 1}, .alias_of = SAYSO_NONE, .in_heading = heading};
        sy_range holder = sy_office_holder(cast, at);
        if (sy_holds(holder, at)) {
            name.range.token_end = at = holder.token_end;
            name.type = SY_ENTITY_PERSON;
            SY_PUSH(&cast->arena, cast->names, name);
            continue;
        }
        if (document->entity_at[at] != SAYSO_NONE) {
            const sy_entity *entity = &document->entities.items[document->entity_at[at]];
            name.range.token_end = SY_MIN(entity->range.token_end, paragraph.token_end);
            name.type = entity->type;
            /* "Said Ana Ruiz" */
            name.range.token_start += sy_role_at(cast, at) == SY_ROLE_CUE &&
                                      at + 1 < name.range.token_end &&
                                      sy_role_at(cast, at + 1) == SY_ROLE_SOURCE;
            if (!sy_range_empty(holder) && sy_holds(name.range, holder.token_start)) {
                name.range.token_end = holder.token_start;
                name.type = name.type == SY_ENTITY_PERSON ? SY_ENTITY_NONE : name.type;
            }
            cut_off_employer(document, &name);
            if (sy_is_all_title(document, name.range) ||
                (sy_role_at(cast, name.range.token_end - 1) == SY_ROLE_CUE &&
                 sy_in(document, SY_LEX_TELLING_VERBS, at))) {
                at = name.range.token_end;
                continue;
            }
        } else if (heading || !is_stray(cast, at)) {
            at++;
            continue;
        }
        at = add(cast, name);
    }
}

void sy_find_names(sy_cast *cast) {
    const sy_text *text = &cast->document->text;
    for (uint32_t i = 0; i < cast->document->entities.count; i++) {
        sy_range range = cast->document->entities.items[i].range;
        if (sy_length(range) > 1 && sy_capital_at(cast->document, range.token_end - 1))
            sy_map_put(&cast->arena, &cast->name_words,
                       text->tokens.items[range.token_end - 1].word, true);
    }
    for (uint32_t i = 0; i < text->paragraphs.count; i++)
        find_in_paragraph(cast, text->paragraphs.items[i]);
    for (uint32_t i = 0; i < cast->names.count; i++)
        sy_trim_name(cast->document, &cast->names.items[i]);
    sy_drop_false_names(cast);
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        name->start = name->range.token_start;
        for (uint32_t at = name->start; at < name->range.token_end; at++)
            cast->name_at[at] = (int32_t)i;
    }
}
