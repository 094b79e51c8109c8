/* The steps of sy_resolve_speakers. One pass through the text settles each pronoun and description
 * by what has gone before; protection.c then has the last word. */
#ifndef SY_COREFERENCE_H
#define SY_COREFERENCE_H

#include "analyze/entities/entities.h"

enum { SY_RECENT = 16, SY_LONGEST_DESCRIPTION = 16 };

typedef struct {
    sy_document *document;
    uint32_t beat; /* sentences so far that are not wholly quoted */
    sy_party *recent[SY_RECENT];
    sy_party *last_speaker, *last_anonymous;
    sy_party *last_subject;        /* the last person to speak, or to be named as a subject */
    const sy_statement *statement; /* the one whose speaker is being settled, or NULL */
    const sy_statement *holder;    /* the one that it lies in, or NULL */
    const sy_party *ruled_out;     /* who cannot be that speaker */
    uint32_t at;                   /* the token in hand */
    sy_party *interviewee;
    uint32_t interview_start; /* 0 where the text is no interview */

    struct {
        sy_party *subject; /* where that is one person */
        uint32_t others;   /* the people mentioned since */
        uint32_t role_end; /* where the role of the last person ends */
        bool counted;      /* in `beat` */
    } sentence;
} sy_resolver;

/* The token at which a statement's speaker is settled. */
static inline uint32_t sy_anchor_of(const sy_statement *statement) {
    return !sy_range_empty(statement->source) ? statement->source.token_start
           : !sy_range_empty(statement->cue)  ? statement->cue.token_start
                                              : sy_statement_extent(statement).token_start;
}

/* Whether it, or any one of its members, goes by a real name. */
static inline bool sy_has_a_name(const sy_party *party) {
    for (uint32_t i = 0; i < party->members.count; i++)
        if (sy_has_a_name(party->members.items[i]))
            return true;
    return sy_named(party) && party->kind != SAYSO_KIND_ANONYMOUS;
}

static inline bool sy_has_quotation(const sy_document *document, const sy_statement *statement) {
    const sy_ranges *content = &statement->content;
    return content->count &&
           (sy_quoted_at(document, content->items[0].token_start) ||
            sy_quoted_at(document, content->items[content->count - 1].token_end - 1));
}

/* Whether the words were spoken or written, rather than only held or acted on. */
static inline bool sy_is_telling(const sy_document *document, const sy_statement *statement) {
    return statement->turn || sy_range_empty(statement->cue) ||
           sy_has_telling_verb(document, statement->cue) || sy_has_quotation(document, statement);
}

/* ---- prominence.c ---- */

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

void sy_touch(sy_resolver *resolver, sy_party *party, int weight);
int sy_prominence(const sy_resolver *resolver, const sy_party *party);
/* The weight of a mention, from its head's place in the tree. */
int sy_weight_of(const sy_document *document, uint32_t head);
/* The one person meant by words with this leaning, or NULL where the text does not settle it. */
sy_party *sy_person_meant(const sy_resolver *resolver, int leaning, bool speaking);
/* The party meant by "it", or by "they". */
sy_party *sy_thing_meant(const sy_resolver *resolver, bool plural, bool speaking);
/* The party meant by a pronoun of the third person. */
sy_party *sy_pronoun_meant(const sy_resolver *resolver, uint32_t at, bool speaking);
/* The subject of the sentence, if "he" or "she" can mean nobody else in it. */
sy_party *sy_subject_meant(const sy_resolver *resolver, uint32_t at);
/* Takes a pronoun as a hint of which pronouns go with the party. */
void sy_lean(sy_party *party, int pronoun);

/* Whether what is being said names the party. People seldom speak of themselves by name. */
static inline bool sy_is_topic(const sy_resolver *resolver, const sy_party *party) {
    return resolver->statement && party->topic_of == resolver->statement;
}

static inline bool sy_is_individual(const sy_party *party) {
    return !party->plural &&
           (party->kind == SAYSO_KIND_PERSON || party->kind == SAYSO_KIND_ANONYMOUS);
}

/* ---- descriptions.c, kinds.c and affiliations.c ---- */

/* A mention that describes a party and does not name it. */
typedef struct {
    const sy_mention *phrase;
    sy_noun noun; /* singular for "one of the officials" */
    sy_range words;
    sayso_kind kind;
    const sy_withholding *withheld;
    bool speaking;
    bool insider; /* "people familiar with the talks" */
} sy_description;

/* Sets its kind. False when it is nothing that can speak. */
bool sy_classify(const sy_document *document, sy_description *it);
/* The key for the bearers of a noun. `modifier` narrows them down, or is 0. */
uint64_t sy_noun_key(sy_noun noun, uint64_t modifier);
/* Lets later descriptions find a named party by a role that the text gives it. */
void sy_file_role(sy_document *document, sy_party *party, sy_range role, int rank);
bool sy_party_has_role(const sy_document *document, const sy_party *party, sy_noun noun);
/* The party that a description means, new if need be. NULL if it is nothing that can speak. */
sy_party *sy_described(sy_resolver *resolver, const sy_mention *phrase, bool speaking);
/* The named organization that "the company" or "the ministry" means, or NULL. */
sy_party *sy_organization_meant(const sy_resolver *resolver, sy_noun noun);
/* Sets whom a party belongs to from the words of its role, unless that is known. */
void sy_affiliate(sy_resolver *resolver, sy_party *party, sy_range role, uint32_t head);
void sy_withhold(sy_resolver *resolver, sy_party *party, const sy_withholding *withholding);

/* ---- The rest ---- */

/* Who answers the questions that start at this token, or NULL. */
sy_party *sy_interviewee(sy_document *document, uint32_t interview_start);
/* The party that a source means, and on what basis. `telling`: it speaks, and does not only think.
 */
sy_party *sy_speaker_meant(sy_resolver *resolver, const sy_mention *phrase, bool telling,
                           sy_speaker_basis *basis);
/* The party for "A and B", or NULL where the mention is not the first of several. */
sy_party *sy_joint_party(sy_resolver *resolver, const sy_mention *first, sy_party *party,
                         sy_range limit);
/* The unnamed party that "they" or "she" means in "they asked not to be named"; new if need be. */
sy_party *sy_unnamed_meant(sy_resolver *resolver, uint32_t at, const sy_withholding *withholding);
/* Sets the statement's `party` and `basis`. */
void sy_find_speaker(sy_resolver *resolver, sy_statement *statement);
/* Sets each `relay`. A speaker who only cites another gives way to that one. */
void sy_find_relays(sy_document *document);
/* Takes from a named party whatever an unnamed source may have said. */
void sy_protect_sources(sy_document *document);
/* Writes the document's sources, and each statement's `speaker`, `co_speakers` and `via`. */
void sy_list_sources(sy_document *document);

#endif
