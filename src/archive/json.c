/* The one JSON form of each answer, shared by the command line, the HTTP API and Python. */
#include "archive/answer.h"
#include "write/escape.h"

/* Starts a member or, with no name, an item. */
static void key(sy_buffer *out, const char *name) {
    char last = out->size ? out->data[out->size - 1] : '{';
    if (last != '{' && last != '[')
        sy_buffer_add_byte(out, ',');
    if (name)
        sy_buffer_format(out, "\"%s\":", name);
}

static void begin(sy_buffer *out, const char *name, char bracket) {
    key(out, name);
    sy_buffer_add_byte(out, bracket);
}

static void string(sy_buffer *out, const char *name, const char *value) {
    key(out, name);
    sy_json_string(out, value);
}

static void number(sy_buffer *out, const char *name, int64_t value) {
    key(out, name);
    if (value < 0)
        sy_buffer_add_string(out, "null");
    else
        sy_buffer_add_number(out, (uint64_t)value);
}

static void reference(sy_buffer *out, const char *name, int64_t value) {
    number(out, name, value ? value : SAYSO_NONE);
}

static void decimal(sy_buffer *out, const char *name, double value) {
    key(out, name);
    sy_add_decimal(out, value, 4);
}

static void flag(sy_buffer *out, const char *name, bool value) {
    key(out, name);
    sy_buffer_add_string(out, value ? "true" : "false");
}

static void kind(sy_buffer *out, int32_t value) {
    string(out, "kind", value == SAYSO_NONE ? NULL : sayso_kind_name((sayso_kind)value));
}

/* `write` writes one whole item. */
#define ARRAY(out, name, items, count, write)                                                      \
    do {                                                                                           \
        begin(out, name, '[');                                                                     \
        for (uint32_t at = 0; at < (count); at++) {                                                \
            key(out, NULL);                                                                        \
            write(out, &(items)[at]);                                                              \
        }                                                                                          \
        sy_buffer_add_byte(out, ']');                                                              \
    } while (0)

static void open_object(sy_buffer *out) { sy_buffer_add_byte(out, '{'); }
static void close_object(sy_buffer *out) { sy_buffer_add_byte(out, '}'); }

static void tally_json(sy_buffer *out, const sayso_tally *tally) {
    open_object(out);
    string(out, "name", tally->name);
    number(out, "count", tally->count);
    close_object(out);
}

static void tallies(sy_buffer *out, const char *name, sayso_tallies list) {
    ARRAY(out, name, list.items, list.count, tally_json);
}

static void row_members(sy_buffer *out, const sayso_row *row) {
    bool stated = row->statement != SAYSO_NONE;
    string(out, "id", row->id);
    string(out, "outlet", row->outlet);
    string(out, "date", row->date);
    string(out, "speaker", row->speaker);
    string(out, "stance", stated ? sayso_stance_name(row->stance) : NULL);
    string(out, "text", row->text);
    string(out, "context", row->context);
    reference(out, "source", row->source);
    kind(out, row->kind);
    string(out, "role", row->role);
    string(out, "organization", row->organization);
    string(out, "via", row->via);
    string(out, "form", stated ? sayso_form_name(row->form) : NULL);
    string(out, "mode", stated ? sayso_mode_name(row->mode) : NULL);
    decimal(out, "confidence", row->confidence);
    number(out, "article", row->article);
    number(out, "statement", row->statement);
    reference(out, "copy_of", row->copy_of);
    string(out, "title", row->title);
    string(out, "section", row->section);
    string(out, "url", row->url);
}

void sy_row_json(sy_buffer *out, const sayso_row *row) {
    open_object(out);
    row_members(out, row);
    close_object(out);
}

void sy_rows_json(sy_buffer *out, const void *answer) {
    const sayso_rows *rows = answer;
    open_object(out);
    ARRAY(out, "rows", rows->rows, rows->row_count, sy_row_json);
    flag(out, "more", rows->more);
    number(out, "total", rows->total);
    close_object(out);
}

void sy_entry_json(sy_buffer *out, const sayso_entry *entry) {
    open_object(out);
    number(out, "article", entry->article);
    reference(out, "copy_of", entry->copy_of);
    number(out, "version", entry->version);
    string(out, "id", entry->id);
    string(out, "title", entry->title);
    string(out, "outlet", entry->outlet);
    string(out, "date", entry->date);
    string(out, "section", entry->section);
    string(out, "url", entry->url);
    string(out, "file", entry->file);
    string(out, "model", entry->model);
    number(out, "statements", entry->statements);
    close_object(out);
}

