# make bench: speed beside release 0.1.0, spaCy's small pipeline and textacy. Needs GNU time, and
# micromamba or conda (CONDA=conda), since spaCy's model is not on PyPI.
CONDA ?= micromamba
PEERS ?= build/peers
RELEASE_COMMIT = 15f6445
RELEASE = $(PEERS)/release/build/sayso

$(PEERS)/ready:
	$(CONDA) create --quiet --yes --prefix $(abspath $(PEERS))/spacy --channel conda-forge \
		python=3.11 pip spacy-model-en_core_web_sm
	$(PEERS)/spacy/bin/python -m pip install --quiet textacy click
	@touch $@

$(RELEASE):
	mkdir -p $(PEERS)/release
	git archive $(RELEASE_COMMIT) | tar -x -C $(PEERS)/release
	$(MAKE) -C $(PEERS)/release

build/kernel_rate: bench/kernel_rate.c $(SAYSO)
	@$(CC) -O2 -Isrc $< build/libsayso.a -lm -o $@

.PHONY: bench
bench: build/kernel_rate $(PEERS)/ready $(RELEASE)
	$(PYTHON) bench/speed.py $(SAYSO) $(DATA)/news-allsides.jsonl.gz --release $(RELEASE) \
		--peer $(PEERS)/spacy/bin/python
	@build/kernel_rate
