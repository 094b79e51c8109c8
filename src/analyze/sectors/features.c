/* A source as the sector and anonymity heads see it. After a change here, run `make heads`. */
#include <string.h>

#include "analyze/parties.h"
#include "analyze/sectors/sectors.h"
#include "syntax/noun_phrases.h"

enum {
    ROLE_WORDS,
    ORGANIZATION_WORDS,
    HEAD_WORDS,
    DESCRIPTION_WORDS,
    DESCRIPTION_STATES,
    NEAR_WORDS,
    CONTEXT_WORDS
};

/* A story says who someone is when it brings them in, so only so much is read. */
enum {
    MENTIONS = 3,
    MENTIONS_SEARCHED = 24,
    STRING_WORDS = 16,
    NEAR_REACH = 7, /* tokens on each side of a mention */
    DESCRIPTION_REACH = 14,
    CONTEXT_REACH = 20,
    SUFFIX = 5 /* bytes: "ogist" */
};

static uint64_t word_at(const sy_tree *tree, uint32_t at) {
    return tree->text->tokens.items[at].word;
}

static void describe_string(const char *string, uint32_t slot, sy_example *example) {
    const char *separators = " -/,()'\xE2\x80\x99"; /* the last is a curly apostrophe */
    uint64_t previous = 0;
    for (uint32_t count = 0; string && count < STRING_WORDS; count++) {
        string += strspn(string, separators);
        size_t size = strcspn(string, separators);
        if (!size)
            break;
        uint64_t word = sy_word(string, size);
        SY_FEATURE(example, "word", word);
        SY_FEATURE(example, "word of slot", sy_hash_join(slot, word));
        if (size > 3 || (*string >= 'A' && *string <= 'Z'))
            sy_add_embedding(example, slot, word);
        if (size > SUFFIX && slot == ROLE_WORDS)
            SY_FEATURE(example, "suffix", sy_hash_bytes(0, string + size - SUFFIX, SUFFIX));
        if (previous)
            SY_FEATURE(example, "pair", sy_hash_join(previous, word));
        previous = word;
        string += size;
    }
    SY_FEATURE(example, "last word", sy_hash_join(slot, previous));
}

static bool is_content_word(const sy_tree *tree, uint32_t at) {
    return (sy_is_noun(tree, at) || sy_pos(tree, at) == SY_POS_ADJECTIVE) &&
           tree->nodes[at].entity != SY_ENTITY_PERSON;
}

sy_range sy_part_near(sy_range whole, uint32_t at, uint32_t reach) {
    return (sy_range){SY_MAX(whole.token_start, at - SY_MIN(at, reach)),
                      SY_MIN(whole.token_end, at + reach + 1)};
}

sy_range sy_description_of(const sy_tree *tree, uint32_t head) {
    uint32_t first = sy_first_appositive(tree, sy_phrase_head(tree, head));
    return sy_part_near(sy_subtree(tree, first), head, DESCRIPTION_REACH);
}

/* "the charity" and "Senator Vale", but not a name again. */
static bool has_description(const sy_tree *tree, uint32_t head) {
    sy_range phrase = sy_description_of(tree, head);
    for (uint32_t at = phrase.token_start; at < phrase.token_end; at++)
        if (is_content_word(tree, at) && !tree->nodes[at].entity)
            return true;
    return false;
}

static void describe_mention(const sy_tree *tree, uint32_t head, sy_example *example) {
    sy_range phrase = sy_description_of(tree, head);
    for (uint32_t at = phrase.token_start; at < phrase.token_end; at++) {
        if (is_content_word(tree, at)) {
            SY_FEATURE(example, "word", word_at(tree, at));
            SY_FEATURE(example, "description", sy_lemma(tree, at));
            sy_add_embedding(example, DESCRIPTION_WORDS, word_at(tree, at));
            sy_add_state(example, DESCRIPTION_STATES, at);
        } else if (sy_is_verb(tree, at) || sy_pos(tree, at) == SY_POS_POSSESSIVE_PRONOUN) {
            SY_FEATURE(example, "description", sy_lemma(tree, at));
        } else if (sy_pos(tree, at) == SY_POS_NUMBER) {
            SY_FEATURE(example, "number", tree->nodes[at].relation);
        }
    }
    uint32_t first = sy_first_appositive(tree, sy_phrase_head(tree, head));
    for (uint32_t at = first; at != SY_NO_TOKEN; at = sy_next_appositive(tree, at))
        if (is_content_word(tree, at)) {
            SY_FEATURE(example, "head", sy_lemma(tree, at));
            sy_add_embedding(example, HEAD_WORDS, sy_lemma(tree, at));
        }
}