void sy_entries_json(sy_buffer *out, const void *answer) {
    const sayso_entries *entries = answer;
    open_object(out);
    ARRAY(out, "articles", entries->articles, entries->article_count, sy_entry_json);
    number(out, "total", entries->total);
    close_object(out);
}

void sy_overview_json(sy_buffer *out, const void *answer) {
    const sayso_overview *overview = answer;
    open_object(out);
    number(out, "articles", overview->articles);
    number(out, "statements", overview->statements);
    number(out, "sources", overview->sources);
    string(out, "first_date", overview->first_date);
    string(out, "last_date", overview->last_date);
    tallies(out, "outlets", overview->outlets);
    tallies(out, "sections", overview->sections);
    tallies(out, "models", overview->models);
    tallies(out, "tags", overview->tags);
    close_object(out);
}

static void appearance_json(sy_buffer *out, const sayso_appearance *appearance) {
    open_object(out);
    row_members(out, &appearance->row);
    string(out, "relation", sayso_relation_name(appearance->relation));
    decimal(out, "similarity", appearance->similarity);
    string(out, "cites", appearance->cites);
    number(out, "wording", appearance->wording);
    close_object(out);
}

static void voice_json(sy_buffer *out, const sayso_voice *voice) {
    open_object(out);
    string(out, "name", voice->name);
    reference(out, "source", voice->source);
    kind(out, voice->kind);
    number(out, "appearance", voice->appearance);
    number(out, "stories", voice->stories);
    close_object(out);
}

static void voices(sy_buffer *out, const char *name, sayso_voices list) {
    ARRAY(out, name, list.items, list.count, voice_json);
}

static void link_json(sy_buffer *out, const sayso_link *link) {
    open_object(out);
    string(out, "outlet", link->outlet);
    string(out, "cites", link->cites);
    number(out, "articles", link->articles);
    close_object(out);
}

static void wording_json(sy_buffer *out, const sayso_wording *wording) {
    open_object(out);
    string(out, "text", wording->text);
    string(out, "added", wording->added);
    string(out, "dropped", wording->dropped);
    number(out, "appearance", wording->appearance);
    number(out, "articles", wording->articles);
    close_object(out);
}

void sy_trace_json(sy_buffer *out, const void *answer) {
    const sayso_trace *trace = answer;
    open_object(out);
    string(out, "claim", trace->claim);
    key(out, "first");
    if (trace->first)
        appearance_json(out, trace->first);
    else
        sy_buffer_add_string(out, "null");
    key(out, "origins");
    sy_buffer_format(out, "[%u,%u]", trace->origins[0], trace->origins[1]);
    number(out, "articles", trace->articles);
    number(out, "stories", trace->stories);
    number(out, "undated", trace->undated);
    voices(out, "credited", trace->credited);
    voices(out, "confirmed", trace->confirmed);
    voices(out, "denied", trace->denied);
    voices(out, "declined", trace->declined);
    ARRAY(out, "links", trace->links, trace->link_count, link_json);
    ARRAY(out, "wordings", trace->wordings, trace->wording_count, wording_json);
    ARRAY(out, "appearances", trace->appearances, trace->appearance_count, appearance_json);
    flag(out, "more", trace->more);
    close_object(out);
}

static void quoted_json(sy_buffer *out, const sayso_quoted *quoted) {
    open_object(out);
    number(out, "source", quoted->source);
    string(out, "name", quoted->name);
    kind(out, (int32_t)quoted->kind);
    number(out, "statements", quoted->statements);
    number(out, "articles", quoted->articles);
    close_object(out);
}

