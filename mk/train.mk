# make model: from the corpora in DATA to models/default.model, resuming in WORK.
WORK ?= $(HOME)/.cache/sayso-training
TRAIN_VENV ?= $(WORK)/venv
TRAIN = $(TRAIN_VENV)/bin/python -m train --work $(WORK) \
	--polnear $(DATA)/polnear-upstream.tar.gz \
	--labelled $(DATA)/names-worldwide-train.jsonl.gz --tagged $(DATA)/gum.jsonl.gz \
	--unlabelled $(DATA)/news-allsides.jsonl.gz $(DATA)/news-wikinews.jsonl.gz \
	--held-out $(patsubst %,$(DATA)/%.jsonl.gz,gum names-worldwide-dev speakers-basil speakers-santa-clara)

CONDA ?= micromamba
SPACY ?= $(WORK)/spacy

.PHONY: bridge model weights parser test-train
bridge: all
	@$(call compile,build) --target sayso_bridge

$(TRAIN_VENV)/ready: train/requirements.txt
	$(PYTHON) -m venv $(TRAIN_VENV)
	$(TRAIN_VENV)/bin/python -m pip install --quiet --requirement $<
	@touch $@

# The other weights read the built-in encoder, so they are made again when that changes.
model: bridge $(TRAIN_VENV)/ready
	@cksum models/default.model >$(WORK)/encoder-before
	$(TRAIN) --output models/default.model $(OPTIONS)
	@cksum models/default.model | cmp -s - $(WORK)/encoder-before || $(MAKE) weights OPTIONS=

# make weights: everything that is trained on top of models/default.model, resuming in WORK.
weights: parser heads sentence-encoder claim-weights transformer

# spaCy's models are not on PyPI.
$(SPACY)/ready:
	$(CONDA) create --quiet --yes --prefix $(SPACY) --channel conda-forge python=3.12 click \
		pytorch-cpu srsly=2.5.1 spacy spacy-model-en_core_web_lg spacy-model-en_core_web_trf
	@touch $@

parser: $(SPACY)/ready
	@test -f build/build.ninja || $(call configure,build)
	@$(call compile,build) --target sayso_bridge
	$(SPACY)/bin/python -m train.parser --data $(DATA) --work $(WORK) $(OPTIONS)

# With PyTorch present, these tests also train a tiny teacher and student.
test-train: bridge $(TRAIN_VENV)/ready
	$(TRAIN_VENV)/bin/python -m pytest -q tests/train

.PHONY: test-engine
test: test-engine
test-engine: bridge venv
	$(PYTEST) tests/cross tests/train
