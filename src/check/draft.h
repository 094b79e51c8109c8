/* A draft under check: what every family of rules reads, and where it leaves its findings.
 * The rules are policy. They ask the analysis who is meant, src/syntax for phrases and clauses,
 * and lang/en/check for wording. */
#ifndef SY_DRAFT_H
#define SY_DRAFT_H

#include "analyze/accusations/accusations.h"
#include "analyze/parties.h"
#include "analyze/statements/coverage.h"
#include "analyze/tokens.h"
#include "base/positions.h"
#include "check/style.h"
#include "lang/check.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

/* A rule looks no further than this many tokens from where it stands, which keeps it linear. */
enum { SY_REACH = 60 };

/* The more words and names a story has, the more of it is background and the more chances a rule
 * has to be wrong, so the doubtful rules ask for more evidence. A brief has no background. */
typedef enum { SY_SCOPE_BRIEF, SY_SCOPE_SIMPLE, SY_SCOPE_FULL, SY_SCOPE_LONG } sy_scope;

typedef struct {
    const sy_statement *first; /* that is more than a refusal; or NULL */
    uint32_t head;             /* of the words that bring the source in */
    bool hidden; /* anonymous, and not on the record as a spokesperson or a body's staff is */
} sy_speaker;

/* One sentence's charge against one named party. */
typedef struct {
    const sy_party *accused;
    sy_blame blame;
    sy_range words;
    sayso_accusation_status status;
    const sy_statement *statement; /* that makes it, or NULL */
    const char *accuser;           /* NULL where the text does not say */
} sy_accusation;

/* When memory runs out a rule stops early, and the caller sees that in the arenas. */
typedef struct {
    const sy_document *document;
    const sy_tree *tree;
    const sy_text *text;
    const sy_token *tokens;
    const sayso_style *style; /* may be NULL */
    bool without_table;
    sy_arena scratch;
    sy_arena kept; /* owns the findings and the table */
    sy_lines lines;
    sy_close_reader *reader;

    const sy_statement **content_of; /* for each token, the innermost statement said that has it */
    const sy_statement **cited_in;   /* for each sentence, the last whose source or cue is there */
    sy_speaker *speakers;            /* indexed as the sources */
    sy_range headline;               /* where the text has one */
    sy_range lead;
    sy_scope scope;
    bool crowded;     /* it names many people and bodies */
    bool commentary;  /* it is no brief, and often says "I" or "you", asks or exclaims */
    sy_blames blames; /* as the house's lists change them */
    SY_LIST(sy_accusation) accusations;

    SY_LIST(sayso_finding) findings;
    SY_LIST(sayso_accusation) table;
} sy_draft;

/* The steps of a check, in order. The first four fill in the draft. */
void sy_survey_draft(sy_draft *draft);
void sy_find_hidden_speakers(sy_draft *draft);
void sy_gather_blames(sy_draft *draft);
void sy_find_accusations(sy_draft *draft);
void sy_check_accusations(sy_draft *draft);
void sy_check_anonymity(sy_draft *draft);
void sy_check_attacks(sy_draft *draft);
void sy_check_attribution(sy_draft *draft);
void sy_check_second_hand(sy_draft *draft);
void sy_check_names(sy_draft *draft);
void sy_check_quotations(sy_draft *draft);
void sy_check_figures(sy_draft *draft);
void sy_apply_waivers(sy_draft *draft, uint32_t rules_run, sayso_findings *findings);

/* Adds a finding. NULL where the rule is off, or memory ran out. The finding may be changed until
 * the next is added. No message may hold both a name and an anonymous source. */
sayso_finding *sy_report(sy_draft *draft, sy_rule_number rule, sy_range words, const char *format,
                         ...) __attribute__((format(printf, 4, 5)));

/* Words of the text, or a name, on one line and cut short. They live as long as the findings. */
const char *sy_draft_words(sy_draft *draft, sy_range range, size_t most);
const char *sy_draft_name(sy_draft *draft, const char *name);
enum { SY_FEW_WORDS = 60, SY_MANY_WORDS = 120 }; /* bytes */

/* The first place in a range where one of the patterns starts, or an empty range. */
sy_range sy_find(const sy_draft *draft, int patterns, sy_range range);

/* The same with a house's additions to a list, and less what it has taken out. */
sy_range sy_find_in_style(const sy_draft *draft, int patterns, sy_word_list list, sy_range range);

/* The longest entry of a word list at a token, as the house has changed it. */
sy_match sy_house_entry(const sy_draft *draft, sy_lexicon_name built_in, sy_word_list list,
                        uint32_t at);

/* The named party that a mention would be accused as, or NULL. */
const sy_party *sy_accused_at(const sy_draft *draft, uint32_t mention);

/* Whether an unnamed source speaks where the mention stands, and it means someone named. */
bool sy_may_be_attacked(const sy_draft *draft, uint32_t mention);

/* The other outlet that a statement is taken from, or NULL. */
const sy_party *sy_outlet_of(const sy_draft *draft, const sy_statement *statement);

static inline bool sy_contains(const sy_draft *draft, int patterns, sy_range range) {
    return sy_match_in(draft->tree, patterns, range, NULL);
}

static inline bool sy_is_brief(const sy_draft *draft) { return draft->scope == SY_SCOPE_BRIEF; }
static inline bool sy_is_simple(const sy_draft *draft) { return draft->scope <= SY_SCOPE_SIMPLE; }

/* Where few are named, whoever is spoken of is likely to be a subject of the story. */
static inline bool sy_is_close_knit(const sy_draft *draft) {
    return sy_is_simple(draft) && !draft->crowded;
}

/* The parser may take a dateline for part of the story's first subject. */
static inline uint32_t sy_story_start(const sy_draft *draft, uint32_t at) {
    return sy_after_dateline(draft->document, sy_sentence_at(draft->document, at));
}

/* A token's sentence, as far as the rules reach. */
static inline sy_range sy_near(const sy_draft *draft, uint32_t at) {
    return sy_around(draft->document, at, SY_REACH);
}

/* NULL for SAYSO_NONE. */
static inline const sy_source *sy_source_at(const sy_draft *draft, int32_t index) {
    return index == SAYSO_NONE ? NULL : &draft->document->sources.items[index];
}

/* Whether a statement tells the reader something, as a refusal or a belief does not. */
static inline bool sy_informs(const sy_statement *statement) {
    return statement->mode == SAYSO_MODE_SAID && statement->stance != SAYSO_STANCE_DECLINES &&
           statement->stance != SAYSO_STANCE_UNREACHABLE;
}

/* The words that stand for a statement in a finding: its source, or else its cue or content. */
static inline sy_range sy_statement_handle(const sy_statement *statement) {
    return !sy_range_empty(statement->source) ? statement->source
           : !sy_range_empty(statement->cue)  ? statement->cue
                                              : sy_statement_extent(statement);
}

/* A statement's speaker for 0, then its joint speakers, up to `co_speakers.count`. */
static inline int32_t sy_nth_speaker(const sy_statement *statement, uint32_t n) {
    return n ? statement->co_speakers.items[n - 1] : statement->speaker;
}

static inline sy_range sy_range_join(sy_range a, sy_range b) {
    return (sy_range){SY_MIN(a.token_start, b.token_start), SY_MAX(a.token_end, b.token_end)};
}

#endif
