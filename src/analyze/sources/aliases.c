/* Finds the other names that the text states for a party: "(NFFC)", "known as X, Y and Z". */
#include "analyze/sources/cast.h"

enum { REACH = 32 };

bool sy_abbreviates(const sy_document *document, sy_range letters, sy_range name) {
    const sy_text *text = &document->text;
    const sy_token *token = &text->tokens.items[letters.token_start];
    if (sy_length(letters) != 1 || !(token->flags & SY_CAPITALIZED))
        return false;
    uint32_t word = name.token_start, matched = 0;
    for (uint32_t byte = token->byte_start; byte < token->byte_end; byte++) {
        char letter = text->bytes[byte];
        if (letter < 'A' || letter > 'Z')
            continue;
        while (word < name.token_end &&
               (text->bytes[text->tokens.items[word].byte_start] & ~0x20) != letter)
            word++;
        if (word++ >= name.token_end)
            return false;
        matched++;
    }
    return matched > 1;
}

static void link_alias(sy_cast *cast, sy_name *alias, const sy_name *name) {
    if (alias->alias_of != SAYSO_NONE)
        return;
    alias->alias_of =
        name->alias_of != SAYSO_NONE ? name->alias_of : (int32_t)(name - cast->names.items);
    alias->type = name->type;
}

/* "(NFFC)" and ", or MEK," */
static uint32_t read_short_form(sy_cast *cast, sy_name *name, uint32_t at) {
    const sy_document *document = cast->document;
    bool bracket = SY_IS(document, at, "(");
    if (!bracket && !(SY_IS(document, at, ",") && SY_IS(document, at + 1, "or")))
        return at;
    uint32_t first = at + 1 + !bracket;
    first += SY_IS(document, first, "the") || (bracket && SY_IS(document, first, "or"));
    sy_name *alias = sy_name_at(cast, first);
    if (!alias || alias == name ||
        !sy_among(document, alias->range.token_end, bracket ? " ) , " : " , . "))
        return at;
    bool capitals = sy_length(alias->range) == 1 && sy_flag_at(document, first, SY_ALL_CAPITALS);
    bool dateline = name->type == SY_ENTITY_PLACE || sy_in(document, SY_LEX_KNOWN_OUTLETS, first);
    if (name->type == SY_ENTITY_PERSON && bracket &&
        !sy_flag_at(document, name->range.token_start, SY_ALL_CAPITALS) && capitals &&
        document->text.tokens.items[first].byte_end -
                document->text.tokens.items[first].byte_start <
            3)
        return at; /* a party label */
    if (sy_abbreviates(document, name->range, alias->range) ||
        sy_abbreviates(document, alias->range, name->range) ||
        (capitals && !dateline && name->type != SY_ENTITY_PERSON && sy_length(name->range) > 1)) {
        if (name->type != SY_ENTITY_PERSON && name->type != SY_ENTITY_OTHER)
            name->type = SY_ENTITY_ORGANIZATION;
        link_alias(cast, alias, name);
        return alias->range.token_end + bracket;
    }
    return at;
}

/* The token after ", also known as" or the like, or 0. */
static uint32_t after_opener(const sy_document *document, uint32_t at, uint32_t end) {
    bool set_off = sy_among(document, at, " , ( ") || !sy_wordlike_at(document, at);
    at += set_off;
    for (uint32_t skipped = 0; at < end && skipped < 5; at++, skipped++) {
        uint32_t length = sy_phrase_in(document, SY_LEX_ALIAS_OPENERS, at, end).length;
        /* "Ruiz called Okafor", but "Ruiz, also called Okafor" */
        bool also_verb = sy_among(document, at, " called dubbed formerly ");
        if (length && !(also_verb && !set_off) && !SY_IS(document, at - 1, "who") &&
            !(SY_IS(document, at, "formerly") && !sy_capital_at(document, at + 1)))
            return at + length;
        if (length && !also_verb)
            return at + length;
        if (!sy_among(document, at, " who which whose is was are also better best ") &&
            sy_pos_at(document, at) != SY_POS_ADVERB)
            break;
    }
    return 0;
}

static void read_list(sy_cast *cast, const sy_name *name, uint32_t at, uint32_t end) {
    const sy_document *document = cast->document;
    /* "known by its Spanish initials," or "by various acronyms, including" */
    for (uint32_t word = at; word < SY_MIN(end, at + 5); word++)
        if (sy_among(document, word,
                     " acronym acronyms initials abbreviation name names nickname"
                     " alias aliases pseudonym moniker guerre "))
            at = word + 1;
    for (bool last = false; at < end; at++) {
        sy_name *alias = sy_name_at(cast, at);
        if (alias) {
            at = alias->range.token_end - 1;
            if (sy_possessive_at(document, at + 1) || sy_noun_at(document, at + 1) ||
                (sy_finite_verb_at(document, at + 1) && alias - name > 1))
                return;
            link_alias(cast, alias, name);
            if (last)
                return;
        } else if (sy_among(document, at, " and or ")) {
            last = true;
        } else if (!sy_among(document, at, " , : the including as such ") &&
                   !sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE) &&
                   !sy_kind_at(document, at, SY_TOKEN_CLOSE_QUOTE)) {
            return;
        }
    }
}

void sy_find_aliases(sy_cast *cast) {
    const sy_document *document = cast->document;
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        uint32_t end = sy_around(document, name->range.token_end - 1, REACH).token_end;
        uint32_t at = read_short_form(cast, name, name->range.token_end);
        uint32_t list = after_opener(document, at, end);
        if (!list && name->role.token_start > at)
            list = after_opener(document, name->role.token_end, end);
        if (!list)
            continue;
        if (name->type == SY_ENTITY_NONE)
            name->type = SY_ENTITY_ORGANIZATION;
        read_list(cast, name, list, end);
    }
}
