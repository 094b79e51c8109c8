/* The promise to anonymous sources, kept after every other step: words that one of them may have
 * spoken never go to a name. A null speaker is the price of any doubt. */
#include "analyze/coreference/coreference.h"
#include "syntax/clauses.h"

/* For how many sentences an unnamed source may still be what "he" or "she" means. */
enum { WITHHELD_REACH = 10, INSIDER_REACH = 4, INCIDENTAL_REACH = 2, WATCHED = 6 };

typedef struct {
    const sy_party *party;
    uint32_t at; /* its latest mention */
    bool silent; /* it has only been brought in */
} sighting;

typedef struct {
    sy_document *document;
    sighting unnamed[WATCHED]; /* the latest first */
    uint32_t *spoke_at;        /* for each party, one more than where it last spoke by name */
    uint32_t *subject_at;      /* likewise, where it was last named as a subject */
    uint32_t *named_in;        /* the last sentence that names it */
} watch;

/* Someone unnamed who is no party, by the pronoun that goes with their noun. */
static const sy_party STRANGERS[(SY_HE | SY_SHE) + 1] = {
    [0] = {.kind = SAYSO_KIND_ANONYMOUS},
    [SY_HE] = {.kind = SAYSO_KIND_ANONYMOUS, .leaning = -SY_CERTAIN},
    [SY_SHE] = {.kind = SAYSO_KIND_ANONYMOUS, .leaning = SY_CERTAIN}};

/* It takes its own place, or else an empty one, that of the oldest newcomer or that of the oldest.
 */
static void see(watch *w, sighting latest) {
    size_t place = 0, spare = WATCHED - 1;
    for (; place < WATCHED && w->unnamed[place].party && w->unnamed[place].party != latest.party;
         place++)
        spare = w->unnamed[place].silent ? place : spare;
    place = place < WATCHED ? place : spare;
    memmove(w->unnamed + 1, w->unnamed, place * sizeof *w->unnamed);
    w->unnamed[0] = latest;
}

/* Whether the words for the speaker fit the unnamed source as well. */
static bool could_mean(const sy_document *document, const sy_statement *statement,
                       const sy_party *unnamed) {
    uint32_t head = statement->mention.token_end - 1;
    if (sy_range_empty(statement->mention))
        return !unnamed->plural;
    int leaning = sy_leaning(sy_pronoun_at(document, head), 1);
    if (sy_in(document, SY_LEX_PRONOUNS, head))
        return leaning ? !unnamed->plural && leaning * unnamed->leaning > SY_LIKELY - SY_CERTAIN
                       : SY_HAS(document, head, PRONOUNS, THEY);
    sy_noun noun = sy_read_noun(document, head);
    bool same = false;
    for (uint32_t at = unnamed->words.token_start; at < unnamed->words.token_end; at++)
        same |= sy_party_meant(document, at) == unnamed &&
                sy_noun_sense(sy_read_noun(document, at)) == sy_noun_sense(noun);
    /* A story withholds a name in order to quote. If nothing is credited, the words went astray. */
    bool unheard = !unnamed->spoke && sy_has_quotation(document, statement) &&
                   !sy_fits(document, SY_DESCRIPTIONS_LEADER, head);
    return sy_one_human(noun) && !unnamed->plural &&
           sy_leaning(noun.pronoun, 1) * unnamed->leaning > SY_LIKELY - SY_CERTAIN &&
           (same || (unnamed->withheld && (unheard || noun.class == SY_NOUN_INSIDER ||
                                           !sy_party_has_role(document, statement->party, noun))));
}

/* Whether the story has gone back from the unnamed source to the statement's party. */
static bool is_superseded(const watch *w, const sighting *it, const sy_statement *statement,
                          uint32_t at) {
    const sy_token *tokens = w->document->text.tokens.items;
    const sy_party *party = statement->party;
    uint32_t subject = w->subject_at[party->index];
    if (w->spoke_at[party->index] > it->at)
        return true;
    if (it->silent)
        return party->kind == SAYSO_KIND_ORGANIZATION || subject > it->at ||
               w->named_in[party->index] > tokens[it->at].sentence;
    /* A passer-by gives way to a named subject, unless a quotation may be going on. */
    return !it->party->withheld && !it->party->insider &&
           !sy_has_quotation(w->document, statement) && subject > it->at &&
           tokens[subject - 1].paragraph == tokens[at].paragraph;
}

