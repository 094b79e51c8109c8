/* The cast of an article: everyone and everything that it mentions and that could speak.
 *
 * The steps below run in order. First the names are found and gathered into parties; then one
 * sweep through the text settles pronouns and descriptions by what has gone before. */
#ifndef SY_CAST_H
#define SY_CAST_H

#include "analyze/sources/words.h"
#include "base/map.h"
#include "syntax/noun_phrases.h"

typedef struct sy_party sy_party;
struct sy_party {
    sayso_kind kind;
    sy_entity_type type; /* SY_ENTITY_NONE for a party that is only described */
    sy_range name;       /* its fullest name or description */
    sy_range role, anonymity_reason;
    sy_range affiliation; /* the words for whom it belongs to, where those name no party */
    sy_party *principal;  /* whom it belongs to or speaks for */
    sy_ranges mentions;
    uint32_t index;
    uint32_t introduced;            /* the token of its first full mention */
    uint32_t uses;                  /* mentions so far */
    uint32_t full_uses, short_uses; /* of its name: in full, and as a single word */
    int32_t source;                 /* its place among the document's sources, or SAYSO_NONE */
    int leaning;                    /* the evidence for "she" less that for "he"; never output */
    int weight;                     /* how prominent it was at `beat` */
    uint32_t beat;
    int sort; /* of an organization: SY_BUSINESS, SY_PUBLIC_BODY or 0 */
    bool plural, outlet;
    bool qualified; /* its role holds a name: "the Russian president" */
    bool voice;     /* it speaks for its principal */
    bool withheld;  /* the text says that its name is withheld */
    bool spoke;
};

typedef struct {
    sy_range range;    /* without titles */
    sy_range title;    /* the role straight before it: "Mayor" */
    sy_range role;     /* the role set beside it: "the port's director" */
    sy_range employer; /* "of Westmere University" */
    uint32_t start;    /* of its title and honorifics */
    sy_entity_type type;
    int leaning;
    int32_t alias_of; /* the name that the text gives it as another name for, or SAYSO_NONE */
    bool in_heading;  /* where capitals say nothing */
    sy_party *party;
} sy_name;

/* Parties filed under keys, the latest first. */
typedef struct {
    sy_party *party;
    int32_t next;
    int rank; /* how well the key fits it */
} sy_filing;

/* Each key starts from one of these. */
enum {
    SY_BY_WORD = 1,
    SY_BY_SPELLING,
    SY_BY_FULL_NAME,
    SY_BY_ALIAS,
    SY_BY_BODY,
    SY_BY_NOUN,
    SY_BY_WORDING
};

enum { SY_RECENT = 16, SY_FILINGS_SEARCHED = 12 };

typedef struct {
    sy_document *document;
    sy_arena arena; /* lasts as long as the cast */
    SY_LIST(sy_name) names;
    SY_LIST(sy_party *) parties;
    SY_LIST(sy_filing) filings;
    sy_map latest_filing;
    sy_map name_words;    /* the last word of each longer entity */
    sy_map pronoun_votes; /* for each surname that stands alone, the leaning of the pronouns after
                             it */
    sy_map company_words; /* the first word of each company's name */

    /* For each token. */
    int32_t *name_at;   /* an index in `names`, or SAYSO_NONE */
    int32_t *describes; /* for the head of a role, the index of its name; or SAYSO_NONE */
    uint8_t *roles;     /* sy_role */
    sy_party **meant;   /* what a pronoun or the head of a description was found to mean */

    /* The state of the sweep. */
    uint32_t beat; /* sentences so far that are not wholly quoted */
    sy_party *recent[SY_RECENT];
    sy_party *last_speaker, *last_anonymous;
    sy_party *last_subject; /* the last person to speak, or to be named as a subject */
} sy_cast;

/* ---- cast.c ---- */

bool sy_cast_open(sy_cast *cast, sy_document *document);
/* Frees the cast, and passes a failure on to the document's arena. */
void sy_cast_close(sy_cast *cast);
/* NULL when memory ran out. */
sy_party *sy_new_party(sy_cast *cast, sayso_kind kind, sy_range name);
void sy_file(sy_cast *cast, uint64_t key, sy_party *party, int rank);
/* Copies the latest filings under a key, and returns their number. */
uint32_t sy_filed(const sy_cast *cast, uint64_t key, sy_filing found[SY_FILINGS_SEARCHED]);
sy_party *sy_last_filed(const sy_cast *cast, uint64_t key);

static inline sy_name *sy_name_at(const sy_cast *cast, uint32_t at) {
    return at < cast->document->text.tokens.count && cast->name_at[at] != SAYSO_NONE
               ? &cast->names.items[cast->name_at[at]]
               : NULL;
}

static inline bool sy_in_name(const sy_cast *cast, uint32_t at) { return sy_name_at(cast, at); }

static inline sy_role sy_role_at(const sy_cast *cast, uint32_t at) {
    return at < cast->document->text.tokens.count ? cast->roles[at] : SY_ROLE_NONE;
}

static inline bool sy_named(const sy_party *party) { return party->type != SY_ENTITY_NONE; }

/* Evidence from a word list's SY_HE or SY_SHE. */
static inline int sy_leaning(int value, int strength) {
    return value == SY_SHE ? strength : value == SY_HE ? -strength : 0;
}

enum { SY_HINT = 2, SY_LIKELY = 4, SY_CERTAIN = 12 };

