/* XML as a run of events, streamed through Expat. No DTD is loaded, a file that declares entities
 * is refused, and depth is limited. Stray control bytes, bare ampersands, undeclared prefixes and
 * HTML's common entities are tolerated. */
#ifndef SY_XML_H
#define SY_XML_H

#include "read/common/format.h"

typedef struct sy_xml sy_xml;

typedef enum { SY_XML_START, SY_XML_TEXT, SY_XML_END } sy_xml_kind;

/* Good until the next call on the parser. */
typedef struct {
    sy_xml_kind kind;
    uint32_t depth; /* of the element, or of the one that holds the text; the root is 1 */
    uint64_t line;
    const char *name, *prefix; /* "encoded" and "content"; "" where there is none */
    const char *space;         /* SY_XML_START: the namespace's URI, or "" */
    sy_slice text;             /* SY_XML_TEXT: a run of text may come in several pieces */
    const char *attributes;    /* for sy_xml_attribute */
    uint64_t ordinal;          /* the number of elements that have started so far */
} sy_xml_event;

/* Parses `input->stream`, in the encoding that it declares. NULL when memory ran out. */
sy_xml *sy_xml_open(sy_input *input);
/* Parses a stream that is UTF-8 already, and outlives the parser. */
sy_xml *sy_xml_open_stream(sy_stream *stream);
void sy_xml_free(sy_xml *xml);

/* NULL at the end of the document or at a fault; all events before a fault are delivered. */
const sy_xml_event *sy_xml_next(sy_xml *xml);
/* The next element that starts directly inside the open one at `depth`, passing over anything
 * deeper. NULL once that one has ended, or at a fault. */
const sy_xml_event *sy_xml_child(sy_xml *xml, uint32_t depth);
/* After a start: reads to that element's end, and appends all the text inside it to `text`, which
 * may be NULL and stops growing just past SY_MAX_RECORD_BYTES. False at a fault. */
bool sy_xml_read_text(sy_xml *xml, sy_buffer *text);
/* After a start: from here to that element's end, its text is also appended to `copy`, with a
 * space for each tag. `copy` stops growing just past SY_MAX_FIELD_BYTES. */
void sy_xml_copy_text(sy_xml *xml, sy_buffer *copy);
/* By its name without a prefix. NULL when the element has none such. */
const char *sy_xml_attribute(const sy_xml_event *event, const char *name);

/* The same, but empty where it has none. */
static inline sy_slice sy_xml_value(const sy_xml_event *event, const char *name) {
    return sy_slice_of(sy_xml_attribute(event, name));
}

/* Whether the element has one of "these|names". */
static inline bool sy_xml_is(const sy_xml_event *event, const char *names) {
    return event->name[0] && sy_slice_among(sy_slice_of(event->name), names);
}

bool sy_xml_failed(const sy_xml *xml);
/* Its status is SAYSO_OK while there is none. It names no file. */
const sayso_error *sy_xml_fault(const sy_xml *xml);
/* What a format returns when the events run out: SY_STEP_END, or the fault as sy_input_fail. */
sy_step sy_xml_finish(const sy_xml *xml, sy_input *input);

/* For sniffing: the name of the root element, without a prefix. Empty when `head` is not markup. */
sy_slice sy_xml_root(sy_slice head);

#endif
