# The figures in docs/archive.md. ARCHIVE_BENCH holds about 2.5 GB while it runs.
ARCHIVE_BENCH ?= build/archive-bench

.PHONY: bench-archive eval-trace
bench-archive: $(SAYSO)
	$(PYTHON) bench/archive.py $(SAYSO) $(DATA)/news-allsides.jsonl.gz $(ARCHIVE_BENCH)

eval-trace: $(SAYSO)
	$(PYTHON) eval/score_trace.py $(SAYSO) $(DATA) build/trace-eval
