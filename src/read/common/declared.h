/* The names that files and headers give for their encoding. */
#ifndef SY_DECLARED_H
#define SY_DECLARED_H

#include "base/slice.h"

enum { SY_CHARSET_LABEL_BYTES = 40 };

/* Copies `name` to `label`. False when no encoding is called so. */
bool sy_charset_label(sy_slice name, char label[SY_CHARSET_LABEL_BYTES]);
/* The same for a name that stood in the file's own bytes, which therefore are not UTF-16. */
bool sy_charset_declared(sy_slice name, char label[SY_CHARSET_LABEL_BYTES]);
/* The encoding in the XML declaration that `head` starts with, or the empty slice. */
sy_slice sy_xml_encoding(sy_slice head);

#endif
