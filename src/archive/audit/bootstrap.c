/* The percentile bootstrap over stories. */
#include "archive/audit/bootstrap.h"

#include <math.h>
#include <string.h>

#include "archive/answer.h"

enum {
    RESAMPLES = 1000,
    TAIL = 25, /* of them lie outside a 95% interval, on each side */
    /* A larger group is resampled at this size, and the spread scaled to its own: the "m out of n"
     * bootstrap, which keeps a large audit quick. */
    MOST_DRAWN = 1000,
    STATEMENTS = SY_RATES
};

#define RATE(field) (offsetof(sayso_intervals, field) / sizeof(sayso_interval))

sy_story_counts sy_counts_between(const sayso_audit_group *before, const sayso_audit_group *after) {
#define ADDED(field) (int32_t)(after->field - before->field)
    sy_story_counts story = {{[RATE(sources_per_story)] = ADDED(citations),
                              [RATE(unattributed)] = ADDED(unattributed),
                              [RATE(single_source)] = ADDED(single_source),
                              [RATE(anonymous_lead)] = ADDED(anonymous_lead),
                              [RATE(replies_sought)] = ADDED(replies_sought),
                              [STATEMENTS] = ADDED(statements)}};
    for (int i = 0; i < SAYSO_KINDS; i++)
        story.of[RATE(kinds) + i] = ADDED(kinds[i]);
    for (int i = 0; i < SAYSO_SECTORS; i++)
        story.of[RATE(sectors) + i] = ADDED(sectors[i]);
    for (int i = 0; i < SAYSO_ANONYMITIES; i++)
        story.of[RATE(anonymities) + i] = ADDED(anonymities[i]);
    for (int i = 0; i < SAYSO_STANCES; i++)
        story.of[RATE(stances) + i] = ADDED(stances[i]);
    return story;
}

static bool is_share_of_statements(size_t rate) {
    return rate >= RATE(kinds) && rate < RATE(single_source);
}

typedef struct {
    int64_t of[SY_STORY_COUNTS], stories;
} sums;

static void add_story(sums *sum, const sy_story_counts *story) {
    for (size_t i = 0; i < SY_STORY_COUNTS; i++)
        sum->of[i] += story->of[i];
    sum->stories++;
}

static double rate_of(const sums *sum, size_t rate) {
    return sy_ratio(sum->of[rate],
                    is_share_of_statements(rate) ? sum->of[STATEMENTS] : sum->stories);
}

/* The value that has TAIL others below it, or with a `sign` of -1 above it. */
static double percentile(const sums *resamples, size_t rate, double sign) {
    double least[TAIL + 1]; /* rising */
    for (int i = 0; i <= TAIL; i++)
        least[i] = INFINITY;
    for (int i = 0; i < RESAMPLES; i++) {
        double value = sign * rate_of(&resamples[i], rate);
        int at = TAIL;
        if (value >= least[at])
            continue;
        for (; at && least[at - 1] > value; at--)
            least[at] = least[at - 1];
        least[at] = value;
    }
    return sign * least[TAIL];
}

static sayso_interval interval_of(const sums *whole, const sums *resamples, size_t rate) {
    double value = rate_of(whole, rate), stories = (double)whole->stories;
    bool is_share = rate != RATE(sources_per_story);
    /* No resample holds what the stories lack. This is the exact binomial bound for that case. */
    double unseen = 1 - pow((double)TAIL / RESAMPLES, 1 / stories);
    if (is_share && (value == 0 || value == 1))
        return value == 0 ? (sayso_interval){0, unseen} : (sayso_interval){1 - unseen, 1};
    double scale = sqrt((double)resamples->stories / stories);
    return (sayso_interval){value + scale * (percentile(resamples, rate, 1) - value),
                            value + scale * (percentile(resamples, rate, -1) - value)};
}

sayso_intervals sy_bootstrap(sy_arena *arena, const sy_story_counts *stories, uint32_t count,
                             uint64_t seed) {
    sayso_interval rates[SY_RATES] = {0};
    sums whole = {0}, *resamples = count ? SY_NEW(arena, sums, RESAMPLES) : NULL;
    if (resamples) {
        for (uint32_t i = 0; i < count; i++)
            add_story(&whole, &stories[i]);
        uint64_t draws = 0;
        for (sums *sum = resamples; sum < resamples + RESAMPLES; sum++)
            while (sum->stories < SY_MIN(count, MOST_DRAWN))
                add_story(sum, &stories[sy_draw(seed, draws++, count)]);
        for (size_t i = 0; i < SY_RATES; i++)
            rates[i] = interval_of(&whole, resamples, i);
    }
    sayso_intervals intervals;
    memcpy(&intervals, rates, sizeof intervals);
    return intervals;
}
