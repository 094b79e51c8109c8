/* Finds where names start and end. The network's entities are the starting point; this mends
 * those that it split, missed or ran together with a title. */
#include "analyze/entities/entities.h"

enum { LONGEST_NAME = 16, LONGEST_HEADING = 24 };

/* "Mayor Resigns Over Ferry Deal" */
static bool is_heading(const sy_document *document, sy_range paragraph) {
    if (sy_length(paragraph) > LONGEST_HEADING || sy_length(paragraph) < 3)
        return false;
    bool sentence = false; /* it has a word that a headline would capitalize */
    for (uint32_t at = paragraph.token_start; at < paragraph.token_end; at++) {
        const sy_token *token = &document->text.tokens.items[at];
        bool small = token->kind == SY_TOKEN_WORD && !(token->flags & SY_CAPITALIZED);
        if (small && token->byte_end - token->byte_start > 4)
            return false;
        sentence |= small && !SY_SMALL(document, at, MINOR) &&
                    sy_pos_at(document, at) != SY_POS_PREPOSITION;
    }
    uint32_t last = paragraph.token_end - 1;
    return sy_wordlike_at(document, last) ||
           (sy_length(paragraph) > 4 &&
            (sy_mark_at(document, last, ":?") ||
             (!paragraph.token_start && !sentence && sy_mark_at(document, last, "."))));
}

/* Raymond "Buckshot" Tellaver: the token after the nickname, or 0. */
static uint32_t after_nickname(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE) && !sy_mark_at(document, at, "("))
        return 0;
    uint32_t end = at + 1;
    while (end < at + 4 && (sy_capital_at(document, end) || SY_SMALL(document, end, THE)))
        end++;
    bool closes = sy_kind_at(document, end, SY_TOKEN_CLOSE_QUOTE) || sy_mark_at(document, end, ")");
    return end > at + 1 && closes && sy_capital_at(document, end + 1) &&
                   !sy_flag_at(document, end + 1, SY_STARTS_SENTENCE) &&
                   !sy_flag_at(document, at + 1, SY_ALL_CAPITALS) && !sy_is_title(document, end + 1)
               ? end + 1
               : 0;
}

/* A word that the network took for no name, but that looks like part of one. */
static bool is_stray(const sy_document *document, uint32_t at) {
    if (!sy_capital_at(document, at) || document->tagged_at[at] != SAYSO_NONE ||
        (sy_role_at(document, at) == SY_ROLE_CUE && sy_opens_at(document, at)) ||
        sy_in(document, SY_LEX_HEADLINE_VERBS, at) || sy_in(document, SY_LEX_CALENDAR_WORDS, at) ||
        (sy_in(document, SY_LEX_TITLE_MODIFIERS, at) && sy_is_title(document, at + 1)))
        return false;
    if (sy_is_title(document, at) &&
        !sy_is_newspaper(document, at)) /* "Ana Ruiz and Tom Baker", "Baker said" */
        return sy_in(document, SY_LEX_GIVEN_NAMES, at - 1)
                   ? sy_capital_at(document, at - 1) && !sy_capital_at(document, at + 1)
                   : sy_role_at(document, at + 1) == SY_ROLE_CUE &&
                         sy_map_get(&document->index->name_words,
                                    document->text.tokens.items[at].word, false) &&
                         !SY_SMALL(document, at - 1, ARTICLE) &&
                         !sy_in(document, SY_LEX_OFFICE_NOUNS, at);
    sy_part_of_speech pos = sy_pos_at(document, at);
    bool grammar = (pos >= SY_POS_PRONOUN && pos <= SY_POS_DETERMINER) ||
                   (pos >= SY_POS_PREPOSITION && pos <= SY_POS_MODAL);
    /* The tagger may take a rare surname that opens a sentence for a pronoun. */
    grammar &=
        pos != SY_POS_PRONOUN || sy_in(document, SY_LEX_PRONOUNS, at) ||
        !sy_map_get(&document->index->name_words, document->text.tokens.items[at].word, false);
    if (pos == SY_POS_WH_WORD && sy_flag_at(document, at, SY_ALL_CAPITALS)) /* "WHO said" */
        return sy_kind_at(document, at + 1, SY_TOKEN_WORD) && !sy_capital_at(document, at + 1);
    if (!sy_opens_at(document, at))
        return !grammar;
    sy_noun noun = sy_read_noun(document, at);
    if (grammar || sy_in(document, SY_LEX_QUANTITY_WORDS, at) ||
        (noun.class && !sy_capital_at(document, at + 1)))
        return false;
    /* "Bajwaal said" */
    bool speaks = sy_role_at(document, at) == SY_ROLE_SOURCE && !noun.plural &&
                  pos != SY_POS_PLURAL_NOUN && sy_role_at(document, at + 1) == SY_ROLE_CUE &&
                  sy_fits(document, SY_REPORTS_TAG, at + 1);
    return pos == SY_POS_PROPER_NOUN || speaks ||
           (sy_noun_at(document, at) && after_nickname(document, at + 1)) ||
           sy_in(document, SY_LEX_GIVEN_NAMES, at) ||
           (sy_flag_at(document, at, SY_ALL_CAPITALS) &&
            sy_role_at(document, at) == SY_ROLE_SOURCE) ||
           (!noun.class &&
            sy_map_get(&document->index->name_words, document->text.tokens.items[at].word, false));
}

