"""Distils the sentence encoder that `trace` compares meanings with."""
