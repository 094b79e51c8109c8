/* The steps of sy_find_entities, and what coreference asks of their results. */
#ifndef SY_ANALYZE_ENTITIES_H
#define SY_ANALYZE_ENTITIES_H

#include "analyze/entities/nouns.h"
#include "analyze/parties.h"
#include "syntax/noun_phrases.h"
#include "text/person_names.h"

/* ---- Parties, filed under keys with the latest first ---- */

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
    SY_BY_LABEL,
    SY_BY_PSEUDONYM,
    SY_BY_ORGANIZATION,
    SY_BY_NOUN,
    SY_BY_WORDING
};

enum { SY_FILINGS_SEARCHED = 12 };

/* That someone's name is withheld or changed. */
typedef struct {
    sy_range words, reason;
    uint32_t owner; /* the token for whom that is said of, or SY_NO_TOKEN */
    bool partial;   /* a first or a false name may still be printed */
} sy_withholding;

struct sy_entity_index {
    uint32_t *story_starts; /* for each sentence, the token after any dateline */
    SY_LIST(sy_filing) filings;
    sy_map latest_filing;
    sy_map name_words;    /* the last word of each longer name */
    sy_map name_uses;     /* how often each form of a name is met */
    sy_map pronoun_votes; /* for each lone surname, the leaning of the pronouns after it */
    sy_map company_words; /* the opening of each company's name */
    sy_map described;     /* from the head of a role to the index of its name */
    SY_LIST(sy_withholding) withholdings;
    sy_map withholding_of; /* from an owner to its index there */
};

/* NULL when memory ran out. */
sy_party *sy_new_party(sy_document *document, sayso_kind kind, sy_range words);
void sy_file(sy_document *document, uint64_t key, sy_party *party, int rank);
/* Copies the latest filings under a key, and returns their number. */
uint32_t sy_filed(const sy_document *document, uint64_t key, sy_filing found[SY_FILINGS_SEARCHED]);
sy_party *sy_last_filed(const sy_document *document, uint64_t key);

/* How strongly a word tells which pronoun goes with a party. */
enum { SY_HINT = 2, SY_LIKELY = 4, SY_CERTAIN = 12 };

static inline int sy_leaning(int features, int strength) {
    return features < 0 ? 0 : features & SY_SHE ? strength : features & SY_HE ? -strength : 0;
}

static inline bool sy_opposed(int leaning, int other) {
    return (leaning >= SY_LIKELY && other <= -SY_LIKELY) ||
           (leaning <= -SY_LIKELY && other >= SY_LIKELY);
}

/* SY_HE, SY_SHE or 0. */
static inline int sy_pronoun_at(const sy_document *document, uint32_t at) {
    return SY_MAX(sy_value_at(document, SY_LEX_PRONOUNS, at), 0) & (SY_HE | SY_SHE);
}

/* ---- Mentions ---- */

/* A noun phrase, with what is known of its head. In "one of the senior aides to the mayor" the
 * core is "the senior aides". */
typedef struct {
    sy_range range, core; /* both empty where there is no phrase */
    uint32_t head;
    uint32_t top; /* the head in the tree: "one" */
    sy_noun noun;
    sy_entity *name; /* where the head is a name or its title */
    sy_determiner determiner;
    int quantity; /* a feature of quantity-words.txt, or 0 */
} sy_mention;

/* The token after a sentence's dateline, or its first. No phrase reaches back into one. */
static inline uint32_t sy_after_dateline(const sy_document *document, sy_range sentence) {
    return document->index
        ->story_starts[document->text.tokens.items[sentence.token_start].sentence];
}

sy_mention sy_mention_of(const sy_document *document, uint32_t head);
/* The phrase that opens a range, cut to fit it. */
sy_mention sy_mention_in(const sy_document *document, sy_range range);

/* The name that the noun at `head` is a title or role of, or NULL. */
sy_entity *sy_role_holder(const sy_document *document, uint32_t head);
/* What the text says of withholding the name of whoever is mentioned here, or NULL. */
const sy_withholding *sy_withholding_of(const sy_document *document, const sy_mention *mention);

/* The first words that withhold a name in a range, or NULL. */
const sy_withholding *sy_withholding_in(const sy_document *document, sy_range range);
/* The party that "who", "which" or "that" goes back to. */
sy_party *sy_antecedent_meant(const sy_document *document, uint32_t at);

/* ---- The steps, in order ---- */

void sy_find_names(sy_document *document);
void sy_type_names(sy_document *document);
void sy_find_withholdings(sy_document *document);
void sy_find_roles(sy_document *document);
void sy_find_aliases(sy_document *document);
void sy_gather_people(sy_document *document);
void sy_gather_organizations(sy_document *document);

/* Who a name of one word means, or NULL. `*clashed` gets anyone of that name who was ruled out. */
sy_party *sy_bearer_of(const sy_document *document, const sy_entity *name,
                       const sy_person_name *words, sy_party **clashed);
void sy_vote_by_pronoun(sy_document *document, const sy_entity *name);
/* `*filed` counts the parties whose spellings are known so far, and starts at 0. */
sy_party *sy_misspelt_from(sy_document *document, uint32_t at, uint32_t *filed);
bool sy_is_newspaper(const sy_document *document, uint32_t at);
/* Whether a token is an honorific or a noun for one person, and whether a range is only such. */
bool sy_is_title(const sy_document *document, uint32_t at);
bool sy_is_all_title(const sy_document *document, sy_range range);
/* Whether news nearly always writes the token in small letters, and no list has it as a name. */
bool sy_is_common_at(const sy_document *document, uint32_t at);
void sy_drop_false_names(sy_document *document);
void sy_trim_name(const sy_document *document, sy_entity *name);
/* Whether a name's own words make it an organization's: "Norrowfield Rail Ltd". */
bool sy_reads_as_organization(const sy_document *document, sy_range name);
/* Whether `letters` is one token made of the initials of `name`. */
bool sy_abbreviates(const sy_document *document, sy_range letters, sy_range name);
/* The token after what trails a name without describing it: ", 46" or "(R-Tex.)". */
uint32_t sy_skip_asides(const sy_document *document, uint32_t at);
/* The phrase that a comma or dash sets after a name, or an empty one. */
sy_mention sy_mention_after(const sy_document *document, const sy_entity *name);
/* The name in "Minister of Fisheries Tuva Tremaine", if such a source holds the token. */
sy_range sy_office_holder(const sy_document *document, uint32_t at);

#endif
