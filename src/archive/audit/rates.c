/* Listing an audit's rates. */
#include "archive/audit/rates.h"

static void add(sy_rates *rates, const char *measure, int64_t count, sayso_interval interval) {
    rates->items[rates->count++] = (sy_rate){measure, count, 0, interval};
}

sy_rates sy_rates_of(const sayso_audit_group *group, sy_breakdown breakdown) {
    const sayso_intervals *intervals = &group->intervals;
    sy_rates rates = {0};
    switch (breakdown) {
    case SY_OF_KINDS:
        for (int i = 0; i < SAYSO_KINDS; i++)
            add(&rates, sayso_kind_name(i), group->kinds[i], intervals->kinds[i]);
        add(&rates, "unattributed", group->unattributed, intervals->unattributed);
        break;
    case SY_OF_SECTORS:
        for (int i = 1; i < SAYSO_SECTORS; i++)
            add(&rates, sayso_sector_name(i), group->sectors[i], intervals->sectors[i]);
        add(&rates, "no_sector", group->sectors[0], intervals->sectors[0]);
        break;
    case SY_OF_ANONYMITIES:
        for (int i = 1; i < SAYSO_ANONYMITIES; i++)
            add(&rates, sayso_anonymity_name(i), group->anonymities[i], intervals->anonymities[i]);
        break;
    case SY_OF_STANCES:
        for (int i = 0; i < SAYSO_STANCES; i++)
            add(&rates, sayso_stance_name(i), group->stances[i], intervals->stances[i]);
        break;
    case SY_OF_STORIES:
        add(&rates, "single_source", group->single_source, intervals->single_source);
        add(&rates, "anonymous_lead", group->anonymous_lead, intervals->anonymous_lead);
        add(&rates, "replies_sought", group->replies_sought, intervals->replies_sought);
    }
    for (int i = 0; i < rates.count; i++)
        rates.items[i].whole = breakdown == SY_OF_STORIES ? group->articles : group->statements;
    return rates;
}
