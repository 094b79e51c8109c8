/* Reading the parts of an XML record: short fields, and bodies written in XHTML or NITF. */
#ifndef SY_XML_MARKUP_H
#define SY_XML_MARKUP_H

#include "read/common/xml.h"

/* After a start: replaces the contents of `scratch` with the element's text, and returns that. */
sy_slice sy_xml_field(sy_xml *xml, sy_buffer *scratch);

/* Reads one field of a record, as far as it likes. */
typedef void sy_xml_field_reader(void *state, const sy_xml_event *start, sy_record *record);
/* Calls `read` for each element inside the open one at `depth`, and keeps those that the user
 * asked for, by "name" or "prefix:name". */
void sy_xml_read_fields(sy_xml *xml, uint32_t depth, const sy_input *input, sy_record *record,
                        sy_xml_field_reader *read, void *state);

/* Appends plain text as HTML, with its line breaks. */
void sy_add_plain_as_html(sy_buffer *html, sy_slice text);

/* After a start at `depth`: reads to that element's end, and appends what is inside it as HTML.
 * With `escaped`, the element's own text is HTML already, and is copied as it is. */
void sy_xml_read_markup(sy_xml *xml, uint32_t depth, bool escaped, sy_buffer *html);

/* Sets the record's text from HTML. Gives SY_STEP_ARTICLE, or reports why the record is lost. */
sy_step sy_record_read_html(sy_input *input, sy_record *record, const sy_buffer *html);

#endif
