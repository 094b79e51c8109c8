# What reading costs, in time and memory.
.PHONY: bench-reading

bench-reading: build/read_only
	@$(PYTHON) bench/reading.py build/read_only $(SAYSO) $(DATA)/news-allsides.jsonl.gz
