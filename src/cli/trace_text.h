/* A trace as text for a terminal. */
#ifndef CLI_TRACE_TEXT_H
#define CLI_TRACE_TEXT_H

#include "cli/cli.h"

/* Without `all`, long lists are cut short. */
void cli_show_trace(sy_page *page, const sayso_trace *trace, bool all);

#endif
