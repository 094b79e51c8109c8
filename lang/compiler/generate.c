/* Turns a parsed pattern into a program, and finds what it can start with. */
#include "expressions.h"
#include "text/lexicon_table.h"

enum { SMALLEST_SET = 3 };

typedef struct {
    pattern_set *set;
    const source *where;
    uint16_t free; /* the first register that nothing around this expression uses */
    uint16_t
        subject; /* the register with the start of what a condition is on; the next has its end */
} scope;

static uint32_t put(scope s, sy_operation operation, uint32_t a) {
    if (!SY_PUSH(&s.set->c->arena, s.set->code, (sy_instruction){operation, (uint16_t)a}))
        fail(s.where, "out of memory");
    return s.set->code.count - 1;
}

static void put_whole(scope s, sy_instruction instruction) {
    uint32_t at = put(s, instruction.operation, 0);
    s.set->code.items[at] = instruction;
}

/* Makes an earlier fork or jump lead to the next instruction. */
static void land(scope s, uint32_t from) { s.set->code.items[from].b = s.set->code.count; }

static uint16_t reserve(scope *s) {
    if (s->free == SY_REGISTERS)
        fail(s->where, "the conditions are nested too deeply");
    return s->free++;
}

/* The most tokens that it can consume. */
static uint32_t longest(const compiler *c, const expression *e) {
    switch (e->kind) {
    case TOKEN:
        return e->instruction.operation == SY_OP_LIST ? c->lists.items[e->instruction.a].longest
                                                      : 1;
    case SEQUENCE:
        return longest(c, e->left) + longest(c, e->right);
    case EITHER: {
        uint32_t left = longest(c, e->left), right = longest(c, e->right);
        return SY_MAX(left, right);
    }
    case REPEAT:
        return e->count * longest(c, e->left);
    case GAP:
        return e->count;
    case CAPTURE:
    case PROVIDED:
        return longest(c, e->left);
    default:
        return 0;
    }
}

static void put_expression(scope s, const expression *e);

/* Reserves the two registers of SY_OP_ENTER, and returns the first. */
static uint16_t reserve_pair(scope *s) {
    uint16_t first = reserve(s);
    reserve(s);
    return first;
}

/* A condition that has held is not tried in another way. */
static void put_condition(scope s, const expression *e) {
    uint16_t kept = reserve_pair(&s);
    sy_instruction move = e->instruction;
    bool from_end = move.a == SY_AXIS_NEXT || move.a == SY_AXIS_LATER;
    put_whole(s,
              (sy_instruction){SY_OP_ENTER, kept, e->kind == MOVE ? s.subject + from_end : kept});
    uint32_t fork = e->kind == FAILS ? put(s, SY_OP_FORK, 0) : 0;
    if (e->kind == MOVE) {
        if (move.a == SY_AXIS_PREV || move.a == SY_AXIS_NEXT)
            move.b = move.a == SY_AXIS_PREV ? longest(s.set->c, e->left) : 1;
        put_whole(s, move);
    }
    put_expression(s, e->left);
    if (e->kind == MOVE && move.a == SY_AXIS_PREV)
        put(s, SY_OP_ARRIVE, s.subject);
    put(s, SY_OP_LEAVE, kept);
    if (e->kind == FAILS) {
        put(s, SY_OP_FAIL, 0);
        land(s, fork);
    }
}

static void put_provided(scope s, const expression *e) {
    uint16_t start = reserve(&s), end = reserve_pair(&s);
    put(s, SY_OP_SAVE, start);
    put_expression(s, e->left);
    put_whole(s, (sy_instruction){SY_OP_ENTER, end, start});
    s.subject = start;
    put_expression(s, e->right);
    put(s, SY_OP_LEAVE, end);
}

static void put_repeat(scope s, const expression *e) {
    uint16_t counter = reserve(&s);
    if (e->count > 1)
        put(s, SY_OP_ZERO, counter);
    uint32_t fork = put(s, SY_OP_FORK, 0);
    if (e->count > 1)
        put_whole(s, (sy_instruction){SY_OP_COUNT, counter, e->count});
    put_expression(s, e->left);
    if (e->count > 1)
        put_whole(s, (sy_instruction){SY_OP_JUMP, .b = fork});
    land(s, fork);
}

static const expression *first_choice(const expression *e) {
    return e->kind == EITHER ? e->left : e;
}

static const expression *other_choices(const expression *e) {
    return e->kind == EITHER ? e->right : NULL;
}

static bool starts_with_word(const expression *e) {
    return e && first_choice(e)->kind == TOKEN &&
           first_choice(e)->instruction.operation == SY_OP_WORD;
}