static bool is_in_doubt(const watch *w, const sy_statement *statement, uint32_t at) {
    const sy_token *tokens = w->document->text.tokens.items;
    for (const sighting *it = w->unnamed; it < w->unnamed + WATCHED && it->party; it++) {
        uint32_t reach = it->party->withheld                ? WITHHELD_REACH
                         : it->party->insider || it->silent ? INSIDER_REACH
                                                            : INCIDENTAL_REACH;
        if (tokens[at].sentence - tokens[it->at].sentence <= reach &&
            !is_superseded(w, it, statement, at) && could_mean(w->document, statement, it->party))
            return true;
    }
    return false;
}

/* Whether the sentence withholds a name, and not plainly someone else's. */
static bool given_anonymously(const sy_document *document, const sy_statement *statement) {
    sy_range sentence = sy_around(document, statement->cue.token_start, SY_LONGEST_PARSE);
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++) {
        const sy_withholding *it = sy_withholding_in(document, (sy_range){at, at + 1});
        const sy_party *owner = it ? sy_party_meant(document, it->owner) : NULL;
        if (sy_quoted_at(document, at))
            continue;
        if (it ? sy_role_at(document, at) != SY_ROLE_CONTENT || !owner
               : at > statement->cue.token_start && sy_has_quotation(document, statement) &&
                     sy_fits(document, SY_DESCRIPTIONS_TERMS, at))
            return true;
    }
    return false;
}

static void end_content_at(sy_statement *statement, uint32_t end) {
    sy_ranges *content = &statement->content;
    while (content->count && content->items[content->count - 1].token_start >= end)
        content->count--;
    if (content->count)
        content->items[content->count - 1].token_end =
            SY_MIN(content->items[content->count - 1].token_end, end);
}

/* A quotation with no cue does not go on from a name across someone's request for anonymity, nor
 * from a refusal or a deed while an unnamed source has the floor. */
static void cut_doubtful_sequel(const watch *w, sy_statement *statement, uint32_t at) {
    const sy_ranges *content = &statement->content;
    if (statement->turn || sy_range_empty(statement->cue))
        return;
    uint32_t reached = sy_sentence_at(w->document, statement->cue.token_start).token_end;
    if ((statement->stance >= SAYSO_STANCE_DECLINES ||
         !sy_has_telling_verb(w->document, statement->cue)) &&
        !sy_mark_at(w->document, reached - 1, ":") && !sy_quoted_at(w->document, reached - 1) &&
        is_in_doubt(w, statement, at))
        end_content_at(statement, reached);
    for (uint32_t i = 0; i < content->count; i++) {
        if (sy_withholding_in(w->document, (sy_range){reached, content->items[i].token_start}))
            end_content_at(statement, reached);
        else
            reached = SY_MAX(reached, content->items[i].token_end);
    }
}

/* "One hydrographer said" may bring in a person, though no list has the noun. */
static bool brings_in_stranger(const sy_document *document, const sy_statement *statement) {
    return !statement->party && !statement->nested && statement->mode == SAYSO_MODE_SAID &&
           !sy_range_empty(statement->source) &&
           SY_SMALL(document, statement->source.token_start, INDEFINITE);
}

static void see_speakers(watch *w, const sy_statement *statement, uint32_t at) {
    if (brings_in_stranger(w->document, statement))
        see(w, (sighting){&STRANGERS[0], at});
    const sy_party *all = statement->party;
    for (uint32_t i = 0; all && i < SY_MAX(all->members.count, 1U); i++) {
        const sy_party *party = all->members.count ? all->members.items[i] : all;
        if (party->kind == SAYSO_KIND_ANONYMOUS && statement->stance < SAYSO_STANCE_DECLINES &&
            (!statement->nested || party->withheld || party->insider))
            see(w, (sighting){party, at});
    }
}

static void guard(watch *w, sy_statement *statement, uint32_t at) {
    sy_document *document = w->document;
    if (!statement->party || !sy_has_a_name(statement->party))
        return;
    cut_doubtful_sequel(w, statement, at);
    if (statement->basis == SY_BASIS_NAME) {
        if (statement->mode == SAYSO_MODE_SAID && statement->stance < SAYSO_STANCE_DECLINES &&
            !statement->nested && sy_is_telling(document, statement))
            w->spoke_at[statement->party->index] = at + 1;
        return;
    }
    uint32_t subject = w->subject_at[statement->party->index];
    bool bound = statement->basis == SY_BASIS_SYNTAX &&
                 (sy_range_empty(statement->mention) ||
                  (subject && sy_holds(sy_sentence_at(document, at), subject - 1)));
    if ((!sy_range_empty(statement->cue) && !sy_range_empty(statement->mention) &&
         statement->party->type == SY_ENTITY_PERSON && given_anonymously(document, statement)) ||
        (!bound && is_in_doubt(w, statement, at))) {
        if (!sy_range_empty(statement->mention))
            document->referents[statement->mention.token_end - 1] = NULL;
        statement->party = NULL;
    }
}

