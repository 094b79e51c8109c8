#ifndef SY_AGAINST_H
#define SY_AGAINST_H

#include "sayso.h"

/* sayso_check_against, for a caller that may have no use for the table of accusations. */
sayso_status sy_check_against(const sayso_result *result, const sayso_style *style,
                              const sayso_material *material, bool without_table,
                              sayso_findings **findings, sayso_error *error);

#endif
