/* Style sheets: which of their rules apply to an element. Selectors are read that are made of tags,
 * classes and ids, inside one another. */
#include "base/hash.h"
#include "read/web/css.h"

enum {
    MAX_RULES = 100000,
    MAX_STEPS = 8,
    MAX_SELECTOR_BYTES = 400,
    MAX_COMPARED = 1 << 30, /* past this, a rule that hides applies wherever its last name stands */
    MAX_RULES_A_NAME = 32,
    TAG_RANK = 1,
    CLASS_RANK = 1 << 8,
    ID_RANK = 1 << 16,
    IMPORTANT_RANK = 1 << 24,
    SHEET_EFFECTS = SY_CSS_SHRUNK - 1
};

typedef struct {
    sy_slice names; /* "p.note#first" */
    bool child;     /* of the step before */
} step;

typedef struct sy_css_rule {
    const step *steps;
    uint32_t step_count, rank;
    int effects;
    sy_colors colors;
    int32_t earlier; /* the rule before it that ends in the same name */
} rule;

static bool is_name_byte(char byte) {
    return sy_is_alphanumeric(byte) || byte == '-' || byte == '_' || byte & 0x80;
}

/* Takes "p", ".note" or "#first" off `*rest`. Empty for anything else. */
static sy_slice take_name(sy_slice *rest) {
    size_t size = sy_slice_starts(*rest, ".") || sy_slice_starts(*rest, "#");
    while (size < rest->size && is_name_byte(rest->data[size]))
        size++;
    sy_slice name = {rest->data, size};
    *rest = sy_slice_from(*rest, size);
    return name;
}

static uint64_t key_of(char sign, sy_slice word) {
    return sy_hash_bytes(sy_hash_step(SY_HASH_START, (unsigned char)sign), word.data, word.size);
}

static GumboTag element_named(sy_slice name) {
    return gumbo_tagn_enum(name.data, (unsigned)name.size);
}

static uint64_t element_key(GumboTag element) { return sy_hash_join(SY_HASH_START, element); }

static uint64_t name_key(sy_slice name) {
    return is_name_byte(name.data[0]) ? element_key(element_named(name))
                                      : key_of(name.data[0], sy_slice_from(name, 1));
}

/* Fills `steps`, and `*last` with the last name. False where there is more to the selector than is
 * read here, as in "input:checked ~ .rest". */
static bool parse(sy_slice selector, rule *parsed, step *steps, sy_slice *last) {
    bool whole = true, child = false;
    while (selector.size) {
        sy_slice names = {selector.data, 0};
        for (sy_slice name; (name = take_name(&selector)).size; names.size += name.size) {
            *last = name;
            parsed->rank += name.data[0] == '#'   ? ID_RANK
                            : name.data[0] == '.' ? CLASS_RANK
                                                  : TAG_RANK;
        }
        if (names.size && parsed->step_count < MAX_STEPS)
            steps[parsed->step_count++] = (step){names, child};
        else
            whole &= !names.size;
        child &= !names.size;
        if (selector.size) {
            child |= selector.data[0] == '>';
            whole &= selector.data[0] == '>' || sy_ascii_space(selector.data[0]);
            selector = sy_slice_from(selector, 1);
        }
    }
    return whole;
}

static void add_rule(sy_html *html, sy_css_rules *rules, sy_slice selector, sy_css_style style,
                     bool conditional) {
    sy_arena *arena = &html->arena;
    int effects = style.effects;
    step steps[MAX_STEPS];
    sy_slice last = {0};
    rule added = {.rank = effects & SY_CSS_IMPORTANT ? IMPORTANT_RANK : 0,
                  .effects = effects,
                  .colors = style.colors};
    if (selector.size > MAX_SELECTOR_BYTES ||
        rules->list.count + rules->may_show.count >= MAX_RULES)
        return;
    selector = sy_slice_of(sy_arena_text(arena, selector.data, selector.size));
    bool sure = parse(selector, &added, steps, &last) && !conditional;
    bool colored = style.colors.text || style.colors.shading;
    html->styled_elsewhere |= colored && !sure && !sy_slice_starts(selector, "a:");
    if (!last.size)
        return;
    if (!sure && effects & SY_CSS_SHOWN)
        sy_map_put(arena, &rules->may_show, name_key(last), 1);
    if (!sure || !(added.steps = sy_arena_copy(arena, steps, added.step_count, sizeof *steps)))
        return;
    added.earlier = sy_map_get(&rules->last, name_key(last), SAYSO_NONE);
    if (SY_PUSH(arena, rules->list, added))
        sy_map_put(arena, &rules->last, name_key(last), (int32_t)rules->list.count - 1);
}

static bool always_applies(sy_slice at_rule) {
    return sy_slice_starts(at_rule, "@layer") ||
           (sy_slice_take(&at_rule, "@media") &&
            sy_slice_among(sy_slice_trim(at_rule), "all|screen|only screen|not print"));
}

