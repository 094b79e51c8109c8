/* Reads the role that the text gives with a name: as a title, or as a phrase beside it. */
#include "analyze/entities/entities.h"
#include "syntax/clauses.h"

enum { LONGEST_TITLE = 12, LONGEST_ROLE = 28 };

static void claim(sy_document *document, sy_entity *name, uint32_t head) {
    sy_map_put(&document->arena, &document->index->described, sy_hash_join(head, 0),
               (int32_t)(name - document->entities.items));
    sy_noun noun = sy_read_noun(document, head);
    if (name->type == SY_ENTITY_PERSON && sy_noun_human(noun))
        name->leaning += sy_leaning(noun.pronoun, SY_CERTAIN);
}

/* "Minister" in "Minister of Fisheries Tuva Tremaine", or else the word before the name. */
static uint32_t title_head(const sy_document *document, const sy_entity *name) {
    uint32_t head = name->start - 1,
             earliest = sy_around(document, head, LONGEST_TITLE).token_start;
    /* In "Chief of Naval Operations Adm. Gilroyd" the second title stands between the first and the
     * name. */
    bool in_office = sy_holds(sy_office_holder(document, head), name->range.token_end - 1);
    bool titled = !in_office && sy_fits(document, SY_ENTITIES_OWN_TITLE, head);
    if (!sy_capital_at(document, head) && !sy_noun_at(document, head) &&
        !sy_mark_at(document, head, ")") && !sy_fits(document, SY_ENTITIES_OFFICE, head - 2))
        return head;
    for (uint32_t at = name->start; at-- > earliest && !titled;) {
        const sy_entity *other = sy_entity_at(document, at);
        if (sy_fits(document, SY_ENTITIES_OFFICE, at) && at + 2 < name->start)
            head = at;
        else if (!sy_fits(document, SY_ENTITIES_IN_TITLE, at) ||
                 sy_role_at(document, at) == SY_ROLE_CUE ||
                 (!in_office && other && other->type == SY_ENTITY_PERSON &&
                  sy_length(other->range) > 1))
            break;
    }
    return head;
}

/* Where the words that lead up to a title start. They may hang from it or from the name. */
static uint32_t title_start(const sy_document *document, const sy_entity *name, uint32_t head) {
    const sy_tree *tree = &document->tree;
    uint32_t start = sy_mention_of(document, sy_phrase_head(tree, head)).core.token_start;
    start = SY_MAX(SY_MIN(start, head), sy_around(document, head, LONGEST_TITLE).token_start);
    start -= 2 * (sy_hyphen_at(document, start - 1) && start > 1); /* "co-founder" */
    const sy_entity *first = sy_entity_at(document, start - 1);
    if (first && first != name && first->type != SY_ENTITY_PERSON &&
        !sy_flag_at(document, start, SY_STARTS_SENTENCE) &&
        sy_role_at(document, start - 1) == sy_role_at(document, head) &&
        sy_pos_at(document, start) != SY_POS_DETERMINER &&
        !sy_attached_as(tree, start - 1, SY_REL(POBJ) | SY_REL(DOBJ) | SY_REL(DATIVE)))
        start = first->range.token_start;
    for (uint32_t at = start; at < head; at++)
        if (sy_in(document, SY_LEX_CALENDAR_WORDS, at) || sy_role_at(document, at) == SY_ROLE_CUE ||
            at < sy_after_dateline(document, sy_sentence_at(document, head)))
            start = at + 1;
    return start;
}

