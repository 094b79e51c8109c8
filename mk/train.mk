# make model: from the corpora in DATA to models/default.model, resuming in WORK.
WORK ?= $(HOME)/.cache/sayso-training
TRAIN_VENV ?= $(WORK)/venv
TRAIN = $(TRAIN_VENV)/bin/python -m train --work $(WORK) \
	--polnear $(DATA)/polnear-upstream.tar.gz \
	--labelled $(DATA)/names-worldwide-train.jsonl.gz --tagged $(DATA)/gum.jsonl.gz \
	--unlabelled $(DATA)/news-allsides.jsonl.gz $(DATA)/news-wikinews.jsonl.gz \
	--held-out $(patsubst %,$(DATA)/%.jsonl.gz,gum names-worldwide-dev speakers-basil speakers-santa-clara)

.PHONY: bridge model test-train
bridge: all
	@$(call compile,build) --target sayso_bridge

$(TRAIN_VENV)/ready: train/requirements.txt
	$(PYTHON) -m venv $(TRAIN_VENV)
	$(TRAIN_VENV)/bin/python -m pip install --quiet --requirement $<
	@touch $@

model: bridge $(TRAIN_VENV)/ready
	$(TRAIN) --output models/default.model $(OPTIONS)

# With PyTorch present, these tests also train a tiny teacher and student.
test-train: bridge $(TRAIN_VENV)/ready
	$(TRAIN_VENV)/bin/python -m pytest -q tests/train

.PHONY: test-engine
test: test-engine
test-engine: bridge venv
	$(PYTEST) tests/cross tests/train
