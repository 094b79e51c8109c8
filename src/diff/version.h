/* One version of a story, cut into passages that can be matched with the other's. */
#ifndef SY_VERSION_H
#define SY_VERSION_H

#include "base/positions.h"
#include "text/lexicon.h"
#include "text/person_names.h"

/* Who vouches for a passage. It is named only if all who say it or pass it on are. */
typedef enum {
    SY_VOICE_WRITER,
    SY_VOICE_NAMED,   /* a person, an organization or a document */
    SY_VOICE_UNNAMED, /* an anonymous source or a group */
    SY_VOICE_UNKNOWN  /* a statement whose speaker was not found, who may be either */
} sy_voice_kind;

/* What one statement says within one sentence, or a whole sentence of the writer's own. */
typedef struct {
    sy_range range;
    uint32_t sentence;
    int32_t statement, speaker; /* or SAYSO_NONE */
    sy_voice_kind voice;
    bool stock;            /* a refusal or a bare denial, in words that anyone might use */
    const uint64_t *words; /* sorted, without punctuation */
    uint32_t word_count;
    uint64_t hash;        /* of the words in their own order */
    uint64_t quoted_hash; /* of those between quotation marks; 0 without any */
    sy_range quote;       /* all that the statement quotes in this paragraph */
    uint64_t quote_hash;
    int32_t partner; /* the other version's passage, or SAYSO_NONE */
} sy_passage;

typedef struct {
    bool heard;         /* it makes a statement */
    bool edited;        /* some of its words differ, and not just their analysis */
    bool alone;         /* some are not in the other version at all */
    int32_t partner;    /* the other version's source, or SAYSO_NONE */
    uint32_t statement; /* its first */
    sy_person_name name;
} sy_cited;

typedef struct {
    const sayso_result *result;
    sy_text text;
    sy_lines lines;
    SY_LIST(sy_passage) passages; /* in order */
    uint64_t *sentence_hashes;
    sy_map contents;         /* the hashes of its words and sentences */
    sy_cited *sources;       /* indexed as in the result */
    bool *dated, *mentioned; /* for each token, whether it is in a date, or names a source */
    sy_map capitalized;      /* the words that have a capital inside a sentence */
} sy_version;

/* Each of these leaves a failure in the arena. */
void sy_version_read(sy_arena *arena, const sayso_result *result, sy_version *version);
void sy_match_sources(sy_arena *arena, sy_version *before, sy_version *after);
/* Needs the sources matched. It never pairs an unnamed voice with a named one. */
void sy_match_passages(sy_arena *arena, sy_version *before, sy_version *after);

enum { SY_MOST_PARTIES = 16 };

/* A statement's speakers, and then those who pass it on. Returns how many there are. */
uint32_t sy_parties_of(const sayso_result *result, int32_t statement, int32_t *parties);
/* A number of its own for each month and weekday, or 0, as for the first word of "Jan Novak". */
uint32_t sy_calendar_number(const sy_text *text, uint32_t at);
bool sy_passage_has(const sy_passage *passage, uint64_t word);

/* Whether a word would have a capital anyway. */
static inline bool sy_opens_sentence(const sy_text *text, uint32_t at) {
    return !at || text->tokens.items[at].flags & SY_STARTS_SENTENCE ||
           text->tokens.items[at - 1].kind == SY_TOKEN_OPEN_QUOTE;
}

static inline sy_voice_kind sy_voice_kind_of(const sayso_source *source) {
    bool unnamed = source->kind == SAYSO_KIND_ANONYMOUS || source->kind == SAYSO_KIND_GROUP;
    return unnamed ? SY_VOICE_UNNAMED : SY_VOICE_NAMED;
}

/* Whether two passages are statements by different sorts of voice. */
static inline bool sy_crosses(const sy_passage *a, const sy_passage *b) {
    return a->voice != b->voice && a->voice != SY_VOICE_WRITER && b->voice != SY_VOICE_WRITER;
}

/* Whether passage `a` of `version` has a speaker in common with passage `b` of `other`. */
bool sy_same_speaker(const sy_version *version, const sy_version *other, const sy_passage *a,
                     const sy_passage *b);

#endif