bool sy_reads_as_organization(const sy_document *document, sy_range name) {
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        bool last = at + 1 == name.token_end;
        if (!last && !SY_SMALL(document, at + 1, LINK))
            continue;
        sy_noun noun = sy_read_noun(document, at);
        if (sy_noun_organization(noun) && (!noun.plural || sy_length(name) > 1))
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
static bool continues_person(const sy_document *document, const sy_entity *name,
                             const sy_entity *next) {
    sy_range gap = {name->range.token_end, next->range.token_start};
    if (sy_length(gap) > 3 || !only_particles(document, gap) ||
        sy_reads_as_organization(document, next->range) ||
        sy_reads_as_organization(document, name->range))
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
             (sy_length(next->range) == 2 && !sy_may_be_trade(document, name->range.token_start) &&
              !sy_flag_at(document, name->range.token_start, SY_ALL_CAPITALS) &&
              !sy_in(document, SY_LEX_GIVEN_NAMES, next->range.token_start))));
}

/* Whether `next` goes on with an organization's name. */
static bool continues_organization(const sy_document *document, const sy_entity *name,
                                   const sy_entity *next) {
    uint32_t end = name->range.token_end, gap = next->range.token_start - end;
    bool fits = name->type == SY_ENTITY_ORGANIZATION || name->type == SY_ENTITY_NONE;
    bool next_fits = next->type == SY_ENTITY_ORGANIZATION || next->type == SY_ENTITY_NONE;
    if (gap > 2)
        return false;
    if (!gap && sy_reads_as_organization(document, next->range) &&
        (next->type != SY_ENTITY_PERSON || !sy_in(document, SY_LEX_GIVEN_NAMES, end - 1)))
        return !sy_reads_as_organization(document, name->range) || sy_length(next->range) == 1;
    if (SY_SMALL(document, name->range.token_start - 1, OF) &&
        sy_is_title(document, name->range.token_start - 2) && !gap &&
        (sy_length(next->range) == 2 || sy_in(document, SY_LEX_GIVEN_NAMES, end)) &&
        !sy_reads_as_organization(document, next->range))
        return false;
    if (!gap && sy_in(document, SY_LEX_GIVEN_NAMES, end) && sy_length(next->range) > 1)
        return false;
    if (!gap || (gap == 1 && (sy_hyphen_at(document, end) || sy_mark_at(document, end, "&"))))
        return (fits || (name->type == SY_ENTITY_OTHER && !gap && sy_length(name->range) == 1)) &&
               next_fits;
    if (gap == 1 && sy_mark_at(document, end, ","))
        return sy_length(next->range) == 1 && SY_HAS(document, end + 1, ORGANIZATION_NOUNS, LEGAL);
    if (gap == 1 && sy_possessive_at(document, end)) { /* "Israel's Foreign Ministry" */
        sy_noun owner = sy_read_noun(document, end - 1);
        bool ministry = sy_length(name->range) == 1 &&
                        SY_HAS(document, next->range.token_end - 1, ORGANIZATION_NOUNS, MINISTRY);
        if (fits && owner.plural && sy_noun_human(owner) && sy_length(next->range) == 1)
            return true; /* "People's Vanguard" */
        return next_fits && (name->type == SY_ENTITY_PLACE || ministry
                                 ? sy_reads_as_organization(document, next->range)
                                 : fits && owner.plural);
    }
    if (!SY_SMALL(document, end, LINK) || (gap == 2 && !SY_SMALL(document, end + 1, THE)))
        return false;
    sy_noun last = sy_read_noun(document, end - 1);
    if (sy_noun_organization(last) &&
        (next->type != SY_ENTITY_PERSON ||
         (sy_length(next->range) == 1 &&
          !sy_in(document, SY_LEX_GIVEN_NAMES, next->range.token_start))))
        return !sy_reads_as_organization(document, next->range) || sy_length(name->range) == 1;
    bool takes_the =
        SY_SMALL(document, name->range.token_start - 1, THE) && name->type != SY_ENTITY_PLACE;
    return (name->type == SY_ENTITY_ORGANIZATION || takes_the) && next->type == SY_ENTITY_PLACE &&
           SY_SMALL(document, end, OF) && !sy_flag_at(document, end - 1, SY_ALL_CAPITALS) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           !sy_is_title(document, name->range.token_start - 1);
}

