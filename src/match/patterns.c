/* Runs the programs of match/program.h. */
#include <string.h>

#include "match/lemmas.h"
#include "match/machine.h"
#include "text/lexicon_table.h"

/* An attempt that outgrows one of these fails, so no text makes it slow. */
enum { MOST_STEPS = 50000, MOST_CHOICES = 256, MOST_CHANGES = 1024 };

/* Where to go on after a failure. An instruction with several answers is run again. */
typedef struct {
    const sy_instruction *next;
    uint32_t cursor, changes;
    uint32_t last; /* its last answer, or SY_NO_TOKEN */
} choice;

typedef struct {
    const sy_tree *tree;
    sy_range sentence;
    choice now;
    uint32_t choice_count;
    uint32_t registers[SY_REGISTERS];
    choice choices[MOST_CHOICES];
    struct {
        uint32_t index, old;
    } changes[MOST_CHANGES + 1]; /* one step can make two */
} machine;

static void leave_choice(machine *m, const sy_instruction *next, uint32_t last) {
    m->choices[m->choice_count++] = (choice){next, m->now.cursor, m->now.changes, last};
}

static void set_register(machine *m, uint32_t index, uint32_t value) {
    m->changes[m->now.changes].index = index;
    m->changes[m->now.changes++].old = m->registers[index];
    m->registers[index] = value;
}

static void undo_changes(machine *m, uint32_t kept) {
    while (m->now.changes > kept) {
        m->now.changes--;
        m->registers[m->changes[m->now.changes].index] = m->changes[m->now.changes].old;
    }
}

/* How many tokens the instruction takes at the cursor; 0 when it fails. */
static uint32_t consume(machine *m, const sy_instruction *in, uint32_t last) {
    const sy_tree *tree = m->tree;
    uint32_t at = m->now.cursor;
    if (at < m->sentence.token_start || at >= m->sentence.token_end)
        return 0;
    uint64_t word = tree->text->tokens.items[at].word, lemma = tree->nodes[at].lemma;
    if (in->operation <= SY_OP_EXACT)
        return word == in->word || (in->operation == SY_OP_WORD && lemma == in->word);
    if (in->operation == SY_OP_SET)
        return sy_lexicon_get(sy_hash_join(in->word, word)) ||
               (lemma != word && sy_lexicon_get(sy_hash_join(in->word, lemma)));
    if (in->operation == SY_OP_NUMBER)
        return sy_in_number_range(tree->text, at, in);
    if (in->operation == SY_OP_CLASS)
        return sy_in_class(tree, at, in->a);
    int features = (int)in->b | (in->word ? SY_AS_WRITTEN : 0);
    uint32_t length = sy_lookup_featured(in->a, features, tree, at, last - 1).length;
    if (length > 1)
        leave_choice(m, in, length);
    return length;
}

/* Most ways fail at their first word, and are passed over by these bits. */
static inline uint64_t opener_bits(const sy_tree *tree, uint32_t at) {
    if (at >= tree->count)
        return SY_ANY_OPENER;
    const sy_token *token = &tree->text->tokens.items[at];
    return sy_opener_bit(token->word) | sy_opener_bit(tree->nodes[at].lemma) |
           (token->kind == SY_TOKEN_NUMBER ? SY_NUMBER_OPENER : 0);
}

static void enter_alternatives(machine *m, const sy_instruction *in) {
    uint64_t bits = opener_bits(m->tree, m->now.cursor);
    while (in->operation == SY_OP_FORK && m->choice_count < MOST_CHOICES) {
        const sy_instruction *other = &sy_pattern_code[in->b];
        bool first = in[1].openers & bits;
        if (first && (other->openers & bits))
            leave_choice(m, other, SY_NO_TOKEN);
        in = first ? in + 1 : other;
    }
    m->now.next = in;
}

static bool move(machine *m, const sy_instruction *in, uint32_t last) {
    do {
        last = sy_along_axis(m->tree, in, m->now.cursor, last);
        if (last < m->sentence.token_start || last > m->sentence.token_end)
            return false;
    } while (!(in[1].openers & opener_bits(m->tree, last)));
    leave_choice(m, in, last);
    m->now.cursor = last;
    return true;
}

