/* The stage that says who is really speaking: it runs the steps of cast.h in order. */
#include "analyze/sources/cast.h"
#include "analyze/stages.h"

void sy_resolve_sources(sy_document *document) {
    static void (*const NAME_STEPS[])(sy_cast *) = {
        sy_find_names,   sy_type_names,    sy_find_roles,   sy_find_holders,
        sy_find_aliases, sy_gather_people, sy_gather_bodies};
    sy_cast cast;
    sy_cast_open(&cast, document);
    sy_party **speakers = SY_NEW(&cast.arena, sy_party *, document->statements.count);
    sy_party **relays = SY_NEW(&cast.arena, sy_party *, document->statements.count);
    for (size_t i = 0; i < SY_COUNT(NAME_STEPS) && !cast.arena.failed; i++)
        NAME_STEPS[i](&cast);
    if (!cast.arena.failed)
        sy_sweep(&cast, speakers);
    if (!cast.arena.failed)
        sy_find_relays(&cast, speakers, relays);
    if (!cast.arena.failed)
        sy_publish_cast(&cast, speakers, relays);
    sy_cast_close(&cast);
}
