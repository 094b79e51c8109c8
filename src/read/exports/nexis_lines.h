/* The labels and other fixed lines that both layouts of Nexis have. */
#ifndef SY_NEXIS_LINES_H
#define SY_NEXIS_LINES_H

#include "read/exports/export.h"

/* In English, German, French, Spanish and Dutch. */
#define SY_NEXIS_LENGTH_LABELS "Length|Länge|LÄNGE|Longueur|Longitud|Lengte"
#define SY_NEXIS_LOAD_LABELS                                                                       \
    "Load-Date|Update|Date-Chargement|Publication-Type|Type-Publication|Journal-Code|Journal Code"

/* "Label: value" */
bool sy_nexis_has_label(sy_slice line, const char *labels, sy_slice *value);
bool sy_nexis_is_heading_label(sy_slice line);
bool sy_nexis_is_copyright(sy_slice line);
bool sy_nexis_take_count(sy_slice *rest, uint64_t *count);
/* "1 of 10 DOCUMENTS", "Dokument 1 von 10" or "Document 1 de 10". */
bool sy_nexis_read_counter(sy_slice line, uint64_t *index, uint64_t *total);

void sy_nexis_read_label(sy_slice line, sy_record *record);
/* A labelled line, or a labelled paragraph of wrapped lines. */
void sy_nexis_keep_labelled(const sy_input *input, sy_slice text, sy_record *record);
bool sy_nexis_is_date_line(sy_slice line);

#endif
