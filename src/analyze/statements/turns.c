/* Transcripts, in which a label names each speaker. A programme's hosts and reporters are its
 * writers, so their turns are read as print is; everyone else's turn is one direct statement. */
#include "analyze/stages.h"
#include "analyze/statements/coverage.h"

enum { LONGEST_NAME = 12, LONGEST_LABEL = 32 }; /* in tokens */
enum { LONGEST_LOOSE_TURN = 8, FEWEST_LOOSE_TURNS = 2 };

static const float LABELLED_CONFIDENCE = 0.98F;

/* The words of a label before its role or direction: "ANA RUIZ" in "ANA RUIZ, HOST (on camera)". */
static sy_range name_in(const sy_document *document, sy_range label) {
    uint32_t end = label.token_start + 1;
    while (end < label.token_end && (!sy_mark_at(document, end, ",([") ||
                                     SY_HAS(document, end + 1, NAME_PARTICLES, GENERATION)))
        end++;
    return (sy_range){label.token_start, end};
}

static bool in_capitals(const sy_document *document, sy_range name) {
    for (uint32_t at = name.token_end; at-- > name.token_start;)
        if (sy_flag_at(document, at, SY_ALL_CAPITALS))
            return true;
    return false;
}

bool sy_is_speaker_label(const sy_document *document, sy_range label) {
    if (sy_range_empty(label) || sy_length(label) > LONGEST_LABEL)
        return false;
    sy_range name = name_in(document, label);
    uint32_t start = name.token_start, last = name.token_end - 1;
    if (sy_length(name) > LONGEST_NAME || !sy_capital_at(document, start) ||
        sy_in(document, SY_LEX_CALENDAR_WORDS, start) ||
        sy_fits(document, SY_TURNS_NO_LABEL, start) ||
        sy_lookup_phrase(SY_LEX_PAGE_LABELS, &document->text, name).length == sy_length(name) ||
        (!sy_entity_type_at(document, last) &&
         (sy_in(document, SY_LEX_PAGE_LABELS, start) || sy_in(document, SY_LEX_PAGE_LABELS, last))))
        return false;
    for (uint32_t at = start; at < label.token_end; at++)
        if ((at <= last && sy_quoted_at(document, at)) ||
            (sy_finite_verb_at(document, at) && !sy_capital_at(document, at)) ||
            (at <= last && !sy_fits(document, SY_TURNS_LABEL_WORD, at) &&
             sy_entity_type_at(document, last) != SY_ENTITY_PERSON))
            return false;
    return sy_length(name) > 1 || sy_entity_type_at(document, start) ||
           in_capitals(document, name) || sy_pos_at(document, start) == SY_POS_PROPER_NOUN ||
           sy_one_human(sy_read_noun(document, start));
}

/* The token after any time or direction that starts here: "[09:05:00]", "(BEGIN VIDEO CLIP)". */
static uint32_t skip_markers(const sy_document *document, uint32_t at, uint32_t end) {
    for (uint32_t close = at; at < end && sy_mark_at(document, at, "(["); close = at = close + 1) {
        bool plain = false;
        while (++close < SY_MIN(end, at + LONGEST_LABEL) && !sy_mark_at(document, close, ")]"))
            plain |= sy_kind_at(document, close, SY_TOKEN_WORD) && !sy_capital_at(document, close);
        plain |= !in_capitals(document, (sy_range){at, close}) &&
                 !sy_kind_at(document, at + 1, SY_TOKEN_NUMBER);
        if (close >= end || !sy_mark_at(document, close, ")]") ||
            (plain && !sy_fits(document, SY_TURNS_DIRECTION, at + 1)))
            break;
    }
    return at;
}

static sy_range label_of(const sy_document *document, sy_range line) {
    uint32_t start = skip_markers(document, line.token_start, line.token_end);
    if (sy_fits(document, SY_TURNS_UNNAMED, start - 2) && sy_mark_at(document, start, ":"))
        return (sy_range){line.token_start, start}; /* "(UNKNOWN):" */
    sy_hit hit;
    if (sy_match_at(&document->tree, SY_TURNS_BRACKETED, line.token_start, &hit))
        return (sy_range){line.token_start + 2, hit.range.token_end - 2};
    if (SY_HAS(document, start, TURN_WORDS, PARTICIPANT) && sy_mark_at(document, start + 1, ":"))
        return (sy_range){start, start + 1};
    for (uint32_t at = start + 1; at < SY_MIN(line.token_end, start + LONGEST_LABEL); at++)
        if (sy_mark_at(document, at, ":"))
            return sy_is_speaker_label(document, (sy_range){start, at}) ? (sy_range){start, at}
                                                                        : (sy_range){0};
    return (sy_range){0};
}