/* Runs one instruction. False when it fails. */
static bool step(machine *m) {
    const sy_instruction *in = m->now.next++;
    uint32_t last = m->now.last;
    m->now.last = SY_NO_TOKEN;
    switch (in->operation) {
    case SY_OP_MOVE:
        return move(m, in, last);
    case SY_OP_FORK:
        enter_alternatives(m, in);
        return true;
    case SY_OP_JUMP:
        m->now.next = &sy_pattern_code[in->b];
        return true;
    case SY_OP_SAVE:
        set_register(m, in->a, m->now.cursor);
        return true;
    case SY_OP_ARRIVE:
        return m->now.cursor == m->registers[in->a];
    case SY_OP_ENTER:
        set_register(m, in->a, m->now.cursor);
        set_register(m, in->a + 1U, m->choice_count);
        m->now.cursor = m->registers[in->b];
        return true;
    case SY_OP_LEAVE:
        m->now.cursor = m->registers[in->a];
        m->choice_count = m->registers[in->a + 1];
        return true;
    case SY_OP_ZERO:
    case SY_OP_COUNT:
        set_register(m, in->a, in->operation == SY_OP_ZERO ? 0 : m->registers[in->a] + 1);
        return m->registers[in->a] <= in->b;
    case SY_OP_FAIL:
        return false;
    default:
        last = consume(m, in, last);
        m->now.cursor += last;
        return last != 0;
    }
}

/* A failure leaves the registers as they were. */
static bool run(machine *m, const sy_rule *rule, uint32_t at) {
    m->now = (choice){&sy_pattern_code[rule->start], at, 0, SY_NO_TOKEN};
    m->choice_count = 0;
    for (int steps = 0;
         steps < MOST_STEPS && m->choice_count < MOST_CHOICES && m->now.changes < MOST_CHANGES;
         steps++) {
        if (m->now.next->operation == SY_OP_ACCEPT)
            return true;
        if (step(m))
            continue;
        if (!m->choice_count)
            break;
        undo_changes(m, m->choices[--m->choice_count].changes);
        m->now = m->choices[m->choice_count];
    }
    undo_changes(m, 0);
    return false;
}

static inline bool may_be_anchor(const sy_pattern_file *file, uint32_t name, uint64_t word) {
    uint32_t bit = sy_anchor_bit(word, name);
    return file->filter[bit / 64] >> bit % 64 & 1;
}

static inline uint64_t anchored_by(const sy_pattern_file *file, uint64_t word) {
    if (!may_be_anchor(file, 0, word))
        return 0;
    const sy_anchor *slot;
    for (uint32_t at = sy_anchor_slot(word); (slot = &file->words[at & file->word_mask])->rules;
         at++)
        if (slot->key == word)
            break;
    return slot->rules;
}

/* Those of the rules that can start with the token. */
static inline uint64_t candidates(const sy_tree *tree, const sy_pattern_file *file, uint64_t rules,
                                  uint32_t at) {
    uint64_t word = tree->text->tokens.items[at].word, lemma = tree->nodes[at].lemma;
    uint64_t found = anchored_by(file, word) | (lemma == word ? 0 : anchored_by(file, lemma));
    for (const sy_anchor *kind = file->classes; (rules & file->class_rules) && kind->rules; kind++)
        if ((kind->rules & rules & ~found) && sy_in_class(tree, at, (sy_token_class)kind->key))
            found |= kind->rules;
    return found & rules;
}

/* Not inlined, so that a token at which nothing starts does not pay for the machine's frame. */
__attribute__((noinline)) static bool run_rules(const sy_tree *tree, const sy_pattern_file *file,
                                                uint64_t rules, uint32_t at, sy_hit *hit) {
    machine m;
    m.tree = tree;
    m.sentence = tree->text->sentences.items[tree->text->tokens.items[at].sentence];
    memset(m.registers, 0, sizeof hit->captures); /* a program sets the others before use */
    for (; rules; rules &= rules - 1) {
        const sy_rule *rule = &file->rules[__builtin_ctzll(rules)];
        if (!run(&m, rule, at))
            continue;
        if (hit) {
            *hit = (sy_hit){rule->pattern, rule->line, {at, m.now.cursor}};
            memcpy(hit->captures, m.registers, sizeof hit->captures);
        }
        return true;
    }
    return false;
}

bool sy_match_rules(const sy_tree *tree, const sy_pattern_file *file, uint64_t rules, uint32_t at,
                    sy_hit *hit) {
    return at < tree->count && (rules = candidates(tree, file, rules, at)) &&
           run_rules(tree, file, rules, at, hit);
}

/* Stages ask at every token, and the filter answers most of them. */
bool sy_match_at(const sy_tree *tree, int patterns, uint32_t at, sy_hit *hit) {
    const sy_pattern_file *file = &sy_pattern_files[patterns >> SY_NAME_BITS];
    uint32_t name = (uint32_t)patterns % (1 << SY_NAME_BITS);
    uint64_t rules = file->named[name];
    return at < tree->count &&
           ((rules & file->class_rules) ||
            may_be_anchor(file, name, tree->text->tokens.items[at].word) ||
            may_be_anchor(file, name, tree->nodes[at].lemma)) &&
           sy_match_rules(tree, file, rules, at, hit);
}

bool sy_match_in(const sy_tree *tree, int patterns, sy_range range, sy_hit *hit) {
    for (uint32_t at = range.token_start; at < SY_MIN(range.token_end, tree->count); at++)
        if (sy_match_at(tree, patterns, at, hit))
            return true;
    return false;
}
