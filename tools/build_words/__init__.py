"""Builds the generated files of `words/data`: `make words`."""
