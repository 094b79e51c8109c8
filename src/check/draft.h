/* A draft under check: what every family of rules reads, and where it leaves its findings. */
#ifndef SY_DRAFT_H
#define SY_DRAFT_H

#include "analyze/sources/parties.h"
#include "analyze/sources/words.h"
#include "base/positions.h"
#include "check/place.h"
#include "check/style.h"

/* A rule looks no further than this many tokens from where it stands, which keeps it linear. */
enum { SY_REACH = 60 };

typedef struct {
    int32_t informing; /* its first statement that is more than a refusal, or SAYSO_NONE */
    int32_t spoken;    /* the first of those that is plainly speech, or SAYSO_NONE */
    bool hidden;       /* anonymous, and not on the record as a spokesperson or a body's staff is */
    bool borrowed;     /* it spoke only to another outlet */
} sy_speaker;

/* When memory runs out a rule stops early, and the caller sees that in the arenas. */
typedef struct {
    const sy_document *document;
    const sy_text *text;
    const sy_token *tokens;
    const sayso_style *style; /* may be NULL */
    sy_arena scratch;
    sy_arena kept; /* owns the findings */
    sy_lines lines;

    SY_LIST(sy_entity) names; /* the document's entities, as its parties correct them */
    int32_t *name_at;         /* for each token, or SAYSO_NONE */
    int32_t *statement_at;    /* for each token, the `said` statement that has it as content */
    bool *attributed;     /* for each paragraph, whether a statement names a speaker or has a cue */
    sy_speaker *speakers; /* indexed as the sources */
    sy_map roles;         /* "mayor" to the token of the one name that goes with it */
    sy_range headline;    /* where the text has one */
    sy_range lead;
    sy_ranges unplaced; /* words that withhold the name of a speaker whom the analysis missed */
    SY_LIST(sayso_finding) findings;
} sy_draft;

/* Fills all that follows `kept`. */
void sy_draft_survey(sy_draft *draft);
void sy_find_hidden_speakers(sy_draft *draft);
void sy_index_roles(sy_draft *draft);

/* The families of rules. */
void sy_check_anonymity(sy_draft *draft);
void sy_check_attacks(sy_draft *draft);
void sy_check_replies(sy_draft *draft);
void sy_check_attribution(sy_draft *draft);
void sy_check_second_hand(sy_draft *draft);
void sy_check_names(sy_draft *draft);
void sy_check_quotations(sy_draft *draft);
void sy_apply_waivers(sy_draft *draft, uint32_t rules_run, sayso_findings *findings);

/* Adds a finding. NULL where the rule is off, or memory ran out. The finding may be changed until
 * the next is added. No message may hold both a name and an anonymous source. */
sayso_finding *sy_report(sy_draft *draft, sy_rule_number rule, sy_range words, const char *format,
                         ...) __attribute__((format(printf, 4, 5)));

/* A few words of the text or of a name, for a message. Never NULL. */
const char *sy_draft_words(sy_draft *draft, sy_range range);
const char *sy_draft_name(sy_draft *draft, const char *name);

/* The tokens around `at`, cut to its sentence and to SY_REACH. */
sy_range sy_window(const sy_draft *draft, uint32_t at, uint32_t before, uint32_t after);

/* The longest entry of a list that starts at a token, within its sentence. */
sy_match sy_house_phrase_at(const sy_draft *draft, sy_word_list list, uint32_t at);
/* The first entry that starts within the range, or an empty range. */
sy_range sy_first_phrase(const sy_draft *draft, sy_lexicon_name list, sy_range range);
sy_range sy_first_house_phrase(const sy_draft *draft, sy_word_list list, sy_range range);

/* Whether any token is one of " these words ". */
bool sy_any_among(const sy_draft *draft, sy_range range, const char *words);
/* The value of the token, or of its singular, in a list of single words; or -1. */
int sy_noun_in(const sy_draft *draft, sy_lexicon_name list, uint32_t at);

/* The last noun of a phrase's first part: "officials" in "two senior officials at the port". */
uint32_t sy_head_noun(const sy_draft *draft, sy_range phrase);

/* Whether a statement's cue is a plain verb of speech, as "advised" and "were planning" are not. */
bool sy_is_spoken(const sy_draft *draft, const sy_statement *statement);

/* The other outlet that a statement is taken from, or an empty range. */
sy_range sy_outlet_of(const sy_draft *draft, const sy_statement *statement);

static inline uint64_t sy_singular(const sy_draft *draft, uint32_t at) {
    return sy_read_noun(draft->document, at).singular;
}

static inline bool sy_is_plural(const sy_draft *draft, uint32_t at) {
    return sy_read_noun(draft->document, at).plural;
}

static inline bool sy_is_not(const sy_draft *draft, uint32_t at) {
    return sy_is(draft->text, at, "not") || sy_is(draft->text, at, "n't");
}

static inline bool sy_draft_verb_at(const sy_draft *draft, uint32_t at) {
    return sy_pos_at(draft->document, at) >= SY_POS_MODAL;
}

/* The name that holds a token, or NULL. */
static inline const sy_entity *sy_entity_of(const sy_draft *draft, uint32_t at) {
    bool named = at < draft->text->tokens.count && draft->name_at[at] != SAYSO_NONE;
    return named ? &draft->names.items[draft->name_at[at]] : NULL;
}

static inline sy_entity_type sy_name_type(const sy_draft *draft, uint32_t at) {
    const sy_entity *name = sy_entity_of(draft, at);
    return name ? name->type : SY_ENTITY_NONE;
}

/* NULL where the text does not say. */
static inline const sy_source *sy_speaker_of(const sy_draft *draft, const sy_statement *statement) {
    return statement->speaker == SAYSO_NONE ? NULL
                                            : &draft->document->sources.items[statement->speaker];
}

static inline const sy_statement *sy_statement_at(const sy_draft *draft, uint32_t at) {
    int32_t index = draft->statement_at[at];
    return index == SAYSO_NONE ? NULL : &draft->document->statements.items[index];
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

static inline sy_range sy_range_join(sy_range a, sy_range b) {
    return (sy_range){SY_MIN(a.token_start, b.token_start), SY_MAX(a.token_end, b.token_end)};
}

#endif