/* Takes in the small words and nicknames that the network leaves off a person's name. */
static void widen(const sy_document *document, sy_entity *name, uint32_t earliest) {
    sy_range *range = &name->range;
    for (uint32_t at = range->token_start + 1; at < range->token_end; at++)
        if (after_nickname(document, at) > range->token_end)
            range->token_end = at;
    uint32_t surname = after_nickname(document, range->token_end);
    if (surname && sy_length(*range) <= 2 && !sy_reads_as_organization(document, *range)) {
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
            !sy_in(document, SY_LEX_NAME_SUFFIXES, end + 1))
            range->token_end = end += 2;
    }
    end += sy_mark_at(document, end, ",") && SY_HAS(document, end + 1, NAME_PARTICLES, GENERATION);
    if (sy_capital_at(document, end) && SY_HAS(document, end, NAME_PARTICLES, GENERATION))
        range->token_end = end + 1;
}

/* Adds a name, or joins it to the one before. Returns the token after it. */
static uint32_t add(sy_document *document, sy_entity name) {
    uint32_t end = name.range.token_end;
    sy_trim_name(document, &name);
    sy_entity *last =
        document->entities.count ? &document->entities.items[document->entities.count - 1] : NULL;
    bool joins = last && !last->pseudonym && !last->labels_turn && !name.in_heading &&
                 end - last->range.token_start <= LONGEST_NAME &&
                 sy_holds(sy_sentence_at(document, end - 1), last->range.token_start);
    if (joins && continues_person(document, last, &name)) {
        last->range.token_end = name.range.token_end;
        last->type = SY_ENTITY_PERSON;
    } else if (joins && continues_organization(document, last, &name)) {
        last->range.token_end = name.range.token_end;
        if (last->type != SY_ENTITY_NONE || name.type != SY_ENTITY_NONE)
            last->type = SY_ENTITY_ORGANIZATION;
    } else if (sy_length(name.range) > LONGEST_NAME ||
               !SY_PUSH(&document->arena, document->entities, name)) {
        return end;
    }
    last = &document->entities.items[document->entities.count - 1];
    widen(document, last, document->entities.count > 1 ? last[-1].range.token_end : 0);
    return SY_MAX(end, last->range.token_end);
}

/* "Ana Ruiz of Westmere" is a person and a place, though it looks like one organization. */
static void cut_off_employer(const sy_document *document, sy_entity *name) {
    uint32_t start = name->range.token_start;
    /* The other way round: "Governor of Westmere Ana Ruiz". */
    for (uint32_t at = start + 1; at + 1 < name->range.token_end; at++)
        if (sy_in(document, SY_LEX_GIVEN_NAMES, at) &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, at - 1) && name->range.token_end - at <= 3 &&
            sy_capital_at(document, at - 1) &&
            !sy_reads_as_organization(document, (sy_range){at, name->range.token_end}) &&
            SY_SMALL(document, start - 1, OF) && sy_is_title(document, start - 2) &&
            !sy_is_title(document, at - 1)) {
            name->range.token_end = at;
            name->type = name->type == SY_ENTITY_PERSON ? SY_ENTITY_PLACE : name->type;
            return;
        }
    if (!sy_in(document, SY_LEX_GIVEN_NAMES, start) &&
        !(sy_in(document, SY_LEX_GIVEN_NAMES, start - 1) && sy_capital_at(document, start - 1)))
        return;
    for (uint32_t at = start + 1; at < SY_MIN(name->range.token_end, start + 4); at++)
        if (SY_SMALL(document, at, OF) && !sy_read_noun(document, at - 1).class) {
            name->range.token_end = at;
            name->type = SY_ENTITY_PERSON;
        }
}

