# make bench: speed beside textacy, on conda-forge's spaCy and on PyPI's. Needs GNU time, and
# micromamba or conda (CONDA=conda), since spaCy's model is not on PyPI.
CONDA ?= micromamba
PEERS ?= build/peers
SPACY_MODEL = $$(echo $(PEERS)/conda-forge/lib/python3.11/site-packages/en_core_web_sm/en_core_web_sm-*)

$(PEERS)/ready:
	$(CONDA) create --quiet --yes --prefix $(abspath $(PEERS))/conda-forge --channel conda-forge \
		python=3.11 pip spacy-model-en_core_web_sm
	$(PEERS)/conda-forge/bin/python -m pip install --quiet textacy click
	$(PEERS)/conda-forge/bin/python -m venv $(PEERS)/pypi
	$(PEERS)/pypi/bin/python -m pip install --quiet textacy click 'spacy==3.8.*'
	@touch $@

.PHONY: bench
bench: all $(PEERS)/ready
	$(PYTHON) bench/speed.py $(SAYSO) $(DATA)/news-allsides.jsonl.gz --spacy-model $(SPACY_MODEL) \
		--peer $(PEERS)/conda-forge/bin/python --peer $(PEERS)/pypi/bin/python