/* A statement with no source of its own shares that of its sentence, which may have been taken. */
static void follow_subject(const sy_document *document, sy_statement *statement) {
    uint32_t subject = sy_subject(&document->tree, sy_range_head(&document->tree, statement->cue));
    if (statement->basis == SY_BASIS_SYNTAX && sy_range_empty(statement->source) &&
        sy_in(document, SY_LEX_PRONOUNS, subject)) {
        statement->mention = (sy_range){subject, subject + 1};
        statement->basis = SY_BASIS_PROMINENCE;
    }
}

/* "A welder saw it differently" and "We put that to a welder" lead up to the welder's words, where
 * "Ruiz was helped by a welder" stays with Ruiz. */
static bool steps_forward(const sy_document *document, uint32_t at) {
    const sy_tree *tree = &document->tree;
    if (sy_role_at(document, at) == SY_ROLE_CONTENT || sy_entity_at(document, at) ||
        !sy_attached_as(tree, at, SY_REL(NSUBJ) | SY_REL(DOBJ) | SY_REL(POBJ)) ||
        !sy_fits(document, SY_DESCRIPTIONS_NEWCOMER, at) || sy_role_holder(document, at))
        return false;
    uint32_t subject = sy_subject(tree, sy_root(tree, at));
    const sy_party *topic = sy_party_meant(document, subject);
    if (subject != at &&
        ((topic && topic->kind == SAYSO_KIND_PERSON) || sy_pronoun_at(document, subject)))
        return false;
    uint32_t head = at + 2 * sy_hyphen_at(document, at + 1); /* the tree may hang it from "ex-" */
    sy_noun noun = sy_read_noun(document, head);
    return noun.class ? sy_noun_human(noun)
                      : sy_fits(document, SY_DESCRIPTIONS_HUMAN, head) ||
                            (subject == at && sy_may_be_trade(document, head));
}

static bool has_spoken(const watch *w, const sy_party *party) {
    return party && w->unnamed[0].party == party && !w->unnamed[0].silent;
}

/* "We have changed her name" brings her in, even where her name stood in quotation marks or it is
 * not plain who she is. */
static void see_withholding(watch *w, uint32_t at) {
    const sy_withholding *it = sy_withholding_in(w->document, (sy_range){at, at + 1});
    if (!it || !it->partial)
        return;
    const sy_party *owner = sy_party_meant(w->document, it->owner);
    int pronoun = sy_pronoun_at(w->document, it->owner);
    if (owner && owner->withheld)
        see(w, (sighting){owner, at});
    else if (pronoun)
        see(w, (sighting){&STRANGERS[pronoun], at, .silent = true});
}

static void see_mention(watch *w, uint32_t at) {
    const sy_document *document = w->document;
    const sy_tree *tree = &document->tree;
    const sy_party *party = sy_party_meant(document, at);
    bool subject = party && sy_attached_as(tree, sy_first_appositive(tree, at),
                                           SY_REL(NSUBJ) | SY_REL(NSUBJPASS));
    bool unnamed = party && party->kind == SAYSO_KIND_ANONYMOUS;
    see_withholding(w, at);
    if (party && sy_entity_at(document, at))
        w->named_in[party->index] = document->text.tokens.items[at].sentence;
    if (party &&
        (party->withheld || (subject && unnamed && party->insider && !sy_role_at(document, at))))
        see(w, (sighting){party, at});
    else if (subject && sy_entity_at(document, at))
        w->subject_at[party->index] = at + 1;
    else if (!has_spoken(w, party) && steps_forward(document, at))
        see(w, (sighting){unnamed ? party : &STRANGERS[sy_read_noun(document, at).pronoun], at,
                          .silent = true});
}

void sy_protect_sources(sy_document *document) {
    sy_arena scratch = {0};
    watch w = {document, .spoke_at = SY_NEW(&scratch, uint32_t, document->parties.count),
               .subject_at = SY_NEW(&scratch, uint32_t, document->parties.count),
               .named_in = SY_NEW(&scratch, uint32_t, document->parties.count)};
    document->arena.failed |= scratch.failed;
    for (uint32_t i = 0, at = 0; i < document->statements.count && !scratch.failed; i++) {
        sy_statement *statement = &document->statements.items[i];
        uint32_t place = sy_anchor_of(statement);
        for (; at < place; at++)
            if (!sy_quoted_at(document, at))
                see_mention(&w, at);
        follow_subject(document, statement);
        guard(&w, statement, at);
        see_speakers(&w, statement, at);
    }
    sy_arena_free(&scratch);
}
