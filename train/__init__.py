"""From labelled and unlabelled news to a model file: see docs/training.md."""
