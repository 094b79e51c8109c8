/* Finds sentences that go on reporting a source with no new cue. */
#include "analyze/sources/uncued.h"

void sy_add_passages(sy_coverage *coverage) { (void)coverage; }
