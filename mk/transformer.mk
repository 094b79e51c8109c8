# make transformer: from the labels in train/transformer and the corpora in DATA to
# models/transformer.weights, resuming in WORK.
.SECONDEXPANSION:
.PHONY: transformer
transformer: bridge $$(TRAIN_VENV)/ready
	$(TRAIN_VENV)/bin/python -m train.transformer --data $(DATA) --work $(WORK) $(OPTIONS)
