#include "read/captions/cues.h"
#include "read/common/sentence.h"
#include "read/io/entity.h"

#include "read/io/charset.h"

enum {
    LONGEST_TAG = 200,
    LONGEST_LABEL = 60,
    MOST_LABEL_WORDS = 6,
    MOST_ROLLING_LINES = 4,
    FLASH_MS = 100 /* a cue this short only holds rolling lines in place */
};

/* In a cue's cleaned text, a line that starts so is a voice's name. */
#define VOICE "\x01"

typedef struct {
    sy_cues *cues;
    bool webvtt;
    bool always_labelled;     /* as meeting programs write: most cues start with "Name: " */
    sy_cue cue;               /* the open one's times, and the turn so far */
    sy_buffer text, previous; /* the cleaned lines of this cue and of the last, each ended */
} parser;

/* 01:02:03.456 or 02:03,456 */
static bool take_time(sy_slice *rest, uint64_t *milliseconds) {
    uint64_t seconds = 0, number;
    int parts = 0;
    *rest = sy_slice_trim(*rest);
    do {
        if (!sy_slice_number(rest, &number))
            return false;
        seconds = seconds * 60 + SY_MIN(number, UINT32_MAX);
    } while (++parts < 3 && sy_slice_take(rest, ":"));
    *milliseconds = seconds * 1000;
    if (sy_slice_take(rest, ".") || sy_slice_take(rest, ",") || sy_slice_take(rest, ":"))
        for (uint64_t unit = 100; rest->size && sy_ascii_digit(rest->data[0]); unit /= 10) {
            *milliseconds += unit * (uint64_t)(rest->data[0] - '0');
            *rest = sy_slice_from(*rest, 1);
        }
    *rest = sy_slice_trim(*rest);
    return parts > 1;
}

static bool read_timing(sy_slice line, sy_cue *cue) {
    return take_time(&line, &cue->start_ms) && sy_slice_take(&line, "-->") &&
           take_time(&line, &cue->end_ms);
}

static bool is_counter(sy_slice line) {
    uint64_t number;
    line = sy_slice_trim(line);
    return sy_slice_number(&line, &number) && !line.size;
}

static bool is_webvtt(sy_slice head) {
    head = sy_slice_trim(head);
    return sy_slice_take(&head, "WEBVTT") && (!head.size || sy_ascii_space(head.data[0]));
}

bool sy_looks_like_cues(sy_slice head) {
    sy_slice rest = sy_slice_trim(head), line = sy_slice_of(NULL);
    while (sy_slice_line(&rest, &line) && (!line.size || is_counter(line)))
        continue;
    return is_webvtt(head) || read_timing(line, &(sy_cue){0});
}

/* A sound, a song or an interruption also leaves the next words free to start afresh. */
static bool ends_utterance(sy_slice text) {
    return sy_ends_sentence(text) || sy_slice_ends(text, "]") || sy_slice_ends(text, ")") ||
           sy_slice_ends(text, "♪") || sy_slice_ends(text, "--") || sy_slice_ends(text, "—");
}

/* The size of <i>, <00:01.000> or {\an8} at the start, or 0. SRT has no way to escape a "<". */
static size_t tag_size(const parser *self, sy_slice text) {
    bool style = sy_slice_starts(text, "{\\");
    bool tag = text.size > 2 && text.data[0] == '<' &&
               (sy_ascii_letter(text.data[1]) || text.data[1] == '/' ||
                (self->webvtt && sy_ascii_digit(text.data[1])));
    const char *end =
        style || tag ? memchr(text.data, style ? '}' : '>', SY_MIN(text.size, LONGEST_TAG)) : NULL;
    return end ? (size_t)(end - text.data) + 1 : 0;
}

static void end_line(sy_buffer *text) {
    while (text->size && text->data[text->size - 1] == ' ')
        sy_buffer_truncate(text, text->size - 1);
    if (text->size && text->data[text->size - 1] != '\n')
        sy_buffer_add_byte(text, '\n');
}

