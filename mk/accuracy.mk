# Accuracy on the corpora in DATA.
.PHONY: accuracy eval-trace eval-claims

# Every development set against the floors in eval/floors.json, and the cases that lie beside DATA,
# but for those of the archive, which have another form.
OUTSIDE_CASES = $(filter-out %/archive.jsonl,$(wildcard $(DATA)/../cases/*.jsonl))
accuracy: all
	$(PYTHON) eval/accuracy.py $(SAYSO) $(DATA)
	$(if $(OUTSIDE_CASES),$(PYTHON) eval/run_cases.py $(SAYSO) $(OUTSIDE_CASES))

eval-trace: all
	$(PYTHON) eval/score_trace.py $(SAYSO) $(DATA) build/trace-eval

NEWS_ARCHIVE = build/trace-eval/news-allsides.db
$(NEWS_ARCHIVE): models/default.model models/parser.weights $(wildcard models/*.head) | all
	@mkdir -p $(@D) && rm -f $@ $@-*
	$(SAYSO) ingest --db $@ $(NEWS)

# On claims that trace's scorers are not fitted to.
eval-claims: all $(NEWS_ARCHIVE)
	$(PYTHON) eval/score_claims.py $(SAYSO) $(NEWS_ARCHIVE) $(DATA)/claims.jsonl \
		eval/remembered-claims.jsonl
