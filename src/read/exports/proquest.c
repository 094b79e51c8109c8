/* ProQuest's text export: labelled fields, with a rule of underscores around each record. */
#include "read/common/input.h"
#include "read/common/keep.h"
#include "read/common/sentence.h"
#include "read/exports/export.h"

#define LABELS                                                                                     \
    "Publication info|Abstract|Abstract (summary)|Links|Full text|Subject|Business indexing term|" \
    "Location|People|Company / organization|Title|Publication title|First page|Publication year|"  \
    "Publication date|Section|Publisher|Place of publication|Country of publication|"              \
    "Publication subject|ISSN|e-ISSN|Source type|Language of publication|Document type|"           \
    "ProQuest document ID|Document URL|Copyright|Last updated|Database|Author|Dateline|Pages|"     \
    "Credit|Identifier / keyword|Classification|Volume|Issue|Number of pages|Year|URL|Column|"     \
    "Document feature|CODEN|Narrow subject|Broad subject|Ethnicity"

enum { RULE_SIZE = 60, LONGEST_LABEL = 32, LONGEST_NAME = 60, MOST_BIOGRAPHIES = 8 };

typedef struct {
    sy_record block; /* the lines between two rules */
    uint64_t stated, found;
    bool ended;
} proquest_state;

static bool is_rule(sy_slice line) {
    line = sy_slice_trim(line);
    return line.size >= RULE_SIZE && sy_slice_span(line, "_") == line.size;
}

static sy_slice take_label(sy_slice *line) {
    const char *colon = memchr(line->data, ':', SY_MIN(line->size, LONGEST_LABEL));
    if (!colon || !sy_slice_among(sy_slice_between(line->data, colon), LABELS))
        return sy_slice_of(NULL);
    sy_slice label = sy_slice_between(line->data, colon);
    *line = sy_slice_trim(sy_slice_from(*line, label.size + 1));
    return label;
}

static bool is_record(sy_slice text) {
    for (sy_slice line; sy_export_line(&text, &line);)
        if (sy_slice_among(take_label(&line),
                           "Full text|Publication info|ProQuest document ID|Publication title"))
            return true;
    return false;
}

static bool sniff(sy_slice head) {
    for (sy_slice line; sy_export_line(&head, &line);)
        if (is_rule(line))
            return is_record(head);
    return false;
}

/* A library's proxy puts its own address in front. */
static sy_slice without_proxy(sy_slice url) {
    const char *inner = sy_slice_find(url, "url=http");
    return inner ? sy_slice_between(inner + strlen("url="), url.data + url.size) : url;
}

/* What is only used where the record has nothing better. */
typedef struct {
    sy_slice headline, url, credit, publication, place, publisher;
} fallbacks;

static void read_field(sy_slice label, sy_slice value, fallbacks *spare, sy_record *record) {
    static const struct {
        const char *label;
        sy_field field;
    } fields[] = {{"Title", SY_FIELD_TITLE},
                  {"Publication date", SY_FIELD_DATE},
                  {"Section", SY_FIELD_SECTION},
                  {"ProQuest document ID", SY_FIELD_ID}};
    if (sy_slice_is(label, "Document URL") ||
        (!label.size && !spare->url.size && sy_slice_starts(value, "http")))
        spare->url = without_proxy(value);
    for (size_t i = 0; i < SY_COUNT(fields); i++)
        if (sy_slice_is(label, fields[i].label))
            sy_export_set(record, fields[i].field, value);
    /* "Van Dam, Ana; Vale, Tom" */
    for (sy_slice names = value; sy_slice_is(label, "Author") && names.size;) {
        sy_slice name = sy_slice_before(names, ";");
        bool inverted =
            sy_slice_before(name, ",").size < name.size && !sy_slice_find(name, " and ");
        (inverted ? sy_record_add_author : sy_record_add_byline)(record, name);
        names = sy_slice_from(names, SY_MIN(name.size + 1, names.size));
    }
    if (sy_slice_among(label, "Credit|Author"))
        spare->credit = value;
    if (sy_slice_is(label, "Publication title"))
        spare->publication = sy_slice_trim(sy_slice_before(value, ";"));
    if (sy_slice_is(label, "Place of publication"))
        spare->place = value;
    if (sy_slice_is(label, "Publisher"))
        spare->publisher = value;
}

