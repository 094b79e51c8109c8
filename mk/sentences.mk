# make sentence-encoder: from the corpora in DATA to models/meaning.weights, resuming in WORK.
.SECONDEXPANSION:
.PHONY: sentence-encoder
sentence-encoder: bridge $$(TRAIN_VENV)/ready
	$(TRAIN_VENV)/bin/python -m train.sentences --data $(DATA) --work $(WORK) $(OPTIONS)

# The scorers of trace's clues, and its figures on claims that they are not fitted to.
NEWS_ARCHIVE = build/trace-eval/news-allsides.db
$(NEWS_ARCHIVE): | $(SAYSO)
	mkdir -p $(@D) && $(SAYSO) ingest --db $@ $(DATA)/news-allsides.jsonl.gz

.PHONY: claim-weights eval-claims
claim-weights: bridge $$(TRAIN_VENV)/ready $(NEWS_ARCHIVE)
	$(TRAIN_VENV)/bin/python -m train.sentences.weigh sentence $(SAYSO) $(NEWS_ARCHIVE)
	$(MAKE) bridge
	$(TRAIN_VENV)/bin/python -m train.sentences.weigh context $(SAYSO) $(NEWS_ARCHIVE)

eval-claims: $(SAYSO) $(NEWS_ARCHIVE)
	$(PYTHON) eval/score_claims.py $(SAYSO) $(NEWS_ARCHIVE) $(DATA)/claims.jsonl eval/remembered-claims.jsonl