static uint64_t speaker_key(const sy_document *document, const sy_turn_label *turn) {
    return document->text.tokens.items[turn->name.token_end - 1].word;
}

/* A line may open a turn inside a paragraph too, where the line before it ends a sentence. */
static bool opens_turn(const sy_document *document, uint32_t at) {
    return sy_flag_at(document, at, SY_STARTS_PARAGRAPH) ||
           (sy_flag_at(document, at, SY_STARTS_LINE) && !sy_wordlike_at(document, at - 1));
}

static void find_labels(sy_document *document) {
    bool asked = false;
    for (uint32_t at = 0; at < document->tree.count; at++) {
        sy_range label = {0};
        if (opens_turn(document, at))
            label = label_of(document, (sy_range){at, sy_paragraph_at(document, at).token_end});
        if (sy_range_empty(label))
            continue;
        sy_turn_label turn = {.label = label, .name = name_in(document, label)};
        turn.unnamed = sy_match_in(&document->tree, SY_TURNS_UNNAMED, turn.name, NULL) ||
                       (sy_is_all_title(document, turn.name) && sy_length(turn.name) > 1) ||
                       SY_HAS(document, turn.name.token_end - 1, TURN_WORDS, PARTICIPANT);
        /* Where labels are in brackets, the first to put a question is the interviewer's. */
        bool asks = !asked && sy_fits(document, SY_TURNS_BRACKETED, at) &&
                    sy_mark_at(document, sy_paragraph_at(document, at).token_end - 1, "?");
        turn.writer = asks || sy_match_in(&document->tree, SY_TURNS_WRITER, label, NULL);
        asked |= asks;
        SY_PUSH(&document->arena, document->turns, turn);
        at = label.token_end;
    }
}

static bool is_plainly_a_speaker(const sy_document *document, const sy_turn_label *turn) {
    return turn->unnamed || turn->writer ||
           sy_entity_type_at(document, turn->name.token_end - 1) == SY_ENTITY_PERSON ||
           sy_in(document, SY_LEX_GIVEN_NAMES, turn->name.token_start) ||
           (sy_length(turn->name) > 1 && sy_is_title(document, turn->name.token_start));
}

/* A label is a speaker's when it comes again, or is a person's among other labels. */
void sy_find_turns(sy_document *document) {
    enum { WRITER = 1 << 30 };
    find_labels(document);
    sy_map seen = {0};
    sy_turn_label *turns = document->turns.items;
    uint32_t count = document->turns.count, sure = 0, shouted = 0, kept = 0;
    bool repeats = false;
    for (uint32_t i = 0; i < count; i++) {
        /* Questions alone make an interview, and no transcript. */
        if (sy_fits(document, SY_TURNS_QUESTION, turns[i].label.token_start))
            continue;
        int32_t before = sy_map_get(&seen, speaker_key(document, &turns[i]), 0);
        sy_map_put(&document->arena, &seen, speaker_key(document, &turns[i]),
                   (before + 1) | (turns[i].writer ? WRITER : 0));
        repeats |= before > 0;
        sure += is_plainly_a_speaker(document, &turns[i]);
        shouted +=
            is_plainly_a_speaker(document, &turns[i]) && in_capitals(document, turns[i].name);
    }
    /* Captions have nothing but turns, and may have few. */
    bool only_turns = count + (sure > 1) >= document->text.paragraphs.count && sure &&
                      2 * sure >= count &&
                      (count > 1 || shouted || !sy_wordlike_at(document, document->tree.count - 1));
    if (!repeats && shouted < FEWEST_LOOSE_TURNS && !only_turns)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t known = sy_map_get(&seen, speaker_key(document, &turns[i]), 0);
        turns[i].writer |=
            (known & WRITER) &&
            sy_length(turns[i].label) <= sy_length(turns[i].name) + LONGEST_NAME / 2 &&
            (sy_length(turns[i].name) == 1 || turns[i].label.token_end == turns[i].name.token_end);
        if (only_turns || (known & ~WRITER) > 1 || is_plainly_a_speaker(document, &turns[i]) ||
            (shouted > 1 && in_capitals(document, turns[i].name)))
            turns[kept++] = turns[i];
    }
    document->turns.count = kept;
}