/* Whether the next line is a sentence with no label of any kind. */
static bool story_goes_on(sy_slice rest) {
    sy_slice line;
    return sy_export_line(&rest, &line) && sy_ends_sentence(line) &&
           !memchr(line.data, ':', SY_MIN(line.size, LONGEST_LABEL));
}

/* Takes the body off `*rest`. It ends at captions and credits, or at a known label after a blank
 * line, unless more of it follows: its own lines may look like labels too. */
static void read_body(sy_slice *rest, fallbacks *spare, sy_record *record) {
    const char *start = rest->data, *end = NULL;
    bool after_blank = false;
    sy_slice line;
    for (sy_slice ahead = *rest; sy_slice_line(&ahead, &line); *rest = ahead) {
        sy_slice value = line = sy_slice_trim(line), label = take_label(&value);
        bool credit = sy_slice_is(label, "Credit");
        bool caption = sy_slice_starts(line, "CAPTION:") && sy_export_opens_in_capitals(line);
        bool closes =
            (credit || caption || (label.size && after_blank)) && (end || !story_goes_on(ahead));
        if (closes && !credit && !caption)
            break;
        after_blank = !line.size;
        if (closes && credit)
            spare->credit = value;
        end = closes && !end ? line.data : end;
    }
    sy_export_add_body(record, sy_slice_between(start, end ? end : rest->data), SY_LINES_WHOLE);
}

/* The name in "Ana Ruiz is a reporter ...", if the byline has it; otherwise the empty slice. */
static sy_slice biography_name(sy_slice paragraph, sy_slice byline) {
    char name[LONGEST_NAME + 1] = "";
    sy_slice start =
        sy_slice_before((sy_slice){paragraph.data, SY_MIN(paragraph.size, LONGEST_NAME)}, " is ");
    memcpy(name, start.data, start.size);
    bool named = start.size < SY_MIN(paragraph.size, LONGEST_NAME) && strchr(name, ' ');
    return named && sy_slice_find(byline, name) ? start : sy_slice_of(NULL);
}

static bool is_contact(sy_slice paragraph) {
    sy_slice_take(&paragraph, "Twitter: ");
    return memchr(paragraph.data, '@', paragraph.size) &&
           !memchr(paragraph.data, ' ', paragraph.size);
}

/* The writers' biographies and addresses end the body. They also part the names in a credit. */
static void drop_biographies(sy_slice credit, sy_record *record) {
    sy_slice text = sy_slice_of_buffer(&record->text), line;
    size_t kept = text.size;
    for (int i = 0; i < MOST_BIOGRAPHIES; i++) {
        line = sy_slice_last((sy_slice){text.data, kept}, '\n');
        size_t start = kept - line.size;
        if (start < 2 || !(is_contact(line) || biography_name(line, credit).size))
            break;
        kept = start - 2;
    }
    bool credited = record->authors.count > 0;
    for (sy_slice rest = sy_slice_from(text, kept); !credited && sy_export_line(&rest, &line);)
        sy_record_add_author(record, biography_name(line, credit));
    sy_buffer_truncate(&record->text, kept);
}

/* "Document 3 of 40" */
static bool read_counter(sy_slice line, proquest_state *proquest) {
    uint64_t index, total;
    if (!sy_slice_take(&line, "Document ") || !sy_slice_number(&line, &index) ||
        !sy_slice_take(&line, " of ") || !sy_slice_number(&line, &total) || line.size)
        return false;
    proquest->stated += index == 1 ? total : 0;
    return true;
}

