/* Finds the other names that the text states for a party: "(NFFC)", "known as X, Y and Z". */
#include "analyze/entities/entities.h"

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

static void link_alias(sy_document *document, sy_entity *alias, const sy_entity *name) {
    /* A false name is never tied to a real one. */
    if (alias->alias_of != SAYSO_NONE || alias->pseudonym != name->pseudonym)
        return;
    alias->alias_of =
        name->alias_of != SAYSO_NONE ? name->alias_of : (int32_t)(name - document->entities.items);
    alias->type = name->type;
}

/* "(NFFC)" and ", or MEK,". Returns the token after it. */
static uint32_t read_short_form(sy_document *document, sy_entity *name, uint32_t at) {
    sy_hit hit;
    if (at >= document->tree.count ||
        !sy_match_at(&document->tree, SY_ENTITIES_SHORT_FORM, at, &hit))
        return at;
    uint32_t first = sy_captured(&hit, SY_ENTITIES_ALIAS);
    sy_entity *alias = sy_entity_at(document, first);
    if (!alias || alias == name || !sy_mark_at(document, alias->range.token_end, "),."))
        return at;
    bool capitals = sy_length(alias->range) == 1 && sy_flag_at(document, first, SY_ALL_CAPITALS);
    bool dateline = name->type == SY_ENTITY_PLACE || sy_in(document, SY_LEX_KNOWN_OUTLETS, first);
    if (!sy_abbreviates(document, name->range, alias->range) &&
        !sy_abbreviates(document, alias->range, name->range) &&
        !(capitals && !dateline && name->type != SY_ENTITY_PERSON && sy_length(name->range) > 1))
        return at;
    if (name->type != SY_ENTITY_PERSON && name->type != SY_ENTITY_OTHER)
        name->type = SY_ENTITY_ORGANIZATION;
    link_alias(document, alias, name);
    return alias->range.token_end + sy_mark_at(document, alias->range.token_end, ")");
}

static void read_list(sy_document *document, const sy_entity *name, uint32_t at, uint32_t end) {
    for (bool last = false; at < end; at++) {
        sy_entity *alias = sy_entity_at(document, at);
        if (!alias) {
            last |= sy_pos_at(document, at) == SY_POS_CONJUNCTION;
            if (!sy_fits(document, SY_ENTITIES_LIST_FILLER, at))
                return;
            continue;
        }
        at = alias->range.token_end - 1;
        if (sy_possessive_at(document, at + 1) || sy_noun_at(document, at + 1) ||
            (sy_finite_verb_at(document, at + 1) && alias - name > 1))
            return;
        link_alias(document, alias, name);
        if (last)
            return;
    }
}

void sy_find_aliases(sy_document *document) {
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        sy_range around = sy_around(document, name->range.token_end - 1, REACH);
        uint32_t at = read_short_form(document, name, name->range.token_end);
        sy_hit hit;
        if (!(at < around.token_end &&
              sy_match_at(&document->tree, SY_ENTITIES_KNOWN_AS, at, &hit)) &&
            !(name->role.token_start > at && name->role.token_end < around.token_end &&
              sy_match_at(&document->tree, SY_ENTITIES_KNOWN_AS, name->role.token_end, &hit)))
            continue;
        if (name->type == SY_ENTITY_NONE)
            name->type = SY_ENTITY_ORGANIZATION;
        read_list(document, name, hit.range.token_end, around.token_end);
    }
}
