#include "read/records/json_scan.h"

#include "base/arena.h"
#include "read/common/cut.h"
#include "read/io/limit.h"

typedef struct {
    sy_slice text;
    size_t at;
    sy_json_status status;
    const char *cause;
} scanner;

static bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static bool in_literal(char byte) {
    return sy_ascii_digit(byte) || sy_ascii_letter(byte) || byte == '-' || byte == '+' ||
           byte == '.';
}

static bool stop(scanner *scan, const char *cause) {
    scan->status = scan->at >= scan->text.size ? SY_JSON_INCOMPLETE : SY_JSON_INVALID;
    scan->at = SY_MIN(scan->at, scan->text.size);
    scan->cause = cause;
    return false;
}

/* The next byte that is not white space, or NUL at the end. */
static char look(scanner *scan) {
    while (scan->at < scan->text.size && is_space(scan->text.data[scan->at]))
        scan->at++;
    return scan->at < scan->text.size ? scan->text.data[scan->at] : '\0';
}

/* Passes eight bytes at a time over those that are no quotation mark, backslash or control. */
static size_t pass_plain(sy_slice text, size_t at) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        uint64_t borrows =
            ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones) | (word - ones * ' ');
        if (borrows & ~word & ones * 0x80)
            break;
    }
    while (at < text.size && text.data[at] != '"' && text.data[at] != '\\' &&
           (unsigned char)text.data[at] >= ' ')
        at++;
    return at;
}

static bool scan_escape(scanner *scan) {
    char kind = ++scan->at < scan->text.size ? scan->text.data[scan->at] : '\0';
    if (!kind || !strchr("\"\\/bfnrtu'", kind))
        return stop(scan, "a backslash starts no escape");
    for (int i = 0; kind == 'u' && i < 4; i++)
        if (++scan->at >= scan->text.size || sy_ascii_hex(scan->text.data[scan->at]) < 0)
            return stop(scan, "\\u needs four hexadecimal digits");
    return true;
}

static bool scan_string(scanner *scan) {
    for (;;) {
        scan->at = pass_plain(scan->text, scan->at + 1);
        char byte = scan->at < scan->text.size ? scan->text.data[scan->at] : '\n';
        if (byte == '\n' || byte == '\r')
            return stop(scan, "a string is not closed on its line");
        if (byte == '"') {
            scan->at++;
            return true;
        }
        if (byte == '\\' && !scan_escape(scan))
            return false;
    }
}

static bool is_number(sy_slice word) {
    uint64_t digits;
    if (!sy_slice_number(&word, &digits) ||
        (sy_slice_take(&word, ".") && !sy_slice_number(&word, &digits)))
        return false;
    if (!sy_slice_take(&word, "e"))
        return !word.size;
    if (!sy_slice_take(&word, "-"))
        sy_slice_take(&word, "+");
    return sy_slice_number(&word, &digits) && !word.size;
}

static bool scan_literal(scanner *scan) {
    size_t start = scan->at;
    bool digits_only = true;
    for (; scan->at < scan->text.size && in_literal(scan->text.data[scan->at]); scan->at++)
        digits_only &= sy_ascii_digit(scan->text.data[scan->at]);
    if (scan->at == scan->text.size)
        return stop(scan, NULL);
    sy_slice word = {scan->text.data + start, scan->at - start};
    if (word.size && digits_only)
        return true;
    sy_slice_take(&word, "-");
    if (is_number(word) || sy_slice_among(word, "null|true|false|NaN|Infinity"))
        return true;
    scan->at = start;
    return stop(scan, "a value was expected");
}

static bool scan_key(scanner *scan) {
    if (look(scan) != '"')
        return stop(scan, "a key in double quotation marks was expected");
    if (!scan_string(scan))
        return false;
    if (look(scan) != ':')
        return stop(scan, "a colon was expected");
    scan->at++;
    return true;
}

