# make accuracy: every development set in DATA against the floors in eval/floors.json, and the
# cases that lie beside that folder, but for those of the archive, which have another form.
OUTSIDE_CASES = $(filter-out %/archive.jsonl,$(wildcard $(DATA)/../cases/*.jsonl))

.PHONY: accuracy
accuracy: all
	$(PYTHON) eval/accuracy.py $(SAYSO) $(DATA)
	$(if $(OUTSIDE_CASES),$(PYTHON) eval/run_cases.py $(SAYSO) $(OUTSIDE_CASES))