static void read_title(sy_document *document, sy_entity *name) {
    uint32_t earliest = sy_around(document, name->start, LONGEST_TITLE).token_start;
    while (name->start > earliest && sy_fits(document, SY_ENTITIES_HONORIFIC, name->start - 1))
        name->leaning +=
            sy_leaning(sy_value_at(document, SY_LEX_HONORIFICS, --name->start), SY_CERTAIN);
    if (name->start == earliest)
        return;
    uint32_t head = title_head(document, name);
    sy_noun noun = sy_read_noun(document, head);
    const sy_entity *inside = sy_entity_at(document, head);
    bool unlisted = !noun.class && !inside && sy_length(name->range) > 1 &&
                    sy_pos_at(document, head) == SY_POS_NOUN &&
                    !sy_in(document, SY_LEX_CALENDAR_WORDS, head) &&
                    (sy_holds(name->range, sy_head(&document->tree, head)) ||
                     sy_head(&document->tree, name->range.token_end - 1) == head ||
                     sy_role_at(document, head) == SY_ROLE_SOURCE);
    if ((!sy_one_human(noun) && !unlisted) || (inside && inside->type == SY_ENTITY_PERSON) ||
        sy_role_at(document, head) == SY_ROLE_CUE || sy_noun_secret(noun) ||
        (sy_role_at(document, head) == SY_ROLE_SOURCE &&
         sy_role_at(document, name->start) == SY_ROLE_CONTENT))
        return;
    uint32_t start = title_start(document, name, head);
    /* "She told an official Ana Ruiz had left." */
    if (SY_SMALL(document, start, INDEFINITE) && sy_noun_relation(noun))
        return;
    if (sy_fits(document, SY_ENTITIES_EARLIER_TITLE, start - 2)) {
        claim(document, name, start - 2);
        start = title_start(document, name, start - 2);
    }
    name->title = (sy_range){start, name->start};
    name->start = start;
    claim(document, name, head);
}

static sy_range source_up_to(const sy_document *document, uint32_t end) {
    sy_range words = {end, end};
    for (uint32_t earliest = sy_around(document, end, LONGEST_ROLE).token_start;
         words.token_start > earliest &&
         sy_role_at(document, words.token_start - 1) == SY_ROLE_SOURCE;)
        words.token_start--;
    return words;
}

/* Whether the words that open a source can only be a title of the name that follows. A noun for
 * one person has no other use without an article. */
static bool opens_title(const sy_document *document, const sy_mention *first, uint32_t last) {
    if (first->determiner != SY_BARE || first->quantity || first->noun.plural ||
        sy_noun_secret(first->noun) || sy_withholding_of(document, first))
        return false;
    if (first->name) /* "Eastfield, Ohio, Police Chief" */
        return first->name->type == SY_ENTITY_PLACE &&
               sy_fits(document, SY_ENTITIES_AFTER_TOWN, last);
    if (sy_noun_relation(first->noun) && sy_fits(document, SY_ENTITIES_OFFICE_OF, first->head + 1))
        return sy_fits(document, SY_ENTITIES_PRINCIPALS_END, last);
    return sy_noun_at(document, first->head) && first->noun.class < SY_NOUN_ORGANIZATION &&
           !sy_fits(document, SY_DESCRIPTIONS_CROWD, first->head) &&
           sy_fits(document, SY_ENTITIES_BETWEEN_TITLES, last);
}

/* "Writer and broadcaster Ana Ruiz", "Spokesman for the Cabinet Tom Vale" */
static void extend_title(sy_document *document, sy_entity *name) {
    sy_range words = source_up_to(document, name->start);
    if (sy_range_empty(words) || sy_role_at(document, name->start) != SY_ROLE_SOURCE ||
        name->pseudonym)
        return;
    for (uint32_t at = words.token_start; at < words.token_end; at++)
        if (sy_entity_type_at(document, at) == SY_ENTITY_PERSON ||
            sy_pos_at(document, at) == SY_POS_WH_WORD)
            return;
    sy_mention first = sy_mention_in(document, words);
    if (!opens_title(document, &first, words.token_end - 1))
        return;
    uint32_t end = sy_range_empty(name->title) ? words.token_end : name->title.token_end;
    name->start = first.range.token_start;
    name->title = (sy_range){name->start, end - sy_mark_at(document, end - 1, ",")};
    claim(document, name, first.head);
}

