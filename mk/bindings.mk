.PHONY: bench-bindings

# Python's and Spark's speed beside the command line's, and Python's memory over 100,000 calls.
bench-bindings: build/python venv
	PYTHONPATH=$(CURDIR)/build/python $(BIN)/python bench/bindings.py $(DATA)/news-allsides.jsonl.gz