void sy_css_read_sheet(sy_html *html, sy_css_rules *rules, sy_slice css) {
    size_t conditions = 0; /* open @media rules and the like */
    bool print = false;
    while (css.size) {
        sy_slice selectors = sy_css_take_until(&css, '{');
        for (size_t at = 0; at < selectors.size;) {
            char byte = selectors.data[at++];
            conditions -= byte == '}' && conditions;
            if (byte == '}' || byte == ';') {
                selectors = sy_slice_trim(sy_slice_from(selectors, at));
                at = 0;
            }
        }
        print = conditions ? print : sy_slice_is(selectors, "@media print");
        if (sy_slice_starts(selectors, "@")) {
            conditions += conditions || !always_applies(selectors);
            continue;
        }
        sy_slice declarations = sy_css_take_until(&css, '}');
        sy_css_style style = {sy_css_effects(declarations, false),
                              html->styled_elsewhere ? (sy_colors){0}
                                                     : sy_css_colors(declarations)};
        bool matters = style.effects & SHEET_EFFECTS || style.colors.text || style.colors.shading;
        while (matters && !print && selectors.size)
            add_rule(html, rules, sy_css_take_until(&selectors, ','), style, conditions);
    }
}

static bool has_word(sy_slice words, sy_slice word) {
    while (words.size) {
        sy_slice own = sy_css_take_until(&words, ' ');
        if (own.size == word.size && !memcmp(own.data, word.data, word.size))
            return true;
    }
    return false;
}

static bool has_names(const sy_html_node *node, sy_slice names) {
    for (sy_slice name; (name = take_name(&names)).size;) {
        sy_attribute kind = name.data[0] == '#' ? SY_ATTRIBUTE_ID : SY_ATTRIBUTE_CLASS;
        bool has = is_name_byte(name.data[0])
                       ? node->element != GUMBO_TAG_UNKNOWN && node->element == element_named(name)
                       : has_word(sy_html_attribute(node, kind), sy_slice_from(name, 1));
        if (!has)
            return false;
    }
    return true;
}

/* Takes the nearest ancestor that fits each step, and never goes back. */
static bool applies(const sy_html_node *nodes, sy_css_rules *rules, const rule *tried,
                    uint32_t node) {
    if (rules->compared > MAX_COMPARED)
        return tried->effects & (SY_CSS_HIDDEN | SY_CSS_STRUCK | SY_CSS_NOTE);
    bool exact = true;
    for (uint32_t left = tried->step_count; left; node = nodes[node].parent) {
        const step *next = &tried->steps[left - 1];
        rules->compared += (next->names.size + 1) *
                           (16 + sy_html_attribute(&nodes[node], SY_ATTRIBUTE_CLASS).size);
        if (has_names(&nodes[node], next->names)) {
            exact = next->child;
            left--;
        } else if (exact) {
            return false;
        }
        if (!node && left)
            return false;
    }
    return true;
}

typedef struct {
    uint32_t value;
    uint64_t rank; /* of the rule that set it, with its place in the sheets */
} setting;

typedef struct {
    int effects;
    setting display, text, shading;
} cascade;

static void offer(setting *winner, bool stated, uint32_t value, uint64_t rank) {
    if (stated && rank > winner->rank)
        *winner = (setting){value, rank};
}

static void apply_rules(const sy_html_node *nodes, sy_css_rules *rules, uint32_t node, uint64_t key,
                        cascade *found) {
    int32_t at = sy_map_get(&rules->last, key, SAYSO_NONE);
    for (int seen = 0; at != SAYSO_NONE && seen < MAX_RULES_A_NAME;
         seen++, at = rules->list.items[at].earlier) {
        const rule *tried = &rules->list.items[at];
        if (!applies(nodes, rules, tried, node))
            continue;
        uint64_t rank = (uint64_t)tried->rank << 32 | (uint32_t)at;
        int display = tried->effects & (SY_CSS_HIDDEN | SY_CSS_SHOWN);
        found->effects |= tried->effects & SHEET_EFFECTS & ~display;
        offer(&found->display, display,
              display & SY_CSS_HIDDEN && !sy_map_get(&rules->may_show, key, 0), rank);
        offer(&found->text, tried->colors.text, tried->colors.text, rank);
        offer(&found->shading, tried->colors.shading, tried->colors.shading, rank);
    }
}

sy_css_style sy_css_sheet_style(const sy_html_node *nodes, sy_css_rules *rules, uint32_t node) {
    const sy_html_node *element = &nodes[node];
    cascade found = {0};
    if (!rules->list.count)
        return (sy_css_style){0};
    sy_slice id = sy_html_attribute(element, SY_ATTRIBUTE_ID);
    apply_rules(nodes, rules, node, element_key(element->element), &found);
    if (id.size)
        apply_rules(nodes, rules, node, key_of('#', id), &found);
    for (sy_slice names = sy_html_attribute(element, SY_ATTRIBUTE_CLASS); names.size;)
        apply_rules(nodes, rules, node, key_of('.', sy_css_take_until(&names, ' ')), &found);
    return (sy_css_style){found.effects | (found.display.value ? SY_CSS_HIDDEN : 0),
                          {.text = found.text.value, .shading = found.shading.value}};
}