static bool suits(const sy_document *document, const sy_entity *name, const sy_mention *role) {
    if (sy_range_empty(role->core) || sy_role_holder(document, role->head) ||
        (role->name && (role->name->type == SY_ENTITY_PERSON || name->type != SY_ENTITY_PERSON ||
                        sy_reads_as_organization(document, role->name->range))) ||
        (!name->pseudonym && (sy_noun_secret(role->noun) || sy_withholding_of(document, role))))
        return false;
    if (name->type != SY_ENTITY_PERSON)
        return sy_noun_organization(role->noun) && !role->noun.plural;
    if (role->noun.class)
        return sy_noun_human(role->noun) &&
               (!role->noun.plural ||
                (role->quantity == SY_QUANTITY_WORDS_ONE && role->noun.class != SY_NOUN_INSIDER));
    return sy_pos_at(document, role->head) == SY_POS_NOUN && role->determiner != SY_BARE &&
           (sy_may_be_trade(document, role->head) ||
            (role->top > name->start
                 ? role->determiner == SY_INDEFINITE &&
                       sy_head(&document->tree, role->top) == name->range.token_end - 1 &&
                       sy_attached_as(&document->tree, role->top, SY_REL(APPOS)) &&
                       !sy_attached_as(&document->tree, name->range.token_end - 1, SY_REL(POBJ))
                 : sy_role_at(document, role->head) == SY_ROLE_SOURCE ||
                       sy_attached_as(&document->tree, role->top, SY_REL(NSUBJ))));
}

/* A role may list several: "founder and chief executive of the port". */
static void take_role(sy_document *document, sy_entity *name, const sy_mention *role) {
    const sy_tree *tree = &document->tree;
    sy_range words = role->range;
    claim(document, name, role->head);
    uint32_t next = sy_next_conjunct(tree, role->top);
    sy_mention more = sy_mention_of(document, next);
    if (more.range.token_start == words.token_end + 1 && !more.name && sy_one_human(more.noun) &&
        sy_pos_at(document, words.token_end) == SY_POS_CONJUNCTION &&
        !sy_withholding_of(document, &more) && !sy_noun_secret(more.noun)) {
        claim(document, name, more.head);
        words.token_end = more.range.token_end;
    }
    if (sy_quoted_at(document, words.token_end - 1) && !sy_quoted_at(document, role->head))
        while (sy_quoted_at(document, words.token_end) && sy_length(words) < LONGEST_ROLE)
            words.token_end++; /* the author of “Rivers of Tin” */
    if (sy_range_empty(name->role) && sy_length(words) <= LONGEST_ROLE)
        name->role = words;
}

static bool in_one_source(const sy_document *document, uint32_t first, uint32_t last) {
    for (uint32_t at = first; at <= last; at++)
        if (sy_role_at(document, at) != SY_ROLE_SOURCE)
            return false;
    return true;
}

static void read_employer(const sy_document *document, sy_entity *name) {
    sy_hit hit;
    uint32_t at = sy_skip_asides(document, name->range.token_end);
    const sy_entity *employer = NULL;
    if (sy_holds(sy_sentence_at(document, name->start), at) &&
        sy_match_at(&document->tree, SY_ENTITIES_EMPLOYER, at, &hit))
        employer = sy_entity_at(document, hit.range.token_end - 1);
    else if (sy_possessive_at(document, name->start - 1) && sy_range_empty(name->title))
        employer = sy_entity_at(document, name->start - 2); /* "the Courier's Dana Whitlock" */
    if (employer && employer->type != SY_ENTITY_PERSON)
        name->employer = employer->range;
}

/* "Ana Ruiz MP", but not "a Ruiz MP". */
static void read_letters(sy_document *document, sy_entity *name) {
    if (sy_length(name->range) > 1 && sy_fits(document, SY_ENTITIES_LETTERS, name->range.token_end))
        claim(document, name, name->range.token_end);
}

