/* Mends what real XML files get wrong and Expat would refuse: control characters, bare ampersands
 * and HTML's entities. */
#ifndef SY_XML_REPAIR_H
#define SY_XML_REPAIR_H

#include "read/io/stream.h"

typedef enum { SY_XML_IN_MARKUP, SY_XML_IN_CDATA, SY_XML_IN_COMMENT } sy_xml_region;

/* Takes about `size` bytes from the stream into `piece`. `*region` carries over to the next call.
 */
void sy_xml_take_repaired(sy_stream *stream, size_t size, sy_xml_region *region, sy_buffer *piece);

#endif
