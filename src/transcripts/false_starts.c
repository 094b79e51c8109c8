#include "transcripts/false_starts.h"

enum {
    LONGEST_STUMBLE = 48,
    LONGEST_FALSE_START = 8,
    LONGEST_INTERJECTION = 4,
    ECHO = 8,
    SHORTEST_STEM = 6
};

/* One speaker's solid words around a gap. */
typedef struct {
    const sy_spellings *spellings;
    sy_spoken_word words[2 * ECHO + LONGEST_STUMBLE];
    uint32_t count;
    sy_run gap;
} speech;

static bool same(const speech *s, uint32_t a, uint32_t b) {
    return a < s->count && b < s->count && sy_same_word(s->spellings, &s->words[a], &s->words[b]);
}

/* "comp- company", "expresses, expressions" */
static bool is_first_try(const speech *s, uint32_t at, uint32_t next) {
    if (next >= s->count)
        return false;
    const char *tried = s->words[at].spelling, *word = s->words[next].spelling;
    size_t shared = 0;
    while (tried[shared] && tried[shared] == word[shared])
        shared++;
    return !(s->words[at].flags & SY_WORD_NUMBER) &&
           (shared >= SHORTEST_STEM || (!tried[shared] && s->words[at].flags & SY_WORD_BROKEN_OFF));
}

static bool is_said_again(const speech *s, uint32_t at, sy_run run) {
    for (uint32_t i = run.start - SY_MIN(run.start, ECHO / 2); i < run.end + ECHO; i++)
        if ((i < run.start || i >= run.end) && same(s, at, i))
            return true;
    return is_first_try(s, at, run.end);
}

static bool has_flag(const speech *s, uint32_t at, uint32_t flag) {
    return at < s->count && s->words[at].flags & flag;
}

static bool is_false_start(const speech *s, sy_run run) {
    uint32_t size = sy_run_size(run), repeated = 0, echoed = 0, news = 0, flags = 0;
    for (uint32_t i = run.start; i < run.end; i++) {
        bool again = is_said_again(s, i, run);
        repeated += same(s, i, i + size);
        echoed += again;
        news += sy_is_content(&s->words[i]) && !again;
        flags |= s->words[i].flags;
    }
    if (repeated == size || (size == 1 && flags & SY_WORD_OPTIONAL))
        return true;
    uint32_t before = run.start - 1, last = run.end - 1;
    bool restarted = same(s, run.start, run.end);
    if (size > LONGEST_FALSE_START || (flags & SY_WORD_NEGATION && !restarted))
        return false;
    if (!has_flag(s, last, SY_WORD_BEFORE_PAUSE))
        return !news && !(flags & SY_WORD_NEGATION) &&
               ((echoed == size && has_flag(s, before, SY_WORD_BEFORE_PAUSE)) ||
                (size > 2 && restarted && same(s, run.start + 1, run.end + 1)));
    /* Two dashes set off a remark, and one breaks off a sentence. */
    if (has_flag(s, last, SY_WORD_BROKEN_OFF))
        return restarted || news <= (has_flag(s, before, SY_WORD_BROKEN_OFF) ? 0 : 2);
    if (has_flag(s, run.end, SY_WORD_STARTS_SENTENCE))
        return !news && !(flags & SY_WORD_NEGATION);
    /* "when everything, I do anything", but not "a small, controlled fire" */
    bool stranded = has_flag(s, before, SY_WORD_FUNCTION) &&
                    !has_flag(s, before, SY_WORD_BEFORE_PAUSE) &&
                    has_flag(s, run.end, SY_WORD_FUNCTION) && !has_flag(s, run.end, SY_WORD_SLIGHT);
    return news <= (has_flag(s, last, SY_WORD_DANGLING) ? 2 : stranded || (restarted && size <= 2));
}

/* Whether the run is one false start after another. */
static bool is_false_starts(const speech *s, sy_run run) {
    bool reached[SY_COUNT(s->words) + 1] = {0};
    reached[run.start] = true;
    for (uint32_t end = run.start + 1; end <= run.end; end++)
        for (uint32_t start = run.start; start < end && !reached[end]; start++)
            reached[end] = reached[start] && is_false_start(s, (sy_run){start, end});
    return reached[run.end];
}

/* A filler counts as a pause. Returns how many solid words were another voice's. */
static uint32_t listen(speech *s, const sayso_material *material, sy_run run, uint32_t voice) {
    uint32_t others = 0;
    for (uint32_t i = run.start; i < run.end; i++) {
        const sy_spoken_word *word = &material->words.items[i];
        bool own = sy_voice_at(material, i) == voice || sy_file_at(material, i)->unsteady;
        others += !own && sy_is_solid(word);
        if (own && sy_is_solid(word))
            s->words[s->count++] = *word;
        else if (s->count)
            s->words[s->count - 1].flags |= SY_WORD_BEFORE_PAUSE;
    }
    return others;
}

bool sy_is_stumble(const sayso_material *material, sy_run words) {
    if (sy_run_size(words) > LONGEST_STUMBLE)
        return false;
    speech s = {&material->spellings};
    uint32_t voice = sy_voice_at(material, words.end);
    sy_run file = sy_file_at(material, words.end)->words;
    listen(&s, material,
           (sy_run){words.start - SY_MIN(ECHO, words.start - file.start), words.start}, voice);
    s.gap.start = s.count;
    uint32_t others = listen(&s, material, words, voice);
    s.gap.end = s.count;
    listen(&s, material, (sy_run){words.end, SY_MIN(words.end + ECHO, file.end)}, voice);
    bool interrupted = s.gap.start && s.words[s.gap.start - 1].flags & SY_WORD_BROKEN_OFF;
    if (others > LONGEST_INTERJECTION && !interrupted)
        return false;
    if (!sy_run_size(s.gap))
        return true;
    /* In "we were- we had", either "we" may have been matched, so the gap is slid along. */
    while (s.gap.start && same(&s, s.gap.start - 1, s.gap.end - 1))
        s.gap = (sy_run){s.gap.start - 1, s.gap.end - 1};
    for (; !is_false_starts(&s, s.gap); s.gap = (sy_run){s.gap.start + 1, s.gap.end + 1})
        if (!same(&s, s.gap.start, s.gap.end))
            return false;
    return true;
}
