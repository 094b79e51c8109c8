/* Writing JSON into a buffer, with the commas and the escaping done for the caller.
 *
 *     sy_json_open_object(out, NULL);
 *     sy_json_add_string(out, "name", source->name);
 *     sy_json_add_strings(out, "aliases", source->aliases, source->alias_count);
 *     sy_json_close_object(out);
 *
 * `key` names a member of an object, and is NULL for an item of an array or a whole document.
 * The buffer's last byte tells whether a comma is due, so there is no other state, and a line
 * feed after a document starts the next. */
#ifndef SY_BASE_JSON_H
#define SY_BASE_JSON_H

#include "base/buffer.h"

void sy_json_open_object(sy_buffer *out, const char *key);
void sy_json_close_object(sy_buffer *out);
void sy_json_open_array(sy_buffer *out, const char *key);
void sy_json_close_array(sy_buffer *out);

/* Bytes that are not UTF-8 become U+FFFD. */
void sy_json_add_text(sy_buffer *out, const char *key, const char *text, size_t size);
/* NULL gives null. */
void sy_json_add_string(sy_buffer *out, const char *key, const char *string);
void sy_json_add_strings(sy_buffer *out, const char *key, const char *const *items, uint32_t count);
void sy_json_add_integer(sy_buffer *out, const char *key, int64_t value);
/* A negative value, such as SAYSO_NONE, gives null. */
void sy_json_add_index(sy_buffer *out, const char *key, int64_t index);
/* With at most `places` decimals. */
void sy_json_add_decimal(sy_buffer *out, const char *key, double value, int places);
void sy_json_add_bool(sy_buffer *out, const char *key, bool value);
void sy_json_add_null(sy_buffer *out, const char *key);
/* A value that is JSON already. */
void sy_json_add_raw(sy_buffer *out, const char *key, const char *json, size_t size);

#endif
