#include "transcripts/voices.h"

#include "lang/transcripts.h"
#include "text/lexicon.h"

enum { LONGEST_INTRODUCTION = 60, LONGEST_HEADING = 12 };

static uint64_t pair_key(int32_t source, uint32_t other) {
    return sy_hash_join((uint64_t)source, other);
}

static sy_voice_name name_of(const sy_comparison *c, const char *text) {
    sy_slice name = {text ? text : "", text ? strcspn(text, "(") : 0};
    return (sy_voice_name){
        sy_spoken_words_of(c->arena, &c->material->spellings, name),
        sy_person_name_of(c->arena, sy_arena_text(c->arena, name.data, name.size))};
}

static bool ends_with(sy_spoken_words name, sy_spoken_words end) {
    for (uint32_t i = 1; i <= end.count; i++)
        if (i > name.count || name.items[name.count - i].key != end.items[end.count - i].key)
            return false;
    return end.count > 0;
}

/* "DE RUIZ", "Ana", "AR" and "Ruiz, Ana" may be Ana de Ruiz, and "Tom Ruiz" may not. */
static bool label_fits(const sy_voice_name *label, const sy_voice_name *name) {
    if (label->words.count == 1 && name->words.count) {
        const sy_spoken_word *word = label->words.items, *first = name->words.items;
        char initials[] = {first->spelling[0], first[name->words.count - 1].spelling[0], '\0'};
        if (word->key == first->key || !strcmp(word->spelling, initials))
            return true;
    }
    return ends_with(name->words, label->words) ||
           sy_may_be_one_person(&label->parts, &name->parts);
}

static sy_label_kind kind_of(sy_spoken_words label) {
    int features = 0;
    for (uint32_t i = 0; i < label.count; i++)
        features |= SY_MAX(sy_lookup(SY_LEX_SPEAKER_LABELS, label.items[i].key), 0) |
                    (strpbrk(label.items[i].spelling, "0123456789") ? SY_SPEAKER_LABELS_ROLE : 0);
    return !label.count || features & SY_SPEAKER_LABELS_NOBODY     ? SY_LABEL_NONE
           : label.count == 1 || features & SY_SPEAKER_LABELS_ROLE ? SY_LABEL_ROLE
                                                                   : SY_LABEL_NAME;
}

static void match_labels(sy_voices *v, int32_t source) {
    sy_comparison *c = v->c;
    v->names[source] = name_of(c, c->result->sources[source].name);
    for (uint32_t i = 0; i < c->material->voices.count; i++) {
        if (v->voices[i].kind == SY_LABEL_NONE ||
            !label_fits(&v->voices[i].label, &v->names[source]))
            continue;
        v->voices[i].kind = SY_LABEL_NAME;
        c->owners[i] = c->owners[i] == SAYSO_NONE ? source : c->owners[i];
        sy_map_put(c->arena, &v->labelled, pair_key(source, c->material->voices.items[i].file), 1);
    }
}

sy_voices sy_voices_of(sy_comparison *c) {
    uint32_t count = c->material->voices.count;
    sy_voices v = {c, SY_NEW(c->arena, sy_voice_evidence, count),
                   SY_NEW(c->arena, sy_voice_name, c->result->source_count)};
    c->owners = SY_NEW(c->arena, int32_t, count);
    for (uint32_t i = 0; i < count && !c->arena->failed; i++) {
        sy_voice_name label = name_of(c, c->material->voices.items[i].label);
        v.voices[i] = (sy_voice_evidence){label, kind_of(label.words), SAYSO_NONE};
        c->owners[i] = SAYSO_NONE;
    }
    for (uint32_t i = 0; i < c->quotes.count && !c->arena->failed; i++)
        if (!c->quotes.items[i].unnamed && !v.names[c->quotes.items[i].source].words.count)
            match_labels(&v, c->quotes.items[i].source);
    return v;
}

static bool is_person(const sy_voices *v, const sy_quote *quote) {
    return !quote->unnamed && !quote->unsaid &&
           v->c->result->sources[quote->source].kind == SAYSO_KIND_PERSON;
}