/* "Ana Ruiz, the port's director," but not "After meeting Ana Ruiz, an official said". */
static void read_role_after(sy_document *document, sy_entity *name) {
    const sy_tree *tree = &document->tree;
    sy_mention role = sy_mention_after(document, name);
    if (!suits(document, name, &role))
        return;
    uint32_t last = name->range.token_end - 1, end = role.range.token_end;
    bool closed = !sy_wordlike_at(document, end) || sy_pos_at(document, end) == SY_POS_WH_WORD;
    bool apposed = sy_attached_as(tree, role.top, SY_REL(APPOS)) ||
                   (closed && !sy_attached_as(tree, role.top, SY_REL(NSUBJ) | SY_REL(NSUBJPASS)) &&
                    !(sy_attached_as(tree, role.top, SY_REL(CONJ)) &&
                      sy_next_conjunct(tree, role.top) != SY_NO_TOKEN));
    bool apart = sy_role_at(document, role.head) == SY_ROLE_SOURCE &&
                 sy_role_at(document, last) != SY_ROLE_SOURCE &&
                 !sy_opens_at(document, name->start);
    if (in_one_source(document, last, role.head) || (apposed && !apart))
        take_role(document, name, &role);
}

/* "Ana Ruiz is the director", "Ana Ruiz, who works as a pilot" */
static void read_stated_role(sy_document *document, uint32_t verb) {
    sy_hit hit;
    if (sy_attached_as(&document->tree, verb, SY_REL(AUX) | SY_REL(AUXPASS)) ||
        !sy_match_at(&document->tree, SY_ENTITIES_STATED_ROLE, verb, &hit))
        return;
    sy_entity *name = sy_entity_at(document, sy_subject(&document->tree, verb));
    sy_mention role = sy_mention_of(document, sy_captured(&hit, SY_ENTITIES_ROLE));
    if (name && role.noun.class && suits(document, name, &role) &&
        (name->type == SY_ENTITY_PERSON || name->type == SY_ENTITY_ORGANIZATION))
        take_role(document, name, &role);
}

/* The description that a name closes: the nearest that could stand for it, among the noun that
 * the name hangs from and the nouns that this one modifies. */
static sy_mention description_before(const sy_document *document, const sy_entity *name) {
    const sy_tree *tree = &document->tree;
    uint32_t mark = name->start - 1, at = mark - 1;
    while (at < mark && mark - at < LONGEST_TITLE &&
           (!sy_wordlike_at(document, at) ||
            (sy_quoted_at(document, at) && !sy_quoted_at(document, name->start))))
        at--;
    sy_mention unlisted = {0};
    sy_relations inside = SY_REL(POBJ) | SY_REL(PREP) | SY_REL(ACL) | SY_REL(COMPOUND) |
                          SY_REL(CONJ) | SY_REL(APPOS) | SY_REL(AMOD) | SY_REL(AGENT) |
                          SY_REL(NUMMOD) | SY_REL(PCOMP) | SY_REL(RELCL) | SY_REL(DOBJ);
    for (; at < mark && mark - at < LONGEST_ROLE; at = sy_head(tree, at)) {
        sy_mention role = sy_mention_of(document, at);
        if (sy_quantified_noun(tree, sy_head(tree, sy_head(tree, at))) == at)
            continue; /* "one of the doctors" is read from "one" */
        if (sy_hyphen_at(document, at - 1) && sy_attached_as(tree, at, SY_REL(POBJ)))
            continue; /* and "editor-in-chief" from "editor" */
        if (role.noun.class && suits(document, name, &role))
            return role;
        if (sy_range_empty(unlisted.core) && sy_may_be_trade(document, at) &&
            suits(document, name, &role))
            unlisted = role;
        if (name->type != SY_ENTITY_PERSON || !sy_attached_as(tree, at, inside) ||
            (!role.name && sy_one_human(role.noun)))
            break;
    }
    return unlisted;
}

/* The head of a source that the name closes, whatever the tree makes of the words between. */
static sy_mention source_before(const sy_document *document, const sy_entity *name) {
    sy_range words = source_up_to(document, name->start);
    words.token_end--;
    sy_mention role = sy_mention_in(document, words);
    bool alone = !role.name && !role.noun.plural && !sy_role_holder(document, role.head) &&
                 (sy_noun_human(role.noun) ||
                  (!role.noun.class && sy_pos_at(document, role.head) == SY_POS_NOUN)) &&
                 !sy_noun_secret(role.noun) && !sy_withholding_of(document, &role) &&
                 sy_length(name->range) > 1;
    for (uint32_t at = role.head + 1; alone && at < words.token_end; at++)
        alone = !sy_mark_at(document, at, ",") &&
                (sy_entity_at(document, at) || sy_role_holder(document, at) ||
                 sy_possessive_at(document, at + 1) || !sy_one_human(sy_read_noun(document, at)));
    return alone && name->type == SY_ENTITY_PERSON ? role : sy_mention_of(document, SY_NO_TOKEN);
}

