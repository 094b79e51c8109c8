/* The parts of `sayso check`. Each returns false when the output has failed. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "cli/cli.h"

bool check_print_findings(cli_call *call, const sayso_result *result,
                          const sayso_findings *findings);
bool check_explain(cli_call *call, const sayso_rule *rule, const sayso_style *style);
bool check_list_rules(cli_call *call, const sayso_style *style);

/* "story.md:3:14", or "story.docx: paragraph 2" where the file has no useful lines. */
void check_add_place(sy_buffer *out, const sayso_article *article, sayso_place place);

bool check_sarif_begin(cli_call *call);
/* `written` counts the log's results so far. */
bool check_sarif_add(cli_call *call, const sayso_result *result, const sayso_findings *findings,
                     uint64_t *written);
bool check_sarif_end(cli_call *call);

#endif
