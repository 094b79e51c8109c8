# Speed and memory on the corpora in DATA.
.PHONY: bench bench-archive bench-bindings bench-pages bench-reading bench-warc

PEERS ?= build/peers
RELEASE_COMMIT = 15f6445
RELEASE = $(PEERS)/release/build/sayso
TRAFILATURA ?= trafilatura==2.4.0
ARCHIVE_BENCH ?= build/archive-bench

# Beside release 0.1.0, spaCy's small pipeline and textacy. Needs GNU time.
bench: build/kernel_rate $(PEERS)/spacy/ready $(RELEASE)
	$(PYTHON) bench/speed.py $(SAYSO) $(NEWS) --release $(RELEASE) --peer $(PEERS)/spacy/bin/python
	@build/kernel_rate

# ARCHIVE_BENCH holds about 2.5 GB while this runs.
bench-archive: all
	$(PYTHON) bench/archive.py $(SAYSO) $(NEWS) $(ARCHIVE_BENCH)

bench-bindings: build/python venv
	PYTHONPATH=$(CURDIR)/build/python $(BIN)/python bench/bindings.py $(NEWS)

bench-pages: build/read_only $(PEERS)/trafilatura/ready
	@$(PEERS)/trafilatura/bin/python bench/pages.py $(SAYSO) build/read_only $(DATA)/pages.jsonl.gz

bench-reading: build/read_only
	@$(PYTHON) bench/reading.py build/read_only $(SAYSO) $(NEWS)

bench-warc: build/read_only
	@$(PYTHON) bench/warc.py build/read_only $(DATA)/pages.jsonl.gz

build/kernel_rate: bench/kernel_rate.c all
	@$(CC) -O2 -Isrc $< build/libsayso.a -lm -o $@

build/read_only: bench/read_only.c all
	@$(CC) -O2 -Iinclude $< -Lbuild -lsayso -Wl,-rpath,'$$ORIGIN' -o $@

$(RELEASE):
	mkdir -p $(PEERS)/release
	git archive $(RELEASE_COMMIT) | tar -x -C $(PEERS)/release
	$(MAKE) -C $(PEERS)/release

$(PEERS)/spacy/ready:
	$(CONDA_CREATE) $(abspath $(@D)) python=3.11 pip spacy-model-en_core_web_sm
	$(@D)/bin/python $(PIP_INSTALL) textacy click
	@touch $@

$(PEERS)/trafilatura/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python $(PIP_INSTALL) $(TRAFILATURA) lxml_html_clean
	@touch $@
