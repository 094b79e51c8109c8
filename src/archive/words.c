/* Folding text, and cutting it into the words of the full-text index. */
#include "archive/words.h"

#include <string.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "base/utf8.h"

enum { MOST_FOLDED = 8 };

typedef struct {
    const char *text;
    size_t size, at;
    int32_t pending[MOST_FOLDED];
    int count, next;
} folding;

static bool is_blank(int32_t point) {
    return point <= ' ' || (point > 0x7F && utf8proc_category(point) == UTF8PROC_CATEGORY_ZS);
}

/* The next folded code point, or -1 at the end. */
static int32_t next_folded(folding *self) {
    while (self->next == self->count) {
        if (self->at == self->size)
            return -1;
        unsigned char byte = (unsigned char)self->text[self->at];
        if (byte < 0x80) {
            self->at++;
            return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
        }
        int32_t point = (int32_t)sy_utf8_next(self->text, self->size, &self->at);
        if (point == 0x2018 || point == 0x2019)
            return '\'';
        int boundary = 0;
        utf8proc_ssize_t count = utf8proc_decompose_char(
            point, self->pending, MOST_FOLDED,
            UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, &boundary);
        self->next = self->count = 0;
        for (int i = 0; i < count && i < MOST_FOLDED; i++)
            if (self->pending[i] < 0x300 || self->pending[i] > 0x36F) /* not an accent */
                self->pending[self->count++] = self->pending[i];
    }
    return self->pending[self->next++];
}

/* Writes to `out` unless that is NULL, and returns the hash. */
static uint64_t fold(sy_buffer *out, const char *text, size_t size) {
    folding self = {.text = text, .size = size};
    uint64_t hash = SY_HASH_START;
    bool started = false, gap = false;
    for (int32_t point; (point = next_folded(&self)) >= 0;) {
        if (is_blank(point)) {
            gap = started;
            continue;
        }
        hash = sy_hash_step(gap ? sy_hash_step(hash, ' ') : hash, (uint32_t)point);
        if (out && gap)
            sy_buffer_add_byte(out, ' ');
        if (out)
            sy_buffer_add_code_point(out, (uint32_t)point);
        started = true;
        gap = false;
    }
    return started ? hash : 0;
}

void sy_add_folded(sy_buffer *out, const char *text, size_t size) { fold(out, text, size); }

uint64_t sy_fold_hash(const char *string) {
    return string ? fold(NULL, string, strlen(string)) : 0;
}

static bool is_alphanumeric(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

sy_strings sy_folded_words(sayso_archive *archive, const char *string) {
    sy_strings words = {0};
    folding self = {.text = string, .size = string ? strlen(string) : 0};
    sy_buffer word = {0};
    for (int32_t point = 0; point >= 0;) {
        point = next_folded(&self);
        if (point >= 0 && is_alphanumeric(point)) {
            sy_buffer_add_code_point(&word, (uint32_t)point);
        } else if (word.size) {
            const char *copy = sy_arena_text(&archive->scratch, word.data, word.size);
            if (copy)
                SY_PUSH(&archive->scratch, words, copy);
            sy_buffer_truncate(&word, 0);
        }
    }
    archive->scratch.failed |= word.failed;
    sy_buffer_free(&word);
    return words;
}

/* A soft hyphen, a character of no width or a mark of direction. sql/views.sql has the same. */
static size_t invisible_size(const char *text, size_t size) {
    if ((unsigned char)*text < 0xC2)
        return 0;
    size_t end = 0;
    uint32_t point = sy_utf8_next(text, size, &end);
    bool invisible =
        point == 0xAD || (point >= 0x200B && point <= 0x200F) || point == 0x2060 || point == 0xFEFF;
    return invisible ? end : 0;
}

void sy_add_visible(sy_buffer *out, const char *text, size_t size) {
    size_t start = 0;
    for (size_t at = 0; at < size; at = SY_MAX(at + 1, start)) {
        size_t hidden = invisible_size(text + at, size - at);
        if (hidden) {
            sy_buffer_add(out, text + start, at - start);
            start = at + hidden;
        }
    }
    sy_buffer_add(out, text + start, size - start);
}

/* The tokenizer that sql/tables.sql names, so that a query is cut just as the statements were. */
static bool make_stemmer(sayso_archive *archive) {
    fts5_api *api = NULL;
    sqlite3_stmt *request = SY_SQL(archive, "SELECT fts5(?)");
    if (request)
        sqlite3_bind_pointer(request, 1, (void *)&api, "fts5_api_ptr", NULL);
    sy_first_number(archive, request);
    const char *arguments[] = {"unicode61", "remove_diacritics", "2"};
    void *context = NULL;
    return api &&
           sy_sqlite_ok(archive, api->xFindTokenizer(api, "porter", &context, &archive->stemmer)) &&
           sy_sqlite_ok(archive, archive->stemmer.xCreate(context, arguments, SY_COUNT(arguments),
                                                          &archive->stemmer_state));
}

typedef struct {
    sy_arena *arena;
    const char *text;
    size_t size;
    size_t at, visible; /* one place in the text, and in its visible characters */
    sy_terms terms;
} cutting;

/* Where an offset among the visible characters is in the text. Offsets come in order. */
static uint32_t offset_in_text(cutting *self, int visible) {
    while (self->visible < (size_t)visible) {
        size_t hidden = invisible_size(self->text + self->at, self->size - self->at);
        self->at += hidden ? hidden : 1;
        self->visible += !hidden;
    }
    return (uint32_t)self->at;
}

static int take_term(void *context, int flags, const char *stem, int size, int start, int end) {
    (void)flags;
    cutting *self = context;
    sy_term term = {.stem = sy_hash_bytes(SY_HASH_START, stem, (size_t)size),
                    .term = sy_arena_text(self->arena, stem, (size_t)size),
                    .byte_start = offset_in_text(self, start)};
    term.byte_end = offset_in_text(self, end);
    term.exact = fold(NULL, self->text + term.byte_start, term.byte_end - term.byte_start);
    return term.term && SY_PUSH(self->arena, self->terms, term) ? SQLITE_OK : SQLITE_NOMEM;
}

sy_terms sy_index_terms(sayso_archive *archive, sy_arena *arena, const char *text, size_t size) {
    cutting self = {.arena = arena, .text = text, .size = size};
    if (!size || !(archive->stemmer_state || make_stemmer(archive)))
        return self.terms;
    sy_buffer visible = {0};
    sy_add_visible(&visible, text, size);
    archive->scratch.failed |= visible.failed;
    sy_sqlite_ok(archive, archive->stemmer.xTokenize(
                              archive->stemmer_state, &self, FTS5_TOKENIZE_DOCUMENT,
                              sy_buffer_string(&visible), (int)visible.size, take_term));
    sy_buffer_free(&visible);
    return self.terms;
}

bool sy_terms_hold(sy_terms whole, sy_terms part) {
    for (uint32_t start = 0; start + part.count <= whole.count; start++) {
        uint32_t same = 0;
        while (same < part.count && whole.items[start + same].exact == part.items[same].exact)
            same++;
        if (same == part.count)
            return true;
    }
    return false;
}

/* Digits at both ends keep a label from being a word, and from being stemmed. */
void sy_add_label(sy_buffer *labels, char type, const char *name) {
    if (name)
        sy_buffer_format(labels, " 0%c%llx0", type,
                         (unsigned long long)(sy_hash_join(sy_fold_hash(name), 0) >> 16));
}
