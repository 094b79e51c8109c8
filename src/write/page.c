/* Wrapped and coloured text for a terminal. */
#include "write/page.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"
#include "write/escape.h"

size_t sy_columns(const char *text, size_t size) {
    size_t columns = 0;
    for (size_t at = 0; at < size;) {
        uint32_t c = sy_utf8_next(text, size, &at);
        columns += c < 0x80 ? 1 : (size_t)utf8proc_charwidth((utf8proc_int32_t)c);
    }
    return columns;
}

static void add_blanks(sy_page *page, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        sy_buffer_add_byte(&page->out, ' ');
    page->column += count;
}

void sy_page_begin(sy_page *page, uint32_t indent, uint32_t hang) {
    page->hang = hang;
    add_blanks(page, indent);
}

/* Turns the blank before the last word into a line break. */
static void wrap_last_word(sy_page *page) {
    sy_buffer *out = &page->out;
    if (!sy_buffer_reserve(out, page->hang))
        return;
    char *word = out->data + page->word_byte;
    memmove(word + page->hang, word, out->size - page->word_byte + 1);
    word[-1] = '\n';
    memset(word, ' ', page->hang);
    out->size += page->hang;
    page->column = page->column - page->word_column + page->hang;
    page->word_column = 0;
}

static void add_word(sy_page *page, const char *word, size_t size, const char *code) {
    if (page->blank_due && page->started) {
        add_blanks(page, 1);
        page->word_byte = page->out.size;
        page->word_column = page->column;
    }
    page->blank_due = false;
    page->started = true;
    if (code)
        sy_buffer_format(&page->out, "\033[%sm", code);
    sy_buffer_add(&page->out, word, size);
    page->column += (uint32_t)sy_columns(word, size);
    if (page->width && page->column > page->width && page->word_column > page->hang)
        wrap_last_word(page);
}

void sy_page_text(sy_page *page, sy_style style, const char *text, size_t size) {
    static const char *const codes[] = {NULL, "1", "2", "31", "32", "33", "34", "35", "36"};
    sy_buffer_truncate(&page->scratch, 0);
    sy_terminal_text(&page->scratch, text, size);
    page->out.failed |= page->scratch.failed;
    const char *code = page->color ? codes[style] : NULL;
    bool styled = false;
    for (const char *at = sy_buffer_string(&page->scratch); *at;) {
        size_t length = strcspn(at, " ");
        if (length) {
            add_word(page, at, length, styled ? NULL : code);
            styled = code != NULL;
        } else {
            page->blank_due = true;
        }
        at += length ? length : 1;
    }
    if (styled)
        sy_buffer_add_string(&page->out, "\033[0m");
}

void sy_page_string(sy_page *page, sy_style style, const char *string) {
    if (string)
        sy_page_text(page, style, string, strlen(string));
}

void sy_page_format(sy_page *page, sy_style style, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, arguments);
    sy_buffer text = {0};
    if (size >= 0 && sy_buffer_reserve(&text, (size_t)size)) {
        vsnprintf(text.data, (size_t)size + 1, format, again);
        sy_page_text(page, style, text.data, (size_t)size);
    }
    page->out.failed |= text.failed;
    sy_buffer_free(&text);
    va_end(again);
    va_end(arguments);
}

static void forget_last_word(sy_page *page) {
    page->blank_due = page->started = false;
    page->word_column = 0;
}

void sy_page_tab(sy_page *page, uint32_t column) {
    add_blanks(page, column > page->column ? column - page->column : 1);
    forget_last_word(page);
}

void sy_page_end(sy_page *page) {
    sy_buffer_add_byte(&page->out, '\n');
    page->column = page->hang = 0;
    forget_last_word(page);
}

void sy_page_free(sy_page *page) {
    sy_buffer_free(&page->out);
    sy_buffer_free(&page->scratch);
}