/* Single words in a row become one look-up. */
static void put_either(scope s, const expression *e) {
    const expression *rest = e;
    uint64_t key = 0, openers = 0;
    int words = 0;
    for (; starts_with_word(rest); rest = other_choices(rest), words++) {
        key = sy_hash_join(key, first_choice(rest)->instruction.word);
        openers |= sy_opener_bit(first_choice(rest)->instruction.word);
    }
    bool set = words >= SMALLEST_SET;
    rest = set ? rest : e->right;
    uint32_t fork = rest ? put(s, SY_OP_FORK, 0) : 0;
    for (const expression *word = e; set && word != rest; word = other_choices(word))
        add_key(s.set->c, sy_hash_join(key, first_choice(word)->instruction.word), SY_IS_ENTRY);
    if (set)
        put_whole(s, (sy_instruction){SY_OP_SET, .word = key, .openers = openers});
    else
        put_expression(s, e->left);
    if (!rest)
        return;
    uint32_t jump = put(s, SY_OP_JUMP, 0);
    land(s, fork);
    put_expression(s, rest);
    land(s, jump);
}

static void put_expression(scope s, const expression *e) {
    switch (e->kind) {
    case TOKEN:
        put_whole(s, e->instruction);
        break;
    case SEQUENCE:
        put_expression(s, e->left);
        put_expression(s, e->right);
        break;
    case EITHER:
        put_either(s, e);
        break;
    case REPEAT:
        put_repeat(s, e);
        break;
    case GAP:
        put_whole(s, (sy_instruction){SY_OP_MOVE, SY_AXIS_LATER, e->count + 1});
        break;
    case CAPTURE:
        put(s, SY_OP_SAVE, 2 * e->count);
        put_expression(s, e->left);
        put(s, SY_OP_SAVE, 2 * e->count + 1);
        break;
    case PROVIDED:
        put_provided(s, e);
        break;
    default:
        put_condition(s, e);
    }
}

static bool is_chosen(const sy_instruction *in, const entry *candidate) {
    return !in->b || (candidate->value & in->b);
}

static uint64_t openers_of_list(const word_list *list, const sy_instruction *in) {
    uint64_t openers = 0;
    for (uint32_t i = 0; i < list->entries.count; i++)
        if (is_chosen(in, &list->entries.items[i]))
            openers |= sy_opener_bit(list->entries.items[i].first_word);
    return openers;
}

/* Those of all later instructions are known. */
static uint64_t openers_of(const pattern_set *set, uint32_t at) {
    const sy_instruction *code = set->code.items, *in = &code[at];
    switch (in->operation) {
    case SY_OP_WORD:
    case SY_OP_EXACT:
        return sy_opener_bit(in->word);
    case SY_OP_SET:
        return in->openers;
    case SY_OP_NUMBER:
        return SY_NUMBER_OPENER;
    case SY_OP_LIST:
        return openers_of_list(&set->c->lists.items[in->a], in);
    case SY_OP_FORK:
        return in[1].openers | code[in->b].openers;
    case SY_OP_JUMP:
        return in->b > at ? code[in->b].openers : SY_ANY_OPENER;
    case SY_OP_ENTER:
        return in->a == in->b ? in[1].openers : SY_ANY_OPENER;
    case SY_OP_SAVE:
    case SY_OP_ZERO:
    case SY_OP_COUNT:
        return in[1].openers;
    default:
        return SY_ANY_OPENER;
    }
}

void generate(pattern_set *set, const source *where, const expression *pattern) {
    scope s = {set, where, 2 * SY_MOST_CAPTURES};
    uint32_t start = set->code.count;
    put_expression(s, pattern);
    put(s, SY_OP_ACCEPT, 0);
    for (uint32_t at = set->code.count; at-- > start;)
        set->code.items[at].openers = openers_of(set, at);
}

static void add_anchor(compiler *c, anchors *list, uint64_t key, uint64_t rule) {
    uint32_t at = 0;
    while (at < list->count && list->items[at].key != key)
        at++;
    if (at < list->count || SY_PUSH(&c->arena, *list, (sy_anchor){key}))
        list->items[at].rules |= rule;
}

bool find_anchors(compiler *c, const expression *e, uint64_t rule, anchors *words,
                  anchors *classes) {
    const sy_instruction *in = &e->instruction;
    if (e->kind >= HOLDS)
        return true;
    if (e->kind == GAP) {
        add_anchor(c, classes, SY_CLASS_ANY, rule);
        return true;
    }
    if (e->kind != TOKEN) {
        bool empty = find_anchors(c, e->left, rule, words, classes);
        if (e->kind == EITHER)
            return find_anchors(c, e->right, rule, words, classes) || empty;
        if (e->kind == SEQUENCE)
            return empty && find_anchors(c, e->right, rule, words, classes);
        return empty || e->kind == REPEAT;
    }
    if (in->operation == SY_OP_LIST) {
        const word_list *list = &c->lists.items[in->a];
        for (uint32_t i = 0; i < list->entries.count; i++)
            if (is_chosen(in, &list->entries.items[i]))
                add_anchor(c, words, list->entries.items[i].first_word, rule);
    } else if (in->operation <= SY_OP_EXACT) {
        add_anchor(c, words, in->word, rule);
    } else {
        add_anchor(c, classes, in->operation == SY_OP_CLASS ? in->a : SY_CLASS_DIGITS, rule);
    }
    return false;
}
