/* The parse of a result's sentences as CoNLL-U. */
#include <string.h>

#include "analyze/document.h"
#include "syntax/lemmas.h"
#include "text/characters.h"
#include "write/escape.h"
#include "write/write.h"

#define RELATION_NAME(constant, name) name,
static const char *const RELATION_NAMES[] = {SY_EACH_RELATION(RELATION_NAME)};

/* The commonest Penn Treebank tag of each part of speech. */
static const char *const PENN_TAGS[SY_POS_COUNT] = {
    "_",  "NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "POS", "DT",  "JJ",  "CD",
    "RB", "IN", "CC",  "WP",  "TO",   "MD",  "VB",   "VBZ", "VBD", "VBN", "VBG"};

/* Tabs and line breaks would end a field, and other controls could steer a terminal. */
static void add_field(sy_buffer *out, const char *text, size_t size, bool lower) {
    for (size_t at = 0; at < size;) {
        size_t start = at;
        uint32_t character = sy_next_character(text, size, &at);
        if (sy_steers_display(character) || character == 0x2028 || character == 0x2029)
            sy_buffer_add_byte(out, '_');
        else if (lower && character - 'A' < 26)
            sy_buffer_add_byte(out, (char)(character - 'A' + 'a'));
        else
            sy_buffer_add(out, text + start, at - start);
    }
}

static void add_word(sy_buffer *out, const sy_tree *tree, uint32_t at) {
    const sy_token *token = &tree->text->tokens.items[at];
    const char *word = tree->text->bytes + token->byte_start;
    const sy_lemma_edit *edit = &tree->edits[tree->nodes[at].edit];
    sy_part_of_speech pos = sy_pos(tree, at);
    add_field(out, word, token->byte_end - token->byte_start, false);
    sy_buffer_add_byte(out, '\t');
    add_field(out, word, sy_stem_size(tree->text, at, edit),
              pos != SY_POS_PROPER_NOUN && pos != SY_POS_PLURAL_PROPER_NOUN);
    sy_buffer_format(out, "%s\t_\t%s\t_", edit->ending, PENN_TAGS[pos]);
}

static void add_sentence(sy_buffer *out, const sy_document *document, sy_range sentence) {
    const sy_tree *tree = &document->tree;
    uint32_t start = sentence.token_start, root = sy_root(tree, start);
    for (uint32_t at = start; at < sentence.token_end; at++) {
        const sy_token *token = &document->text.tokens.items[at];
        /* The later pieces of a very long sentence hang from the root of the first. */
        bool loose = at != root && sy_head(tree, at) == SY_NO_TOKEN;
        uint32_t head = loose ? root : sy_head(tree, at);
        sy_buffer_format(out, "%u\t", at - start + 1);
        add_word(out, tree, at);
        bool joined = at + 1 < tree->count && !(token[1].flags & SY_SPACE_BEFORE);
        sy_buffer_format(out, "\t%u\t%s\t_\t%sTokenRange=%u:%u\n",
                         at == root ? 0 : head - start + 1,
                         RELATION_NAMES[loose ? SY_REL_DEP : tree->nodes[at].relation],
                         joined ? "SpaceAfter=No|" : "",
                         sayso_result_code_point(&document->result, token->byte_start),
                         sayso_result_code_point(&document->result, token->byte_end));
    }
    sy_buffer_add_byte(out, '\n');
}

void sy_write_conllu(sy_buffer *out, const sayso_result *result) {
    const sy_document *document = sy_document_of(result);
    const char *id = result->article.id ? result->article.id : "";
    sy_buffer_add_string(out, "# newdoc id = ");
    add_field(out, id, strlen(id), false);
    sy_buffer_add_byte(out, '\n');
    for (uint32_t i = 0; document->tree.count && i < document->text.sentences.count; i++) {
        sy_buffer_format(out, "# sent_id = %u\n", i + 1);
        add_sentence(out, document, document->text.sentences.items[i]);
    }
}