static void read_record(const sy_input *input, proquest_state *proquest, sy_slice rest,
                        sy_record *record) {
    sy_slice line, none = sy_slice_of(NULL);
    fallbacks spare = {none, none, none, none, none, none};
    while (sy_export_line(&rest, &line)) {
        sy_slice value = line, label = take_label(&value);
        if (!spare.headline.size && !sy_slice_is(label, "Full text")) {
            spare.headline = read_counter(line, proquest) ? none : line;
        } else if (sy_slice_is(label, "Full text") && !record->text.size) {
            rest = sy_slice_between(value.size ? value.data : rest.data, rest.data + rest.size);
            read_body(&rest, &spare, record);
        } else {
            read_field(label, value, &spare, record);
            sy_keep_field(input, record, label, value);
        }
    }
    sy_export_set(record, SY_FIELD_TITLE, spare.headline);
    sy_export_set(record, SY_FIELD_URL, spare.url);
    /* A web edition's title is only its city. */
    bool city = spare.publication.size == spare.place.size &&
                !memcmp(spare.publication.data, spare.place.data, spare.place.size);
    sy_export_set(record, SY_FIELD_OUTLET, city ? spare.publisher : spare.publication);
    drop_biographies(spare.credit, record);
    sy_slice names = sy_slice_before(sy_slice_before(spare.credit, " Twitter:"), " OPINION");
    if (record->fields[SY_FIELD_OUTLET] && !sy_slice_starts(names, record->fields[SY_FIELD_OUTLET]))
        names = sy_slice_before(names, record->fields[SY_FIELD_OUTLET]);
    if (!record->authors.count)
        sy_export_set(record, SY_FIELD_AUTHORS, names);
    if (sy_slice_among(sy_slice_of_buffer(&record->text), "Not available.|None available."))
        sy_buffer_truncate(&record->text, 0);
}

/* Gathers the lines up to the next rule. False when the file ended first. */
static bool gather(sy_stream *stream, sy_record *block) {
    sy_record_clear(block);
    sy_slice line;
    for (sy_line_status status; (status = sy_stream_line(stream, SY_MAX_ARTICLE_BYTES, &line));) {
        if (is_rule(line))
            return true;
        if (!block->line && sy_slice_trim(line).size)
            block->line = stream->line;
        block->too_long |= status == SY_LINE_TOO_LONG;
        sy_record_add_text(block, line);
        sy_record_add_text(block, sy_slice_of("\n"));
    }
    return false;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    proquest_state *proquest = state;
    while (!proquest->ended) {
        bool first = input->stream->line == 0;
        proquest->ended = !gather(input->stream, &proquest->block);
        sy_slice text = sy_slice_trim(sy_slice_of_buffer(&proquest->block.text));
        record->line = proquest->block.line;
        record->too_long = proquest->block.too_long;
        if (proquest->block.text.failed)
            return sy_input_out_of_memory(input);
        bool footer = !text.size || sy_slice_find(text, "ProQuest LLC") ||
                      sy_slice_starts(text, "Contact ") || sy_slice_starts(text, "Bibliography");
        bool front = !proquest->found && (first || sy_slice_starts(text, "Table of contents") ||
                                          sy_slice_starts(text, "Search Strategy"));
        if (!record->too_long && (footer || front) && !is_record(text))
            continue;
        proquest->found++;
        if (proquest->ended && !record->too_long && !sy_slice_find(text, "\nDatabase:"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, record->line,
                                 "the file is cut short in the middle of a record");
        if (!record->too_long)
            read_record(input, proquest, text, record);
        if (record->too_long || record->text.size || record->text.failed)
            return SY_STEP_ARTICLE;
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line, "the record has no full text");
    }
    if (proquest->stated)
        sy_input_check_count(input, proquest->stated, proquest->found);
    return SY_STEP_END;
}

static void release(void *state) { sy_record_free(&((proquest_state *)state)->block); }

const sy_format sy_format_proquest = {.name = "proquest",
                                      .sniff = sniff,
                                      .state_size = sizeof(proquest_state),
                                      .next = next_article,
                                      .close = release};