static void group_members(sy_buffer *out, const sayso_audit_group *group) {
    string(out, "group", group->group);
    number(out, "articles", group->articles);
    number(out, "copies", group->copies);
    number(out, "statements", group->statements);
    number(out, "sources", group->sources);
    number(out, "citations", group->citations);
    decimal(out, "sources_per_story", sy_ratio(group->citations, group->articles));
    begin(out, "kinds", '{');
    for (int i = 0; i < SAYSO_KINDS; i++)
        number(out, sayso_kind_name((sayso_kind)i), group->kinds[i]);
    close_object(out);
    number(out, "unattributed", group->unattributed);
    begin(out, "shares", '{');
    for (int i = 0; i < SAYSO_KINDS; i++)
        decimal(out, sayso_kind_name((sayso_kind)i), sy_ratio(group->kinds[i], group->statements));
    decimal(out, "unattributed", sy_ratio(group->unattributed, group->statements));
    close_object(out);
    begin(out, "stances", '{');
    for (int i = 0; i < SAYSO_STANCES; i++)
        number(out, sayso_stance_name((sayso_stance)i), group->stances[i]);
    close_object(out);
    number(out, "single_source", group->single_source);
    decimal(out, "single_source_rate", sy_ratio(group->single_source, group->articles));
    number(out, "anonymous_lead", group->anonymous_lead);
    decimal(out, "anonymous_lead_rate", sy_ratio(group->anonymous_lead, group->articles));
    number(out, "replies_sought", group->replies_sought);
    decimal(out, "replies_sought_rate", sy_ratio(group->replies_sought, group->articles));
    ARRAY(out, "most_quoted", group->most_quoted, group->most_quoted_count, quoted_json);
}

void sy_audit_line_json(sy_buffer *out, const sayso_audit_group *group, sayso_grouping by) {
    open_object(out);
    if (by)
        string(out, sayso_grouping_name(by), group->group);
    group_members(out, group);
    close_object(out);
}

static void group_json(sy_buffer *out, const sayso_audit_group *group) {
    sy_audit_line_json(out, group, SAYSO_BY_NOTHING);
}

void sy_audit_json(sy_buffer *out, const void *answer) {
    const sayso_audit *audit = answer;
    open_object(out);
    string(out, "by", sayso_grouping_name(audit->by));
    key(out, "whole");
    group_json(out, &audit->whole);
    ARRAY(out, "groups", audit->groups, audit->group_count, group_json);
    close_object(out);
}

static void profile_members(sy_buffer *out, const sayso_profile *profile) {
    number(out, "source", profile->source);
    string(out, "name", profile->name);
    kind(out, (int32_t)profile->kind);
    string(out, "role", profile->role);
    string(out, "organization", profile->organization);
    begin(out, "tags", '[');
    for (uint32_t i = 0; i < profile->tag_count; i++)
        string(out, NULL, profile->tags[i]);
    sy_buffer_add_byte(out, ']');
    number(out, "statements", profile->statements);
    number(out, "articles", profile->articles);
}

void sy_profile_json(sy_buffer *out, const sayso_profile *profile) {
    open_object(out);
    profile_members(out, profile);
    close_object(out);
}

void sy_profiles_json(sy_buffer *out, const void *answer) {
    const sayso_profiles *profiles = answer;
    open_object(out);
    ARRAY(out, "sources", profiles->sources, profiles->source_count, sy_profile_json);
    number(out, "total", profiles->total);
    close_object(out);
}

void sy_source_page_json(sy_buffer *out, const void *answer) {
    const sayso_source_page *page = answer;
    open_object(out);
    profile_members(out, &page->profile);
    string(out, "first_date", page->first_date);
    string(out, "last_date", page->last_date);
    tallies(out, "names", page->names);
    tallies(out, "roles", page->roles);
    tallies(out, "organizations", page->organizations);
    tallies(out, "outlets", page->outlets);
    tallies(out, "months", page->months);
    close_object(out);
}

void sy_correction_json(sy_buffer *out, const sayso_correction *correction) {
    open_object(out);
    number(out, "correction", correction->correction);
    string(out, "action", sayso_action_name(correction->action));
    reference(out, "source", correction->source);
    reference(out, "target", correction->target);
    string(out, "text", correction->text);
    begin(out, "articles", '[');
    for (uint32_t i = 0; i < correction->article_count; i++)
        number(out, NULL, correction->articles[i]);
    sy_buffer_add_byte(out, ']');
    string(out, "summary", correction->summary);
    string(out, "time", correction->time);
    flag(out, "undone", correction->undone);
    close_object(out);
}

void sy_corrections_json(sy_buffer *out, const void *answer) {
    const sayso_corrections *list = answer;
    open_object(out);
    ARRAY(out, "corrections", list->corrections, list->correction_count, sy_correction_json);
    close_object(out);
}