/* ---- Names ---- */

void sy_find_names(sy_cast *cast);
void sy_type_names(sy_cast *cast);
void sy_find_roles(sy_cast *cast);
void sy_find_holders(sy_cast *cast);
void sy_find_aliases(sy_cast *cast);
void sy_gather_people(sy_cast *cast);
void sy_gather_bodies(sy_cast *cast);

/* Whether a token is an honorific or a noun for one person, and whether a range is only such. */
bool sy_is_title(const sy_document *document, uint32_t at);
bool sy_is_all_title(const sy_document *document, sy_range range);
bool sy_is_newspaper(const sy_document *document, uint32_t at);
void sy_drop_false_names(sy_cast *cast);
void sy_trim_name(const sy_document *document, sy_name *name);
/* Whether a name's own words make it an organization's: "Norrowfield Rail Ltd". */
bool sy_reads_as_body(const sy_document *document, sy_range name);
/* Whether `letters` is one token made of the initials of `name`. */
bool sy_abbreviates(const sy_document *document, sy_range letters, sy_range name);
/* The token after what trails a name without describing it: ", 46" or "(R-Tex.)". */
uint32_t sy_skip_asides(const sy_document *document, uint32_t at);

/* The name in "Minister of Fisheries Tuva Tremaine", if such a source holds the token. */
sy_range sy_office_holder(const sy_cast *cast, uint32_t at);
/* Notes that the noun at `head` is a role of this name's bearer. */
void sy_claim_role(sy_cast *cast, sy_name *name, uint32_t head);
/* "source", "leaker" */
bool sy_is_secret(sy_noun noun);

/* ---- phrases.c ---- */

/* A noun phrase. In "one of the senior aides to the mayor" the core is "the senior aides". */
typedef struct {
    sy_range range, core;
    uint32_t head;
    sy_noun noun;
    sy_name *name; /* where the head is a name */
    sy_determiner determiner;
    int quantity; /* SY_ONE and the rest, or 0 */
} sy_phrase;

/* The phrase that opens a range. Its core is empty if there is none. */
sy_phrase sy_read_phrase(const sy_cast *cast, sy_range range);
/* Where the words that lead up to a head noun start, its determiner included. */
uint32_t sy_phrase_start(const sy_cast *cast, uint32_t head);

/* ---- The sweep ---- */

/* How prominent a mention makes its party. */
enum {
    SY_AS_SPEAKER = 100,
    SY_AS_VIEWPOINT = 99,
    SY_AS_SUBJECT = 92,
    SY_AS_LESSER_SUBJECT = 66,
    SY_IN_PASSING = 52,
    SY_IN_CONTENT = 42,
    SY_IN_ROLE = 30,
    SY_IN_QUOTATION = 0
};

void sy_touch(sy_cast *cast, sy_party *party, int weight);
int sy_prominence(const sy_cast *cast, const sy_party *party);
/* The weight of a mention that fills this range, from its place in its sentence. */
int sy_weight_of(const sy_cast *cast, sy_range mention);
/* SY_HE, SY_SHE or 0. */
int sy_pronoun_at(const sy_document *document, uint32_t at);
/* The one person meant by words with this leaning, or NULL where the text does not settle it. */
sy_party *sy_person_meant(const sy_cast *cast, int leaning, bool speaking);
/* The party meant by a pronoun of the third person. */
sy_party *sy_pronoun_meant(const sy_cast *cast, uint32_t at, bool speaking);

/* Who answers the questions that start at this token, or NULL. */
sy_party *sy_interviewee(sy_cast *cast, uint32_t interview_start);

/* The key for the bearers of a noun. `modifier` narrows them down, or is 0. */
uint64_t sy_noun_key(const sy_cast *cast, sy_noun noun, uint64_t modifier);
/* Lets later descriptions find a named party by a role that the text gives it. */
void sy_file_role(sy_cast *cast, sy_party *party, sy_range role, int rank);
/* The party that a description means, new if need be. NULL if it is nothing that can speak. */
sy_party *sy_described(sy_cast *cast, const sy_phrase *phrase, bool speaking);
/* The named organization that "the company" or "the ministry" means, or NULL. */
sy_party *sy_body_meant(const sy_cast *cast, sy_noun noun);
/* Sets whom a party belongs to from the words of its role, unless that is known. */
void sy_affiliate(sy_cast *cast, sy_party *party, sy_range role);

typedef struct {
    bool withheld;
    sy_range reason;
} sy_anonymity;

/* What the sentence says about withholding the name of the party that this phrase mentions. */
sy_anonymity sy_anonymity_of(const sy_cast *cast, const sy_phrase *phrase);
/* Takes note of a sentence such as "The officials spoke on condition of anonymity because…",
 * where token `at` opens the words that withhold the name. */
void sy_note_anonymity(sy_cast *cast, uint32_t at);

/* Sweeps the text, and fills in the speaker of each statement that has a source. */
void sy_sweep(sy_cast *cast, sy_party **speakers);

/* Fills in who relays each statement. A speaker who only cites another gives way to that one. */
void sy_find_relays(sy_cast *cast, sy_party **speakers, sy_party **found);

/* Writes the document's sources and parties, and each statement's `speaker` and `via`. */
void sy_publish_cast(sy_cast *cast, sy_party *const *speakers, sy_party *const *relays);

#endif
