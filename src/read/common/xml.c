#include "read/common/xml.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "read/common/declared.h"
#include "read/common/xml_repair.h"

enum { PIECE_BYTES = 16 * 1024, MOST_BINDINGS = 256 };

/* Expat calls back, so each piece of input is turned into a queue of these. Each is followed by
 * `size` bytes: the text, or the name and the attributes as a run of strings. */
typedef struct {
    sy_xml_kind kind;
    uint32_t size;
    uint64_t line;
} queued;

typedef struct {
    uint32_t depth;
    size_t prefix, space; /* offsets in `names` */
} binding;

struct sy_xml {
    XML_Parser parser;
    sy_stream *stream;
    sy_buffer piece, queue, names;
    size_t queue_offset;
    uint64_t quiet_bytes; /* parsed since the last event */
    uint64_t blank_lines; /* before the first tag */
    uint32_t parsed_depth, depth;
    uint32_t empty_elements; /* since the last text */
    binding bindings[MOST_BINDINGS];
    uint32_t binding_count;
    sy_xml_region region;
    bool root_closed, done;
    sy_buffer *copy;
    uint32_t copied_depth;
    sy_xml_event event;
    sayso_error fault;
    uint64_t fault_line;
};

static uint64_t current_line(const sy_xml *xml) {
    return XML_GetCurrentLineNumber(xml->parser) + xml->blank_lines;
}

