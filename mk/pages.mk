# The figures in docs/web-pages.md: make bench-pages, make bench-warc.
TRAFILATURA ?= trafilatura==2.4.0
PAGES_VENV := build/pages-venv

build/read_only: bench/read_only.c $(SAYSO)
	@$(CC) -O2 -Iinclude $< -Lbuild -lsayso -Wl,-rpath,'$$ORIGIN' -o $@

$(PAGES_VENV)/ready:
	@echo "Installing $(TRAFILATURA) into $(PAGES_VENV)"
	$(PYTHON) -m venv $(PAGES_VENV)
	$(PAGES_VENV)/bin/python -m pip install --quiet --disable-pip-version-check \
		$(TRAFILATURA) lxml_html_clean
	@touch $@

.PHONY: bench-pages bench-warc
bench-pages: build/read_only $(PAGES_VENV)/ready
	@$(PAGES_VENV)/bin/python bench/pages.py $(SAYSO) build/read_only $(DATA)/pages.jsonl.gz

bench-warc: build/read_only
	@$(PYTHON) bench/warc.py build/read_only $(DATA)/pages.jsonl.gz
