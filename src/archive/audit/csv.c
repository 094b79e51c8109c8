/* An audit as CSV. One walk over the columns writes either their names or a group's cells. */
#include "archive/csv.h"

#include "archive/answer.h"
#include "archive/audit/rates.h"
#include "base/decimal.h"

typedef struct {
    sy_buffer *out;
    const sayso_audit_group *group;
    bool names;
} line;

static void add_count(const line *self, const char *name, const char *suffix, int64_t count) {
    if (self->names)
        sy_buffer_format(self->out, "%s%s,", name, suffix);
    else
        sy_csv_number_cell(self->out, count);
}

static void add_ratio(const line *self, const char *name, const char *suffix, const char *end,
                      double value) {
    if (self->names)
        sy_buffer_format(self->out, "%s%s%s", name, suffix, end);
    else
        sy_add_decimal(self->out, value, 4);
    sy_buffer_add_byte(self->out, ',');
}

static void add_interval(const line *self, const char *name, const char *suffix,
                         sayso_interval interval) {
    add_ratio(self, name, suffix, "_low", interval.low);
    add_ratio(self, name, suffix, "_high", interval.high);
}

static const char *rate_suffix(sy_breakdown breakdown) {
    return breakdown == SY_OF_STORIES ? "_rate" : "_share";
}

static void add_rates(const line *self, sy_breakdown breakdown) {
    sy_rates rates = sy_rates_of(self->group, breakdown);
    for (const sy_rate *rate = rates.items; rate < rates.items + rates.count; rate++) {
        add_count(self, rate->measure, breakdown == SY_OF_STORIES ? "" : "_statements",
                  rate->count);
        add_ratio(self, rate->measure, rate_suffix(breakdown), "",
                  sy_ratio(rate->count, rate->whole));
    }
}

static void add_most_quoted(const line *self) {
    sy_buffer names = {0};
    for (uint32_t i = 0; i < self->group->most_quoted_count; i++)
        sy_buffer_format(&names, "%s%s (%lld)", i ? "; " : "", self->group->most_quoted[i].name,
                         (long long)self->group->most_quoted[i].statements);
    sy_csv_cell(self->out, self->names ? "most_quoted" : sy_buffer_string(&names));
    self->out->failed |= names.failed;
    sy_buffer_free(&names);
}

static void add_line(const line *self, const char *grouping) {
    const sayso_audit_group *group = self->group;
    sy_csv_cell(self->out, self->names ? grouping : group->group);
    add_count(self, "articles", "", group->articles);
    add_count(self, "copies", "", group->copies);
    add_count(self, "statements", "", group->statements);
    add_count(self, "sources", "", group->sources);
    add_count(self, "citations", "", group->citations);
    add_ratio(self, "sources_per_story", "", "", sy_ratio(group->citations, group->articles));
    add_rates(self, SY_OF_KINDS);
    for (int i = 0; i < SAYSO_STANCES; i++)
        add_count(self, sayso_stance_name(i), "", group->stances[i]);
    add_rates(self, SY_OF_STORIES);
    add_most_quoted(self);
    add_rates(self, SY_OF_SECTORS);
    add_rates(self, SY_OF_ANONYMITIES);
    add_count(self, "second_hand", "", group->second_hand);
    add_count(self, "unanalyzed", "", group->unanalyzed);
    sy_csv_cell(self->out, self->names ? "too_small" : group->too_small ? "true" : "false");
    add_interval(self, "sources_per_story", "", group->intervals.sources_per_story);
    for (sy_breakdown breakdown = 0; breakdown <= SY_OF_STORIES; breakdown++) {
        sy_rates rates = sy_rates_of(group, breakdown);
        for (int i = 0; i < rates.count; i++)
            add_interval(self, rates.items[i].measure, rate_suffix(breakdown),
                         rates.items[i].interval);
    }
    sy_csv_end_line(self->out);
}

void sy_audit_csv(sy_buffer *out, const sayso_audit *audit) {
    add_line(&(line){out, &audit->whole, true}, audit->by ? audit->grouping : "group");
    for (uint32_t i = 0; i < (audit->by ? audit->group_count : 1); i++)
        add_line(&(line){out, audit->by ? &audit->groups[i] : &audit->whole, false}, NULL);
}