static void refuse(sy_xml *xml, sayso_status status, const char *cause) {
    if (!xml->fault.status) {
        sy_error_set(&xml->fault, status, "%s", cause);
        xml->fault_line = current_line(xml);
    }
    xml->done = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void enqueue(sy_xml *xml, sy_xml_kind kind, size_t size) {
    queued head = {kind, (uint32_t)size, current_line(xml)};
    sy_buffer_add(&xml->queue, &head, sizeof head);
}

static void on_start(void *context, const char *name, const char **attributes) {
    sy_xml *xml = context;
    char cause[96];
    if (++xml->empty_elements > SY_MAX_EMPTY_ELEMENTS) {
        snprintf(cause, sizeof cause,
                 "XML has more elements in a row without text than the limit of %d",
                 SY_MAX_EMPTY_ELEMENTS);
        refuse(xml, SAYSO_ERROR_LIMIT, cause);
    }
    if (++xml->parsed_depth > SY_MAX_NESTING) {
        snprintf(cause, sizeof cause, "XML is nested deeper than the limit of %d", SY_MAX_NESTING);
        refuse(xml, SAYSO_ERROR_LIMIT, cause);
    }
    if (xml->done)
        return;
    size_t size = strlen(name) + 2;
    for (const char **part = attributes; *part; part++)
        size += strlen(*part) + 1;
    enqueue(xml, SY_XML_START, size);
    sy_buffer_add(&xml->queue, name, strlen(name) + 1);
    for (const char **part = attributes; *part; part++)
        sy_buffer_add(&xml->queue, *part, strlen(*part) + 1);
    sy_buffer_add_byte(&xml->queue, '\0');
}

static void on_end(void *context, const char *name) {
    sy_xml *xml = context;
    if (xml->done)
        return;
    xml->root_closed = --xml->parsed_depth == 0;
    enqueue(xml, SY_XML_END, strlen(name) + 1);
    sy_buffer_add(&xml->queue, name, strlen(name) + 1);
}

static void on_text(void *context, const char *text, int size) {
    sy_xml *xml = context;
    if (xml->done)
        return;
    if (sy_slice_trim((sy_slice){text, (size_t)size}).size)
        xml->empty_elements = 0;
    enqueue(xml, SY_XML_TEXT, (size_t)size);
    sy_buffer_add(&xml->queue, text, (size_t)size);
}

static void on_entity(void *context, const char *name, int parameter, const char *value, int size,
                      const char *base, const char *system, const char *public,
                      const char *notation) {
    (void)name, (void)parameter, (void)value, (void)size, (void)base, (void)system, (void)public,
        (void)notation;
    refuse(context, SAYSO_ERROR_INPUT, "the XML declares entities, which are never expanded");
}

/* A default value would be copied to every element, as an entity would. */
static void on_attribute_list(void *context, const char *element, const char *name,
                              const char *type, const char *fallback, int required) {
    (void)element, (void)name, (void)type, (void)fallback, (void)required;
    refuse(context, SAYSO_ERROR_INPUT, "the XML has a DTD of its own, which is never read");
}

sy_xml *sy_xml_open_stream(sy_stream *stream) {
    sy_xml *xml = calloc(1, sizeof *xml);
    if (!xml)
        return NULL;
    xml->stream = stream;
    xml->parser = XML_ParserCreate("UTF-8");
    if (!xml->parser) {
        free(xml);
        return NULL;
    }
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetEntityDeclHandler(xml->parser, on_entity);
    XML_SetAttlistDeclHandler(xml->parser, on_attribute_list);
    XML_SetParamEntityParsing(xml->parser, XML_PARAM_ENTITY_PARSING_NEVER);
    /* Blogs print blank lines before the declaration. */
    for (size_t size; (size = sy_slice_space(sy_stream_peek(stream, 3)));) {
        xml->blank_lines += stream->window.data[0] == '\n';
        sy_stream_skip(stream, size);
    }
    return xml;
}

sy_xml *sy_xml_open(sy_input *input) {
    char label[SY_CHARSET_LABEL_BYTES];
    sy_slice head = sy_stream_peek(input->stream, PIECE_BYTES);
    head.size = SY_MIN(head.size, PIECE_BYTES);
    bool declared = sy_charset_declared(sy_xml_encoding(head), label);
    return sy_input_decode(input, declared ? label : NULL) ? sy_xml_open_stream(input->stream)
                                                           : NULL;
}

void sy_xml_free(sy_xml *xml) {
    if (!xml)
        return;
    XML_ParserFree(xml->parser);
    sy_buffer_free(&xml->piece);
    sy_buffer_free(&xml->queue);
    sy_buffer_free(&xml->names);
    free(xml);
}

static void explain_fault(sy_xml *xml, bool at_end) {
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    char cause[160];
    snprintf(cause, sizeof cause, "the XML is damaged: %s", XML_ErrorString(code));
    if (code == XML_ERROR_NO_MEMORY)
        refuse(xml, SAYSO_ERROR_MEMORY, "out of memory");
    else if (at_end && xml->stream->failure.status)
        refuse(xml, xml->stream->failure.status, xml->stream->failure.message);
    else
        refuse(xml, SAYSO_ERROR_INPUT,
               at_end && !xml->root_closed ? "the file is cut short: its XML does not end" : cause);
}

static void parse_piece(sy_xml *xml) {
    sy_buffer_truncate(&xml->queue, 0);
    xml->queue_offset = 0;
    /* Expat scans an unfinished tag again with each piece, so pieces grow while none finishes. */
    sy_xml_take_repaired(xml->stream, PIECE_BYTES + (size_t)xml->quiet_bytes / 4, &xml->region,
                         &xml->piece);
    bool at_end = xml->piece.size == 0;
    if (!xml->piece.failed && XML_Parse(xml->parser, sy_buffer_string(&xml->piece),
                                        (int)xml->piece.size, at_end) != XML_STATUS_OK)
        explain_fault(xml, at_end);
    if (at_end && xml->stream->failure.status) /* a wrong checksum comes after the last tag */
        explain_fault(xml, true);
    xml->done |= at_end;
    xml->quiet_bytes = xml->queue.size ? 0 : xml->quiet_bytes + xml->piece.size;
    if (xml->quiet_bytes > SY_MAX_ARTICLE_BYTES)
        refuse(xml, SAYSO_ERROR_LIMIT, "an XML tag or comment is longer than an article may be");
    if (xml->piece.failed || xml->queue.failed) {
        sy_buffer_truncate(&xml->queue, 0);
        refuse(xml, SAYSO_ERROR_MEMORY, "out of memory");
    }
}

static const char *after(const char *string) { return string + strlen(string) + 1; }

static void bind_prefixes(sy_xml *xml, const char *attributes) {
    for (const char *name = attributes; *name; name = after(after(name))) {
        if (strncmp(name, "xmlns", 5) || (name[5] && name[5] != ':') ||
            xml->binding_count == MOST_BINDINGS)
            continue;
        const char *prefix = name + (name[5] ? 6 : 5), *space = after(name);
        size_t start = xml->names.size;
        sy_buffer_add(&xml->names, prefix, (size_t)(after(space) - prefix));
        if (xml->names.failed)
            refuse(xml, SAYSO_ERROR_MEMORY, "out of memory");
        else
            xml->bindings[xml->binding_count++] =
                (binding){xml->depth, start, start + (size_t)(space - prefix)};
    }
}

static void read_tag(sy_xml *xml, char *payload) {
    sy_xml_event *event = &xml->event;
    if (event->kind == SY_XML_START) {
        event->depth = ++xml->depth;
        event->attributes = after(payload);
        bind_prefixes(xml, event->attributes);
    }
    char *colon = strchr(payload, ':');
    event->name = colon ? colon + 1 : payload;
    if (colon) {
        *colon = '\0';
        event->prefix = payload;
    }
    for (uint32_t i = xml->binding_count; event->kind == SY_XML_START && i-- > 0;) {
        if (!strcmp(xml->names.data + xml->bindings[i].prefix, event->prefix)) {
            event->space = xml->names.data + xml->bindings[i].space;
            break;
        }
    }
    if (event->kind == SY_XML_END) {
        while (xml->binding_count && xml->bindings[xml->binding_count - 1].depth == xml->depth)
            sy_buffer_truncate(&xml->names, xml->bindings[--xml->binding_count].prefix);
        xml->depth--;
    }
}

const sy_xml_event *sy_xml_next(sy_xml *xml) {
    while (xml->queue_offset >= xml->queue.size) {
        if (xml->done)
            return NULL;
        parse_piece(xml);
    }
    queued head;
    memcpy(&head, xml->queue.data + xml->queue_offset, sizeof head);
    char *payload = xml->queue.data + xml->queue_offset + sizeof head;
    xml->queue_offset += sizeof head + head.size;
    uint64_t ordinal = xml->event.ordinal + (head.kind == SY_XML_START);
    xml->event = (sy_xml_event){head.kind, xml->depth, head.line, "", "", "", {"", 0}, "", ordinal};
    if (head.kind == SY_XML_TEXT)
        xml->event.text = (sy_slice){payload, head.size};
    else
        read_tag(xml, payload);
    if (xml->depth < xml->copied_depth)
        xml->copy = NULL;
    if (xml->copy && xml->copy->size <= SY_MAX_FIELD_BYTES)
        sy_buffer_add(xml->copy, head.kind == SY_XML_TEXT ? payload : " ",
                      head.kind == SY_XML_TEXT ? head.size : 1);
    return &xml->event;
}

void sy_xml_copy_text(sy_xml *xml, sy_buffer *copy) {
    xml->copy = copy;
    xml->copied_depth = xml->depth;
}

const sy_xml_event *sy_xml_child(sy_xml *xml, uint32_t depth) {
    for (const sy_xml_event *event; xml->depth >= depth && (event = sy_xml_next(xml));)
        if (event->kind == SY_XML_START && event->depth == depth + 1)
            return event;
    return NULL;
}

bool sy_xml_read_text(sy_xml *xml, sy_buffer *text) {
    uint32_t depth = xml->depth;
    for (const sy_xml_event *event; (event = sy_xml_next(xml));) {
        if (event->kind == SY_XML_END && event->depth == depth)
            return true;
        if (event->kind == SY_XML_TEXT && text && text->size <= SY_MAX_RECORD_BYTES)
            sy_buffer_add(text, event->text.data, event->text.size);
    }
    return false;
}

const char *sy_xml_attribute(const sy_xml_event *event, const char *name) {
    for (const char *key = event->attributes; *key; key = after(after(key))) {
        const char *colon = strchr(key, ':');
        if (!strcmp(colon ? colon + 1 : key, name) && strncmp(key, "xmlns:", 6))
            return after(key);
    }
    return NULL;
}

bool sy_xml_failed(const sy_xml *xml) {
    return xml->fault.status && xml->queue_offset >= xml->queue.size;
}

const sayso_error *sy_xml_fault(const sy_xml *xml) { return &xml->fault; }

sy_step sy_xml_finish(const sy_xml *xml, sy_input *input) {
    if (!xml->fault.status)
        return SY_STEP_END;
    return sy_input_fail(input, xml->fault.status, input->package ? 0 : xml->fault_line, "%s",
                         xml->fault.message);
}

sy_slice sy_xml_root(sy_slice head) {
    for (head = sy_slice_trim(head); sy_slice_take(&head, "<"); head = sy_slice_trim(head)) {
        if (!sy_slice_starts(head, "?") && !sy_slice_starts(head, "!")) {
            sy_slice name = {head.data, 0};
            for (size_t i = 0; i < head.size && !strchr(" \t\r\n/>", head.data[i]); i++)
                name = head.data[i] == ':' ? (sy_slice){head.data + i + 1, 0}
                                           : (sy_slice){name.data, name.size + 1};
            return name;
        }
        const char *mark = sy_slice_starts(head, "!--") ? "-->" : ">";
        const char *end = sy_slice_find(head, mark);
        if (end && !mark[1] && memchr(head.data, '[', (size_t)(end - head.data)))
            end = sy_slice_find(head, mark = "]>");
        if (!end)
            break;
        head = sy_slice_from(head, (size_t)(end - head.data) + strlen(mark));
    }
    return sy_slice_of(NULL);
}
