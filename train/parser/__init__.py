"""Distils the dependency parser from spaCy's English models."""