/* "The city's mayor, Ana Ruiz, said", but not "According to an official, Ana Ruiz was arrested". */
static void read_role_before(sy_document *document, sy_entity *name) {
    uint32_t mark = name->start - 1, last = name->range.token_end - 1;
    uint32_t end = SY_MAX(name->range.token_end, name->employer.token_end);
    end += sy_fits(document, SY_ENTITIES_LETTERS, end);
    mark -= sy_kind_at(document, mark, SY_TOKEN_CLOSE_QUOTE);
    if (!(sy_mark_at(document, mark, ",") || sy_dash_at(document, mark)) ||
        sy_flag_at(document, name->start, SY_STARTS_SENTENCE) || sy_possessive_at(document, end))
        return;
    sy_mention role = description_before(document, name);
    if (sy_range_empty(role.core))
        role = source_before(document, name);
    if (sy_range_empty(role.core))
        return;
    bool spoken_of = sy_role_at(document, role.head) == SY_ROLE_SOURCE &&
                     sy_role_at(document, last) == SY_ROLE_CONTENT &&
                     (role.determiner < SY_DEFINITE || sy_noun_relation(role.noun) ||
                      !sy_fits(document, SY_ENTITIES_OTHER_SUBJECT, end));
    bool apposed = !sy_wordlike_at(document, end) && !spoken_of &&
                   sy_attached_as(&document->tree, last, SY_REL(APPOS));
    if (!apposed && !in_one_source(document, role.head, last))
        return;
    sy_mention first = sy_mention_of(document, sy_first_conjunct(&document->tree, role.top));
    if (role.determiner == SY_BARE && first.head + 2 == role.range.token_start &&
        suits(document, name, &first)) { /* "its founder and president, Ana Ruiz" */
        claim(document, name, first.head);
        role.range.token_start = first.range.token_start;
    }
    role.range.token_end =
        name->start - !sy_kind_at(document, name->start - 1, SY_TOKEN_CLOSE_QUOTE);
    take_role(document, name, &role);
}

/* "A shopkeeper named Ana Ruiz" */
static void read_role_of_named(sy_document *document, sy_entity *name) {
    sy_hit hit;
    if (name->type != SY_ENTITY_PERSON ||
        !sy_match_at(&document->tree, SY_ENTITIES_NAMED, name->start - 1, &hit))
        return;
    sy_mention role = sy_mention_of(document, sy_captured(&hit, SY_ENTITIES_ROLE));
    role.range.token_end = SY_MIN(role.range.token_end, name->start - 1);
    if (suits(document, name, &role) && !sy_noun_relation(role.noun))
        take_role(document, name, &role);
}

void sy_find_roles(sy_document *document) {
    sy_entity *names = document->entities.items;
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (names[i].type == SY_ENTITY_PERSON) {
            read_title(document, &names[i]);
            extend_title(document, &names[i]);
            read_employer(document, &names[i]);
            read_letters(document, &names[i]);
        }
    /* From the end, so that in "A, an aide to B, the president," B takes "the president". */
    for (uint32_t i = document->entities.count; i-- > 0;)
        if (names[i].type == SY_ENTITY_PERSON || names[i].type == SY_ENTITY_ORGANIZATION)
            read_role_after(document, &names[i]);
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (names[i].type == SY_ENTITY_PERSON || names[i].type == SY_ENTITY_ORGANIZATION) {
            read_role_before(document, &names[i]);
            read_role_of_named(document, &names[i]);
        }
    for (uint32_t at = 0; at < document->tree.count; at++)
        if (sy_is_verb(&document->tree, at))
            read_stated_role(document, at);
}
