#include "read/io/budget.h"

#include "base/error.h"
#include "read/io/limit.h"

enum { MOST_REFUSALS = 3 };

static bool is_past(uint64_t inflated, uint64_t stored, int free_mib) {
    return inflated > (uint64_t)free_mib * SY_MIB + stored * SY_MAX_INFLATION;
}

bool sy_budget_spend(sy_budget *budget, size_t size, sayso_error *failure) {
    budget->inflated += size;
    bool in_all = is_past(budget->inflated, budget->stored, SY_MAX_INFLATED_MIB);
    if (!in_all && !is_past(budget->inflated - budget->inflated_mark,
                            budget->stored - budget->stored_mark, SY_MAX_BARREN_MIB))
        return true;
    sy_error_set(failure, SAYSO_ERROR_LIMIT,
                 "the data inflates past the limit: to over %d times its size and %d MiB more%s",
                 SY_MAX_INFLATION, in_all ? SY_MAX_INFLATED_MIB : SY_MAX_BARREN_MIB,
                 in_all ? "" : ", without an article");
    budget->refusals += in_all ? MOST_REFUSALS : 1;
    sy_budget_renew(budget);
    return false;
}

void sy_budget_renew(sy_budget *budget) {
    budget->stored_mark = budget->stored;
    budget->inflated_mark = budget->inflated;
}

bool sy_budget_exhausted(const sy_budget *budget) { return budget->refusals >= MOST_REFUSALS; }
