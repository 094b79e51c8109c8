/* The JSON form of an audit. */
#include "archive/json.h"

static void quoted_json(sy_buffer *out, const sayso_quoted *quoted) {
    sy_json_open_object(out, NULL);
    sy_json_add_index(out, "source", quoted->source);
    sy_json_add_string(out, "name", quoted->name);
    sy_json_add_kind(out, (int32_t)quoted->kind);
    sy_json_add_index(out, "statements", quoted->statements);
    sy_json_add_index(out, "articles", quoted->articles);
    sy_json_close_object(out);
}

static const char *sector_key(int sector) {
    return sector ? sayso_sector_name(sector) : "no_sector";
}
static const char *anonymity_key(int anonymity) { return sayso_anonymity_name(anonymity); }

/* Counts, and then their shares of the statements. A value with no name is left out. */
static void add_breakdown(sy_buffer *out, const char *const keys[2], const char *(*name_of)(int),
                          const int64_t *counts, int count, int64_t statements) {
    for (int shares = 0; shares <= 1; shares++) {
        sy_json_open_object(out, keys[shares]);
        for (int i = !name_of(0); i < count; i++)
            if (shares)
                sy_json_add_ratio(out, name_of(i), sy_ratio(counts[i], statements));
            else
                sy_json_add_integer(out, name_of(i), counts[i]);
        sy_json_close_object(out);
    }
}

static void add_interval(sy_buffer *out, const char *key, sayso_interval interval) {
    sy_json_open_array(out, key);
    sy_json_add_ratio(out, NULL, interval.low);
    sy_json_add_ratio(out, NULL, interval.high);
    sy_json_close_array(out);
}

static void add_intervals(sy_buffer *out, const sayso_intervals *intervals) {
    sy_json_open_object(out, "intervals");
    add_interval(out, "sources_per_story", intervals->sources_per_story);
    sy_json_open_object(out, "shares");
    for (int i = 0; i < SAYSO_KINDS; i++)
        add_interval(out, sayso_kind_name(i), intervals->kinds[i]);
    add_interval(out, "unattributed", intervals->unattributed);
    sy_json_close_object(out);
    sy_json_open_object(out, "sector_shares");
    for (int i = 0; i < SAYSO_SECTORS; i++)
        add_interval(out, sector_key(i), intervals->sectors[i]);
    sy_json_close_object(out);
    sy_json_open_object(out, "anonymity_shares");
    for (int i = 1; i < SAYSO_ANONYMITIES; i++)
        add_interval(out, anonymity_key(i), intervals->anonymities[i]);
    sy_json_close_object(out);
    add_interval(out, "single_source_rate", intervals->single_source);
    add_interval(out, "anonymous_lead_rate", intervals->anonymous_lead);
    add_interval(out, "replies_sought_rate", intervals->replies_sought);
    sy_json_close_object(out);
}

static void group_members(sy_buffer *out, const sayso_audit_group *group) {
    sy_json_add_string(out, "group", group->group);
    sy_json_add_index(out, "articles", group->articles);
    sy_json_add_index(out, "copies", group->copies);
    sy_json_add_index(out, "statements", group->statements);
    sy_json_add_index(out, "sources", group->sources);
    sy_json_add_index(out, "citations", group->citations);
    sy_json_add_ratio(out, "sources_per_story", sy_ratio(group->citations, group->articles));
    sy_json_open_object(out, "kinds");
    for (int i = 0; i < SAYSO_KINDS; i++)
        sy_json_add_index(out, sayso_kind_name((sayso_kind)i), group->kinds[i]);
    sy_json_close_object(out);
    sy_json_add_index(out, "unattributed", group->unattributed);
    sy_json_open_object(out, "shares");
    for (int i = 0; i < SAYSO_KINDS; i++)
        sy_json_add_ratio(out, sayso_kind_name((sayso_kind)i),
                          sy_ratio(group->kinds[i], group->statements));
    sy_json_add_ratio(out, "unattributed", sy_ratio(group->unattributed, group->statements));
    sy_json_close_object(out);
    sy_json_open_object(out, "stances");
    for (int i = 0; i < SAYSO_STANCES; i++)
        sy_json_add_index(out, sayso_stance_name((sayso_stance)i), group->stances[i]);
    sy_json_close_object(out);
    sy_json_add_index(out, "single_source", group->single_source);
    sy_json_add_ratio(out, "single_source_rate", sy_ratio(group->single_source, group->articles));
    sy_json_add_index(out, "anonymous_lead", group->anonymous_lead);
    sy_json_add_ratio(out, "anonymous_lead_rate", sy_ratio(group->anonymous_lead, group->articles));
    sy_json_add_index(out, "replies_sought", group->replies_sought);
    sy_json_add_ratio(out, "replies_sought_rate", sy_ratio(group->replies_sought, group->articles));
    SY_JSON_ARRAY(out, "most_quoted", group->most_quoted, group->most_quoted_count, quoted_json);
    add_breakdown(out, (const char *[]){"sectors", "sector_shares"}, sector_key, group->sectors,
                  SAYSO_SECTORS, group->statements);
    add_breakdown(out, (const char *[]){"anonymities", "anonymity_shares"}, anonymity_key,
                  group->anonymities, SAYSO_ANONYMITIES, group->statements);
    sy_json_add_index(out, "second_hand", group->second_hand);
    sy_json_add_index(out, "unanalyzed", group->unanalyzed);
    sy_json_add_bool(out, "too_small", group->too_small);
    add_intervals(out, &group->intervals);
}

void sy_audit_line_json(sy_buffer *out, const sayso_audit_group *group, const char *grouping) {
    sy_json_open_object(out, NULL);
    if (grouping)
        sy_json_add_string(out, grouping, group->group);
    group_members(out, group);
    sy_json_close_object(out);
}

static void group_json(sy_buffer *out, const sayso_audit_group *group) {
    sy_audit_line_json(out, group, NULL);
}

void sy_audit_json(sy_buffer *out, const void *answer) {
    const sayso_audit *audit = answer;
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "by", audit->grouping);
    sy_json_open_object(out, "whole");
    group_members(out, &audit->whole);
    sy_json_close_object(out);
    SY_JSON_ARRAY(out, "groups", audit->groups, audit->group_count, group_json);
    sy_json_close_object(out);
}