static void describe_first_mention(const sy_tree *tree, uint32_t head, sy_example *example) {
    sy_noun_phrase phrase = sy_noun_phrase_of(tree, head);
    uint64_t shape = sy_hash_join(phrase.determiner, phrase.plural);
    SY_FEATURE(example, "phrase", shape);
    SY_FEATURE(example, "head and phrase", sy_hash_join(sy_lemma(tree, head), shape));
    SY_FEATURE(example, "entity", tree->nodes[head].entity);
}

static void add_words(const sy_tree *tree, sy_range range, uint32_t slot, sy_example *example) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (is_content_word(tree, at))
            sy_add_embedding(example, slot, word_at(tree, at));
}

/* For a description that the parse has hung elsewhere, or that is left to be understood. */
static void describe_context(const sy_tree *tree, uint32_t head, bool first, sy_example *example) {
    sy_range sentence = tree->text->sentences.items[tree->text->tokens.items[head].sentence];
    add_words(tree, sy_part_near(sentence, head, NEAR_REACH), NEAR_WORDS, example);
    if (!first)
        return;
    add_words(tree, sy_part_near((sy_range){0, tree->count}, head, CONTEXT_REACH), CONTEXT_WORDS,
              example);
    SY_FEATURE(example, "governor", sy_lemma(tree, sy_head(tree, head)));
}

/* Staff share the sector of whom they work for: "Corvane, a haulier", "Senator Vale". */
static void describe_party(const sy_tree *tree, const sy_party *party, sy_example *example) {
    SY_FEATURE(example, "voice", party->represents);
    SY_FEATURE(example, "sort", party->sort);
    SY_FEATURE(example, "insider", party->insider);
    const sy_party *principal = party->principal;
    SY_FEATURE(example, "outlet", sy_hash_join(party->outlet, principal && principal->outlet));
    if (!principal)
        return;
    SY_FEATURE(example, "principal's sort", principal->sort);
    sy_range role = sy_part_near(principal->role, principal->role.token_start, STRING_WORDS);
    add_words(tree, role, ORGANIZATION_WORDS, example);
    for (uint32_t at = role.token_start; at < role.token_end; at++)
        SY_FEATURE(example, "word", word_at(tree, at));
}

bool sy_describe_source(const sy_document *document, uint32_t index, sy_sector_votes opening,
                        sy_example *example) {
    const sy_tree *tree = &document->tree;
    const sy_source *source = &document->sources.items[index];
    bool named_person = source->kind == SAYSO_KIND_PERSON;
    SY_FEATURE(example, "kind", source->kind);
    bool has_sign = sy_describe_signs(document, source, opening, example);
    describe_party(tree, source->party, example);
    describe_string(source->role, ROLE_WORDS, example);
    describe_string(source->organization, ORGANIZATION_WORDS, example);
    if (!named_person)
        describe_string(source->name,
                        source->kind == SAYSO_KIND_ORGANIZATION ? ORGANIZATION_WORDS : ROLE_WORDS,
                        example);
    uint32_t searched = SY_MIN(source->mentions.count, (uint32_t)MENTIONS_SEARCHED);
    for (uint32_t i = 0, read = 0; i < searched && read < MENTIONS; i++) {
        uint32_t head = sy_range_head(tree, source->mentions.items[i]);
        if (head == SY_NO_TOKEN || sy_pos(tree, head) == SY_POS_PRONOUN ||
            (read && !has_description(tree, head)))
            continue;
        describe_mention(tree, head, example);
        if (!read && !named_person)
            describe_first_mention(tree, head, example);
        if (source->kind != SAYSO_KIND_ANONYMOUS)
            describe_context(tree, head, !read, example);
        read++;
    }
    return has_sign || !named_person || source->role || source->organization ||
           example->filled[DESCRIPTION_WORDS];
}

void sy_describe_speaking(const sy_document *document, uint32_t index, sy_example *example) {
    const sy_tree *tree = &document->tree;
    const sy_ranges *mentions = &document->sources.items[index].mentions;
    for (uint32_t i = 0; i < SY_MIN(mentions->count, (uint32_t)MENTIONS); i++) {
        uint32_t verb = sy_head(tree, sy_range_head(tree, mentions->items[i]));
        SY_FEATURE(example, "governor", sy_lemma(tree, verb));
        sy_add_embedding(example, NEAR_WORDS, sy_lemma(tree, verb));
        SY_EACH_CHILD (child, tree, verb, SY_REL(PREP))
            SY_FEATURE(example, "setting", sy_lemma(tree, sy_child(tree, child, SY_REL(POBJ))));
    }
}
