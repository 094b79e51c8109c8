/* What a draft holds against whom. The transformer takes most of a check's time, so it reads only
 * the mentions that a finding or the table could rest on. */
#include <stdlib.h>

#include "check/foreground.h"
#include "lang/accusations.h"

static int by_mention(const void *left, const void *right) {
    const sy_blame *a = left, *b = right;
    if (a->mention != b->mention)
        return a->mention < b->mention ? -1 : 1;
    return a->kind != b->kind ? (int)b->kind - (int)a->kind : (int)(a->predicate - b->predicate);
}

/* A word of the house's own counts against the subject of its clause. */
static void add_listed(sy_draft *draft, uint32_t at) {
    bool wrong = sy_style_adds(draft->style, SY_WORDS_WRONGDOING, draft->text, at);
    if (!wrong && !sy_style_adds(draft->style, SY_WORDS_OPINIONS, draft->text, at))
        return;
    sy_clause clause = sy_clause_of(draft->tree, sy_clause_verb(draft->tree, at));
    bool accusing = sy_fits(draft->document, SY_REPLIES_ACCUSING, clause.group.verb);
    bool alleged = accusing || sy_fits(draft->document, SY_REPLIES_ACCUSING, clause.governor);
    sy_blame blame = {accusing ? clause.patient : clause.agent, clause.group.verb,
                      alleged ? SY_BLAME_ALLEGED : SY_BLAME_STATED, wrong, !wrong};
    if (blame.mention != SY_NO_TOKEN && !clause.negated)
        SY_PUSH(&draft->scratch, draft->blames, blame);
}

static void apply_house_lists(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->blames.count; i++) {
        sy_blame *blame = &draft->blames.items[i];
        sy_range words = sy_subtree(draft->tree, blame->predicate);
        if (sy_style_removes(draft->style, SY_WORDS_WRONGDOING, draft->text, words) ||
            sy_style_removes(draft->style, SY_WORDS_OPINIONS, draft->text, words))
            blame->confidence = blame->criticism = 0;
    }
    for (uint32_t at = 0; at < draft->tree->count; at++)
        add_listed(draft, at);
}

static bool can_matter(const sy_draft *draft, uint32_t mention, sy_predicates predicates,
                       bool background) {
    if (predicates.count == 1 && sy_fits(draft->document, SY_MENTIONS_MERE_SPEAKER, mention))
        return false;
    const sy_party *accused = sy_accused_at(draft, mention);
    return (accused && (background || sy_is_foreground(draft, accused, mention))) ||
           sy_may_be_attacked(draft, mention);
}

static void read_mentions(sy_draft *draft, bool background) {
    draft->blames.count = 0;
    for (uint32_t at = 0; at < draft->tree->count; at++) {
        sy_predicates predicates = sy_predicates_of(draft->document, at);
        if (predicates.count && can_matter(draft, at, predicates, background))
            sy_weigh_mention(&draft->scratch, draft->reader, at, predicates, &draft->blames);
    }
    if (draft->style)
        apply_house_lists(draft);
    if (draft->blames.count)
        qsort(draft->blames.items, draft->blames.count, sizeof(sy_blame), by_mention);
}

/* No finding starts from the background, which matters only for the table, or once something in
 * the foreground may be queried. */
void sy_gather_blames(sy_draft *draft) {
    bool whole = !draft->without_table || sy_is_simple(draft), queried = false;
    read_mentions(draft, whole);
    for (uint32_t i = 0; !whole && i < draft->blames.count; i++)
        queried |= sy_may_be_queried(draft, &draft->blames.items[i]);
    if (queried)
        read_mentions(draft, true);
}
