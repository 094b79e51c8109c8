# From the corpora in DATA to the files in models/, resuming in WORK: see docs/training.md.
.PHONY: bridge model weights parser heads sentence-encoder claim-weights transformer test-train

WORK ?= $(HOME)/.cache/sayso-training
TRAIN_VENV ?= $(WORK)/venv
SPACY ?= $(WORK)/spacy
TRAINER = $(TRAIN_VENV)/bin/python -m train
FOLDERS = --data $(DATA) --work $(WORK)
HELD_OUT = gum names-worldwide-dev speakers-basil speakers-santa-clara

bridge: configured
	@$(call compile,build) --target sayso_bridge

# The other weights read the built-in encoder, so they are made again when that changes.
model: bridge $(TRAIN_VENV)/ready
	@cksum models/default.model >build/encoder-before
	$(TRAINER) --work $(WORK) --output models/default.model \
		--polnear $(DATA)/polnear-upstream.tar.gz \
		--labelled $(DATA)/names-worldwide-train.jsonl.gz --tagged $(DATA)/gum.jsonl.gz \
		--unlabelled $(NEWS) $(DATA)/news-wikinews.jsonl.gz \
		--held-out $(HELD_OUT:%=$(DATA)/%.jsonl.gz) $(OPTIONS)
	@cksum models/default.model | cmp -s - build/encoder-before || $(MAKE) weights OPTIONS=

# Each is a make of its own, so that it starts from a library with the weights before it built in.
weights:
	$(MAKE) parser
	$(MAKE) heads
	$(MAKE) sentence-encoder
	$(MAKE) claim-weights
	$(MAKE) transformer

parser: bridge $(SPACY)/ready
	$(SPACY)/bin/python -m train.parser $(FOLDERS) $(OPTIONS)

heads: bridge venv
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m train.heads --data $(DATA) $(HEADS) $(OPTIONS)

sentence-encoder: bridge $(TRAIN_VENV)/ready
	$(TRAINER).sentences $(FOLDERS) $(OPTIONS)

claim-weights: all $(TRAIN_VENV)/ready $(NEWS_ARCHIVE)
	$(TRAINER).sentences.weigh resize $(SAYSO) $(NEWS_ARCHIVE)
	$(MAKE) bridge
	$(TRAINER).sentences.weigh sentence $(SAYSO) $(NEWS_ARCHIVE)
	$(MAKE) bridge
	$(TRAINER).sentences.weigh context $(SAYSO) $(NEWS_ARCHIVE)

transformer: bridge $(TRAIN_VENV)/ready
	$(TRAINER).transformer $(FOLDERS) $(OPTIONS)

# With PyTorch present, these tests also train tiny networks.
test-train: all bridge $(TRAIN_VENV)/ready
	$(TRAIN_VENV)/bin/python -m pytest -q tests/train

$(TRAIN_VENV)/ready: train/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python $(PIP_INSTALL) --requirement $<
	@touch $@

$(SPACY)/ready:
	$(CONDA_CREATE) $(abspath $(@D)) python=3.12 click pytorch-cpu srsly=2.5.1 spacy \
		spacy-model-en_core_web_lg spacy-model-en_core_web_trf
	@touch $@
