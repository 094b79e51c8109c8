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

/* `out` starts from zero, and holds what is not yet written between the calls. */
bool check_sarif_begin(cli_call *call, sy_buffer *out);
bool check_sarif_add(cli_call *call, sy_buffer *out, const sayso_result *result,
                     const sayso_findings *findings);
bool check_sarif_end(cli_call *call, sy_buffer *out);

#endif
