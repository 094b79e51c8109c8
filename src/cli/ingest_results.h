/* ingest --analyzed: storing the lines of `extract --format jsonl` as they are. */
#ifndef CLI_INGEST_RESULTS_H
#define CLI_INGEST_RESULTS_H

#include "cli/cli.h"
#include "pipeline/ingestion.h"

/* Reads the call's operands, or else standard input. False if storing failed. */
bool cli_ingest_results(cli_call *call, sy_ingestion *store);

#endif