/* <v.loud Ana Ruiz> */
static void add_voice(sy_buffer *text, sy_slice tag) {
    const char *name = memchr(tag.data, ' ', tag.size);
    end_line(text);
    sy_buffer_add_string(text, VOICE);
    if (name)
        sy_entities_decode((sy_slice){name, (size_t)(tag.data + tag.size - 1 - name)}, text);
    end_line(text);
}

/* Appends a line without its markup. A voice or ">>" starts a line of its own. */
static void clean_line(parser *self, sy_slice rest) {
    sy_buffer *text = &self->text;
    bool in_ruby = false; /* a reading that is printed above the words */
    for (size_t size; rest.size; rest = sy_slice_from(rest, size)) {
        char last = text->size ? text->data[text->size - 1] : '\n';
        uint32_t code_point;
        if ((size = tag_size(self, rest))) {
            in_ruby = sy_slice_starts(rest, "<rt") || (in_ruby && rest.data[1] != '/');
            if (sy_slice_starts(rest, "<v") && strchr(" .>", rest.data[2]))
                add_voice(text, (sy_slice){rest.data, size});
            continue;
        }
        size = sy_entity_read(rest, &code_point);
        if (last == ' ' && (sy_slice_starts(rest, ">>") || sy_slice_starts(rest, "&gt;&gt;")))
            end_line(text);
        bool space = (size ? code_point : (unsigned char)rest.data[0]) <= ' ';
        if (size && !space && !in_ruby)
            sy_buffer_add_code_point(text, code_point);
        else if (!in_ruby && (!space || (last != ' ' && last != '\n')))
            sy_buffer_add_byte(text, space ? ' ' : rest.data[0]);
        size = SY_MAX(size, 1);
    }
    end_line(text);
}

/* The few words before a colon, without the brackets of "[Ana Ruiz]:"; or the empty slice. */
static sy_slice take_label(sy_slice *line) {
    size_t size = 0, words = 1;
    for (; size < line->size && size < LONGEST_LABEL && !strchr(":?!\"", line->data[size]); size++)
        words += line->data[size] == ' ';
    sy_slice label = {line->data, size}, rest = sy_slice_from(*line, size);
    if (!sy_slice_take(&rest, ":") || (rest.size && rest.data[0] != ' ') || !size ||
        words > MOST_LABEL_WORDS || sy_ascii_digit(label.data[0]))
        return sy_slice_of(NULL);
    *line = sy_slice_trim(rest);
    if (sy_slice_ends(label, "]") && sy_slice_take(&label, "["))
        label.size--;
    return sy_slice_trim(label);
}

/* "Ana de Ruiz" and "HOST (off camera)" are, and "She said" is not. */
static bool is_name(sy_slice label) {
    label = sy_slice_trim(sy_slice_before(label, "("));
    return label.size && !sy_starts_small(label) && !sy_starts_small(sy_slice_last(label, ' '));
}

static void change_speaker(parser *self, sy_slice name) {
    if (name.size && sy_slice_is(name, self->cue.speaker ? self->cue.speaker : ""))
        return;
    self->cue.speaker = name.size ? sy_arena_text(&self->cues->arena, name.data, name.size) : NULL;
    self->cue.starts_turn = true;
}

static bool is_sound(sy_slice line) {
    const char *close = line.size && line.data[0] == '['   ? memchr(line.data, ']', line.size)
                        : line.size && line.data[0] == '(' ? memchr(line.data, ')', line.size)
                                                           : NULL;
    return close && close == line.data + line.size - 1;
}

