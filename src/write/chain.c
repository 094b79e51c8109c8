#include "write/chain.h"

#include <string.h>

#include "base/slice.h"
#include "lang/write.h"
#include "text/lexicon.h"

/* Every statement of a nest repeats the links above it, which has to stay linear. */
enum { MOST_LINKS = 16 };

const sayso_statement *sy_outer_statement(const sayso_result *result,
                                          const sayso_statement *statement) {
    bool earlier = statement->within >= 0 && statement->within < statement - result->statements;
    return earlier ? &result->statements[statement->within] : NULL;
}

static bool is_capital(char byte) { return sy_ascii_lower(byte) != byte; }

/* "Police" and "An official" owe their capitals to their sentences; "Police Scotland" does not. */
static bool starts_small(const sayso_source *source) {
    const char *name = source->name;
    size_t size = strcspn(name, " ");
    int features = sy_lookup(SY_LEX_DESCRIPTION_OPENERS, sy_word(name, size));
    if (source->kind == SAYSO_KIND_PERSON || features < 0 || is_capital(name[1]))
        return false;
    if (source->kind == SAYSO_KIND_ORGANIZATION)
        return features & SY_DESCRIPTION_OPENERS_ORGANIZATION &&
               (features & SY_DESCRIPTION_OPENERS_DETERMINER || !name[size]);
    return features & SY_DESCRIPTION_OPENERS_DETERMINER || !name[size] ||
           !is_capital(name[size + 1]);
}

static void add_name(sy_buffer *out, const sayso_result *result, const char *before,
                     int32_t index) {
    sy_buffer_add_string(out, before);
    if (index == SAYSO_NONE) {
        sy_buffer_add_string(out, "someone not identified");
        return;
    }
    const sayso_source *source = &result->sources[index];
    bool small = starts_small(source);
    if (small)
        sy_buffer_add_byte(out, sy_ascii_lower(source->name[0]));
    sy_buffer_add_string(out, source->name + small);
}

static void add_co_speakers(sy_buffer *out, const sayso_result *result,
                            const sayso_statement *statement) {
    for (uint32_t i = 0; i < statement->co_speaker_count; i++)
        add_name(out, result, i + 1 < statement->co_speaker_count ? ", " : " and ",
                 statement->co_speakers[i]);
}

void sy_add_chain(sy_buffer *out, const sayso_result *result, const sayso_statement *statement) {
    add_co_speakers(out, result, statement);
    int links = 0;
    for (const sayso_statement *outer; (outer = sy_outer_statement(result, statement));
         statement = outer) {
        if (++links > MOST_LINKS) {
            sy_buffer_add_string(out, ", and so on");
            return;
        }
        add_name(out, result, ", according to ", outer->speaker);
        add_co_speakers(out, result, outer);
    }
    if (statement->via != SAYSO_NONE)
        add_name(out, result, ", via ", statement->via);
}

void sy_add_whole_chain(sy_buffer *out, const sayso_result *result,
                        const sayso_statement *statement) {
    int32_t speaker = statement->speaker;
    sy_buffer_add_string(out, speaker == SAYSO_NONE ? "Someone" : result->sources[speaker].name);
    sy_add_chain(out, result, statement);
}
