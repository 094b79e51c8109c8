/* Finds the times and the speakers' labels in the lines of a transcript. */
#include "lang/transcripts.h"
#include "text/characters.h"
#include "text/lexicon.h"
#include "transcripts/transcript.h"

enum { LONGEST_LABEL = 80, MOST_LABEL_WORDS = 7, LATEST_SECOND = 1000 * 3600 };

typedef struct {
    int32_t seconds;
    sy_slice label, text;
} line_parts;

/* ---- One line ---- */

/* "4:07", "01:04:07,250". Returns how many numbers it has, or 0. */
static int take_clock(sy_slice *rest, int32_t *seconds) {
    sy_slice after = *rest;
    uint64_t total = 0, number;
    int parts = 0;
    while (parts < 3 &&
           (!parts ||
            (after.size > 1 && sy_ascii_digit(after.data[1]) && sy_slice_take(&after, ":"))) &&
           sy_slice_number(&after, &number)) {
        total = total * 60 + SY_MIN(number, LATEST_SECOND);
        parts++;
    }
    if (after.size > 1 && sy_ascii_digit(after.data[1]) &&
        (sy_slice_take(&after, ".") || sy_slice_take(&after, ",")))
        sy_slice_number(&after, &number);
    if (parts < 2 || total > LATEST_SECOND)
        return 0;
    *seconds = (int32_t)total;
    *rest = after;
    return parts;
}

/* A time, perhaps in brackets or with its end. False for the "10:30" of a sentence. */
static bool take_time(sy_slice *rest, int32_t *seconds) {
    sy_slice after = *rest;
    int32_t start, end;
    bool bracketed = sy_slice_take(&after, "[") || sy_slice_take(&after, "(");
    int parts = take_clock(&after, &start);
    bool tabbed = sy_slice_starts(after, "\t") || sy_slice_starts(after, "  ");
    after = sy_slice_trim(after);
    bool ranged = sy_slice_take(&after, "-->") || sy_slice_take(&after, "-");
    after = sy_slice_trim(after);
    if (ranged)
        take_clock(&after, &end);
    if (!parts || (bracketed && !sy_slice_take(&after, "]") && !sy_slice_take(&after, ")")) ||
        !(bracketed || tabbed || ranged || parts == 3 || !after.size || *after.data == ':'))
        return false;
    *seconds = start;
    *rest = sy_slice_trim(after);
    return true;
}

static bool starts_small(sy_slice word) {
    return sy_class_of(sy_next_character(word.data, word.size, &(size_t){0})) == SY_CHAR_SMALL;
}

/* "Ana de Ruiz", "Ruiz, Ana (Harbour Board)" and "spk_1" are; "She said" and "Date" are not. */
static bool is_label(sy_slice label) {
    const char *aside = label.size ? memchr(label.data, '(', label.size) : NULL;
    sy_slice name =
        sy_slice_trim(aside ? (sy_slice){label.data, (size_t)(aside - label.data)} : label);
    size_t words = 1, last = 0;
    for (size_t i = 0; i < SY_MIN(name.size, LONGEST_LABEL); i++) {
        if (strchr("?!\":;[]", name.data[i]))
            return false;
        last = name.data[i] == ' ' ? i + 1 : last;
        words += name.data[i] == ' ';
    }
    if (!name.size || label.size > LONGEST_LABEL || words > MOST_LABEL_WORDS ||
        !sy_is_letter(sy_class_of(sy_next_character(name.data, name.size, &(size_t){0}))) ||
        sy_has_feature(SY_LEX_SPEAKER_LABELS, sy_word(name.data, name.size),
                       SY_SPEAKER_LABELS_HEADING))
        return false;
    return words == 1 || (!starts_small(sy_slice_from(name, last)) &&
                          (!starts_small(name) || sy_ascii_digit(name.data[last])));
}

static bool looks_like_name(sy_slice line) {
    return is_label(line) && memchr(line.data, ' ', line.size) && !sy_slice_ends(line, ".") &&
           !sy_slice_ends(line, ",");
}