/* A transcript's label is a name after any titles, whatever the network makes of its capitals. */
static uint32_t add_label(sy_document *document, const sy_turn_label *turn) {
    sy_entity name = {turn->name, .type = SY_ENTITY_PERSON, .alias_of = SAYSO_NONE,
                      .labels_turn = true};
    for (uint32_t at = name.range.token_start; at + 1 < name.range.token_end; at++)
        if (sy_is_title(document, at) && !SY_HAS(document, at + 1, NAME_PARTICLES, GENERATION) &&
            !sy_mark_at(document, at + 1, ",") && !sy_in(document, SY_LEX_GIVEN_NAMES, at - 1))
            name.range.token_start = at + 1;
    if (!turn->unnamed)
        SY_PUSH(&document->arena, document->entities, name);
    return turn->name.token_end;
}

static void find_in_paragraph(sy_document *document, sy_range paragraph, uint32_t *turn) {
    bool heading = is_heading(document, paragraph);
    const sy_turn_label *turns = document->turns.items;
    uint32_t taken = document->entities.count
                         ? document->entities.items[document->entities.count - 1].range.token_end
                         : 0;
    for (uint32_t at = SY_MAX(paragraph.token_start, taken); at < paragraph.token_end;) {
        sy_entity name = {.range = {at, at + 1}, .alias_of = SAYSO_NONE, .in_heading = heading};
        while (*turn < document->turns.count && turns[*turn].label.token_start < at)
            ++*turn;
        sy_hit hit;
        if (*turn < document->turns.count && turns[*turn].label.token_start == at) {
            at = add_label(document, &turns[*turn]);
            continue;
        }
        if (sy_capital_at(document, at) &&
            sy_match_at(&document->tree, SY_ENTITIES_PSEUDONYM, at, &hit)) {
            SY_PUSH(&document->arena, document->entities,
                    (sy_entity){hit.range, .type = SY_ENTITY_PERSON, .alias_of = SAYSO_NONE,
                                .pseudonym = true});
            at = hit.range.token_end;
            continue;
        }
        sy_range holder = sy_office_holder(document, at);
        if (sy_holds(holder, at)) {
            name.range.token_end = at = holder.token_end;
            name.type = SY_ENTITY_PERSON;
            SY_PUSH(&document->arena, document->entities, name);
            continue;
        }
        if (document->tagged_at[at] != SAYSO_NONE) {
            const sy_tagged_name *entity = &document->tagged.items[document->tagged_at[at]];
            name.range.token_end = SY_MIN(entity->range.token_end, paragraph.token_end);
            name.type = entity->type;
            /* "Said Ana Ruiz" */
            name.range.token_start += sy_role_at(document, at) == SY_ROLE_CUE &&
                                      at + 1 < name.range.token_end &&
                                      sy_role_at(document, at + 1) == SY_ROLE_SOURCE;
            if (!sy_range_empty(holder) && sy_holds(name.range, holder.token_start)) {
                name.range.token_end = holder.token_start;
                name.type = name.type == SY_ENTITY_PERSON ? SY_ENTITY_NONE : name.type;
            }
            uint32_t last = name.range.token_end - 1; /* "FBI Agent 2" */
            for (uint32_t word = SY_MAX(at + 1, last - 1); word <= last; word++)
                if (sy_fits(document, SY_ENTITIES_PSEUDONYM, word))
                    name.range.token_end = word;
            cut_off_employer(document, &name);
            if (sy_is_all_title(document, name.range) ||
                (sy_role_at(document, name.range.token_end - 1) == SY_ROLE_CUE &&
                 sy_telling_verb_at(document, at))) {
                at = name.range.token_end;
                continue;
            }
        } else if (heading || !is_stray(document, at)) {
            at++;
            continue;
        }
        at = add(document, name);
    }
}

void sy_find_names(sy_document *document) {
    const sy_text *text = &document->text;
    for (uint32_t i = 0; i < document->tagged.count; i++) {
        sy_range range = document->tagged.items[i].range;
        if (sy_length(range) > 1 && sy_capital_at(document, range.token_end - 1))
            sy_map_put(&document->arena, &document->index->name_words,
                       text->tokens.items[range.token_end - 1].word, true);
    }
    for (uint32_t i = 0, turn = 0; i < text->paragraphs.count; i++)
        find_in_paragraph(document, text->paragraphs.items[i], &turn);
    for (uint32_t at = 0; at < text->tokens.count; at++)
        document->entity_at[at] = SAYSO_NONE;
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (!document->entities.items[i].pseudonym && !document->entities.items[i].labels_turn)
            sy_trim_name(document, &document->entities.items[i]);
    sy_drop_false_names(document);
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        name->start = name->range.token_start;
        for (uint32_t at = name->start; at < name->range.token_end; at++)
            document->entity_at[at] = (int32_t)i;
    }
}
