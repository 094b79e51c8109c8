# make heads: from the labels in train/heads and the corpora in DATA to models/*.head.
.PHONY: heads
heads: bridge venv
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m train.heads --data $(DATA) $(HEADS) $(OPTIONS)
