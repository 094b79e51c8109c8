/* What a DOCX's drawings put behind text, in DrawingML and in the older VML. */
#ifndef SY_DOCX_SHAPES_H
#define SY_DOCX_SHAPES_H

#include "read/common/xml.h"
#include "read/drafts/prose.h"

/* The latest shape. Starts from zero. */
typedef struct {
    sy_color fill;
    bool fill_stated, behind_story;
} sy_docx_shape;

/* Follows any start tag, and may read on to its end. Returns whether it hides its drawing. */
bool sy_docx_follow_shape(sy_xml *xml, const sy_xml_event *event, sy_docx_shape *shape,
                          sy_prose *prose);

#endif
