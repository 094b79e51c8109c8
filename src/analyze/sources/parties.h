/* Which names in an article mean the same party, speaking or not, and who speaks for it.
 * sy_resolve_sources works this out; a result that was read back has no parties. */
#ifndef SY_PARTIES_H
#define SY_PARTIES_H

#include "analyze/document.h"

/* "Tolliver Freight Ltd", "Tolliver Freight" and "TFL" are one party. */
typedef struct {
    const char *name;    /* the fullest */
    sy_entity_type type; /* as all its mentions settle it, which may correct `entities` */
    int32_t source;      /* the source that is this party, or SAYSO_NONE */
    /* A source that speaks on its behalf (a spokesman, lawyer, executive, office or statement),
     * or SAYSO_NONE. An official who talks without being its voice is not one. */
    int32_t voice;
    uint32_t index; /* below sy_party_count */
} sy_named_party;

uint32_t sy_party_count(const sy_document *document);

/* The party that the name holding this token means, or NULL. */
const sy_named_party *sy_party_at(const sy_document *document, uint32_t token);

/* Whether a source is the voice of its `organization`: "a ministry spokesman". */
bool sy_source_is_voice(const sy_document *document, int32_t source);

/* Whether the text says that a source's name is withheld: "who asked not to be named". */
bool sy_source_is_withheld(const sy_document *document, int32_t source);

#endif
