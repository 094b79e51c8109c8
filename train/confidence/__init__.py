"""Fits the confidence of credits: see docs/sources.md."""
