#include "check/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "match/lemmas.h"
#include "text/excerpt.h"

/* ---- Findings ---- */

sayso_finding *sy_report(sy_draft *draft, sy_rule_number rule, sy_range words, const char *format,
                         ...) {
    sayso_finding finding = {.rule = sayso_rule_at(rule), .words = ""};
    finding.severity = sayso_style_severity(draft->style, finding.rule);
    if (finding.severity == SAYSO_SEVERITY_OFF)
        return NULL;
    char message[512]; /* what goes into it is cut far shorter */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    finding.message = sy_arena_string(&draft->kept, message);
    if (!sy_range_empty(words)) {
        finding.span = sy_range_span(draft->text, words);
        finding.words = sy_draft_words(draft, words, SY_MANY_WORDS);
    }
    if (!SY_PUSH(&draft->kept, draft->findings, finding))
        return NULL;
    return &draft->findings.items[draft->findings.count - 1];
}

const char *sy_draft_words(sy_draft *draft, sy_range range, size_t most) {
    sayso_span span = sy_range_span(draft->text, range);
    return sy_excerpt_of(&draft->kept, draft->text->bytes + span.byte_start,
                         span.byte_end - span.byte_start, most);
}

const char *sy_draft_name(sy_draft *draft, const char *name) {
    return name ? sy_excerpt_of(&draft->kept, name, strlen(name), SY_FEW_WORDS) : "";
}

/* ---- Wording ---- */

sy_range sy_find(const sy_draft *draft, int patterns, sy_range range) {
    sy_hit hit;
    return sy_match_in(draft->tree, patterns, range, &hit) ? hit.range : (sy_range){0};
}

sy_range sy_find_in_style(const sy_draft *draft, int patterns, sy_word_list list, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        uint32_t added = sy_style_adds(draft->style, list, draft->text, at);
        sy_range found =
            added ? (sy_range){at, at + added} : sy_find(draft, patterns, (sy_range){at, at + 1});
        if (!sy_range_empty(found) && !sy_style_removes(draft->style, list, draft->text, found))
            return found;
    }
    return (sy_range){0};
}

sy_match sy_house_entry(const sy_draft *draft, sy_lexicon_name built_in, sy_word_list list,
                        uint32_t at) {
    sy_match match = sy_lookup_inflected(built_in, draft->tree, at);
    uint32_t added = sy_style_adds(draft->style, list, draft->text, at);
    if (added > match.length)
        match = (sy_match){added, 0};
    sy_range words = {at, at + match.length};
    return sy_style_removes(draft->style, list, draft->text, words) ? (sy_match){0} : match;
}
