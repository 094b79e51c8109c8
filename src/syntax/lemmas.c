#include "syntax/lemmas.h"

#include <string.h>

#include "text/characters.h"

static size_t character_before(const char *bytes, size_t at) {
    while (((unsigned char)bytes[--at] & 0xC0) == 0x80) {
    }
    return at;
}

static int edit_of_ending(const sy_parser_weights *weights, uint64_t ending) {
    uint32_t key = sy_ending_key(ending), first = 0;
    for (uint32_t left = weights->ending_count; left > 1; left -= left / 2)
        first += weights->endings[first + left / 2] <= key ? left / 2 : 0;
    return weights->endings[first] == key ? weights->ending_edits[first] : -1;
}

/* The longest ending in the table decides. A 0 stands for the start of the word. */
static uint16_t find_edit(const sy_parser_weights *weights, const sy_tree *tree, uint32_t at) {
    const sy_token *token = &tree->text->tokens.items[at];
    uint64_t ending = sy_hash_step(SY_HASH_START, sy_pos(tree, at));
    int best = 0;
    for (size_t end = token->byte_end;;) {
        uint32_t character = 0;
        if (end > token->byte_start) {
            size_t next = end = character_before(tree->text->bytes, end);
            character = sy_fold(sy_next_character(tree->text->bytes, tree->text->size, &next));
        }
        int edit = edit_of_ending(weights, ending = sy_hash_step(ending, character));
        best = edit < 0 ? best : edit;
        if (edit < 0 || !character)
            return (uint16_t)best;
    }
}

size_t sy_stem_size(const sy_text *text, uint32_t at, const sy_lemma_edit *edit) {
    const sy_token *token = &text->tokens.items[at];
    size_t end = token->byte_end;
    for (size_t i = 0; i < edit->cut && end > token->byte_start; i++)
        end = character_before(text->bytes, end);
    return end - token->byte_start;
}

void sy_lemmatize(const sy_parser_weights *weights, sy_tree *tree, uint32_t at) {
    const sy_token *token = &tree->text->tokens.items[at];
    sy_node *node = &tree->nodes[at];
    node->lemma = token->word;
    bool inflects =
        node->pos == SY_POS_PLURAL_NOUN || node->pos == SY_POS_ADVERB || sy_is_verb(tree, at);
    if (!inflects || token->kind != SY_TOKEN_WORD || !(node->edit = find_edit(weights, tree, at)))
        return;
    const sy_lemma_edit *edit = &weights->edits[node->edit];
    size_t stem = sy_stem_size(tree->text, at, edit);
    if (!stem && !edit->ending[0]) {
        node->edit = 0;
        return;
    }
    node->lemma = sy_hash_bytes(sy_word(tree->text->bytes + token->byte_start, stem), edit->ending,
                                strlen(edit->ending));
}