/* "Ana Ruiz: words", "[Ana Ruiz] 14:02:11", "Ana Ruiz (4:07): words" and "Ana Ruiz  4:07" */
static void take_label(line_parts *parts) {
    sy_slice line = parts->text;
    sy_slice_take(&line, ">> ");
    bool bracketed = sy_slice_take(&line, "[");
    for (size_t at = 1; at < SY_MIN(line.size, LONGEST_LABEL); at++) {
        sy_slice label = sy_slice_trim((sy_slice){line.data, at}), rest = sy_slice_from(line, at);
        int32_t seconds = parts->seconds;
        if (bracketed && !sy_slice_take(&rest, "]"))
            continue;
        sy_slice after_space = sy_slice_trim(rest);
        bool timed = after_space.data != rest.data && take_time(&after_space, &seconds);
        rest = timed ? after_space : rest;
        bool colon = sy_slice_take(&rest, ":") &&
                     (!rest.size || (!sy_ascii_digit(*rest.data) && *rest.data != '/'));
        if ((colon || timed) && is_label(label)) {
            *parts = (line_parts){seconds, label, sy_slice_trim(rest)};
            return;
        }
    }
}

static line_parts split_line(sy_slice line) {
    line_parts parts = {SAYSO_NONE, sy_slice_of(NULL), sy_slice_trim(line)};
    bool timed = take_time(&parts.text, &parts.seconds);
    line_parts after_clock = parts;
    if (!timed && take_clock(&after_clock.text, &after_clock.seconds)) { /* "4:07 Ana Ruiz: " */
        after_clock.text = sy_slice_trim(after_clock.text);
        take_label(&after_clock);
        return after_clock.label.size ? after_clock : parts;
    }
    take_label(&parts);
    if (parts.label.size && parts.seconds == SAYSO_NONE)
        take_time(&parts.text, &parts.seconds);
    return parts;
}

/* ---- The whole ---- */

static bool is_only_time(line_parts parts) {
    return parts.seconds != SAYSO_NONE && !parts.label.size && !parts.text.size;
}

static bool take_filled_line(sy_slice *rest, sy_slice *line, bool *after_blank) {
    for (*after_blank = false; sy_slice_line(rest, line); *after_blank = true)
        if (sy_slice_trim(*line).size)
            return true;
    return false;
}

/* A report has a colon after a few words now and then, and a transcript has them throughout. */
static bool is_labelled(sy_slice rest) {
    uint64_t paragraphs = 0, labels = 0;
    bool after_blank;
    for (sy_slice line; take_filled_line(&rest, &line, &after_blank);) {
        line_parts parts = split_line(line);
        if (parts.seconds != SAYSO_NONE || (!paragraphs && parts.label.size))
            return true;
        labels += parts.label.size > 0;
        paragraphs += after_blank || !paragraphs || parts.label.size;
    }
    return labels * 6 >= paragraphs;
}

void sy_read_labelled_text(sy_slice text, sy_transcript *transcript) {
    sy_utterance next = {.label = sy_slice_of(NULL), .seconds = SAYSO_NONE};
    bool labelled = is_labelled(text), after_blank, after_time = false, due = false;
    for (sy_slice line; take_filled_line(&text, &line, &after_blank);) {
        line_parts parts = labelled ? split_line(line) : (line_parts){SAYSO_NONE, .text = line};
        if (labelled && !parts.label.size && looks_like_name(parts.text)) {
            /* A name by itself is a label beside a time: "4:07 Ana Ruiz", or on the next line. */
            sy_slice below = {text.data, sy_slice_line_size(text)};
            if (after_time || parts.seconds != SAYSO_NONE || is_only_time(split_line(below)))
                parts = (line_parts){parts.seconds, parts.text, sy_slice_of(NULL)};
        }
        after_time = is_only_time(parts);
        bool timed = parts.seconds != SAYSO_NONE;
        if (parts.label.size)
            next.label = parts.label;
        /* Timed pieces of one speaker's talk run on, wherever they were cut. */
        next.starts_paragraph |= timed || due ? false : after_blank || parts.label.size;
        next.carried = !parts.label.size && (next.carried || next.starts_paragraph) && !due;
        next.seconds = timed ? parts.seconds : next.seconds;
        next.text = parts.text;
        due = !parts.text.size; /* its words are on the next line */
        if (!due && SY_PUSH(transcript->arena, transcript->utterances, next))
            next.starts_paragraph = false;
    }
}
