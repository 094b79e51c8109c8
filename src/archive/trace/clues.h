/* What bears on whether a sentence carries a claim. */
#ifndef SY_ARCHIVE_TRACE_CLUES_H
#define SY_ARCHIVE_TRACE_CLUES_H

#include <stdint.h>

/* train/sentences/scorer.py reads these lists. A clue marked + can only count for a match, and one
 * marked - only against it. Most run from 0 to 1. Hits are those of other articles. */

/* Of each of the claim's keywords. */
typedef enum {
    SY_KEYWORD_SHARE,      /* its share of the weight of all keywords */
    SY_KEYWORD_WEIGHT,     /* its own weight */
    SY_KEYWORD_NAME,       /* it is part of a name, */
    SY_KEYWORD_PERSON,     /* or of a person's; */
    SY_KEYWORD_FIGURE,     /* a figure; */
    SY_KEYWORD_VERB,       /* a verb; */
    SY_KEYWORD_MAIN,       /* the main keyword; */
    SY_KEYWORD_REPORTS,    /* a word that only brings in the rest: "admitted that"; */
    SY_KEYWORD_PARTY,      /* a subject or an object; */
    SY_KEYWORD_MODIFIER,   /* an adjective or the like */
    SY_KEYWORD_LIKENESS,   /* + of its counterpart, or 1 for a name that is implied */
    SY_KEYWORD_SAME,       /* + the counterpart is the same word, */
    SY_KEYWORD_SAME_START, /* + or starts alike, as "Iranian" and "Iran" do */
    SY_KEYWORD_BORROWED,   /* - it is a better counterpart of another keyword */
    SY_KEYWORD_NEAR,       /* + see sy_nearness_to_neighbours */
    SY_KEYWORD_IN_PLACE,   /* + it has the keyword's place in the tree */
    SY_KEYWORD_REPLACED,   /* - how unlike the keyword another word in that place is */
    SY_KEYWORD_OTHER_NAME, /* - the counterpart or the replacement is another name */
    SY_KEYWORD_PHRASE,     /* + the best likeness in the keyword's noun phrase */
    SY_KEYWORD_REST,       /* the share of the other keywords that are there as they are */
    SY_KEYWORD_IN_STORY,   /* + the headline or the sentences around have the word */
    SY_KEYWORD_IN_ARTICLE, /* + its best likeness in any match of the article */
    SY_KEYWORD_IN_HITS,    /* its mean likeness in the surest hits */
    SY_KEYWORD_AS_IN_HITS, /* + the share of those that have the same counterpart */
    SY_KEYWORD_CLUES,
    SY_FIRST_KEYWORD_CLUE_OF_CONTEXT = SY_KEYWORD_IN_ARTICLE
} sy_keyword_clue;

/* Of the claim as a whole. Counts and sums are logarithms. */
typedef enum {
    SY_CLUE_KEYWORDS,        /* how many there are */
    SY_CLUE_MATTER,          /* + the weight of what was found of them */
    SY_CLUE_COVERAGE,        /* + their mean likeness */
    SY_CLUE_SENTENCE_COSINE, /* + see sy_alignment, */
    SY_CLUE_PASSAGE_COSINE,  /* + for this too */
    SY_CLUE_PAIRS,           /* + and for this */
    SY_CLUE_ROLES_KEPT,      /* + see sy_role_agreement, */
    SY_CLUE_ROLES_TAKEN,     /* - for this too */
    SY_CLUE_SCATTER,         /* - how much farther apart the words stand than in the claim */
    SY_CLUE_LENGTH,          /* the sentence's tokens for each keyword */
    SY_CLUE_CHANCE,          /* + by the sentence's scorer, */
    SY_CLUE_ODDS,            /* + and the same before it is squeezed between 0 and 1 */
    SY_CLUE_BEST_HIT,        /* the highest chance of a hit */
    SY_CLUE_HITS,            /* how many there are */
    SY_CLUE_HITS_WORDS,      /* + the share of the surest hits' own words that the sentence has, */
    SY_CLUE_HITS_DETAILS,    /* + and that the story around it has */
    SY_CLUE_SAME_STORY,      /* + how much of that story is in theirs */
    SY_CLUE_DATED,           /* without a date, the rest are 0 */
    SY_CLUE_SAME_DAYS,       /* + how many hits are of the days around it, */
    SY_CLUE_SAME_WEEKS,      /* + and of the weeks around it */
    SY_CLUE_TOO_EARLY,       /* - how long the hits follow it, on average */
    SY_CLUES,
    SY_FIRST_CLUE_OF_CONTEXT = SY_CLUE_CHANCE
} sy_clue;

typedef struct {
    float of[SY_KEYWORD_CLUES];
} sy_keyword_clues;

typedef struct {
    float of[SY_CLUES];
    sy_keyword_clues *keywords;
    uint32_t keyword_count;
} sy_clues;

#endif
