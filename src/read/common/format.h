/* What an input format implements, and what the reader gives it to work with. */
#ifndef SY_FORMAT_H
#define SY_FORMAT_H

#include "read/common/date.h"
#include "read/common/record.h"
#include "read/io/charset.h"
#include "read/io/limit.h"
#include "read/io/stream.h"

typedef enum {
    SY_STEP_ARTICLE, /* the record holds one */
    SY_STEP_SKIPPED, /* from sy_input_skip: one record is lost, and there may be more */
    SY_STEP_FAILED,  /* from sy_input_fail: the rest of the input is lost */
    SY_STEP_END
} sy_step;

enum { SY_MAX_REASONS = 16 };

typedef struct sy_package sy_package;

/* One file, or one member of an archive, with its compression undone. */
typedef struct {
    sy_stream *stream;
    const char *name;
    const char *const *field_names; /* the user's column for each sy_field, or NULL */
    sayso_date_order date_order;
    bool decoded;    /* the stream is UTF-8 by now, whatever the file declares */
    bool whole_file; /* set by a format whose one article is the file, and takes its name as id */

    /* The rest is the reader's. */
    sy_package *package; /* the zip file, when the input is a DOCX or an ODT */
    const sayso_read_options *options;
    sayso_read_counts *counts;
    sayso_error error;
    sy_stream decoder;
    bool marked;         /* a byte order mark named the encoding */
    uint64_t fault_line; /* of the first undecodable byte so far */
    bool rounding_told, other_text_told;
    uint64_t note_characters;
    uint64_t notice_counts[SAYSO_NOTICE_FIELD + 1];
    bool day_first_seen, month_first_seen, order_told; /* of the dates in this input */
    struct {
        const char *reason;
        uint64_t count;
    } left_out[SY_MAX_REASONS];
} sy_input;

typedef struct {
    const char *name; /* for --input-format */
    /* `head` is the first SY_SNIFF_BYTES or so, without a byte order mark. UTF-16 has been turned
     * into UTF-8; other bytes are as they came. */
    bool (*sniff)(sy_slice head); /* NULL for text, and for what a zip file tells */
    /* False: the stream is decoded. True: it is raw, and the format may name its encoding with
     * sy_input_decode. */
    bool raw;
    size_t state_size; /* `state` starts from zero */
    /* Called until it gives SY_STEP_END or SY_STEP_FAILED. An article with no text is reported by
     * the reader, as is a stream that fails. */
    sy_step (*next)(sy_input *input, void *state, sy_record *record);
    void (*close)(void *state); /* frees what the state holds; may be NULL */
} sy_format;

extern const sy_format sy_format_text, sy_format_markdown, sy_format_jsonl, sy_format_json,
    sy_format_csv, sy_format_docx, sy_format_odt, sy_format_rtf, sy_format_pdf, sy_format_nexis,
    sy_format_factiva, sy_format_proquest, sy_format_captions, sy_format_xlsx, sy_format_warc,
    sy_format_mhtml, sy_format_feed, sy_format_newsml, sy_format_nitf, sy_format_factiva_xml,
    sy_format_factiva_html, sy_format_html;

/* From here on `input->stream` is UTF-8; see sy_charset_open. Does nothing if it already is.
 * False when memory ran out. */
bool sy_input_decode(sy_input *input, const char *label);

/* Messages get "FILE:LINE: " in front, or "FILE: " for line 0. Never quote article text in one. */
void sy_input_error(sy_input *input, sayso_status status, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void sy_input_notice(sy_input *input, sayso_notice_kind kind, uint64_t line, const char *format,
                     ...) __attribute__((format(printf, 4, 5)));

#define sy_input_skip(...) (sy_input_error(__VA_ARGS__), SY_STEP_SKIPPED)
#define sy_input_fail(...) (sy_input_error(__VA_ARGS__), SY_STEP_FAILED)
#define sy_input_out_of_memory(input) sy_input_fail((input), SAYSO_ERROR_MEMORY, 0, "out of memory")

/* Sets the error for bytes that are not text in the input's encoding. `line` may be 0. */
void sy_input_encoding_error(sy_input *input, uint64_t line);
/* Whether `text`, which starts on `line`, was decoded whole. If not, the error is set. */
bool sy_input_check_text(sy_input *input, sy_slice text, uint64_t line);

/* Gives the record its value for `input->options->keep[index]`. An empty one stays unknown. */
void sy_input_keep(const sy_input *input, sy_record *record, uint32_t index, sy_slice value);

/* Counts a record that is passed over on purpose. The user gets one notice for each reason, a
 * literal that ends "left out 3 records: ". */
void sy_input_leave_out(sy_input *input, const char *reason);
/* Counts a piece of a draft's comments, notes, deletions or hidden text. The user is told the sum.
 */
void sy_input_count_note(sy_input *input, sy_slice text);
/* Tells the user if the file states another number of articles than were found. */
void sy_input_check_count(sy_input *input, uint64_t stated, uint64_t found);

#endif
