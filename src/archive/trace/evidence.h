/* What bears on whether a sentence carries a claim, and the chance that it does. */
#ifndef SY_ARCHIVE_TRACE_EVIDENCE_H
#define SY_ARCHIVE_TRACE_EVIDENCE_H

#include "archive/search/sentences.h"
#include "archive/trace/roles.h"

/* Shares are of the weight of the claim's keywords. */
typedef enum {
    SY_CLUE_ONE, /* always 1 */
    SY_CLUE_SENTENCE_COSINE,
    SY_CLUE_ECHO_WORDS, /* the share of the words of the claim and its surest hits that it has, */
    SY_CLUE_ECHO_STORY, /* that the story around it has */
    SY_CLUE_ECHO_TITLE, /* and that its headline has */
    SY_CLUE_SAME_WEEK,  /* the logarithm of the other articles with a sure hit in those days */
    SY_CLUE_COVERAGE,   /* the mean likeness of the keywords */
    SY_CLUE_MISSING_POINT, /* the share that it lacks of the keywords that the surest hit has */
    SY_CLUE_MAIN_WORD,     /* the likeness of the main keyword */
    SY_CLUE_MATTER,        /* the logarithm of the weight that was found */
    SY_CLUE_NAMES_MISSING, /* the share of names that neither it nor its speaker has */
    SY_CLUE_NOT_IN_STORY,  /* the share of all keywords that the story around it lacks too */
    SY_CLUE_OTHER_NAME,    /* 1 if a name is replaced by another */
    SY_CLUE_OTHER_WORDS,   /* the share of other keywords that are replaced */
    SY_CLUE_OTHER_PARTY,   /* how unlike it the word is that replaces who acts or is acted on */
    SY_CLUE_ROLES_KEPT,    /* see sy_casting */
    SY_CLUE_MISCAST,
    SY_CLUE_SCATTER, /* the logarithm of how much farther apart the words stand than in the claim */
    SY_CLUE_STRANGER,  /* the weight of the rarest name that the story lacks */
    SY_CLUE_TOO_EARLY, /* the logarithm of the days by which it is earlier than the surest hits */
    SY_CLUES
} sy_clue;

typedef enum {
    SY_NO_MATCH,
    SY_DOUBTFUL, /* shown only if it may be earlier than the first */
    SY_LIKELY,   /* an appearance */
    SY_SURE
} sy_certainty;

typedef struct {
    sy_pairing pairing;
    int64_t id;
    sy_sentence sentence;
    sy_map stems, speaker_stems, story_stems, title_stems; /* as sets */
    sy_range other_figure;
    bool swapped, struck;
    bool lacks_actor; /* someone who has a role in the claim is nowhere in the story around it */
    float clues[SY_CLUES];
    float chance;
    sy_certainty certainty;
} sy_claim_match;

/* Analyses the sentence, whose words are `text`, and fills in all but `struck` and its weighing.
 * The clues from echoes are left at 0. False after a failure. */
bool sy_gather_clues(sy_claim *claim, const char *text, sy_claim_match *match);

/* Sets `chance` and `certainty` from the clues. `best` is the highest chance of any match so far.
 */
void sy_weigh_clues(sy_claim_match *match, float best);

#endif