/* A story may quote a short exchange, and then go on in the writer's own voice. */
static uint32_t turn_end(const sy_document *document, const sy_turn_label *turn, bool whole) {
    const sy_token *tokens = document->text.tokens.items;
    bool last = turn + 1 == document->turns.items + document->turns.count;
    uint32_t first = SY_MIN(turn->label.token_end + 1, document->tree.count - 1);
    uint32_t next = last ? document->tree.count : turn[1].label.token_start;
    uint32_t own = SY_MIN(sy_paragraph_at(document, first).token_end, next);
    if (!whole && (last || tokens[next].paragraph - tokens[first].paragraph >= LONGEST_LOOSE_TURN))
        return own;
    for (uint32_t at = first; at < next; at++) {
        if (sy_fits(document, SY_TURNS_BREAK, at))
            return at;
        if (at >= own && sy_flag_at(document, at, SY_STARTS_PARAGRAPH) &&
            (sy_fits(document, SY_TURNS_QUESTION, at) || (!whole && sy_quoted_at(document, at))))
            return whole || !sy_quoted_at(document, at) ? at : own;
        if (at >= own && whole && opens_turn(document, at) &&
            sy_fits(document, SY_TURNS_OTHER_LABEL, at))
            return at;
    }
    return next;
}

static void add_turn(sy_coverage *coverage, const sy_turn_label *turn, uint32_t end) {
    const sy_document *document = coverage->document;
    uint32_t colon = turn->label.token_end;
    sy_drop_statements(coverage,
                       (sy_range){turn->label.token_start, turn->writer ? colon + 1 : end});
    /* What the network ran on from an earlier turn is not that speaker's. */
    for (uint32_t at = turn->label.token_start; at < end; at++) {
        const sy_statement *owner = sy_owner_at(coverage, at);
        if (owner && !sy_holds((sy_range){colon + 1, end}, owner->cue.token_start))
            sy_release(coverage, owner, (sy_range){at, at + 1});
    }
    if (turn->writer)
        return;
    sy_statement *statement =
        sy_add_statement(coverage, turn->label, (sy_range){colon, colon + 1}, LABELLED_CONFIDENCE);
    if (statement)
        statement->turn = true;
    for (uint32_t at = colon + 1 + sy_mark_at(document, colon + 1, ")"); at < end; at++) {
        uint32_t start = at = skip_markers(document, at, end);
        while (at + 1 < end && !sy_mark_at(document, at + 1, "(["))
            at++;
        sy_give_content(coverage, statement, (sy_range){start, SY_MIN(at + 1, end)});
    }
}

bool sy_add_turns(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    const sy_turn_label *turns = document->turns.items;
    if (!document->turns.count)
        return false;
    enum { OPENING_PARAGRAPHS = 8, MANY_TURNS = 12 };
    uint32_t opening = document->text.tokens.items[turns[0].label.token_start].paragraph;
    bool whole = !opening || (in_capitals(document, turns[0].name) &&
                              opening < OPENING_PARAGRAPHS && document->turns.count >= MANY_TURNS);
    for (uint32_t i = 0; i < document->turns.count; i++)
        whole |= turns[i].writer && opening < OPENING_PARAGRAPHS;
    for (uint32_t i = 0; i < document->turns.count; i++)
        add_turn(coverage, &turns[i], turn_end(document, &turns[i], whole));
    for (uint32_t at = 0; at < document->tree.count; at++)
        for (uint32_t end = skip_markers(document, at, sy_paragraph_at(document, at).token_end);
             at < end && coverage->roles[at] != SY_ROLE_SOURCE; at++)
            sy_release(coverage, sy_owner_at(coverage, at), (sy_range){at, at + 1});
    return true;
}