sy_json_check sy_json_validate(sy_slice text) {
    scanner scan = {.text = text};
    char closers[SY_MAX_NESTING];
    size_t depth = 0;
    bool after_value = false;
    do {
        char byte = look(&scan);
        if (depth && byte == closers[depth - 1]) {
            scan.at++;
            depth--;
            after_value = true;
        } else if (after_value) {
            if (byte != ',' && !stop(&scan, "a comma or a closing bracket was expected"))
                break;
            scan.at++;
            after_value = false;
        } else if (depth && closers[depth - 1] == '}' && !scan_key(&scan)) {
            break;
        } else if ((byte = look(&scan)) != '{' && byte != '[') {
            after_value = byte == '"' ? scan_string(&scan) : scan_literal(&scan);
        } else if (depth == SY_MAX_NESTING) {
            scan.status = SY_JSON_TOO_DEEP;
        } else {
            closers[depth++] = byte == '{' ? '}' : ']';
            scan.at++;
        }
    } while (depth && !scan.status);
    return (sy_json_check){scan.status, scan.at, scan.cause};
}

/* Where the string that opens at `at` ends. */
static size_t string_end(sy_slice text, size_t at) {
    while ((at = pass_plain(text, at + 1)) < text.size && text.data[at] != '"')
        at += text.data[at] == '\\';
    return SY_MIN(at + 1, text.size);
}

static sy_slice take_value(sy_slice *rest) {
    size_t start = 0, depth = 0;
    while (start < rest->size &&
           (is_space(rest->data[start]) || rest->data[start] == ',' || rest->data[start] == ':'))
        start++;
    size_t at = start;
    while (at < rest->size && in_literal(rest->data[at]))
        at++;
    for (bool more = at == start; more && at < rest->size; more = depth != 0) {
        char byte = rest->data[at];
        if ((byte == '}' || byte == ']') && !depth--)
            break;
        depth += byte == '{' || byte == '[';
        at = byte == '"' ? string_end(*rest, at) : at + 1;
    }
    sy_slice value = {rest->data + start, at - start};
    *rest = sy_slice_from(*rest, at);
    return value;
}

bool sy_json_next(sy_slice *rest, sy_slice *key, sy_slice *value) {
    if (key) {
        *key = take_value(rest);
        if (key->size < 2)
            return false;
        *key = (sy_slice){key->data + 1, key->size - 2};
    }
    *value = take_value(rest);
    return value->size > 0;
}

sy_slice sy_json_member(sy_slice object, sy_slice key) {
    sy_slice name, value;
    for (bool open = sy_slice_take(&object, "{"); open && sy_json_next(&object, &name, &value);) {
        size_t same = 0;
        while (same < name.size && same < key.size &&
               sy_ascii_lower(name.data[same]) == sy_ascii_lower(key.data[same]))
            same++;
        if (same == name.size && same == key.size)
            return value;
    }
    return sy_slice_of(NULL);
}

/* Takes \uXXXX off `*rest`. */
static uint32_t take_unit(sy_slice *rest) {
    *rest = sy_slice_from(*rest, strlen("\\u"));
    return sy_slice_take_hex(rest, strlen("XXXX"));
}

static uint32_t take_escape(sy_slice *rest) {
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    char kind = rest->data[1];
    if (kind != 'u') {
        *rest = sy_slice_from(*rest, 2);
        const char *letter = memchr(letters, kind, sizeof letters);
        return (unsigned char)(letter ? controls[letter - letters] : kind);
    }
    uint32_t high = take_unit(rest);
    sy_slice after = *rest;
    if (high >> 10 != 0xD800 >> 10 || !sy_slice_starts(after, "\\u"))
        return high;
    uint32_t low = take_unit(&after);
    if (low >> 10 != 0xDC00 >> 10)
        return high;
    *rest = after;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

bool sy_json_unescape(sy_slice value, sy_buffer *out) {
    if (!sy_json_is(value, '"') || value.size < 2) {
        bool number = value.size && sy_ascii_digit(value.data[value.size - 1]);
        sy_buffer_add(out, value.data, number ? value.size : 0);
        return number;
    }
    sy_slice rest = {value.data + 1, value.size - 2};
    for (const char *mark; rest.size > 1 && (mark = memchr(rest.data, '\\', rest.size - 1));) {
        sy_buffer_add(out, rest.data, (size_t)(mark - rest.data));
        rest = sy_slice_from(rest, (size_t)(mark - rest.data));
        sy_buffer_add_code_point(out, take_escape(&rest));
    }
    sy_buffer_add(out, rest.data, rest.size);
    return true;
}
