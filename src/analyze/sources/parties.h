#include "analyze/parties.h"
typedef sy_party sy_named_party;
