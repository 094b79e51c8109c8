"""Trains the classifier heads: see docs/classifiers.md."""