/* `voiced`: a voice tag has just named the speaker. */
static void add_line(parser *self, sy_slice line, bool first, bool voiced) {
    sy_cues *cues = self->cues;
    bool between_sentences =
        self->cue.starts_turn ||
        ends_utterance(sy_slice_of(cues->list.items[cues->list.count - 1].text));
    bool marked = sy_slice_starts(line, ">>") ||
                  (line.size > 1 && line.data[0] == '-' && line.data[1] != '-' &&
                   !sy_ascii_digit(line.data[1]) && (between_sentences || line.data[1] == ' '));
    while (marked && (sy_slice_take(&line, ">") || sy_slice_take(&line, "-")))
        line = sy_slice_trim(line);
    sy_slice words = line, label = take_label(&words);
    bool labelled =
        label.size && !voiced &&
        ((first && self->always_labelled) || (is_name(label) && (marked || between_sentences)));
    if (labelled || (marked && !voiced))
        change_speaker(self, labelled ? label : sy_slice_of(NULL));
    line = labelled ? words : line;
    if (!line.size || (is_sound(line) && (between_sentences || self->cue.starts_turn)))
        return;
    self->cue.text = sy_arena_text(&cues->arena, line.data, line.size);
    if (self->cue.text && SY_PUSH(&cues->arena, cues->list, self->cue))
        self->cue.starts_turn = false;
}

/* Rolling captions start each cue with the last lines of the one before. */
static size_t repeated_size(const parser *self) {
    const sy_buffer *text = &self->text, *previous = &self->previous;
    bool flash = self->cue.end_ms < self->cue.start_ms + FLASH_MS;
    size_t repeated = 0;
    for (size_t size = 1, lines = 0;
         size <= previous->size && size + !flash <= text->size && lines < MOST_ROLLING_LINES;
         size++) {
        const char *tail = previous->data + previous->size - size;
        if (size < previous->size && tail[-1] != '\n')
            continue;
        lines++;
        repeated = memcmp(tail, text->data, size) ? repeated : size;
    }
    return repeated;
}

static void end_cue(parser *self) {
    if (!self->text.size || self->text.failed)
        return;
    sy_slice rest = sy_slice_from(sy_slice_of_buffer(&self->text), repeated_size(self)), line;
    for (bool first = true, voiced = false; sy_slice_line(&rest, &line); first = false) {
        bool voice = sy_slice_take(&line, VOICE);
        if (voice)
            change_speaker(self, sy_slice_trim(line));
        else
            add_line(self, sy_slice_trim(line), first, voiced);
        voiced = voice;
    }
    sy_buffer spare = self->previous;
    self->previous = self->text;
    self->text = spare;
    sy_buffer_truncate(&self->text, 0);
}

static bool most_cues_are_labelled(sy_slice rest) {
    uint64_t cues = 0, labelled = 0;
    for (sy_slice line; sy_slice_line(&rest, &line);) {
        if (read_timing(line, &(sy_cue){0}) && sy_slice_line(&rest, &line)) {
            cues++;
            labelled += take_label(&line).size > 0;
        }
    }
    return cues > 1 && labelled * 2 > cues;
}

sayso_status sy_cues_parse(sy_slice source, sy_cues *cues) {
    parser self = {.cues = cues,
                   .webvtt = is_webvtt(source),
                   .always_labelled = most_cues_are_labelled(source),
                   .cue.starts_turn = true};
    bool in_cue = false;
    sy_slice line;
    for (uint64_t number = 1; !cues->fault_line && sy_slice_line(&source, &line); number++) {
        sy_slice next = {source.data, sy_slice_line_size(source)}, words = sy_slice_trim(line);
        sy_cue times;
        if (read_timing(line, &times)) {
            end_cue(&self);
            self.cue.start_ms = times.start_ms;
            self.cue.end_ms = times.end_ms;
            self.cue.line = number + 1;
            in_cue = true;
        } else if (words.size && sy_ascii_digit(words.data[0]) && sy_slice_find(words, ":") &&
                   sy_slice_find(words, "->")) {
            cues->fault_line = number;
        } else if (!words.size) {
            /* What follows is a note, a style or a cue's name. SRT has none of those. */
            in_cue &= !self.webvtt || (line.size && !self.text.size);
        } else if (in_cue && !(is_counter(line) && sy_slice_find(next, "-->"))) {
            clean_line(&self, words);
        }
    }
    end_cue(&self);
    bool failed = self.text.failed || self.previous.failed || cues->arena.failed;
    sy_buffer_free(&self.text);
    sy_buffer_free(&self.previous);
    return failed ? SAYSO_ERROR_MEMORY : cues->fault_line ? SAYSO_ERROR_INPUT : SAYSO_OK;
}