void sy_voices_vote(sy_voices *v, const sy_quote *quote) {
    if (!is_person(v, quote))
        return;
    sy_voice_evidence *voice = &v->voices[quote->voice];
    uint64_t key = pair_key(quote->source, quote->voice);
    uint64_t in_file = pair_key(quote->source, v->c->material->voices.items[quote->voice].file);
    int32_t votes = sy_map_get(&v->votes, key, 0) + 1;
    sy_map_put(v->c->arena, &v->votes, key, votes);
    sy_map_put(v->c->arena, &v->most_votes, in_file,
               SY_MAX(votes, sy_map_get(&v->most_votes, in_file, 0)));
    if (votes >= voice->lead)
        voice->leader = votes > voice->lead ? quote->source : SAYSO_NONE;
    voice->lead = SY_MAX(votes, voice->lead);
}

static bool contradicts(const sy_voices *v, uint32_t index, int32_t source) {
    const sy_voice_evidence *voice = &v->voices[index];
    uint32_t file = v->c->material->voices.items[index].file;
    if (voice->kind == SY_LABEL_NONE || label_fits(&voice->label, &v->names[source]))
        return false;
    if (voice->kind == SY_LABEL_NAME)
        return true;
    if (v->c->material->files.items[file].unsteady)
        return false;
    /* A machine may split one speaker in two, so two quotations in a voice make it theirs too. */
    int32_t votes = sy_map_get(&v->votes, pair_key(source, index), 0);
    if (voice->leader != SAYSO_NONE && voice->lead > votes &&
        !label_fits(&v->names[voice->leader], &v->names[source]))
        return true;
    return votes < 2 && (sy_map_get(&v->labelled, pair_key(source, file), 0) ||
                         sy_map_get(&v->most_votes, pair_key(source, file), 0) > 1);
}

void sy_voices_settle(sy_voices *v) {
    for (uint32_t i = 0; i < v->c->material->voices.count; i++) {
        const sy_voice_evidence *voice = &v->voices[i];
        if (voice->kind == SY_LABEL_ROLE && voice->leader != SAYSO_NONE &&
            !contradicts(v, i, voice->leader))
            v->c->owners[i] = voice->leader;
    }
}

/* One speaker reads out another's words, or the reporter's notes have moved on to someone else. */
static bool is_introduced(const sy_voices *v, const sy_quote *quote) {
    const sayso_material *material = v->c->material;
    sy_spoken_words name = v->names[quote->source].words;
    uint32_t first = quote->words.start;
    while (v->c->matches[first] == SAYSO_NONE)
        first++;
    uint32_t match = (uint32_t)v->c->matches[first];
    if (!name.count || !(material->words.items[match].flags & SY_WORD_QUOTED ||
                         sy_turn_at(material, match)->carried))
        return false;
    for (uint32_t at = match; at && match - at < LONGEST_INTRODUCTION &&
                              !(material->words.items[at].flags & SY_WORD_STARTS_PARAGRAPH);)
        if (material->words.items[--at].key == name.items[name.count - 1].key)
            return true;
    return false;
}

/* What was written may be read out by anyone. */
bool sy_is_another_voice(const sy_voices *v, const sy_quote *quote) {
    return is_person(v, quote) && !quote->written && contradicts(v, quote->voice, quote->source) &&
           !is_introduced(v, quote);
}

/* "Interview with Ana Ruiz" */
static bool is_in_heading(const sayso_material *material, sy_run words, uint64_t surname) {
    bool named = false, meeting = false;
    for (uint32_t i = words.start; i < SY_MIN(words.end, words.start + LONGEST_HEADING); i++) {
        const sy_spoken_word *word = &material->words.items[i];
        if (i > words.start && word->flags & SY_WORD_STARTS_PARAGRAPH)
            break;
        named |= word->key == surname;
        meeting |= sy_has_feature(SY_LEX_SPEAKER_LABELS, word->key, SY_SPEAKER_LABELS_MEETING);
    }
    return named && meeting;
}

bool sy_file_names_source(const sy_voices *v, uint32_t file, int32_t source) {
    sy_spoken_words name = v->names[source].words;
    if (!name.count || sy_map_get(&v->labelled, pair_key(source, file), 0))
        return name.count > 0;
    if (v->c->result->sources[source].kind != SAYSO_KIND_PERSON)
        return false;
    const sy_material_file *own = &v->c->material->files.items[file];
    const sy_spoken_word *surname = &name.items[name.count - 1];
    const char *slash = strrchr(own->name, '/'), *base = slash ? slash + 1 : own->name;
    const char *at = sy_slice_find(sy_slice_of(base), surname->spelling);
    return (at && (at == base || !sy_ascii_letter(at[-1])) &&
            !sy_ascii_letter(at[strlen(surname->spelling)])) ||
           is_in_heading(v->c->material, own->words, surname->key);
}
